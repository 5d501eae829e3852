"""What the table makes of the dice that the camera sees."""

import math
from collections.abc import Iterable
from dataclasses import replace

from companion.messages import Message, as_message, message
from companion.table import commands, rounds, starting, tray
from companion.table.commands import Origin
from companion.table.events import RollOffered
from companion.table.offers import (
    AFTER_DISMISSED,
    MOST_WAITING,
    MOVE_UNDONE,
    Offer,
    with_rollers,
    with_rolls_owed,
)
from companion.table.recalling import with_their_dice
from companion.table.setup import Setup
from companion.table.sightings import (
    DiceCame,
    DiceGone,
    DieCame,
    DieLeans,
    DieTurned,
    LookedAgain,
    Reading,
    Sighting,
)
from companion.table.state import Racing, TableState, Teaching

# In seconds.
TEACHING_LAPSES = 60.0
SHAKING = 1.5  # a die that is seen sooner after something was thrown before that
_RENEWAL = 5.0
_PRESSED_TWICE = 3.0  # so soon after a roll was confirmed, a press was for that one
_LATE_SIGHTING = 6.0  # after a tap, the same face is taken to be the roll that was tapped in


def keep_teaching(state: TableState, command: commands.KeepTeaching, origin: Origin) -> TableState:
    """It is renewed only now and then, since each change is sent to every page."""
    if state.offers and state.offers[0].deadline is not None:  # that page shows no countdown
        state = state.with_offers_questioned()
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
        case LookedAgain():
            lying |= {seen.number: seen.die for seen in sighting.dice}
        case DiceGone():
            lying = {n: die for n, die in lying.items() if n not in sighting.numbers}
    return replace(state, lying=lying)


def _in_setup(state: TableState, setup: Setup, sighting: Sighting) -> TableState:
    match sighting:
        case DieCame(lay_there=True) | DiceCame(lay_there=True):
            return state.saying(message("notice.lay_there"))
        case DieLeans():
            return state.saying(message("notice.leaning", die=sighting.die.body))
        case DieCame() if not sighting.die.faint or sighting.die.body in setup.dice_to_roll:
            dice = [sighting.die]
        case DiceCame():  # the grey die is rolled by itself
            dice = [die for die in sighting.dice.values() if die.camel in setup.edition.racers]
        case _:
            return state
    return replace(starting.with_setup(state, setup.seeing(dice)), notice=None)


def _are_dice_to_put_back(state: TableState, seen: DieCame) -> bool:
    """From the set-up or the last leg."""
    known = {seen.number, *(offer.number for offer in state.offers)}
    others = (die for number, die in state.lying.items() if number not in known)
    game = state.playing().game
    is_unasked = game.legs and not state.offers and state.computer_is not in (None, "rolling")
    return not game.position.dice_out and bool(is_unasked or any(not d.faint for d in others))


def _may_be_no_roll(state: TableState, race: Racing, seen: DieCame, now: float) -> list[Message]:
    tapped = race.tapped_in
    if tapped and tapped.die == seen.die.body:
        # Otherwise it is plainly out already.
        return [message("doubt.tapped_in")] * (tapped.ended_leg or tapped.face[1] == seen.die.value)
    is_due = tapped and now - tapped.when < _LATE_SIGHTING and not seen.rendered
    if tapped and is_due and tapped.face[1] == seen.die.value:
        return [message("doubt.tapped_in")]  # with its colour misread, or mistapped
    # The camera cannot tell when an unseen die has gone.
    is_tidied = (tapped and tapped.ended_leg) or _are_dice_to_put_back(state, seen)
    return [message("doubt.put_back")] * is_tidied


def _offered(state: TableState, race: Racing, seen: DieCame, now: float) -> TableState:
    if state.tidying:
        return state.saying(message("notice.tidying"))
    if len(race.offers) >= MOST_WAITING:
        return state.saying(message("notice.queue_full"))
    tapped, face = race.tapped_in, (seen.die.camel, seen.die.value)
    if tapped and tapped.face == face and now - tapped.when < _LATE_SIGHTING:
        return state.with_race(tapped_in=None, last_die=seen.number if tapped.ended_leg else None)
    return _queued(state, race, seen, _may_be_no_roll(state, race, seen, now), now)


