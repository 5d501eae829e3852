"""The live game's record, with undo and redo. It changes only after the store has."""

from collections import deque
from dataclasses import replace

from companion.rules.errors import Malformed
from companion.rules.history import History
from companion.rules.record import MOST_ACTIONS, Record, parse_record, record_lines
from companion.table import archive
from companion.table.edits import told
from companion.table.errors import Refused, Stale, Unknown
from companion.table.store import Store

_MOST_UNDOS = 200


def save(store: Store, game: int | None, record: Record, version: int | None = None) -> int:
    return store.save(
        game, "\n".join(record_lines(record)), archive.summary(record.history), version
    )


class Ledger:
    """Not safe between threads by itself: the table's lock guards it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.version: int = store.fact("version", 0)  # rises with every change to any live game
        self.game_id: int | None = store.fact("game")
        self.record: Record | None = None
        self._done: deque[tuple[History, str]] = deque(maxlen=_MOST_UNDOS)
        self._undone: list[tuple[History, str]] = []
        self._latest = "the game has moved on"
        try:
            self.record = parse_record(store.record(self.game_id)) if self.game_id else None
        except (Malformed, Unknown) as error:
            store.notes.append(f"The last game is damaged ({error}). It is kept, but not resumed.")
            self.game_id = None

    @property
    def live(self) -> Record:
        if not self.record:
            raise Refused("start a game first")
        return self.record

    @property
    def can_undo(self) -> bool:
        return bool(self._done or (self.record and self.record.history.steps))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def expect(self, version: int) -> None:
        if version != self.version:
            raise Stale(f"that did not count, because this came first: {self._latest}")

    def open(self, record: Record, game_id: int | None = None) -> None:
        """Make a new or a stored game the live one."""
        self._write(game_id, record, "another game was started")
        self._done.clear()
        self._undone.clear()

    def amend(self, record: Record) -> None:
        """Store new options. They are no move, so they make nobody's tap stale."""
        save(self._store, self.game_id, record)
        self.record = record

    def commit(self, history: History, what: str) -> None:
        if len(history.steps) > MOST_ACTIONS:
            raise Refused(f"a game holds at most {MOST_ACTIONS} actions")
        before = self._swap(history, what)
        self._done.append((before, what))
        self._undone.clear()

    def undo(self) -> str:
        """Returns what was undone. After a restart, that is always the last action."""
        history = self.live.history
        if not self.can_undo:
            raise Refused("there is nothing to undo")
        if self._done:
            earlier, what = self._done[-1]
        else:
            earlier, what = History(history.start, history.steps[:-1]), told(history.steps[-1])
        self._undone.append((self._swap(earlier, "an undo"), what))
        if self._done:
            self._done.pop()
        return what

    def redo(self) -> str:
        if not self._undone:
            raise Refused("there is nothing to redo")
        later, what = self._undone[-1]
        self._done.append((self._swap(later, what), what))
        return self._undone.pop()[1]

    def _swap(self, history: History, what: str) -> History:
        record = self.live
        self._write(self.game_id, replace(record, history=history), what)
        return record.history

    def _write(self, game_id: int | None, record: Record, what: str) -> None:
        self.game_id = save(self._store, game_id, record, self.version + 1)
        self.record, self.version, self._latest = record, self.version + 1, what
