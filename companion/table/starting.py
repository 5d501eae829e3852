"""Setting up, starting and resuming games."""

from dataclasses import replace
from itertools import cycle

from companion.messages import message
from companion.rules import notation
from companion.rules.editions import EDITIONS
from companion.rules.identity import identified
from companion.rules.parsing import between
from companion.rules.record import Options
from companion.table import commands, seats
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.events import GameBegan
from companion.table.live_game import LiveGame
from companion.table.setup import Setup
from companion.table.state import Demo, Idle, SettingUp, TableState

_DEMO_LEVELS = (1, 2)


def with_setup(state: TableState, setup: Setup) -> TableState:
    phase = state.with_offers_questioned().phase  # no countdown may run out behind the set-up
    behind = phase.behind if isinstance(phase, SettingUp) else phase
    return replace(state, phase=SettingUp(setup, behind))


def _being_set_up(state: TableState) -> Setup:
    if not state.setup:
        raise Refused("refused.no_setup")
    return state.setup


def set_up(state: TableState, command: commands.SetUp, _: Origin) -> TableState:
    """Camels that have been placed stay where they are, unless the edition changes."""
    names = notation.names_from(command.players, EDITIONS[command.edition])
    notation.check_visible(names)
    first = between(command.starter, '"starter"', 0, max(len(names) - 1, 0))
    placed = state.setup.placed if state.setup and state.edition == command.edition else ()
    seated = names[first:] + names[:first]
    setup = Setup(
        command.edition, seated, command.house_rules, command.options.among(names), placed
    )
    return replace(with_setup(state, setup), notice=None)


def rematch(state: TableState, _command: commands.Rematch, _: Origin) -> TableState:
    setup = state.setup or Setup.like(state.any_game().record)
    return replace(with_setup(state, setup), notice=None)


def place(state: TableState, command: commands.Place, _: Origin) -> TableState:
    setup = _being_set_up(state).placing(command.camel, command.space)
    return replace(with_setup(state, setup), notice=None)


def answer_second_roll(
    state: TableState, command: commands.AnswerSecondRoll, _: Origin
) -> TableState:
    if not _being_set_up(state).second_roll:
        raise Refused("refused.no_second_roll")
    return with_setup(state, _being_set_up(state).answering(command.use))


def cancel(state: TableState, _command: commands.CancelSetup, _: Origin) -> TableState:
    phase = state.phase.behind if isinstance(state.phase, SettingUp) else state.phase
    return replace(state, phase=phase, notice=None)


def _opened(state: TableState, live: LiveGame, resumed: bool) -> TableState:
    cleared = replace(state, phase=Idle(), seats=seats.carried_to(state, live), teaching=None)
    opened = cleared.with_game(live, message("change.another_game"))
    return opened.announcing(GameBegan(live.id, resumed))


def start(state: TableState, _command: commands.Start, origin: Origin) -> TableState:
    record = replace(_being_set_up(state).record(origin.date), identity=origin.token)
    live = LiveGame(state.next_game, record)
    return _opened(
        replace(state, next_game=live.id + 1, seat_notices=(), unseated={}), live, resumed=False
    )


def start_demo(state: TableState, command: commands.StartDemo, origin: Origin) -> TableState:
    computers = dict(zip(command.players[1:], cycle(_DEMO_LEVELS)))
    options = Options("shown", hints=True, cards="phones", auto_confirm=True, computers=computers)
    state = set_up(state, commands.SetUp(2, command.players, options=options), origin)
    setup = _being_set_up(state)
    for camel, space in command.placed.items():
        setup = setup.placing(camel, space)
    demo = Demo(state.next_game) if command.stand_in else None
    begun = start(with_setup(replace(state, demo=demo), setup), commands.Start(), origin)
    return replace(begun, live=begun.any_game().as_demo())


def resume(state: TableState, command: commands.Resume, _: Origin) -> TableState:
    # The live game may have moved on since its record was read.
    is_live = state.live and state.live.id == command.game
    record = state.any_game().record if is_live else identified(command.record)
    return _opened(replace(state, demo=None), LiveGame(command.game, record), resumed=True)


def use_demo(state: TableState, command: commands.UseDemo, _: Origin) -> TableState:
    if not command.on:
        return replace(state, demo=None)
    if state.racing and not state.demo:
        raise Refused("refused.demo_in_race")
    return replace(state, demo=state.demo or Demo(state.next_game))
