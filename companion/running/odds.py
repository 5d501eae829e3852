"""The solver's loop: it follows the live game, and drops a position that has gone stale."""

import logging
import threading
import time
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.rules.actions import Match, Roll, Tile
from companion.rules.game import Game, apply, choices
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.record import Record
from companion.running.snapshots import Snapshots, SolvedOdds
from companion.running.warm_up import warm_up
from companion.solver.answers import ChartPoint, Hints, Odds

if TYPE_CHECKING:
    from companion.solver.race import RaceOdds

log = logging.getLogger(__name__)

_BETWEEN_UPDATES = 0.25  # seconds, while the race odds sharpen
HEAD_START = 0.04  # seconds in which a move reaches the pages before its odds take a core
MOST_CHART_POINTS = 100  # twice a long race; a limit keeps the cost of an action flat


class OddsLoop:
    def __init__(self, snapshots: Snapshots) -> None:
        self._snapshots = snapshots
        self.ready = threading.Event()

    def run(self, stop: threading.Event) -> None:
        """Answer until the table is closed."""
        try:
            if warm_up(stop):
                self.ready.set()
                self._follow()
        except Exception:  # the score matters more than the odds, so the game goes on
            log.exception("the solver failed")
            self._snapshots.publish(solver_failed=True)
            stop.wait()

    def _follow(self) -> None:
        snapshots = self._snapshots
        answered: Record | None = None
        while True:
            latest = snapshots.wait_for(lambda s: s.closed or s.odds_wanted is not answered, None)  # noqa: B023
            if latest.closed:
                return
            answered = latest.odds_wanted
            for answer in _answers(answered) if answered else ():
                if snapshots.latest.closed or snapshots.latest.odds_wanted is not answered:
                    answered = None
                    break
                if answer:
                    snapshots.publish(solved=answer)


def _charted(history: History) -> list[Game]:
    """The start and the latest moments at which camels moved, oldest first."""
    moved = (
        step.after
        for step in reversed(history.steps)
        if isinstance(step.action, Roll | Match) and not step.problem
    )
    return [*islice(moved, MOST_CHART_POINTS), history.start][:MOST_CHART_POINTS][::-1]


def _before_the_last_leg(history: History) -> History:
    """Odds from then give nothing away about the next. A match may have passed that leg over."""
    steps, leg = history.steps, history.game.leg - 1
    began = next((n for n, step in enumerate(steps) if step.before.leg == leg), len(steps) - 1)
    return History(history.start, steps[:began])


def _hints(record: Record, race: "RaceOdds", on_phone: bool) -> Hints:
    from companion.engine import advice

    private = on_phone or bool(record.lone_player)
    known = known_to(record, record.history.game.turn if private else None)
    return advice.hints(known.history, race, private=private, balances=known.money_shown)


def _answers(record: Record) -> Iterator[SolvedOdds | None]:
    """Ever fuller answers. None is only a chance to give up."""
    time.sleep(HEAD_START)
    yield None
    private = None
    if record.hints_on_phone and record.options.odds != "shown":
        from companion.solver.report import rough_odds

        private = _hints(record, rough_odds(record.history.game.position), on_phone=True)
        yield SolvedOdds(record, Odds() if record.odds_shown else None, private)
    for answer in _table_odds(record) if record.odds_shown else ():
        yield answer and SolvedOdds(record, answer.public, answer.private or private)


def _table_odds(record: Record) -> Iterator[SolvedOdds | None]:
    from companion.solver import leg, race, report

    history, looking_back = known_to(record).history, record.options.odds == "after_leg"
    if looking_back:
        history = _before_the_last_leg(history)
    game, position = history.game, history.game.position
    tickets = {} if looking_back else report.ticket_values(game)
    odds = Odds(report.leg_chances(position), tickets, of_leg=game.leg, looking_back=looking_back)

    sharpening = race.sharpening(position)
    latest = next(sharpening)
    odds = replace(odds, race=report.race_chances(position, latest))
    yield SolvedOdds(record, odds)

    def with_hints() -> SolvedOdds:
        if looking_back:
            return SolvedOdds(record, odds)
        private = _hints(record, latest, on_phone=True) if record.hints_on_phone else None
        shown = _hints(record, latest, on_phone=False) if record.hints_shown else None
        return SolvedOdds(record, replace(odds, hints=shown), private)

    if not looking_back:
        odds = report.with_details(odds, game)
        # Most of the hints' work is these legs. Solved one by one, they can be given up quickly.
        for action in choices(game, game.turn) if record.hints_shown else ():
            yield None
            if isinstance(action, Tile):
                leg.leg_odds(apply(game, action).position)
        yield with_hints()

    chart = []
    for moment in _charted(history):
        chances = report.rough_odds(moment.position).winner
        chart.append(ChartPoint(moment.leg, report.by_racer(position, chances)))
        yield None
    odds = replace(odds, chart=chart)
    shown = 0.0
    for latest in sharpening:
        odds = replace(odds, race=report.race_chances(position, latest))
        due = time.monotonic() - shown > _BETWEEN_UPDATES
        shown = time.monotonic() if due else shown
        yield with_hints() if due else None
    odds = replace(odds, sharp=True)
    yield with_hints()
