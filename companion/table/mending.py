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


def _mended(state: TableState, live: LiveGame, latest: Message, said: Message) -> TableState:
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
    return mended.announcing(events.Corrected(said)).saying(said)


def undo(state: TableState, _command: commands.Undo, _: Origin) -> TableState:
    live, what = state.playing().undone()
    return _mended(state, live, message("change.undo"), message("change.undone", change=what))


def take_back(state: TableState, _command: commands.TakeBack, origin: Origin) -> TableState:
    seat = seats.seat_of(state, origin)
    if not state.racing or state.racing.may_take_back != seat:
        raise Refused("refused.too_late")
    return undo(state, commands.Undo(state.version), origin)


def redo(state: TableState, _command: commands.Redo, _: Origin) -> TableState:
    live, what = state.playing().redone()
    return _mended(state, live, what, message("change.redone", change=what))


def edit(state: TableState, command: commands.Edit, origin: Origin) -> TableState:
    return _corrected(state, origin, *edits.edit(state.playing().record, command))


def repair(state: TableState, command: commands.Repair, origin: Origin) -> TableState:
    return _corrected(state, origin, *repairs.repaired(state.playing(), command.intention)[:2])


def _corrected(state: TableState, origin: Origin, history: History, what: Message) -> TableState:
    live = state.playing().changed(history, what)
    mended = replace(_mended(state, live, what, what), to_put_right=())
    known = {action.serial for action in state.playing().history.actions}
    for last in live.history.actions[-1:]:
        if isinstance(last, Roll) and last.serial not in known:  # its die may still lie there
            return playing.after_roll(mended, last, None, origin.now)
    return mended
