"""Which phone holds which seat. Only the digests of the phones' tokens are kept."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from companion.messages import Message, message
from companion.rules import notation
from companion.rules.record import SeatChange
from companion.table import commands
from companion.table.commands import Origin
from companion.table.errors import Forbidden, Refused
from companion.table.live_game import LiveGame
from companion.table.state import TableState

_MOST_KEPT = 200  # changes in one game; the first are kept, so that none can be flushed out
_How = Literal["taken", "left", "freed"]


def seat_of(state: TableState, origin: Origin) -> str | None:
    """The seat that a phone speaks for, or None for the table. Raises Forbidden."""
    seat = state.seat_of(origin.phone)
    if origin.phone and not seat:
        raise Forbidden("refused.no_seat")
    return seat


def carried_to(state: TableState, live: LiveGame) -> Mapping[int, Mapping[str, str]]:
    """A seat goes with its name into the next game, and an unfinished game keeps its own."""
    ended = state.live.id if state.live and state.live.record.finished else None
    kept = {game: taken for game, taken in state.seats.items() if game != ended}
    people = set(live.game.names) - live.record.only_computers.keys()
    inherited = {name: digest for name, digest in state.seated.items() if name in people}
    arrived = {name: digest for name, digest in state.arrivals.items() if name in people}
    inherited = {n: digest for n, digest in inherited.items() if digest not in arrived.values()}
    return {live.id: inherited | arrived} | kept


def told(change: SeatChange) -> Message:
    code = "notice.seat_taken" if change.seat == "taken" else "notice.seat_free"
    return message(code, player=change.player)


def _with_seated(state: TableState, seated: Mapping[str, str], name: str, how: _How) -> TableState:
    live = state.any_game()
    change, kept = SeatChange(name, how, len(live.history.steps)), live.record.seat_changes
    if change.after and change not in kept and len(kept) < _MOST_KEPT:
        live = replace(live, record=replace(live.record, seat_changes=(*kept, change)))
    others = (one for one in state.seat_notices if (one.player, one.seat) != (name, how))
    seats = {**state.seats, live.id: seated}
    changed = replace(state, live=live, seats=seats, seat_notices=(*others, change))
    return changed.saying(told(change))


def take(state: TableState, command: commands.TakeSeat, origin: Origin) -> TableState:
    assert origin.phone
    if held := state.seat_of(origin.phone):
        raise Forbidden("refused.seated", player=held)
    name = notation.player_from(command.name, '"name"', state.playing().game.names)
    if name in state.playing().record.computers:
        raise Refused("refused.computer_plays", player=name)
    if name in state.seated:
        raise Refused("refused.seat_taken", player=name)
    unseated = {phone: lost for phone, lost in state.unseated.items() if phone != origin.phone}
    seated = {**state.seated, name: origin.phone}
    arrivals = {other: phone for other, phone in state.arrivals.items() if phone != origin.phone}
    return _with_seated(replace(state, unseated=unseated, arrivals=arrivals), seated, name, "taken")


def given_to_arrival(state: TableState, name: str, is_new: bool) -> TableState:
    """A new seat has no secrets, so the host needs no warning."""
    phone = state.arrivals.get(name)
    state = replace(state, arrivals={n: p for n, p in state.arrivals.items() if n != name})
    if not phone or name in state.seated or state.seat_of(phone):
        return state
    seated = {**state.seated, name: phone}
    if is_new:
        return replace(state, seats={**state.seats, state.any_game().id: seated})
    return _with_seated(state, seated, name, "taken")


def _without(state: TableState, name: str, how: _How) -> TableState:
    others = {other: digest for other, digest in state.seated.items() if other != name}
    return _with_seated(state, others, name, how)


def leave(state: TableState, _command: commands.LeaveSeat, origin: Origin) -> TableState:
    if origin.phone in state.arrivals.values():
        return replace(
            state, arrivals={n: p for n, p in state.arrivals.items() if p != origin.phone}
        )
    return _without(state, str(seat_of(state, origin)), "left")


def free(state: TableState, command: commands.FreeSeat, _: Origin) -> TableState:
    name = notation.player_from(command.name, '"name"', state.playing().game.names)
    if phone := state.seated.get(name):
        latest = [*state.unseated.items(), (phone, name)]
        state = replace(state, unseated=dict(latest[:_MOST_KEPT]))
    return _without(state, name, "freed")


def acknowledge(state: TableState, _command: commands.AcknowledgeSeats, _: Origin) -> TableState:
    shown = state.notice and state.notice.message in map(told, state.seat_notices)
    return replace(state, seat_notices=(), notice=None if shown else state.notice)
