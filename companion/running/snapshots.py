"""What the running table shows at one moment, and the place where the latest is published."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from companion.messages import Message, message
from companion.rules.knowledge import Known, known_to
from companion.rules.record import Record
from companion.solver.answers import Hints, Odds
from companion.storage.documents import Document
from companion.storage.games import StoredGame
from companion.table.errors import Unknown
from companion.table.state import TableState

STARTING = message("device.starting")


@dataclass(frozen=True)
class CameraStatus:
    kind: str = "none"
    problem: Message | None = field(default_factory=lambda: message("device.no_camera"))
    paused: bool | None = None  # only a film can be
    faults: Mapping[str, Message] = field(default_factory=dict)

    @property
    def leaves_room_for_demo(self) -> bool:
        return self.kind == "demo" or self.problem not in (None, STARTING)


@dataclass(frozen=True)
class SolvedOdds:
    record: Record  # the very one that they answer
    public: Odds | None  # None if only one seat gets any
    private: Hints | None = None  # for the phone of the player to act


@dataclass(frozen=True)
class Snapshot:
    state: TableState
    games: Mapping[int, StoredGame]  # with those in the bin
    documents: Mapping[str, Document]
    disk_problem: Message | None
    warnings: tuple[Message, ...]
    camera: CameraStatus = field(default_factory=CameraStatus)
    button_problem: Message | None = field(default_factory=lambda: message("device.no_button"))
    solved: SolvedOdds | None = None
    solver_failed: bool = False
    importing: int | None = None  # how many per cent of a zip file have been
    revision: int = 0  # rises whenever a page might look different
    closed: bool = False  # tells listeners to leave

    @property
    def odds_wanted(self) -> Record | None:
        """The live record, if the table or the seat in turn is to see any odds now."""
        if not self.state.racing:
            return None
        record = self.state.any_game().record
        return record if record.odds_shown or record.hints_on_phone else None

    @property
    def odds(self) -> SolvedOdds | None:
        """None if they are hidden, and empty until the first figures for this position are in."""
        if not (record := self.odds_wanted):
            return None
        if self.solved and self.solved.record is record:
            return self.solved
        return SolvedOdds(record, Odds() if record.odds_shown else None)

    @property
    def bin(self) -> dict[int, StoredGame]:
        return {number: game for number, game in self.games.items() if game.label.bin}

    def stored(self, game: int) -> StoredGame:
        """A version that was replaced can still be looked at."""
        if game not in self.games:
            raise Unknown("refused.no_such_game", game=game)
        if self.games[game].label.bin == "deleted":
            raise Unknown("refused.in_bin", game=game)
        return self.games[game]

    def record(self, game: int) -> Record:
        live = self.state.live
        if live and live.id == game:
            return live.record
        return self.state.register.naming(self.stored(game).record())

    def known(self, game: int) -> Known:
        return known_to(self.record(game))


class Snapshots:
    """Read `latest` from any thread, with no lock. Publishing never waits for the disk."""

    def __init__(self, first: Snapshot) -> None:
        self.latest = first
        self._published = threading.Condition()

    def publish(self, **changes: Any) -> Snapshot:
        with self._published:
            self.latest = replace(self.latest, revision=self.latest.revision + 1, **changes)
            self._published.notify_all()
            return self.latest

    def wait_for(self, wanted: Callable[[Snapshot], object], seconds: float | None) -> Snapshot:
        """The latest snapshot, as soon as it is wanted or the time is up."""
        with self._published:
            self._published.wait_for(lambda: wanted(self.latest), seconds)
            return self.latest