def _was_thrown_before(moment: float | None, seen: DieCame, now: float) -> bool:
    return moment is not None and now - moment < SHAKING and not seen.rendered


def _queued(
    state: TableState, race: Racing, seen: DieCame, caveats: list[Message], now: float = math.inf
) -> TableState:
    beside = frozenset(state.lying) - {seen.number}
    offer = Offer(
        seen.number, seen.die, seen.picture, beside, race.picked, bool(race.picked), tuple(caveats)
    )
    offer = offer.doubted(race.next_doubt) if race.next_doubt else offer
    is_next = state.notice and state.notice.message.code == "notice.dismissed" and not seen.rendered
    offer = offer.doubted(AFTER_DISMISSED) if is_next or race.dismissed in beside else offer
    if rounds.has_gone_back(state):
        offer = offer.doubted(MOVE_UNDONE, player=state.playing().game.turn)
    if _was_thrown_before(race.turn_changed_at, seen, now):
        offer = offer.doubted("doubt.turn_changed")
    is_early = _was_thrown_before(race.asked_at, seen, now)
    asked_by = state.computer if state.computer_is == "rolling" and not is_early else None
    offer = replace(offer, asked_by=asked_by, rendered=seen.rendered, is_overtaken=seen.lay_there)
    offer = replace(offer, took_pick=race.picked)
    game = state.playing().game
    *ahead, offer = with_rolls_owed(with_rollers([*race.offers, offer], game), state.owed_a_roll)
    offer = offer.unasked(state.playing().record.computers)
    die, sure = offer.reading(game.position), not offer.doubt(game.position)
    tapped = race.tapped_in if race.tapped_in and race.tapped_in.ended_leg else None
    queued = state.with_race(
        offers=(*ahead, offer), picked=None, tapped_in=tapped, look_wanted=None, may_take_back=None
    )
    return replace(queued, notice=None).announcing(
        RollOffered(offer.number, offer.roller, die.camel, die.value, sure)
    )


def _can_be_rolled(state: TableState, die: Reading) -> bool:
    """Behind offers that are waiting, a new leg may have begun, with every die in the pyramid."""
    position = state.playing().game.position
    left = position.pyramid - {offer.reading(position).body for offer in state.offers}
    new_leg = len(left) <= len(position.edition.dice) - len(position.edition.racers)
    return new_leg or die.among(left).body in left


def _rollable(state: TableState, dice: Iterable[Reading]) -> int:
    return sum(_can_be_rolled(state, die) for die in dice)


def _looked_again(state: TableState, race: Racing, looked: LookedAgain, now: float) -> TableState:
    state = state.with_race(look_wanted=None)
    for seen in looked.dice:
        if seen.number not in dict(race.counted) and _can_be_rolled(state, seen.die):
            doubt = seen.die.doubt or message("doubt.second_look")
            return _queued(
                state, race, seen, [*_may_be_no_roll(state, race, seen, now), as_message(doubt)]
            )
    if state.pressed_at is not None and now - state.pressed_at < _PRESSED_TWICE:
        return state.saying(message("press.again"))
    if looked.picture is None:
        reason = message("press.no_roll")
    elif _rollable(state, looked.outside):  # others may be on their tents
        reason = message("look.outside")
    elif looked.obstacle:
        reason = as_message(looked.obstacle)
    elif any(not seen.die.faint for seen in looked.dice):
        reason = message("look.only_out")
    else:
        reason = message("look.nothing")
    return state.saying(message("press.refused", reason=reason), looked.picture)


def _last_legs_die(state: TableState) -> int | None:
    """The die that ended the last leg, if it still lies as it fell and none has come out since."""
    live = state.playing()
    last = live.history.last_roll
    if not last or live.game.position.dice_out:
        return None
    face = last.camel, last.value
    return next((n for n, die in state.lying.items() if (die.camel, die.value) == face), None)


