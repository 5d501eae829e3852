"""Whose move is still to be entered after an undo or a repair. The table will tap it in again."""

from dataclasses import replace

from companion.messages import Message, message
from companion.rules.actions import Action, Correction, NoTurn, Roll
from companion.rules.history import History, Step
from companion.table import rounds
from companion.table.offers import MOVE_UNDONE
from companion.table.state import TableState


def _turns(history: History) -> list[Action]:
    return [action for action in history.actions if not isinstance(action, NoTurn)]


def _only_in(history: History, other: History) -> list[Action]:
    known = {(action.serial, action.player) for action in other.actions}
    return [turn for turn in _turns(history) if (turn.serial, turn.player) not in known]


def _takes_a_turn(step: Step, name: str) -> bool:
    if not isinstance(step.action, Correction):
        return step.action.player == name and not isinstance(step.action, NoTurn)
    games = (step.before, step.after)
    had, has = (sum(p.pyramid_tickets for p in game.players if p.name == name) for game in games)
    return has > had


def _has_had_its_roll(before: TableState, state: TableState, name: str) -> bool:
    """By this correction. One that lies before the computer asked is that of an earlier round."""
    old, new = before.playing().history, state.playing().history
    is_asking = before.computer_is == "rolling" and before.computer == name
    since = [] if is_asking else rounds.since_passed_over(old.steps, name)
    earlier = {turn.serial for turn in _turns(old)} - {step.action.serial for step in since}
    known = {(action.serial, action.player) for action in old.actions}
    for step in reversed(new.steps):
        if (step.action.serial, step.action.player) not in known and _takes_a_turn(step, name):
            return True
        if step.action.serial in earlier:
            break
    return False


def _with_roll_still_owed(before: TableState, state: TableState) -> TableState:
    """A computer goes on waiting for its roll, or keeps the one that has come."""
    name, live = str(before.computer), state.playing()
    if before.computer_is != "rolling" or _has_had_its_roll(before, state, name):
        return state
    if state.offers and state.offers[0].asked_by == name:
        state = state.with_race(offers=(replace(state.offers[0], named=True), *state.offers[1:]))
    return state.with_race(computer_is="rolling") if live.game.turn == name else state


def _bound_to_roll(before: TableState, state: TableState) -> frozenset[str]:
    """A computer that has chosen to roll does not choose again on a mended board."""
    old, new = before.playing().history, state.playing().history
    bound = {name for name in before.owed_a_roll if not _has_had_its_roll(before, state, name)}
    in_turn = {step.action.serial: step.before.turn for step in new.steps}
    latest = {turn.player: turn for turn in _turns(old)}
    has_another = {turn.player for turn in _only_in(new, old)}
    for turn in (turn for turn in _only_in(old, new) if latest[turn.player] is turn):
        was_due = in_turn.get(turn.serial, turn.player) == turn.player
        if not isinstance(turn, Roll):
            bound.discard(str(turn.player))
        elif was_due and turn.player not in has_another:
            bound.add(str(turn.player))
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


def with_moves_owed(before: TableState, state: TableState, is_taken_back: bool) -> TableState:
    """`state` has the game as it was mended."""
    offers = tuple(offer.cleared(MOVE_UNDONE) for offer in state.offers)
    histories = before.playing().history, state.playing().history
    if undone := _taken_back(*histories) if is_taken_back else None:
        offers = tuple(offer.doubted(MOVE_UNDONE, player=undone) for offer in offers)
    state = _with_roll_still_owed(before, state.with_race(offers=offers)).with_race(
        picked=_picked(before, state, undone), bound_to_roll=_bound_to_roll(before, state)
    )
    return rounds.without_playing_twice(state)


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
