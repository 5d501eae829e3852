"""What the table makes of the dice that the camera sees."""

from dataclasses import replace

from companion.messages import message
from companion.table import commands, starting
from companion.table.commands import Origin
from companion.table.events import RollOffered
from companion.table.offers import MOST_WAITING, UNASKED, Offer, with_rollers
from companion.table.setup import Setup
from companion.table.sightings import DiceCame, DiceGone, DieCame, DieLeans, DieTurned, Sighting
from companion.table.state import Racing, TableState, Teaching

# In seconds.
TEACHING_LAPSES = 60.0
_RENEWAL = 5.0
_LATE_SIGHTING = 6.0  # after a tap, the same face is taken to be the roll that was tapped in


def keep_teaching(state: TableState, command: commands.KeepTeaching, origin: Origin) -> TableState:
    """It is renewed only now and then, since each change is sent to every page."""
    due = state.teaching and state.teaching.until - origin.now < TEACHING_LAPSES - _RENEWAL
    if not due and (state.teaching or not command.begin):
        return state
    return replace(state, teaching=Teaching(origin.now + TEACHING_LAPSES))


def stop_teaching(state: TableState, _command: commands.StopTeaching, _: Origin) -> TableState:
    return replace(state, teaching=None)


def _tracked(state: TableState, sighting: Sighting) -> TableState:
    lying = dict(state.lying)
    match sighting:
        case DieCame() | DieTurned():
            lying[sighting.number] = sighting.die
        case DiceCame():
            lying |= sighting.dice
        case DiceGone():
            lying = {n: die for n, die in lying.items() if n not in sighting.numbers}
    return replace(state, lying=lying)


def _in_setup(state: TableState, setup: Setup, sighting: Sighting) -> TableState:
    match sighting:
        case DieCame(lay_there=True) | DiceCame(lay_there=True):
            return state.saying(message("notice.lay_there"))
        case DieLeans():
            return state.saying(message("notice.leaning", die=sighting.die.body))
        case DieCame():
            dice = [sighting.die]
        case DiceCame():  # the grey die is rolled by itself
            dice = [die for die in sighting.dice.values() if die.camel in setup.edition.racers]
        case _:
            return state
    return replace(starting.with_setup(state, setup.seeing(dice)), notice=None)


def _offered(state: TableState, race: Racing, seen: DieCame, now: float) -> TableState:
    if state.tidying:
        return state.saying(message("notice.tidying"))
    if len(race.offers) >= MOST_WAITING:
        return state.saying(message("notice.queue_full"))
    tapped, caveat = race.tapped_in, None
    if tapped and tapped.die == seen.die.body:
        if tapped.face == (seen.die.camel, seen.die.value) and now - tapped.when < _LATE_SIGHTING:
            return state.with_race(
                tapped_in=None, last_die=seen.number if tapped.ended_leg else None
            )
        if tapped.ended_leg or tapped.face[1] == seen.die.value:  # else it is plainly out already
            caveat = message("doubt.tapped_in")
    beside = frozenset(state.lying) - {seen.number}
    offer = Offer(
        seen.number, seen.die, seen.picture, beside, race.picked, bool(race.picked), caveat
    )
    game = state.playing().game
    offers = with_rollers([*race.offers, offer], game)
    asked = state.computer_is == "rolling" and not race.offers
    if offers[-1].roller in state.playing().record.options.computers and not asked and not caveat:
        offer = replace(offers[-1], caveat=message(UNASKED))
        offers = (*offers[:-1], offer)
    die, sure = offer.reading(game.position), not offer.doubt(game.position)
    queued = replace(state.with_race(offers=offers, picked=None, tapped_in=None), notice=None)
    return queued.announcing(
        RollOffered(offer.number, offers[-1].roller, die.camel, die.value, sure)
    )


def _in_race(state: TableState, race: Racing, sighting: Sighting, now: float) -> TableState:
    match sighting:
        case DieCame():
            return _offered(state, race, sighting, now)
        case DiceCame() if not state.tidying:
            offers = tuple(offer for offer in race.offers if offer.number not in sighting.dice)
            several = message("notice.several", count=len(sighting.dice))
            return state.with_race(offers=offers).saying(several)
        case DieLeans() if not state.tidying:
            return state.saying(message("notice.leaning", die=sighting.die.body))
        case DieTurned(number, die):
            caveat = message("doubt.turned", camel=die.camel, value=die.value)
            offers = tuple(
                replace(offer, caveat=caveat, turned=True) if offer.number == number else offer
                for offer in race.offers
            )
            return state.with_race(offers=offers)
    return state


def _read_for(sighting: Sighting) -> set[int]:
    if isinstance(sighting, DiceCame):
        return {die.edition for die in sighting.dice.values()}
    return set() if isinstance(sighting, DiceGone) else {sighting.die.edition}


def see(state: TableState, sighting: Sighting, origin: Origin) -> TableState:
    if _read_for(sighting) - {state.edition}:  # the edition changed while it was being read
        return state
    state = _tracked(state, sighting)
    if state.teaching:
        return state
    if state.setup:
        return _in_setup(state, state.setup, sighting)
    return _in_race(state, state.racing, sighting, origin.now) if state.racing else state