def _with_any_rolled_since(state: TableState) -> TableState:
    """A die that fell during the restart lies beside those of the rolls that were waiting."""
    assert state.racing
    unknown = state.lying.keys() - {offer.number for offer in state.offers}
    match [n for n in unknown if _can_be_rolled(state, state.lying[n])]:
        case [number] if len(state.offers) < MOST_WAITING:
            seen = DieCame(number, state.lying[number], b"", lay_there=True)
            return _queued(state, state.racing, seen, [message("doubt.lay_there")])
        case [_, _, *_] as numbers:
            return state.saying(message("notice.several", count=len(numbers)))
    return state


def _counted_too_soon(state: TableState, seen: DiceCame) -> TableState:
    if state.computer_is in ("pausing", "hurried"):  # or its move would be the one to be undone
        state = state.with_race(computer_is="held")
    return state.saying(message("notice.several_counted", count=len(seen.dice)))


def _in_race(state: TableState, race: Racing, sighting: Sighting, now: float) -> TableState:
    lay_there = isinstance(sighting, DieCame | DiceCame) and sighting.lay_there
    if lay_there and not race.offers and (last_die := _last_legs_die(state)) is not None:
        return state.with_race(last_die=last_die, next_doubt=None)
    if lay_there and (offers := with_their_dice(race.offers, state.lying)) != race.offers:
        return _with_any_rolled_since(state.with_race(offers=offers))
    match sighting:
        case LookedAgain() if sighting.wanted == race.look_wanted:
            return _looked_again(state, race, sighting, now)
        case DieCame(die=die) if die.faint and (state.tidying or not _can_be_rolled(state, die)):
            return state
        case DieCame(die=die, lay_there=True) if not _can_be_rolled(state, die):
            return state
        case DiceCame(dice, lay_there=True) if (left := _rollable(state, dice.values())) < 2:
            return state.wanting_a_look() if left and not race.offers else state
        case DieCame():
            return _offered(state, race, sighting, now)
        case DiceCame(dice) if dice.keys() & dict(race.counted).keys():
            return _counted_too_soon(tray.without_offers(state, dice), sighting)
        case DiceCame(dice) if not state.tidying:
            if any(offer.number in dice for offer in race.offers):  # a hold may be meant for it
                state = replace(tray.without_offers(state, dice), dismissed_at=now)
            return state.saying(message("notice.several", count=len(dice)))
        case DieLeans() if not state.tidying:
            return state.saying(message("notice.leaning", die=sighting.die.body))
        case DieTurned(number, die):
            offers = tuple(o.turned_to(die) if o.number == number else o for o in race.offers)
            return state.with_race(offers=offers)
    return state


def _after_the_race(state: TableState, seen: DieCame) -> TableState:
    """A misread die may have ended it, and then this one is offered when that is put right."""
    live = state.playing()
    last = live.history.last_roll  # its colour may be what was misread
    is_last = last and live.game.edition.die_of(last.camel) == seen.die.body
    is_unlikely = (
        seen.lay_there or seen.die.faint or not (is_last or _can_be_rolled(state, seen.die))
    )
    if is_unlikely or len(state.cut_off) >= MOST_WAITING:
        return state
    offer = Offer(seen.number, seen.die, seen.picture, frozenset(), rendered=seen.rendered)
    return replace(state, cut_off=(*state.cut_off, offer.doubted("doubt.after_race")))


def _read_for(sighting: Sighting) -> set[int]:
    if isinstance(sighting, DiceCame):
        return {die.edition for die in sighting.dice.values()}
    if isinstance(sighting, LookedAgain):
        return {seen.die.edition for seen in sighting.dice}
    return set() if isinstance(sighting, DiceGone) else {sighting.die.edition}


def see(state: TableState, sighting: Sighting, origin: Origin) -> TableState:
    if _read_for(sighting) - {state.edition}:  # the edition changed while it was being read
        return state
    state = _tracked(state, sighting)
    if state.teaching:
        return state.with_race(look_wanted=None)
    if state.setup:
        return state if state.setup.under_way else _in_setup(state, state.setup, sighting)
    if state.racing:
        return _in_race(state, state.racing, sighting, origin.now)
    last = state.live and state.live.history.last_roll
    if isinstance(sighting, DiceCame) and last and last.picture in sighting.dice:
        return _counted_too_soon(state, sighting)
    return _after_the_race(state, sighting) if last and isinstance(sighting, DieCame) else state
