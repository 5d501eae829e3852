"""The games in SQLite. A write returns only once it is on the disk."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from calibration import documents
from companion.messages import Message, message
from companion.storage import salvage
from companion.storage.salvage import Row
from companion.storage.sealed import HIGHEST_GAME, Facts, Found, StoredGame, facts_text
from companion.table.errors import StorageError

FORMAT = 1
NAME = "games.sqlite"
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
_QUERIES = (
    "SELECT id, NULL, started, summary, record FROM games",
    "SELECT 0, name, value FROM facts",
    "SELECT 0, name, seq FROM sqlite_sequence",
)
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


def _found(rows: Iterable[Row], damaged: bool) -> Found:
    found = Found({}, {}, {}, damaged)
    for number, columns in rows:
        match columns:
            case [None, started, _, record] if 0 < number < HIGHEST_GAME:
                text = record if isinstance(record, bytes) else b""
                if len(text) >= len(found.games.get(number, b"")):  # a freed page has older ones
                    found.games[number] = text
                    date = started if isinstance(started, bytes) else b""
                    found.dates[number] = date.decode(errors="replace")
            case [bytes(name), value]:
                text = value if isinstance(value, bytes) else str(value).encode()
                found.facts[name.decode(errors="replace")] = text
    return found


def salvaged(path: Path) -> Found:
    return _found(salvage.rows(path), damaged=True)


def set_aside_in(folder: Path) -> dict[str, Path]:
    """The databases that were set aside, each under a label that another would not have."""
    paths = (path for path in sorted(folder.glob(f"{NAME}.damaged-*")) if path.name[-1].isdigit())
    return {f"{path.name} of {path.stat().st_size} bytes": path for path in paths if path.is_file()}


class Database:
    """For one thread at a time. Methods that write raise sqlite3.Error or OSError."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / NAME
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(sqlite3.Error):
                connection.close()

    def _connect(self, options: str = "", vouched_for: bool = False) -> sqlite3.Connection:
        self.close()
        address = self._path.resolve().as_uri() + options
        connection = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=2)
        connection.text_factory = bytes
        try:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if vouched_for and version and (version ^ FORMAT).bit_count() == 1:
                raise sqlite3.DatabaseError("a bit of its version has flipped")
            if version > FORMAT:
                raise StorageError("disk.newer", file=str(self._path), found=version)
            if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != b"ok":
                raise sqlite3.DatabaseError("it failed its check")
            if not options:
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = FULL")
            if not version:
                connection.executescript(_SCHEMA)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _ways_to_open(self) -> tuple[str, str]:
        """With a full or read-only disk, what was acknowledged can still be shown."""
        log = Path(f"{self._path}-wal")
        if not self._path.exists():
            return "", "?mode=memory"
        return (
            "",
            "?mode=ro&readonly_shm=1" if log.exists() and log.stat().st_size else "?immutable=1",
        )

    def read(self, vouched_for: bool) -> tuple[Found, Message | None]:
        """What it holds, and any fault of the disk.

        It is `vouched_for` if the second copies show that no later release has used the folder.
        """
        fault = None
        emptied = self._path.is_file() and not self._path.stat().st_size
        for options in () if emptied else self._ways_to_open():
            try:
                connection = self._connect(options, vouched_for)
                rows = [row for query in _QUERIES for row in connection.execute(query)]
                if options:
                    self.close()
                return _found(((row[0], list(row[1:])) for row in rows), damaged=False), fault
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                self.close()
                if not (fault := disk_fault(error)):
                    break
        return salvaged(self._path), fault

    def set_aside(self) -> None:
        self.close()
        if self._path.exists():
            aside = documents.set_aside(self._path)
            for suffix in ("-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{self._path}{suffix}").rename(f"{aside}{suffix}")

    def write(
        self, games: Iterable[StoredGame], deleted: Collection[int], facts: Facts | None
    ) -> None:
        rows = [
            (s.id, s.started, msgspec.json.encode(s).decode(), game.text.decode())
            for game in games
            for s in [game.summary]
        ]
        try:
            with self._connection or self._connect() as database:
                for number in deleted:
                    database.execute("DELETE FROM games WHERE id = ?", (number,))
                database.executemany("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", rows)
                if facts:
                    named = [
                        ("table", facts_text(facts).decode()),
                        ("game", json.dumps(facts.game)),
                    ]
                    database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", named)
        except sqlite3.Error:
            self.close()  # the next write opens it afresh, in case the disk has been mended
            raise
