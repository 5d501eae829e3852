"""The solver, kept out of everyone's way: nothing waits for it, and stale work is dropped.

The solver's modules are imported late because loading numba takes seconds on a Pi.
"""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules.actions import Match, Roll
from companion.rules.fields import Json
from companion.rules.history import History
from companion.rules.record import Record
from companion.rules.track import Position
from companion.table.errors import Busy, Refused
from companion.table.table import Table

log = logging.getLogger(__name__)

_BETWEEN_UPDATES = 0.25  # seconds, while the race odds sharpen
Answer = tuple[Json, Json | None]  # for everyone, and hints for the phone of the player to act


class Oracle:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.problems: list[str] = []
        self._answered: Record | None = None
        self._answer: Answer = ({}, None)
        self._ready = threading.Event()
        self._one_at_a_time = threading.Lock()

    def _question(self) -> Record | None:
        """The live record, if the table wants to see odds now."""
        record, game = self._table.ledger.record, self._table.game
        if not record or not game or game.over or record.options.odds == "off":
            return None
        return record if record.options.odds == "shown" or record.history.leg_just_ended else None

    def odds(self) -> Json | None:
        """None if they are hidden; empty until the first figures are in. Hold the table's lock."""
        question = self._question()
        return None if not question else self._answer[0] if question is self._answered else {}

    def private_hints(self, seat: str) -> Json | None:
        hints = self._answer[1] if self.odds() else None
        return hints if hints and hints["player"] == seat else None

    def run(self, stop: threading.Event) -> None:
        """Answer until `stop` is set and the table's listeners are woken."""
        try:
            if self._prepare(stop):
                self._answer_questions(stop)
        except Exception:  # the score matters more than the odds, so the game goes on
            log.exception("the solver failed")
            with self._table.changing():
                self.problems.append("The odds have failed until the next restart; see the log.")
            stop.wait()

    def _answer_questions(self, stop: threading.Event) -> None:
        table = self._table
        asked: Record | None = None
        while True:
            with table.changed:
                while not stop.is_set() and self._question() is asked:
                    table.changed.wait()
                if stop.is_set():
                    return
                asked = self._question()
            for answer in _answers(asked) if asked else ():
                if stop.is_set() or self._question() is not asked:
                    asked = None
                    break
                if answer:
                    with table.changing():
                        self._answered, self._answer = asked, answer

    def _prepare(self, stop: threading.Event) -> bool:
        """Compile in another process, so that it holds neither our interpreter nor our memory."""
        command = [sys.executable, "-P", "-m", "companion.solver.warm"]
        with subprocess.Popen(command) as compiler:
            while compiler.poll() is None:
                if stop.wait(0.05):
                    compiler.kill()
                    return False
        from companion.solver.warm import warm

        warm()
        self._ready.set()
        return True

    @contextmanager
    def _turn_to_ask(self) -> Iterator[None]:
        if self.problems:
            raise Refused(self.problems[0])
        if not self._ready.wait(3):
            raise Busy("the odds are still being prepared; try again in a moment")
        if not self._one_at_a_time.acquire(timeout=2):
            raise Busy("the odds are busy with another question; try again in a moment")
        try:
            yield
        finally:
            self._one_at_a_time.release()

    def what_if(self, position: Position) -> Json:
        """While a game is on, its settings decide whether details and hints are given."""
        with self._table.changed:
            game, record = self._table.game, self._table.ledger.record
        options = record.options if record and game and not game.over else None
        details = not options or options.odds == "shown"
        with self._turn_to_ask():
            from companion.solver import report

            return report.whole_answer(
                position, details=details, hints=details and (not options or options.hints)
            )

    def review(self, history: History) -> Json:
        if not history.game.scored:
            raise Refused("a game can be reviewed once it is over and its cards are turned")
        with self._turn_to_ask():
            from companion.solver.review import review

            return review(history)


def _answers(record: Record) -> Iterator[Answer | None]:
    """Ever fuller answers. None is only a chance to give up."""
    from companion.solver import race, report, review

    history, looking_back = record.history.known_to(None), record.options.odds == "after_leg"
    game = history.game
    if looking_back:  # the odds as that leg began, which give nothing away about the next
        game = next(step.before for step in history.steps if step.before.leg == game.leg - 1)
    position = game.position
    odds: Json = {
        "leg": report.leg_json(position),
        "of_leg": game.leg,
        "looking_back": looking_back,
    }
    odds["tickets"] = {} if looking_back else report.tickets_json(game)
    yield odds, None

    sharpening = race.sharpening(position)
    latest = next(sharpening)
    odds = odds | {"race": report.race_json(position, latest)}
    yield odds, None

    def with_hints() -> Answer:
        name = game.turn
        if not name or looking_back or not record.options.hints:
            return odds, None
        public = odds | {"hints": report.moves_json(game, name, latest)}
        if record.options.cards == "paper":
            return public, None
        return public, report.moves_json(record.history.known_to(name).game, name, latest)

    if not looking_back:
        odds = odds | report.details_json(game)
        yield with_hints()

    moved = [s.after for s in history.steps if isinstance(s.action, Roll | Match) and not s.problem]
    chart = []
    for moment in (history.start, *moved):
        chances = review.rough_odds(moment.position).winner
        chart.append({"leg": moment.leg, "winner": report.by_racer(position, chances)})
        yield None
    odds = odds | {"chart": chart}
    shown = 0.0
    for latest in sharpening:
        odds = odds | {"race": report.race_json(position, latest)}
        due = time.monotonic() - shown > _BETWEEN_UPDATES
        shown = time.monotonic() if due else shown
        yield with_hints() if due else None
    odds = odds | {"sharp": True}
    yield with_hints()
