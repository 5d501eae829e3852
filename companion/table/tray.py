"""What becomes of the dice in the tray, and of the rolls that wait, when the game moves on."""

from collections.abc import Container
from dataclasses import replace

from companion.messages import message
from companion.rules import words
from companion.rules.actions import Roll
from companion.table.offers import Offer, with_rollers, with_same_rollers
from companion.table.state import TableState, TappedIn

_MOST_IN_VIEW = 6  # dice


def die_in_view(state: TableState, roll: Roll, others: Container[int] = ()) -> int | None:
    """The number of the die of a roll that was entered by hand, if the camera has seen it."""
    die = state.playing().game.edition.die_of(roll.camel)
    lying = (n for n, seen in state.lying.items() if seen.body == die and n not in others)
    return max(lying, default=None)


def after_roll(state: TableState, roll: Roll, number: int | None, now: float) -> TableState:
    """`number` is the die's, if the camera has seen it. Tidying up looks like rolling."""
    live = state.playing()
    die, ended_leg = live.game.edition.die_of(roll.camel), not live.game.position.dice_out
    unseen = TappedIn(die, (roll.camel, roll.value), now, ended_leg) if number is None else None
    misread = state.racing.dismissed if state.racing else None
    last_die = (misread if number is None else number) if ended_leg else None
    counted = state.racing.counted[-_MOST_IN_VIEW:] if state.racing else ()
    counted += ((number, len(live.history.steps) - 1),) if number is not None else ()
    return state.with_race(last_die=last_die, tapped_in=unseen, counted=counted, dismissed=None)


def tidied(state: TableState) -> TableState:
    """Dice that came while the leg's last one lay there were on their way back to the pyramid.

    So may any other have been that was seen before the leg was settled.
    """
    if state.playing().history.leg_just_ended:
        state = state.with_race(offers=tuple(o.doubted("doubt.last_leg") for o in state.offers))
    last_die = state.racing and state.racing.last_die
    if not (stray := [one for one in state.offers if last_die in one.beside]):
        return state
    edition = state.playing().game.edition
    faces = [words.face(edition, one.die.camel, one.die.value) for one in stray]
    tidy = without_offers(state, {one.number for one in stray})
    return tidy.saying(message("notice.tidied", faces=faces))


def without_offers(state: TableState, numbers: Container[int]) -> TableState:
    """They were no rolls, so whoever was named for one has still to play, and the rest move up."""
    live, kept, owed = state.playing(), list[Offer](), None
    for offer in state.offers:
        if offer.number in numbers:
            owed = owed or offer.picked(live.record.computers)
        elif owed and not offer.named:
            kept, owed = [*kept, replace(offer, roller=owed, named=True)], None
        else:
            kept.append(offer)
    offers = tuple(one.unasked(live.record.computers) for one in with_rollers(kept, live.game))
    return state.with_race(offers=offers, picked=state.picked or owed)


def with_rolls_behind(before: TableState, state: TableState, mover: str | None) -> TableState:
    """If they were taken for the mover's they pass on, perhaps to a computer that has not asked."""
    live = state.playing()
    if mover != before.picked:
        state = state.with_race(picked=before.picked)
    if before.racing and live.game.turn == before.playing().game.turn != mover:
        state = state.with_race(computer_is=before.racing.computer_is)  # it chooses only once
    if state.offers[0].roller != mover:
        return state.with_race(offers=with_same_rollers(state.offers, live.game))
    offers = with_rollers([replace(state.offers[0], named=False), *state.offers[1:]], live.game)
    return state.with_race(offers=tuple(one.unasked(live.record.computers) for one in offers))
