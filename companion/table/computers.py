"""Seats that the engine plays. `running/computers.py` chooses their moves, and when."""

from dataclasses import replace

from companion.rules.actions import Roll
from companion.table import commands, events, playing
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.state import TableState

# These wait for a person, who may not have read them in a computer's few seconds.
_OF_LOST_ROLLS = {
    f"notice.{what}"
    for what in ("dismissed", "leaning", "replaced", "several", "tidied", "tidying")
}


def move(state: TableState, command: commands.ComputerMoves, origin: Origin) -> TableState:
    """A roll that was made too early passes on with the turn. The engine has not seen it."""
    name = state.computer
    if not name or state.computer_is not in ("pausing", "hurried"):
        raise Refused("refused.no_computer")
    if not command.action or name in state.owed_a_roll:
        asking = state.with_race(computer_is="rolling", bound_to_roll=state.owed_a_roll | {name})
        asking = asking if name in state.owed_a_roll else asking.with_race(asked_at=origin.now)
        return asking.announcing(events.RollWanted(name))
    assert not isinstance(command.action, Roll)
    played = playing.played(state, replace(command.action, player=name))
    if state.notice and state.notice.message.code in _OF_LOST_ROLLS:
        played = replace(played, notice=state.notice)
    return _before_the_roll(played) if played.offers else played


def _before_the_roll(state: TableState) -> TableState:
    live, offer = state.playing(), state.offers[0]
    offer = replace(offer, missed=(*offer.missed, live.history.actions[-1].serial))
    questioned = state.with_race(offers=(offer, *state.offers[1:])).with_offers_questioned()
    said = offer.chores(live.record)
    assert said
    return questioned.saying(said)


def carry_on(state: TableState, _command: commands.CarryOn, _: Origin) -> TableState:
    """The table is ready for the computer in turn."""
    if not state.computer or state.computer_is not in ("pausing", "held"):
        return state
    return replace(state.with_race(computer_is="hurried"), notice=None)
