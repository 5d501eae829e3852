"""What pages ask of the solver apart from the live odds: what-ifs, recaps and reviews."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from companion.rules.entries import Camel
from companion.rules.history import History
from companion.rules.track import Position
from companion.running.lanes import Lane
from companion.running.odds import OddsLoop
from companion.running.snapshots import Snapshots
from companion.solver.answers import Odds, Recap, Review
from companion.table.errors import Busy, Refused

PLACES = 3  # in each of the two lanes
_LOOKS_KEPT = 12
_WAIT_FOR_SOLVER = 3.0  # seconds

_Look = TypeVar("_Look", Review, Recap)  # back at a game


class Analysis:
    """Any thread may ask. Each method raises Busy rather than keep many waiting."""

    def __init__(self, snapshots: Snapshots, solver: OddsLoop) -> None:
        self._snapshots, self._solver = snapshots, solver
        self._what_ifs, self._reviewing = Lane(PLACES), Lane(PLACES)
        self._looks: dict[object, Review | Recap] = {}  # by kind, game, revision and names

    def _await_solver(self) -> None:
        if self._snapshots.latest.solver_failed:
            raise Refused("odds.failed")
        if not self._solver.ready.wait(_WAIT_FOR_SOLVER):
            raise Busy("refused.odds_not_ready")

    def what_if(self, position: Position, taken: Mapping[Camel, int]) -> Odds:
        """While a game is on, its settings decide whether details and hints are given."""
        state = self._snapshots.latest.state
        options = state.any_game().record.options if state.racing else None
        details = not options or options.odds == "shown"
        with self._what_ifs.turn():
            self._await_solver()
            from companion.solver import report

            hints = details and (not options or options.hints)
            return report.whole_answer(position, details=details, with_hints=hints, taken=taken)

    def _kept(self, kind: type[_Look], game: int, make: Callable[[History], _Look]) -> _Look:
        snapshot = self._snapshots.latest
        key = (kind, game, snapshot.stored(game).document.stamp.revision, snapshot.state.register)
        if isinstance(kept := self._looks.get(key), kind):
            return kept
        with self._reviewing.turn():
            if isinstance(kept := self._looks.get(key), kind):
                return kept
            history = snapshot.known(game).history
            if not history.game.scored:
                raise Refused("refused.review_unfinished")
            self._await_solver()
            found = make(history)
            self._looks = dict([*self._looks.items(), (key, found)][-_LOOKS_KEPT:])
            return found

    def recap(self, game: int) -> Recap:
        def make(history: History) -> Recap:
            from companion.engine.recap import recap

            return recap(history)

        return self._kept(Recap, game, make)

    def review(self, game: int, abandoned: Callable[[], bool]) -> Review:
        """It stops as soon as it is `abandoned`."""

        def carry_on() -> None:
            if abandoned():
                raise Refused("refused.left")

        def make(history: History) -> Review:
            from companion.engine.review import review

            return review(history, carry_on)

        return self._kept(Review, game, make)
