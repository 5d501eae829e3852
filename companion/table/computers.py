"""Seats that the engine plays. `running/computers.py` chooses their moves, and when."""

from dataclasses import replace

from companion.rules.actions import Roll
from companion.table import commands, events, playing
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.offers import UNASKED
from companion.table.state import TableState


def move(state: TableState, command: commands.ComputerMoves, _: Origin) -> TableState:
    """A roll that was made too early passes on with the turn. The engine has not seen it."""
    name = state.computer
    if not name or state.computer_is not in ("pausing", "hurried"):
        raise Refused("refused.no_computer")
    if not command.action:
        return state.with_race(computer_is="rolling").announcing(events.RollWanted(name))
    assert not isinstance(command.action, Roll)
    played = playing.played(state, replace(command.action, player=name))
    if not played.offers or not (offer := played.offers[0]).caveat or offer.caveat.code != UNASKED:
        return played.with_offers_questioned()
    next_is_person = played.playing().game.turn not in played.playing().record.options.computers
    cleared = replace(offer, caveat=None) if next_is_person else offer
    return played.with_race(offers=(cleared, *played.offers[1:])).with_offers_questioned()


def carry_on(state: TableState, _command: commands.CarryOn, _: Origin) -> TableState:
    """The table is ready for the computer in turn."""
    if not state.computer or state.computer_is not in ("pausing", "held"):
        return state
    return replace(state.with_race(computer_is="hurried"), notice=None)
