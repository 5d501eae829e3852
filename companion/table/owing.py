"""Whose move is still to be entered after an undo or a repair. The table will tap it in again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from companion.messages import Message, message
from companion.rules.actions import Action, NoTurn, Roll
from companion.rules.history import History, Step
from companion.table.offers import MOVE_UNDONE
from companion.table.state import TableState


def _turns(history: History) -> list[Action]:
    return [action for action in history.actions if not isinstance(action, NoTurn)]


def _only_in(history: History, other: History) -> list[Action]:
    known = {(action.serial, action.player) for action in other.actions}
    return [turn for turn in _turns(history) if (turn.serial, turn.player) not in known]


def _with_roll_still_owed(before: TableState, state: TableState) -> TableState:
    """A computer goes on waiting for its roll, or keeps the one that has come."""
    if before.computer_is != "rolling":
        return state
    name, live = before.computer, state.playing()
    added = _only_in(live.history, before.playing().history)
    if any(isinstance(turn, Roll) and turn.player == name for turn in added):
        return state
    if state.offers and state.offers[0].asked_by == name:
        state = state.with_race(offers=(replace(state.offers[0], named=True), *state.offers[1:]))
    return state.with_race(computer_is="rolling") if live.game.turn == name else state


def _bound_to_roll(before: TableState, state: TableState) -> frozenset[str]:
    """A computer that has chosen to roll does not choose again on a mended board."""
    old, new = before.playing().history, state.playing().history
    bound = set(before.owed_a_roll)
    in_turn = {step.action.serial: step.before.turn for step in new.steps}
    latest = {turn.player: turn for turn in _turns(old)}
    for turn in (turn for turn in _only_in(old, new) if latest[turn.player] is turn):
        was_due = in_turn.get(turn.serial, turn.player) == turn.player
        (bound.add if isinstance(turn, Roll) and was_due else bound.discard)(str(turn.player))
    bound -= {turn.player for turn in _only_in(new, old)}
    return frozenset(bound & state.playing().record.computers.keys())


def _taken_back(old: History, new: History) -> str | None:
    """The player of the last turn, if that has gone and the turns before it are as they were."""
    was, now = ([(one.serial, one.player) for one in _turns(history)] for history in (old, new))
    return was[-1][1] if was and was[:-1] == now else None


def _picked(before: TableState, state: TableState, undone: str | None) -> str | None:
    """A move that was made out of turn leaves its player picked when it is taken back."""
    old, live = before.playing().history, state.playing()
    people = set(live.game.present) - set(live.record.computers)
    if undone:
        return undone if undone in people - {live.game.turn} else None
    people -= {turn.player for turn in _only_in(live.history, old)}
    return before.picked if live.game.turn == old.game.turn and before.picked in people else None


def _played_ahead(steps: Sequence[Step]) -> list[Step]:
    """If the last move makes up for a turn in which its player was passed over: the turns since."""
    if not steps or isinstance((last := steps[-1]).action, NoTurn):
        return []
    if (name := last.action.player) == last.before.turn:
        return []
    earlier = reversed(steps[:-1])
    turns = (step for step in earlier if not isinstance(step.action, NoTurn))
    since = list(takewhile(lambda step: step.action.player != name, turns))[::-1]
    return list(dropwhile(lambda step: step.before.turn != name, since))


def _with_turn_kept(state: TableState) -> TableState:
    """A computer never chooses to go out of turn, so whoever was due before its move still is."""
    live = state.playing()
    game, computers, last = live.game, live.record.computers, live.history.steps[-1]
    due = name = str(last.before.turn)
    if not state.racing or state.picked or due in (game.turn, last.action.player):
        return state
    for _ in game.present:  # only a person can be picked
        name = game.after_player(name) if name in computers else name
    if name in (game.turn, *computers):
        return state
    if name != due:
        state = state.saying(message("notice.computer_passed", computer=due, player=name))
    if not state.offers:
        return state.with_race(picked=name)
    first, *rest = state.offers
    first = first if first.named else replace(first, roller=name, named=True)
    return state.with_race(offers=(first, *rest))


def _after_late_move(state: TableState) -> TableState:
    """Nobody is to play twice because of it. A person may have been in turn after all."""
    live = state.playing()
    steps = live.history.steps
    if not (ahead := _played_ahead(steps)):
        return state
    last = steps[-1]
    name = last.before.turn
    if last.action.player not in live.record.computers:
        its = [steps.index(step) for step in ahead if step.action.player == state.computer]
        if not its or _played_ahead(steps[: its[-1] + 1]):  # that made up for the round before
            return state
        said = message("notice.computer_again", computer=state.computer, player=name)
        return state.with_race(computer_is="held").saying(said)
    return _with_turn_kept(state)


def after_move(before: TableState, state: TableState) -> TableState:
    live = state.playing()
    if live.history.actions[-1].player not in live.record.computers:
        return _after_late_move(state)
    return _with_turn_kept(state.with_race(picked=before.picked))


def with_moves_owed(before: TableState, state: TableState, is_taken_back: bool) -> TableState:
    """`state` has the game as it was mended."""
    offers = tuple(offer.cleared(MOVE_UNDONE) for offer in state.offers)
    histories = before.playing().history, state.playing().history
    if undone := _taken_back(*histories) if is_taken_back else None:
        offers = tuple(offer.doubted(MOVE_UNDONE, player=undone) for offer in offers)
    state = _with_roll_still_owed(before, state.with_race(offers=offers)).with_race(
        picked=_picked(before, state, undone), bound_to_roll=_bound_to_roll(before, state)
    )
    return _after_late_move(state)


def die_to_keep(before: TableState, state: TableState) -> tuple[Message, ...]:
    """A die that is tapped now would go to the person in turn."""
    if before.computer_is != "rolling" or state.computer == before.computer or state.offers:
        return ()
    is_real = state.playing().record.options.way != "virtual"
    return (message("undo.keep_die", player=before.computer),) * is_real


def lost_its_roll(before: TableState, state: TableState) -> bool:
    """Whether the last turn has gone, and was a roll of the computer that is now in turn."""
    old, new = before.playing().history, state.playing().history
    rolls = (turn for turn in _turns(old)[-1:] if isinstance(turn, Roll))
    return any(roll.player == state.computer and roll in _only_in(old, new) for roll in rolls)
