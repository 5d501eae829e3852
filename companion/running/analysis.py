"""What pages ask of the solver apart from the live odds: what-ifs and reviews."""

from collections.abc import Callable, Mapping

from companion.rules.entries import Camel
from companion.rules.track import Position
from companion.running.lanes import Lane
from companion.running.odds import OddsLoop
from companion.running.snapshots import Snapshots
from companion.solver.answers import Odds, Review
from companion.table.errors import Busy, Refused

PLACES = 3  # in each of the two lanes
_REVIEWS_KEPT = 8
_WAIT_FOR_SOLVER = 3.0  # seconds


class Analysis:
    """Any thread may ask. Each method raises Busy rather than keep many waiting."""

    def __init__(self, snapshots: Snapshots, solver: OddsLoop) -> None:
        self._snapshots, self._solver = snapshots, solver
        self._what_ifs, self._reviewing = Lane(PLACES), Lane(PLACES)
        self._reviews: dict[object, Review] = {}  # by game, revision and names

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

    def review(self, game: int, abandoned: Callable[[], bool]) -> Review:
        """It stops as soon as it is `abandoned`."""
        snapshot = self._snapshots.latest
        key = (game, snapshot.stored(game).document.stamp.revision, snapshot.state.register)
        if kept := self._reviews.get(key):
            return kept

        def carry_on() -> None:
            if abandoned():
                raise Refused("refused.left")

        with self._reviewing.turn():
            if kept := self._reviews.get(key):
                return kept
            history = snapshot.known(game).history
            if not history.game.scored:
                raise Refused("refused.review_unfinished")
            self._await_solver()
            from companion.engine.review import review

            found = review(history, carry_on)
            self._reviews = dict([*self._reviews.items(), (key, found)][-_REVIEWS_KEPT:])
            return found
