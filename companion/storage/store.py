"""Keeps every document twice: in the database, and as a file in `games/`. Each heals the other."""

import errno
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from companion import files
from companion.messages import Message, message
from companion.storage import migrations
from companion.storage.database import Database, disk_fault
from companion.storage.documents import Document, Draft, sealed, unsealed
from companion.storage.folder import claim
from companion.table.errors import StorageError

Changes = Mapping[str, Draft | None]  # by name; None erases

_SYSTEM_FAULTS = {
    errno.ENOSPC: "disk.full",
    errno.EDQUOT: "disk.full",
    errno.EROFS: "disk.read_only",
    errno.EACCES: "disk.forbidden",
    errno.EPERM: "disk.forbidden",
}


def _whole(texts: Mapping[str, bytes]) -> dict[str, Document]:
    found = {name: one for name, text in texts.items() if (one := unsealed(text))}
    old = migrations.upgraded({name: text for name, text in texts.items() if name not in found})
    return old | {name: one for name, one in found.items() if one.stamp.name == name}


def _follows(one: Document, other: Document) -> bool:
    return one.stamp.identity == other.stamp.identity and one.stamp.revision > other.stamp.revision


class Store:
    """For one writer, which calls `flush` once it has dealt with what was found at the start.

    `documents` is replaced and never changed, so anyone may read it. `problem` says why the last
    write failed, if it did.
    """

    def __init__(self, folder: Path) -> None:
        self._database, self._copies = Database(folder), folder / "games"
        with ExitStack() as opened:
            claim(folder, opened)
            opened.callback(self._database.close)
            self._load()
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _load(self) -> None:
        """Of two whole copies the later revision counts, and of two different things the row."""
        paths = (p for pattern in ("[!.]*.json", "[!.]*.jsonl") for p in self._copies.glob(pattern))
        in_files = {path.name: files.read_if_there(path) for path in paths}
        copies = _whole(in_files)
        in_rows, self.problem = self._database.read(has_copies=bool(copies))
        rows = copies if in_rows == in_files else _whole(in_rows)
        taken = {n: one for n, one in copies.items() if n not in rows or _follows(one, rows[n])}
        self.documents: Mapping[str, Document] = rows | taken
        self._revision = max((one.stamp.revision for one in self.documents.values()), default=0)
        true = {name: one.text for name, one in self.documents.items()}
        self._due_rows = {name for name in true if in_rows.get(name) != true[name]}
        self._due_files = {name for name in true if in_files.get(name) != true[name]}
        self._spoilt_files = in_files.keys() - copies.keys()
        if in_rows.keys() - rows.keys():
            self._database.unfit = "damaged"

        # What the owners of each kind may want to rescue, or to say.
        self.taken = set(taken)  # from the second copies
        self.displaced = [one for n, one in (*rows.items(), *copies.items()) if one.text != true[n]]
        self.spoilt = {n: text for n, text in (in_rows | in_files).items() if n not in true}
        self.rebuilt = self._database.unfit == "damaged"
        # The power may go between a write to the database and its copy, and that is no damage.
        behind = {
            name
            for name, row in rows.items()
            if row.stamp.revision < self._revision
            and (name not in copies or _follows(row, copies[name]))
        }
        count = len(behind | (self._spoilt_files & true.keys()))
        self.healed = [message("stored.copies_healed", count=count)] * bool(count)
        if self.rebuilt:
            self.healed += [message("stored.database_healed" if copies else "stored.no_copies")]

    def _sealed(self, changes: Changes) -> dict[str, Document | None]:
        self._revision += 1  # even if the write fails, since the disk may have kept a part

        def seal(name: str, draft: Draft) -> Document:
            old = self.documents.get(name)
            identity = draft.identity or (old.stamp.identity if old else secrets.token_hex(10))
            return sealed(
                name, draft._replace(identity=identity), self._revision, old.checksum if old else ""
            )

        return {name: draft and seal(name, draft) for name, draft in changes.items()}

    def _accept(self, changed: Mapping[str, Document | None]) -> None:
        self.documents = {name: one for name, one in {**self.documents, **changed}.items() if one}
        self._due_files |= changed.keys()

    def stage(self, changes: Changes) -> None:
        """For what cannot wait on a disk that may be read-only. The next flush writes them."""
        self._accept(self._sealed(changes))
        self._due_rows |= changes.keys()

    def save(self, changes: Changes) -> None:
        """Commit them, or raise StorageError and change nothing. Call `flush` next."""
        with self._writing():
            self._catch_up()  # so nothing more is accepted while something has only one copy
            changed = self._sealed(changes)
            self._database.write({name: one and one.text for name, one in changed.items()})
        self._accept(changed)

    def flush(self) -> None:
        """Write whatever has only one copy. A failure only sets `problem`."""
        if not self.problem:
            with suppress(StorageError), self._writing():
                self._catch_up()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        fault: Message | None = None
        try:
            yield
        except OSError as error:
            fault = message(_SYSTEM_FAULTS.get(error.errno or 0, "disk.failing"))
        except sqlite3.Error as error:
            fault = disk_fault(error) or message("disk.detail", detail=str(error))
        self.problem = fault
        if fault:
            raise StorageError("disk.not_saved", reason=fault)

    def _texts(self, names: set[str]) -> dict[str, bytes | None]:
        return {n: self.documents[n].text if n in self.documents else None for n in names}

    def _catch_up(self) -> None:
        if self._database.unfit:
            self._write_files()  # first, since they may be all that a power cut leaves
            self._database.set_aside()
            self._due_rows = set(self.documents)
        if self._due_rows:
            self._database.write(self._texts(self._due_rows))
            self._due_rows = set()
        self._write_files()

    def _write_files(self) -> None:
        """New names come first, so that a displaced file is safe before it is overwritten."""
        if not (self._due_files or self._spoilt_files):
            return
        if not self._copies.exists():
            self._copies.mkdir()
            files.sync_folder(self._copies.parent)
        texts = self._texts(self._due_files)
        for name in sorted(
            {*texts, *self._spoilt_files}, key=lambda n: (self._copies / n).exists()
        ):
            if name in self._spoilt_files:
                with suppress(FileNotFoundError):
                    files.set_aside(
                        self._copies / name, "damaged" if name in self.documents else "unused"
                    )
                self._spoilt_files.remove(name)
            if text := texts.get(name):
                files.replace_file(self._copies / name, text)
            else:
                (self._copies / name).unlink(missing_ok=True)
        files.sync_folder(self._copies)
        self._due_files = set()
