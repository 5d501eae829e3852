"""The engine's loop: it plays the computers' seats, and prepares the review when all is quiet."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from companion.messages import message
from companion.rules import scoring
from companion.rules.actions import Action, Roll
from companion.rules.errors import CamelUpError, IllegalAction
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.running.snapshots import Snapshot
from companion.running.table import Table
from companion.table import commands
from companion.table.commands import Sender
from companion.table.errors import Stale
from companion.table.state import Over, TableState

log = logging.getLogger(__name__)

# Seconds in which to move the real pieces: after a bet, a roll, and the end of a leg.
PAUSES = (2.5, 4.5, 15.0)
DEMO_PAUSES = (1.5, 2.5, 7.0)  # there are no pieces, only words to read
_SHAKE_AGAIN = 10.0  # seconds, if the rendered die was not read or was dismissed
_QUIET = 1.0  # seconds after a change, in which the odds have the processor


def _has_no_table(snapshot: Snapshot) -> bool:
    return snapshot.state.any_game().record.options.way == "virtual"


def _pause(snapshot: Snapshot) -> float:
    state = snapshot.state
    if state.computer_is == "hurried" or state.offers:
        return 0
    history = state.any_game().history
    after_bet, after_roll, after_leg = DEMO_PAUSES if _has_no_table(snapshot) else PAUSES
    if history.leg_just_ended:
        return after_leg
    return after_roll if history.steps and isinstance(history.steps[-1].action, Roll) else after_bet


def _lost_card(state: TableState) -> int | None:
    """The card that is to be turned now, if it is a computer's whose colour an export left out."""
    game = state.game
    if not game or not isinstance(state.phase, Over) or state.phase.held or game.scored:
        return None
    index = len(game.card_results)
    owner = scoring.in_scoring_order(game.cards)[index].player
    is_next = state.any_game().record.cards_turned == index and not state.phase.due
    return index if is_next and owner in state.any_game().record.only_computers else None


class ComputerLoop:
    def __init__(
        self, table: Table, solver_ready: threading.Event, shake_demo: Callable[[], None]
    ) -> None:
        self._table, self._solver_ready, self._shake_demo = table, solver_ready, shake_demo
        self._shaken = (-1, 0.0)  # the game's version, and when
        self._refused = -1  # the version in which the table was told of a refusal
        self._prepared: tuple[History | None, int] = (None, 0)  # and how many of its steps

    def run(self, stop: threading.Event) -> None:
        snapshots = self._table.snapshots
        while not (self._solver_ready.is_set() or snapshots.latest.solver_failed):
            if stop.wait(0.1):
                return
        version, changed = -1, 0.0
        while not (latest := snapshots.latest).closed:
            if latest.state.version != version:
                version, changed = latest.state.version, time.monotonic()
            wait = self._work(latest, time.monotonic() - changed)
            snapshots.wait_for(lambda s: s is not latest, wait)

    def _work(self, snapshot: Snapshot, waited: float) -> float | None:
        """Do one piece of work, if any is due. Returns the seconds until there may be more."""
        state = snapshot.state
        if state.computer_is == "rolling" and not state.offers and _has_no_table(snapshot):
            return self._shake(state.version)
        to_move = state.computer and state.computer_is in ("pausing", "hurried")
        left = _pause(snapshot) - waited if to_move else None
        if left is not None and left <= 0:
            return self._submit(commands.ComputerMoves(state.version, self._choice(snapshot)))
        if snapshot.solver_failed or not state.game:
            return left
        try:
            if (card := _lost_card(state)) is not None:
                return self._turn_card(state, card)
            if waited < _QUIET:
                return min(_QUIET - waited, left or _QUIET)
            return 0 if state.racing and self._prepare(state.any_game().history) else left
        except Exception:  # the score matters more than the review
            log.exception("the engine failed")
            return left

    def _shake(self, version: int) -> float:
        last_version, then = self._shaken
        if version != last_version or time.monotonic() - then > _SHAKE_AGAIN:
            self._shaken = (version, time.monotonic())
            with suppress(CamelUpError):
                self._shake_demo()
        return 1

    def _submit(self, command: commands.Versioned) -> float:
        try:
            self._table.submit(command, Sender.COMPUTER)
            return 0
        except Stale:
            return 0
        except CamelUpError as refusal:
            if isinstance(refusal, IllegalAction) and isinstance(command, commands.ComputerMoves):
                log.error("the engine chose an illegal move: %s", refusal)
                return self._submit(commands.ComputerMoves(command.version, None))
            if self._refused != command.version:
                self._refused = command.version
                said = message("notice.computer_refused", reason=refusal.message)
                with suppress(CamelUpError):
                    self._table.submit(commands.NotSaved(said), Sender.COMPUTER)
        time.sleep(0.5)
        return 0

    def _choice(self, snapshot: Snapshot) -> Action | None:
        """If the engine fails, the computer rolls, so that the game can go on."""
        record, name = snapshot.state.any_game().record, str(snapshot.state.computer)
        if snapshot.solver_failed:
            return None
        try:
            from companion.engine.player import choose

            known = known_to(record, name)
            cards = name not in record.on_paper  # or it might repeat a colour that it never saw
            return choose(known.history, record.computers[name], known.money_shown, cards)
        except Exception:
            log.exception("the engine failed")
            return None

    def _turn_card(self, state: TableState, index: int) -> float:
        from companion.engine.player import lost_colour

        history = state.any_game().history
        card = scoring.in_scoring_order(history.game.cards)[index]
        camel = lost_colour(history, card.player, card.pile)
        return self._submit(commands.Reveal(state.version, index, camel))  # type: ignore[arg-type]

    def _prepare(self, history: History) -> bool:
        """One more step of the review, if there is one."""
        from companion.engine.review import prepare

        known, done = self._prepared
        kept = known and history.steps[done - 1 : done] == known.steps[done - 1 : done]
        now_done = next(prepare(history, done if kept else 0), None)
        self._prepared = (history, now_done or (done if kept else 0))
        return now_done is not None
