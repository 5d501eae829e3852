"""Undo, redo and corrections."""

from dataclasses import replace

from companion.messages import Message, message
from companion.rules.actions import Roll
from companion.rules.history import History
from companion.table import commands, edits, events, playing, repairs, seats
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.live_game import LiveGame
from companion.table.putting_right import to_put_right
from companion.table.state import Over, TableState


def _new_last_roll(before: History, after: History) -> Roll | None:
    """If it has only now been entered, or only now ends its leg, its die may still lie there."""
    last = after.last_played
    if not (last and isinstance(last.action, Roll)):
        return None
    was = next((step for step in before.steps if step.action.serial == last.action.serial), None)
    return last.action if not was or (last.ends_leg and not was.ends_leg) else None


def _mended(
    state: TableState, origin: Origin, live: LiveGame, latest: Message, said: Message
) -> TableState:
    offers = tuple(offer.overtaken() for offer in state.offers)
    mended = state.with_game(live, latest)
    mended = mended.with_race(offers=offers, tapped_in=None, computer_is="held")
    if race := mended.racing:  # the die of a roll that was taken back can be offered again
        standing = (one for one in race.counted if one[1] < len(live.history.steps))
        mended = mended.with_race(counted=tuple(standing))
    if isinstance(mended.phase, Over):
        mended = replace(mended, phase=replace(mended.phase, held=True))
    if len(live.game.legs) < len(state.playing().game.legs):
        mended = mended.with_race(last_die=None)
    mended = replace(mended, to_put_right=to_put_right(state.playing().record, live.record))
    if roll := _new_last_roll(state.playing().history, live.history):
        mended = playing.after_roll(mended, roll, None, origin.now)
    return mended.announcing(events.Corrected(said)).saying(said)


def undo(state: TableState, _command: commands.Undo, origin: Origin) -> TableState:
    live, what = state.playing().undone()
    return _mended(
        state, origin, live, message("change.undo"), message("change.undone", change=what)
    )


def take_back(state: TableState, _command: commands.TakeBack, origin: Origin) -> TableState:
    seat = seats.seat_of(state, origin)
    if not state.racing or state.racing.may_take_back != seat:
        raise Refused("refused.too_late")
    return undo(state, commands.Undo(state.version), origin)


def redo(state: TableState, _command: commands.Redo, origin: Origin) -> TableState:
    live, what = state.playing().redone()
    return _mended(state, origin, live, what, message("change.redone", change=what))


def edit(state: TableState, command: commands.Edit, origin: Origin) -> TableState:
    return _corrected(state, origin, *edits.edit(state.playing().record, command))


def repair(state: TableState, command: commands.Repair, origin: Origin) -> TableState:
    return _corrected(state, origin, *repairs.repaired(state.playing(), command.intention)[:2])


def _corrected(state: TableState, origin: Origin, history: History, what: Message) -> TableState:
    live = state.playing().changed(history, what)
    return replace(_mended(state, origin, live, what, what), to_put_right=())
