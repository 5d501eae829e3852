"""Which phone holds which seat. Only the digests of the phones' tokens are kept."""

from collections.abc import Mapping
from dataclasses import replace

from companion.messages import Message, message
from companion.rules import notation
from companion.table import commands
from companion.table.commands import Origin
from companion.table.errors import Forbidden, Refused
from companion.table.live_game import LiveGame
from companion.table.state import SeatNotice, TableState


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
    people = set(live.game.names) - live.record.options.computers.keys()
    inherited = {name: digest for name, digest in state.seated.items() if name in people}
    return {live.id: inherited} | kept


def _with_seated(state: TableState, seated: Mapping[str, str], said: Message) -> TableState:
    live = state.any_game()
    notice = SeatNotice(said, in_play=bool(live.history.steps))
    notices = (*(other for other in state.seat_notices if other != notice), notice)
    return replace(state, seats={**state.seats, live.id: seated}, seat_notices=notices).saying(said)


def take(state: TableState, command: commands.TakeSeat, origin: Origin) -> TableState:
    assert origin.phone
    if held := state.seat_of(origin.phone):
        raise Forbidden("refused.seated", player=held)
    name = notation.player_from(command.name, '"name"', state.playing().game.names)
    if name in state.playing().record.options.computers:
        raise Refused("refused.computer_plays", player=name)
    if name in state.seated:
        raise Refused("refused.seat_taken", player=name)
    said = message("notice.seat_taken", player=name)
    return _with_seated(state, {**state.seated, name: origin.phone}, said)


def _freed(state: TableState, seat: str | None) -> TableState:
    others = {name: digest for name, digest in state.seated.items() if name != seat}
    return _with_seated(state, others, message("notice.seat_free", player=seat))


def leave(state: TableState, _command: commands.LeaveSeat, origin: Origin) -> TableState:
    return _freed(state, seat_of(state, origin))


def free(state: TableState, command: commands.FreeSeat, _: Origin) -> TableState:
    return _freed(state, notation.player_from(command.name, '"name"', state.playing().game.names))


def acknowledge(state: TableState, _command: commands.AcknowledgeSeats, _: Origin) -> TableState:
    shown = state.notice and any(n.message == state.notice.message for n in state.seat_notices)
    return replace(state, seat_notices=(), notice=None if shown else state.notice)
