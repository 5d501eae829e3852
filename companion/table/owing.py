"""Whose move is still to be entered after an undo or a repair. The table will tap it in again."""

from dataclasses import replace
from itertools import takewhile

from companion.messages import message
from companion.rules.actions import Action, NoTurn, Roll
from companion.rules.history import History
from companion.table.live_game import LiveGame
from companion.table.offers import MOVE_UNDONE
from companion.table.state import TableState


def _turns(history: History) -> list[Action]:
    return [action for action in history.actions if not isinstance(action, NoTurn)]


def _only_in(history: History, other: History) -> list[Action]:
    known = {(action.serial, action.player) for action in other.actions}
    return [turn for turn in _turns(history) if (turn.serial, turn.player) not in known]


def _with_roll_still_owed(before: TableState, state: TableState) -> TableState:
    """A computer goes on waiting for its roll, or keeps the one that has come."""
    name, live = before.computer, state.playing()
    added = _only_in(live.history, before.playing().history)
    has_rolled = any(isinstance(turn, Roll) and turn.player == name for turn in added)
    if before.computer_is != "rolling" or has_rolled:
        return state
    if state.offers and state.offers[0].asked_by == name:
        state = state.with_race(offers=(replace(state.offers[0], named=True), *state.offers[1:]))
    return state.with_race(computer_is="rolling") if live.game.turn == name else state


def _bound_to_roll(before: TableState, state: TableState) -> frozenset[str]:
    """A computer that has chosen to roll does not choose again on a mended board."""
    old, new = before.playing().history, state.playing().history
    bound = set(before.owed_a_roll)
    latest = {turn.player: turn for turn in _turns(old)}
    for turn in (turn for turn in _only_in(old, new) if latest[turn.player] is turn):
        (bound.add if isinstance(turn, Roll) else bound.discard)(str(turn.player))
    bound -= {turn.player for turn in _only_in(new, old)}
    return frozenset(bound & state.playing().record.computers.keys())


def _picked(before: TableState, state: TableState, is_taken_back: bool) -> str | None:
    """A move that was made out of turn leaves its player picked when it is taken back."""
    old, live = before.playing().history, state.playing()
    people = set(live.game.present) - set(live.record.computers)
    last = _turns(old)[-1:]
    if is_taken_back and last and last == _only_in(old, live.history):
        name = last[0].player
        return name if name in people - {live.game.turn} else None
    people -= {turn.player for turn in _only_in(live.history, old)}
    return before.picked if live.game.turn == old.game.turn and before.picked in people else None


def _next_after_late_roll(live: LiveGame) -> str | None:
    """If a computer has just had the turn in which it was passed over: who was next before that."""
    steps = (step for step in reversed(live.history.steps) if not isinstance(step.action, NoTurn))
    if not (last := next(steps, None)) or (name := last.action.player) not in live.record.computers:
        return None
    since_its_last = takewhile(lambda step: step.action.player != name, steps)
    is_late = last.before.turn != name and any(step.before.turn == name for step in since_its_last)
    return last.before.turn if is_late and last is live.history.steps[-1] else None


def with_player_after_late_roll(state: TableState) -> TableState:
    """Or else whoever played ahead of the computer would play twice."""
    live = state.playing()
    name = _next_after_late_roll(live)
    if not name or state.picked or name in (live.game.turn, *live.record.computers):
        return state
    if not state.offers:
        return state.with_race(picked=name)
    first, *rest = state.offers
    first = first if first.named else replace(first, roller=name, named=True)
    return state.with_race(offers=(first, *rest))


def with_moves_owed(before: TableState, state: TableState, is_taken_back: bool) -> TableState:
    """`state` has the game as it was mended."""
    offers = tuple(offer.cleared(MOVE_UNDONE) for offer in state.offers)
    lost = _only_in(before.playing().history, state.playing().history)
    if is_taken_back and lost and lost[0].player:
        offers = tuple(offer.doubted(MOVE_UNDONE, player=lost[0].player) for offer in offers)
    state = _with_roll_still_owed(before, state.with_race(offers=offers)).with_race(
        picked=_picked(before, state, is_taken_back), bound_to_roll=_bound_to_roll(before, state)
    )
    return with_player_after_late_roll(state)


def with_die_kept(before: TableState, state: TableState) -> TableState:
    """A die that is tapped now would go to the person in turn."""
    if before.computer_is != "rolling" or state.computer == before.computer or state.offers:
        return state
    if state.playing().record.options.way == "virtual":
        return state
    kept = message("undo.keep_die", player=before.computer)
    return replace(state, to_put_right=(*(state.to_put_right or ()), kept))


def lost_its_roll(before: TableState, state: TableState) -> bool:
    """Whether the last turn has gone, and was a roll of the computer that is now in turn."""
    old, new = before.playing().history, state.playing().history
    gone = [turn for turn in _only_in(old, new) if turn is _turns(old)[-1]]
    return any(isinstance(turn, Roll) and turn.player == state.computer for turn in gone)
