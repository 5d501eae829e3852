"""The documents in SQLite. A write returns only once it is on the disk."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from companion import files
from companion.messages import Message, message
from companion.storage import migrations
from companion.storage.documents import FORMAT
from companion.table.errors import StorageError

_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, text BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ROWS = "SELECT CAST(name AS BLOB), CAST(text AS BLOB) FROM documents"
_DISK_FAULTS = {
    "SQLITE_FULL": "disk.full",
    "SQLITE_READONLY": "disk.read_only",
    "SQLITE_CANTOPEN": "disk.cannot_open",
    "SQLITE_IOERR": "disk.failing",
    "SQLITE_BUSY": "disk.locked",
    "SQLITE_PERM": "disk.forbidden",
}


def disk_fault(error: Exception) -> Message | None:
    """What is wrong with the disk, or None if the fault is in the database itself."""
    code = _DISK_FAULTS.get("_".join(getattr(error, "sqlite_errorname", "").split("_")[:2]))
    return message(code) if code else None


class Database:
    """For one thread at a time. Methods that write raise sqlite3.Error or OSError."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "games.sqlite"
        self._connection: sqlite3.Connection | None = None
        self.unfit: Literal["damaged", "old"] | None = None  # why it must be set aside

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(sqlite3.Error):
                connection.close()

    def _connect(self, options: str = "") -> sqlite3.Connection:
        self.close()
        address = self._path.resolve().as_uri() + options
        self._connection = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=2)
        self._connection.text_factory = bytes
        return self._connection

    def _read_into(self, texts: dict[str, bytes], options: str, has_copies: bool) -> None:
        database = self._connect(options)
        version = database.execute("PRAGMA user_version").fetchone()[0]
        flipped = has_copies and version > FORMAT + 1 and (version ^ FORMAT).bit_count() == 1
        if version > FORMAT and not flipped:
            raise StorageError("disk.newer", file=str(self._path), found=version)
        if version == 1:
            self.unfit = "old"
            texts.update(migrations.old_rows(database))
        elif version or database.execute("SELECT 1 FROM sqlite_master").fetchone():
            rows = database.execute(_ROWS)
            texts.update(((n or b"").decode(errors="replace"), text or b"") for n, text in rows)
        if flipped or database.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
            raise sqlite3.DatabaseError("it failed its check")

    def read(self, has_copies: bool) -> tuple[dict[str, bytes], Message | None]:
        """What can be read, even on a full or read-only disk, and any such fault."""
        texts: dict[str, bytes] = {}
        log, fault = Path(f"{self._path}-wal"), None
        if not self._path.exists() or not self._path.stat().st_size:
            self.unfit = "damaged" if has_copies or self._path.exists() else None
            return texts, fault
        logged = log.exists() and log.stat().st_size
        for options in ("", "?mode=ro&readonly_shm=1" if logged else "?immutable=1"):
            try:
                self._read_into(texts, options, has_copies)
                break
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not (fault := disk_fault(error)):
                    self.unfit = "damaged"
                    break
            finally:
                self.close()
        return texts, fault

    def set_aside(self) -> None:
        self.close()
        with suppress(FileNotFoundError):
            aside = files.set_aside(self._path, str(self.unfit))
            for suffix in ("-wal", "-shm"):
                Path(f"{self._path}{suffix}").rename(f"{aside}{suffix}")
        self.unfit = None

    def write(self, texts: Mapping[str, bytes | None]) -> None:
        try:
            if not (database := self._connection):
                database = self._connect()
                database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
                database.executescript(_SCHEMA)
            with database:
                for name, text in texts.items():
                    if text:
                        database.execute("REPLACE INTO documents VALUES (?, ?)", (name, text))
                    else:
                        database.execute("DELETE FROM documents WHERE name = ?", [name])
        except sqlite3.Error as error:
            self.close()  # the next write opens it afresh, in case the disk has been mended
            self.unfit = None if disk_fault(error) else "damaged"
            raise
