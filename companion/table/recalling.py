"""Rolls that were waiting when the table stopped. Their dice may since have left the tray."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.messages import message
from companion.rules.editions import Edition
from companion.rules.track import Position
from companion.table.filing import WaitingRoll
from companion.table.offers import Offer
from companion.table.sightings import Reading

_FIRST_NUMBER = 1_000_000  # clear of the camera's, which start again from 1


@dataclass(frozen=True)
class Recalled:
    """A reading of which only the face is left."""

    edition: int
    camel: str
    value: int
    body: str
    confidence = 0.0
    faint = False
    doubt = None

    def among(self, _dice: Collection[str]) -> Self:
        return self


def to_store(offers: Sequence[Offer], position: Position) -> tuple[WaitingRoll, ...]:
    """With the faces that the page shows. What a later one can be is not known yet."""
    dice = (one.die if ahead else one.reading(position) for ahead, one in enumerate(offers))
    return tuple(
        WaitingRoll(
            die.camel, die.value, one.roller, one.named, one.asked_by, one.rendered, one.missed
        )
        for one, die in zip(offers, dice, strict=True)
    )


def recalled(waiting: Sequence[WaitingRoll], edition: Edition) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            number=_FIRST_NUMBER + place,
            die=Recalled(edition.number, roll.camel, roll.value, edition.die_of(roll.camel)),
            picture=b"",
            beside=frozenset(),
            roller=roll.roller,
            named=roll.named,
            caveats=(message("doubt.restarted"),),
            missed=roll.missed,
            asked_by=roll.asked_by,
            rendered=roll.rendered,
            is_overtaken=True,
        )
        for place, roll in enumerate(waiting)
    )


def with_their_dice(offers: Sequence[Offer], lying: Mapping[int, Reading]) -> tuple[Offer, ...]:
    """Each takes the number of its die, if the camera finds that where it was."""
    numbers = {(die.camel, die.value): number for number, die in lying.items()}
    found = [
        replace(offer, number=numbers.pop((offer.die.camel, offer.die.value), offer.number))
        if isinstance(offer.die, Recalled)
        else offer
        for offer in reversed(offers)
    ]
    return tuple(reversed(found))
