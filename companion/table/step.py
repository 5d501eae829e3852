"""The one way in which the table's state changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from msgspec import structs

from companion.messages import message
from companion.table import (
    allowing,
    button,
    choosing,
    commands,
    computers,
    keeping,
    mending,
    playing,
    revealing,
    rights,
    roster,
    seats,
    showing,
    starting,
    timing,
    watching,
)
from companion.table.commands import Command, Origin
from companion.table.events import Event
from companion.table.filing import Facts, Filing
from companion.table.offers import passed_on, with_rolls_owed
from companion.table.people import Register
from companion.table.settings import Chosen
from companion.table.sightings import Sighting
from companion.table.state import TableState

_EVENTS_KEPT = 16  # or all of the last command's, if it had more
_HANDLERS: dict[type, Callable[[TableState, Any, Origin], TableState]] = {
    commands.SetUp: starting.set_up,
    commands.Rematch: starting.rematch,
    commands.Place: starting.place,
    commands.AnswerSecondRoll: starting.answer_second_roll,
    commands.Start: starting.start,
    commands.StartDemo: starting.start_demo,
    commands.CancelSetup: starting.cancel,
    commands.ChooseOptions: choosing.options,
    commands.ChooseCaller: choosing.caller,
    commands.ChooseShow: showing.choose,
    commands.ChooseSettings: choosing.settings,
    commands.ForgetPin: choosing.forget_pin,
    commands.Resume: starting.resume,
    commands.Import: keeping.import_games,
    commands.Delete: keeping.delete,
    commands.Restore: keeping.restore,
    commands.EmptyBin: keeping.empty_bin,
    commands.BackUp: keeping.back_up,
    commands.UseDemo: starting.use_demo,
    commands.Act: playing.act,
    commands.LetAct: playing.let_act,
    commands.Confirm: playing.confirm,
    commands.NameRoller: playing.name_roller,
    commands.Dismiss: playing.dismiss,
    commands.Question: playing.question,
    commands.ComputerMoves: computers.move,
    commands.CarryOn: computers.carry_on,
    commands.Press: button.press,
    commands.RefusePress: allowing.refuse,
    commands.Touch: button.touch,
    commands.Hold: button.hold,
    commands.Tick: button.tick,
    commands.NotSaved: button.not_saved,
    commands.Undo: mending.undo,
    commands.TakeBack: mending.take_back,
    commands.Redo: mending.redo,
    commands.Edit: mending.edit,
    commands.Repair: mending.repair,
    commands.Reveal: revealing.reveal,
    commands.TurnCards: revealing.turn_cards,
    commands.TakeSeat: seats.take,
    commands.Arrive: roster.arrive,
    commands.TurnAway: roster.turn_away,
    commands.RegisterPeople: roster.register,
    commands.LeaveSeat: seats.leave,
    commands.FreeSeat: seats.free,
    commands.AcknowledgeSeats: seats.acknowledge,
    commands.KeepTeaching: watching.keep_teaching,
    commands.StopTeaching: watching.stop_teaching,
    **dict.fromkeys(get_args(Sighting), watching.see),
}


def _consistent(state: TableState, now: float) -> TableState:
    """What must hold after any command, so that no handler has to remember it."""
    if not state.racing:
        return state
    live = state.any_game()
    if state.demo and live.id < state.demo.first_game:
        state = replace(state, demo=None).saying(message("notice.demo_over"))
    offers = passed_on(state.offers, live.game, live.record.computers)
    state = state.with_race(offers=with_rolls_owed(offers, state.owed_a_roll))
    if state.computer and offers and offers[0].named and offers[0].roller == state.computer:
        state = state.with_race(computer_is="rolling")  # that roll is its move
    return button.with_countdown(state, now)


class Outcome(NamedTuple):
    state: TableState
    events: tuple[Event, ...] = ()  # that led to it
    # What must be on the disk before anyone sees that state.
    games: tuple[Filing, ...] = ()
    facts: Facts | None = None
    register: Register | None = None
    settings: Chosen | None = None
    may_wait: bool = False  # but a roll is offered at once, even if the disk is slow or full


def step(state: TableState, command: Command, origin: Origin) -> Outcome:
    """A refusal is raised as a CamelUpError. If nothing changes, the state is the very same."""
    rights.check(state, command, origin)
    if isinstance(command, commands.Versioned):
        state.expect(command.version)
    after = _HANDLERS[type(command)](state, command, origin)
    if after is state:
        return Outcome(state)
    after = showing.following(state, timing.timed(state, after, origin.now), origin)
    after, seen = _consistent(after, origin.now), state.events[-1].number if state.events else 0
    events = tuple(event for event in after.events if event.number > seen)
    kept = after.events[-max(_EVENTS_KEPT, len(events)) :] if events else after.events
    after = keeping.with_live_game_filed(state, after)
    old_facts, new_facts = state.facts, after.facts
    facts = None if new_facts == old_facts else new_facts
    register = None if after.register == state.register else after.register
    settings = None if after.settings == state.settings else after.settings
    stored = (after.filings, facts, register, settings)
    only_rolls = facts == structs.replace(
        old_facts,
        waiting=new_facts.waiting,
        rolling=new_facts.rolling,
        bound_to_roll=new_facts.bound_to_roll,
    )
    may_wait = only_rolls and not (after.filings or register or settings)
    return Outcome(replace(after, events=kept, filings=()), events, *stored, may_wait)
