"""Undo, redo and corrections."""

import math
from dataclasses import replace

from companion.messages import Message, message
from companion.rules import words
from companion.rules.game import Game
from companion.rules.history import History
from companion.table import commands, edits, events, owing, repairs, seats, tray
from companion.table.commands import Origin, Sender
from companion.table.errors import Refused
from companion.table.live_game import LiveGame
from companion.table.putting_right import coins_owed, to_put_right
from companion.table.state import Over, TableState, TappedIn


def _ends_a_leg(old: Game, new: Game) -> bool:
    return len(new.legs) > len(old.legs) and not new.position.dice_out


def _with_dice_in_the_tray(before: TableState, state: TableState, now: float) -> TableState:
    """A correction may enter a roll or end a leg, as a tap does, while its dice still lie there."""
    old, live = before.playing(), state.playing()
    last, known = live.history.last_roll, {action.serial for action in old.history.actions}
    if last and last.serial not in known:
        # If it ended a leg some time ago, the same face may be the next leg's first roll.
        when = now if live.game.position.dice_out else -math.inf
        return tray.after_roll(state, last, tray.die_in_view(state, last), when)
    if _ends_a_leg(old.game, live.game):
        to_tidy = state.lying.keys() - {offer.number for offer in state.offers}
        doubt = None if to_tidy or live.record.options.way == "virtual" else "doubt.put_back"
        return state.with_race(last_die=max(to_tidy, default=None), next_doubt=doubt)
    return state


def _unseen(state: TableState, live: LiveGame) -> TappedIn | None:
    """The roll whose die the camera may yet see, as it has been corrected, unless it has gone."""
    tapped = state.racing.tapped_in if state.racing else None
    was, now = state.playing().history.last_roll, live.history.last_roll
    if not (tapped and was and now and was.serial == now.serial):
        return None
    die, ended_leg = live.game.edition.die_of(now.camel), not live.game.position.dice_out
    return TappedIn(die, (now.camel, now.value), tapped.when, ended_leg)


def _mended(
    state: TableState,
    origin: Origin,
    live: LiveGame,
    latest: Message,
    said: Message,
    pick: bool = False,
    orders: tuple[Message, ...] | None = None,
) -> TableState:
    mended = state.with_game(live, latest)
    offers = tuple(offer.overtaken() for offer in mended.offers)
    mended = mended.with_race(offers=offers, tapped_in=_unseen(state, live), computer_is="held")
    mended = owing.with_moves_owed(state, mended, pick or state.playing().game.over)
    if race := mended.racing:  # the die of a roll that was taken back can be offered again
        standing = (one for one in race.counted if one[1] < len(live.history.steps))
        mended = mended.with_race(counted=tuple(standing))
    if mended.acting != state.acting:
        mended = mended.with_race(turn_changed_at=origin.now)
    if isinstance(mended.phase, Over):
        mended = replace(mended, phase=replace(mended.phase, held=True))
    if live.game.position.dice_out or len(live.game.legs) < len(state.playing().game.legs):
        mended = mended.with_race(last_die=None)
    orders = to_put_right(state.playing().record, live.record) if orders is None else orders
    again = (mended.notice.message,) if mended.notice else ()  # of a computer that has played
    mended_at = None if origin.sender is Sender.BUTTON else origin.now
    mended = replace(mended, to_put_right=(*orders, *again), mended_at=mended_at)
    mended = _with_dice_in_the_tray(state, mended, origin.now)
    return mended.announcing(events.Corrected(said)).saying(said)


def _with_coins(before: TableState, state: TableState, is_undo: bool) -> TableState:
    """A correction moves no pieces when it is undone or redone, but it may have been paid."""
    old, new = before.playing().record, state.playing().record
    return replace(state, to_put_right=state.to_put_right or coins_owed(old, new, is_undo))


def undo(state: TableState, command: commands.Undo, origin: Origin) -> TableState:
    live, what = state.playing().undone()
    said = message("change.undone", change=what)
    undone = _mended(state, origin, live, message("change.undo"), said, command.pick)
    undone = _with_coins(state, undone, True)
    orders = undone.to_put_right or ()
    if state.playing().game.over and undone.racing and undone.lying:  # the camera offered none
        orders += (message("warns.race_on"),)
    return replace(undone, to_put_right=orders + owing.die_to_keep(state, undone))


def take_back(state: TableState, _command: commands.TakeBack, origin: Origin) -> TableState:
    seat = seats.seat_of(state, origin)
    if not state.racing or state.racing.may_take_back != seat:
        raise Refused("refused.too_late")
    return undo(state, commands.Undo(state.version, pick=True), origin)


def redo(state: TableState, _command: commands.Redo, origin: Origin) -> TableState:
    live, what = state.playing().redone()
    said = message("change.redone", change=what)
    return _with_coins(state, _mended(state, origin, live, what, said), False)


def edit(state: TableState, command: commands.Edit, origin: Origin) -> TableState:
    return _corrected(state, origin, *edits.edit(state.playing().record, command))


def repair(state: TableState, command: commands.Repair, origin: Origin) -> TableState:
    return _corrected(state, origin, *repairs.repaired(state.playing(), command.intention)[:2])


def _corrected(state: TableState, origin: Origin, history: History, what: Message) -> TableState:
    live = state.playing().changed(history, what)
    game, way = live.game, live.record.options.way
    has_to_tidy = _ends_a_leg(state.playing().game, game) and not game.over and way != "virtual"
    owed = coins_owed(state.playing().record, live.record)
    orders = (words.put_back(game, len(game.legs), way),) if has_to_tidy else owed
    mended = _mended(state, origin, live, what, what, orders=orders)
    return mended.with_race(computer_is="rolling") if owing.lost_its_roll(state, mended) else mended
