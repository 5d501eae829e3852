"""Setting up, starting and resuming games."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from msgspec import structs

from companion.messages import message
from companion.rules import notation
from companion.rules.editions import EDITIONS
from companion.rules.identity import identified
from companion.rules.parsing import between
from companion.rules.record import Options
from companion.rules.renaming import options_renamed
from companion.table import commands, roster, seats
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
    typed = notation.names_from(command.players, EDITIONS[command.edition])
    notation.check_visible(typed)
    options = command.options.among(typed)
    known = {name: state.register.called(name) for name in typed if name not in options.computers}
    spelt = {name: person.name for name, person in known.items() if person}
    names = notation.names_from([spelt.get(n, n) for n in typed], EDITIONS[command.edition])
    first = between(command.starter, '"starter"', 0, max(len(names) - 1, 0))
    old = state.setup
    same = old and (old.edition_number, old.under_way) == (command.edition, command.under_way)
    setup = Setup(
        command.edition,
        names[first:] + names[:first],
        command.house_rules,
        options_renamed(options, lambda name: spelt.get(name, name)),
        old.placed if old and same else (),
        first_listed=next(iter(names), None),
        under_way=command.under_way,
    )
    after_the_demo = state.live and state.live.record.options.way == "virtual"
    demo = None if after_the_demo and options.way != "virtual" else state.demo
    return replace(with_setup(state, setup), notice=None, demo=demo)


def rematch(state: TableState, _command: commands.Rematch, _: Origin) -> TableState:
    """Whoever has arrived since is dealt in."""
    first_listed = state.usual.first_listed if state.usual else None
    setup = state.setup or structs.replace(
        Setup.like(state.any_game().record), first_listed=first_listed
    )
    for name in state.arrivals:
        with suppress(Refused):
            setup = setup.with_guest(name)
    demo = state.demo or (Demo(state.next_game) if setup.options.way == "virtual" else None)
    return replace(with_setup(state, setup), notice=None, demo=demo)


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
    return replace(state, phase=phase, notice=None, demo=state.demo or Demo.of(state.live))


def _opened(state: TableState, live: LiveGame, resumed: bool) -> TableState:
    cleared = replace(state, phase=Idle(), seats=seats.carried_to(state, live), teaching=None)
    opened = cleared.with_game(live, message("change.another_game"))
    return opened.announcing(GameBegan(live.id, resumed))


def start(state: TableState, _command: commands.Start, origin: Origin) -> TableState:
    setup = _being_set_up(state)
    record = replace(setup.record(origin.date), identity=origin.token)
    if setup.options.way != "virtual":
        people = [name for name in setup.listed if name not in setup.options.computers]
        register = state.register.seating(people, origin.token)
        record = replace(record, people=register.identities(people))
        usual = structs.replace(setup, placed=(), second_roll=(), under_way=False)
        state = replace(state, register=register, usual=usual)
    live = LiveGame(state.next_game, record)
    state = replace(state, next_game=live.id + 1, seat_notices=(), unseated={})
    begun = _opened(state, live, resumed=False)
    if setup.under_way:  # no computer may play until the table has been entered
        begun = begun.with_race(joined_late=True, computer_is="held")
    return replace(begun, arrivals={})


def start_demo(state: TableState, command: commands.StartDemo, origin: Origin) -> TableState:
    computers = dict(zip(command.players[1:], cycle(_DEMO_LEVELS)))
    options = Options(
        "shown", hints=True, cards="phones", auto_confirm=True, computers=computers, way="virtual"
    )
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
    live = LiveGame(command.game, record)
    # A phone that waits must not be handed a seat whose cards have been played.
    opened = _opened(replace(state, demo=Demo.of(live), arrivals={}), live, resumed=True)
    return roster.with_names_now(opened)


def use_demo(state: TableState, command: commands.UseDemo, _: Origin) -> TableState:
    if not command.on and (live := state.live) and live.record.options.way == "virtual":
        record = replace(live.record, options=structs.replace(live.record.options, way="pieces"))
        state = replace(state, live=replace(live, record=record))
    if not command.on:
        return replace(state, demo=None)
    if state.racing and not state.demo:
        raise Refused("refused.demo_in_race")
    return replace(state, demo=state.demo or Demo(state.next_game))
