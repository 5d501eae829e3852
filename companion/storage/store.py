"""Keeps the lasting part of the table's state in the database and in the second copies."""

import errno
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from msgspec import structs

from companion.messages import Message, message
from companion.rules.errors import Malformed
from companion.rules.history import Step
from companion.rules.record import Record, step_line
from companion.storage import database, recovery, repairs
from companion.storage.copies import FACTS, Copies
from companion.storage.folder import claim
from companion.storage.sealed import (
    Facts,
    StoredGame,
    facts_text,
    read_facts,
    sealed_game,
)
from companion.table.errors import StorageError
from companion.table.live_game import LiveGame
from companion.table.state import Idle, Over, Phase, Racing, SettingUp, TableState

_SYSTEM_FAULTS = {
    errno.ENOSPC: "disk.full",
    errno.EDQUOT: "disk.full",
    errno.EROFS: "disk.read_only",
    errno.EACCES: "disk.forbidden",
    errno.EPERM: "disk.forbidden",
}


def _plainly(error: Exception) -> Message:
    if isinstance(error, OSError):
        return message(_SYSTEM_FAULTS.get(error.errno or 0, "disk.failing"))
    return database.disk_fault(error) or message("disk.detail", detail=str(error))


class Store:
    """For the table's one writer. `games` is replaced and never changed, so anyone may read it.

    `problem` says why the last write failed, if it did, and `notes` what was healed at the start.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database, self._copies = database.Database(folder), Copies(folder)
        self._written: tuple[tuple[Step, ...], list[str]] = ((), [])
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
        copies = self._copies.read()
        rows, self.problem = self._database.read(bool(read_facts(copies.facts.get("table"))))
        searched = recovery.searched_already(rows, copies)
        aside = database.set_aside_in(self._folder).items()
        unsearched = {
            label: database.salvaged(path) for label, path in aside if label not in searched
        }
        found = recovery.recover(rows, copies, unsearched)
        self.games: Mapping[int, StoredGame] = found.games
        self._facts, self._revision = found.facts, found.revision
        self._repairs, healed = repairs.plan(rows, copies, found)
        self.notes = [*healed, *found.notes]
        if not self.problem:
            with suppress(StorageError), self._writing():
                self._repair()

    def restored(self) -> TableState:
        facts, live = self._facts, None
        try:
            live = LiveGame(facts.game, self.games[facts.game].record()) if facts.game else None
        except Malformed as refusal:
            self.notes.append(message("stored.not_resumed", reason=refusal.message))
        behind = Idle() if not live else Over() if live.game.over else Racing()
        phase: Phase = SettingUp(facts.setup, behind) if facts.setup else behind
        version = max([facts.version, *(game.stamp.version for game in self.games.values())])
        return TableState(
            phase,
            live,
            version,
            next_game=facts.next_game,
            seats=facts.seats,
            seat_notices=facts.seat_notices,
            unseated=facts.unseated,
        )

    def save(
        self,
        before: TableState,
        after: TableState,
        added: Mapping[int, Record],
        deleted: Collection[int],
    ) -> None:
        """Commit what differs, or raise StorageError and change nothing. Call `copy` next."""
        live = after.live
        same_game = live and before.live and live.record is before.live.record
        played = live if not same_game or after.version != before.version else None
        if not (played or added or self._facts_of(after, deleted) != self._facts):
            return
        with self._writing():
            self._repair()  # so nothing more is accepted while something has only one copy
            self._revision += 1  # even if this fails, since the disk may have kept a part
            revision, version = self._revision, after.version
            games = {n: sealed_game(n, record, revision, 0) for n, record in added.items()}
            if played:
                lines = self._lines(played.record)
                games[played.id] = sealed_game(played.id, played.record, revision, version, lines)
            facts = self._facts_of(after, deleted)
            is_new = facts != self._facts
            facts = structs.replace(facts, revision=revision, version=version) if is_new else facts
            self._database.write(games.values(), deleted, facts if is_new else None)
        self.games = {n: game for n, game in {**self.games, **games}.items() if n not in deleted}
        self._facts = facts
        self._repairs.copies |= {*games, *deleted, *[FACTS] * is_new}

    def _facts_of(self, state: TableState, deleted: Collection[int]) -> Facts:
        return structs.replace(
            self._facts,
            game=state.live.id if state.live else None,
            next_game=state.next_game,
            seats=state.seats,
            seat_notices=state.seat_notices,
            unseated=state.unseated,
            setup=state.setup,
            deleted=self._facts.deleted.union(deleted),
        )

    def _lines(self, record: Record) -> list[str]:
        """Only the actions that are new since the last write are turned into text."""
        (old, lines), steps = self._written, record.history.steps
        kept = min(len(old), len(steps))
        while kept and old[kept - 1] is not steps[kept - 1]:
            kept -= 1
        self._written = steps, lines[:kept] + [step_line(step) for step in steps[kept:]]
        return self._written[1]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.problem = _plainly(error)
            self._repairs.new_database |= self.problem.code == "disk.detail"
            raise StorageError("disk.not_saved", reason=self.problem) from None
        self.problem = None

    def copy(self) -> None:
        """Write the second copies of what has been saved. A failure only sets `problem`."""
        if self._repairs.copies and not self.problem:
            with suppress(StorageError), self._writing():
                self._repair()

    def _repair(self) -> None:
        due, games = self._repairs, self.games
        if due.new_database:
            self._database.set_aside()
            self._revision += 1
            searched = self._facts.searched.union(database.set_aside_in(self._folder))
            self._facts = structs.replace(self._facts, searched=searched, revision=self._revision)
            due.new_database, due.rows = False, {FACTS, *games}
            due.copies.add(FACTS)
        if due.rows:
            kept = [games[number] for number in due.rows if number in games]
            self._database.write(kept, due.rows - games.keys(), self._facts)
            due.rows = set()
        while due.spoilt_copies:
            self._copies.set_aside(min(due.spoilt_copies))
            due.spoilt_copies.remove(min(due.spoilt_copies))
        if due.copies:
            texts = {number: games[number].text for number in due.copies if number in games}
            texts |= {FACTS: facts_text(self._facts)} if FACTS in due.copies else {}
            self._copies.write(texts, due.copies - texts.keys())
            due.copies = set()
