"""Games in SQLite. A write returns only once it is on the disk."""

import json
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from calibration.storage import set_aside
from companion.rules.fields import Json
from companion.table.errors import StorageError, Unknown

FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of games; the clock is only shown
    started TEXT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Store:
    """Safe to share between threads. `problem` says why the last write failed, if it did."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "games.sqlite"
        self.problem: str | None = None
        self.notes: list[str] = []
        self._lock = threading.RLock()
        with ExitStack() as opened:
            self._claim(folder, opened)
            self._connection = self._open()
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._connection.close()
            self._opened.close()

    @staticmethod
    def _claim(folder: Path, opened: ExitStack) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform == "win32":  # where a folder cannot be locked
                import msvcrt

                handle = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
                opened.callback(os.close, handle)
                try:
                    msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
                except PermissionError:
                    raise BlockingIOError from None
            else:
                import fcntl

                handle = os.open(folder, os.O_RDONLY)
                opened.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StorageError(f"{folder}: another camelup is already using this folder") from None
        except OSError as error:
            raise StorageError(f"{folder}: cannot hold the games ({error.strerror})") from None

    def _connect(self, options: str = "") -> sqlite3.Connection:
        address = self.path.resolve().as_uri() + options
        connection = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=2)
        try:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise StorageError(f"{self.path}: format {version} needs a newer camelup")
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it failed its check")
            if not options:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = FULL")
            if not version:
                connection.executescript(_SCHEMA)
            connection.execute("SELECT id, name FROM games, facts LIMIT 0")
        except BaseException:
            connection.close()
            raise
        return connection

    def _open(self) -> sqlite3.Connection:
        try:
            return self._connect()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if _is_the_disk(error):
                return self._open_to_read(error)
            try:
                aside = set_aside(self.path)
                for suffix in ("-wal", "-shm"):
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
            except OSError:
                raise StorageError(f"{self.path}: damaged, and it cannot be set aside") from None
            self.notes.append(
                f"The stored games were damaged. They were set aside as {aside.name}."
            )
            return self._open()

    def _open_to_read(self, cause: Exception) -> sqlite3.Connection:
        """With a full or read-only disk, what was acknowledged can still be shown."""
        self.problem = _plainly(cause)
        log = Path(f"{self.path}-wal")
        if not self.path.exists() or not self.path.stat().st_size:
            options = "?mode=memory"
        elif log.exists() and log.stat().st_size:
            options = "?mode=ro&readonly_shm=1"
        else:
            options = "?immutable=1"
        try:
            return self._connect(options)
        except sqlite3.DatabaseError as error:
            raise StorageError(f"{self.path}: cannot be opened: {_plainly(error)}") from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self.problem:  # the disk may have been mended
                    connection = self._connect()
                    self._connection.close()
                    self._connection = connection
                with self._connection:
                    yield self._connection
            except sqlite3.DatabaseError as error:
                self.problem = _plainly(error)
                raise StorageError(f"not saved, so nothing was changed: {self.problem}") from None
            self.problem = None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(query, values).fetchall()
            except sqlite3.DatabaseError as error:
                raise StorageError(f"the stored games cannot be read: {error}") from None

    def fact(self, name: str, default: Any = None) -> Any:
        for (value,) in self._rows("SELECT value FROM facts WHERE name = ?", name):
            with suppress(ValueError):
                return json.loads(value)
        return default

    def remember(self, **facts: object) -> None:
        with self._writing() as database:
            _remember(database, facts)

    def save(self, game: int | None, record: str, summary: Json, version: int | None) -> int:
        """Store a game, as a new one for None. With a version, it becomes the live game."""
        with self._writing() as database:
            values = (json.dumps(summary), record)
            if game is None:
                started = datetime.now().isoformat(timespec="minutes")
                query = "INSERT INTO games (summary, record, started) VALUES (?, ?, ?)"
                game = database.execute(query, (*values, started)).lastrowid or 0
            else:
                database.execute(
                    "UPDATE games SET summary = ?, record = ? WHERE id = ?", (*values, game)
                )
            if version is not None:
                _remember(database, {"game": game, "version": version})
        return game

    def record(self, game: int) -> str:
        for (text,) in self._rows("SELECT record FROM games WHERE id = ?", game):
            return str(text)
        raise Unknown(f"there is no game {game}")

    def summaries(self) -> list[Json]:
        """Newest first."""
        found = []
        for game, started, text in self._rows(
            "SELECT id, started, summary FROM games ORDER BY id DESC"
        ):
            with suppress(ValueError):  # one damaged row should not hide the others
                found.append({"id": game, "started": started, **json.loads(text)})
        return found

    def delete(self, game: int) -> None:
        self.record(game)
        with self._writing() as database:
            database.execute("DELETE FROM games WHERE id = ?", (game,))


def _remember(database: sqlite3.Connection, facts: Json) -> None:
    rows = [(name, json.dumps(value)) for name, value in facts.items()]
    database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", rows)


_DISK_FAULTS = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the disk is read-only",
    "SQLITE_CANTOPEN": "the disk is read-only or full",
    "SQLITE_IOERR": "the disk is full, read-only or failing",
    "SQLITE_BUSY": "another program has locked the database",
    "SQLITE_PERM": "the data folder may not be written",
}


def _fault(error: Exception) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _is_the_disk(error: Exception) -> bool:
    return _fault(error) in _DISK_FAULTS


def _plainly(error: Exception) -> str:
    return _DISK_FAULTS.get(_fault(error), str(error))
