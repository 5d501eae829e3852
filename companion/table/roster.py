"""People come and go, and their names are mended."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from msgspec import structs

from companion.messages import message
from companion.rules import notation, words
from companion.rules.actions import Join, RosterChange
from companion.rules.editions import MOST_PLAYERS
from companion.rules.entries import JoinEntry, RosterEntry
from companion.rules.renaming import options_renamed
from companion.table import commands, events, seats
from companion.table.commands import Origin
from companion.table.errors import Forbidden, OfferWaiting, Refused
from companion.table.offers import Offer, with_same_rollers
from companion.table.setup import Setup
from companion.table.state import SettingUp, TableState

_MOST_ARRIVALS = 2 * MOST_PLAYERS


def _own_name(state: TableState, written: str) -> str:
    """As the register spells it."""
    notation.check_visible([name := notation.name_from(written)])
    return person.name if (person := state.register.called(name)) else name


def remembering(state: TableState) -> TableState:
    """The next New game begins as this one stands, unless it is the demo."""
    record = state.any_game().record
    if record.options.way == "virtual":
        return state
    first_listed = state.usual.first_listed if state.usual else None
    return replace(state, usual=structs.replace(Setup.like(record), first_listed=first_listed))


def _picked_after(before: TableState, state: TableState) -> str | None:
    """The turn goes on from whoever was to play next, if they have left."""
    live, name = state.playing(), str(before.picked)
    name = name if name in live.game.present else before.playing().game.after_player(name)
    return None if name in (live.game.turn, *live.record.computers) else name


def change(state: TableState, entry: RosterEntry, origin: Origin) -> TableState:
    live = state.playing()
    if origin.phone:
        raise Forbidden("refused.table_seats")
    if isinstance(entry, JoinEntry) and entry.player is not None:
        returning = notation.joining_as(entry.player, live.game.names) in live.game.names
        entry = (
            entry if returning else structs.replace(entry, player=_own_name(state, entry.player))
        )
    action = notation.action_from(entry, live.game)
    assert isinstance(action, RosterChange)
    name = str(action.player)
    for offer in (offer for offer in state.offers if offer.roller == name):
        face = words.face(live.game.edition, offer.die.camel, offer.die.value)
        raise OfferWaiting("refused.their_roll_waits", player=name, face=face)
    history = live.history.then(action)
    what = words.told(history.steps[-1])
    if name not in live.game.names:
        state = replace(state, register=state.register.seating([name], origin.token))
        people = {**live.record.people, **state.register.identities([name])}
        live = replace(live, record=replace(live.record, people=people))
    # A computer that has asked for a roll goes on waiting for it.
    waiting = state.computer and state.computer != name and state.computer_is
    changed = state.with_game(live.changed(history, what), what)
    changed = changed.with_race(computer_is=waiting) if waiting else changed
    if state.racing and state.racing.joined_late:  # the table has still to be entered
        changed = changed.with_race(joined_late=True, computer_is=waiting or "held")
    picked = _picked_after(state, changed) if state.picked == name else state.picked
    changed = changed.with_race(offers=with_same_rollers(state.offers, history.game), picked=picked)
    if history.game.turn != live.game.turn:
        changed = changed.announcing(events.TurnPassed(str(history.game.turn)))
    if isinstance(action, Join):
        changed = seats.given_to_arrival(changed, name, is_new=name not in live.game.names)
    if name not in live.game.names and live.record.options.way == "cardboard":
        amount = history.game.money[name]
        what = message("notice.first_money", joined=what, player=name, amount=amount)
    return remembering(changed).saying(what)


def arrive(state: TableState, command: commands.Arrive, origin: Origin) -> TableState:
    """A phone says who it is. It gets that seat in the next game, or when the table lets it in."""
    assert origin.phone
    name = _own_name(state, command.name)
    others = {other: phone for other, phone in state.arrivals.items() if phone != origin.phone}
    playing = state.playing().game.present if state.racing else ()
    name = notation.joining_as(name, [*others, *(state.setup.names if state.setup else playing)])
    if name in playing:
        return seats.take(state, commands.TakeSeat(name), origin)
    if name in others:
        raise Refused("refused.seat_taken", player=name)
    if len(others) >= _MOST_ARRIVALS:
        raise Refused("illegal.table_full", most=MOST_PLAYERS)
    state = replace(state, arrivals=others | {name: origin.phone})
    if isinstance(phase := state.phase, SettingUp):
        return replace(state, phase=replace(phase, setup=phase.setup.with_guest(name)))
    return state


def turn_away(state: TableState, command: commands.TurnAway, _: Origin) -> TableState:
    return replace(state, arrivals={n: p for n, p in state.arrivals.items() if n != command.name})


def register(state: TableState, command: commands.RegisterPeople, _: Origin) -> TableState:
    """Whatever on the table bears a name that has changed takes the new one."""
    old, new = state.register, state.register.updated(*command.people)
    state = replace(state, register=new)

    def now(name: str) -> str:
        return new.in_game(name, old.identities([name])).name

    def set_up(setup: Setup) -> Setup:
        names = {n: n if n in setup.options.computers else now(n) for n in setup.names}
        if len(set(map(notation.folded, names.values()))) < len(names):
            return setup
        first = setup.first_listed and now(setup.first_listed)
        options = options_renamed(setup.options, lambda name: names.get(name, name))
        return structs.replace(
            setup, names=tuple(names.values()), options=options, first_listed=first
        )

    if isinstance(phase := state.phase, SettingUp):
        state = replace(state, phase=replace(phase, setup=set_up(phase.setup)))
    arrivals = {now(name): phone for name, phone in state.arrivals.items()}
    state = replace(state, usual=state.usual and set_up(state.usual), arrivals=arrivals)
    return with_names_now(state)


def with_names_now(state: TableState) -> TableState:
    if not (live := state.live) or (record := state.register.naming(live.record)) is live.record:
        return state
    names = dict(zip(live.game.names, record.history.game.names, strict=True))

    def keys(by_name: Mapping[str, str]) -> dict[str, str]:
        return {names.get(name, name): value for name, value in by_name.items()}

    def rolls(offers: Iterable[Offer]) -> tuple[Offer, ...]:
        return tuple(replace(offer, roller=names.get(offer.roller or "")) for offer in offers)

    picked = names.get(state.picked or "")
    return replace(
        state.with_race(offers=rolls(state.offers), picked=picked, may_take_back=None),
        cut_off=rolls(state.cut_off),
        live=live.renamed(record, lambda name: names.get(name, name)),
        seats={**state.seats, live.id: keys(state.seats.get(live.id, {}))},
        version=state.version + 1,
        latest=message("change.renamed"),
        notice=None,
        to_put_right=state.to_put_right and (),
    )
