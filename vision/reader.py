"""Find and read every die in one picture."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import balance, crops, looks, quality, suspicions
from vision.balance import NO_CAST, Balance, Cast
from vision.candidates import Candidate, candidates, inside
from vision.die import Die, chances
from vision.faces import CAMELS, VALUES, Array
from vision.fitted import FITTED
from vision.networks import LIKELY, Networks, Spot, Window
from vision.profile import WHOLE_PICTURE, Example, Profile
from vision.recall import recall
from vision.remarks import remark

_SAME_DIE = 0.6  # edges between two readings
_CUT_OFF = 0.35  # edges from the top face's centre to the side of the picture
# Where the reading with a cast removed differs from the plain one, it is offered but not sure.
_TRUST_IN_UNCASTING = 0.75
_UNCASTINGS = (1.0, 1.6)  # a cast that drives white off the scale is stronger than it looks
_RARER_THAN_IN_TRAINING = 1.0  # a logit; dice of none of the edition's colours
_TRUER_HUES_BY = 25.0  # degrees, over all the dice
_DISTINCT_BY = 0.7  # in dice; how much better a set must look with red and blue exchanged


def _colours_seen(dice: Sequence[Die]) -> float:
    """How many different colours these dice plainly show."""
    return float((np.max([die.camels for die in dice], 0) ** 2).sum())


class KnownCamera(NamedTuple):
    """What earlier pictures showed of the camera."""

    balance: Balance
    dice: Sequence[Die] = ()  # the latest last


class Reader:
    """For one thread at a time. `Profile(edition)` reads with no teach-in."""

    def __init__(
        self,
        profile: Profile,
        corrections: Sequence[Example] = (),
        networks: Networks | None = None,
    ) -> None:
        self.profile, self.corrections = profile, corrections
        self._networks = networks or Networks()

    def find(
        self, image: Array, least: float = LIKELY, windows: Sequence[Window] | None = None
    ) -> dict[Spot, float]:
        """Places in the landing area that may hold a die, with the finder's logit for each."""
        found = self._networks.find(image, least, windows)
        return {spot: found[spot] for spot in found if inside(self.profile.area, spot, image.shape)}

    def read(self, image: Array, known: KnownCamera | None = None) -> list[Die]:
        """The dice in the landing area of a BGR picture, from left to right.

        A picture with enough dice in it speaks for itself, whatever is `known` of its colours.
        """
        return self.read_at(image, self.find(image), known)

    def read_at(
        self,
        image: Array,
        places: Mapping[Spot, float],
        known: KnownCamera | None = None,
        beside: Sequence[Die] = (),
        lenient: Collection[Spot] = (),
    ) -> list[Die]:
        """The same for some places only. The dice `beside` them were read before.

        What lies at a `lenient` place is given even if it is faint. All the dice are read again
        if together they show that red and blue are exchanged.
        """
        balanced, earlier = known or KnownCamera(Balance(self.profile.swapped))
        seen = self._dice(image, places, balanced.swapped, lenient)
        plain = [*beside, *(die for die in seen if not die.faint)]
        whole_set = len(plain) >= max(balance.ENOUGH_DICE, len(beside) + 1)
        if whole_set and (other := self._in_other_order(image, plain, balanced.swapped)):
            seen, plain = other, list(other)
        cast = self._cast_of_set(plain) if whole_set else None
        dice = (self._uncast(die, seen[die], self._cast(die, balanced, cast)) for die in seen)
        ruled_out = suspicions.ruled_out_by([*earlier, *plain])
        dice = (
            suspicions.weigh(die, candidate.crop, image, self._networks, self.profile, ruled_out)
            for die, candidate in zip(dice, seen.values(), strict=True)
        )
        dice = (recall(die, self.corrections, self.profile.taught) for die in dice)
        return sorted(dice, key=lambda die: die.spot.x)

    def outside(self, image: Array, known: KnownCamera | None = None) -> list[Die]:
        """The dice that lie in the picture but not in the landing area."""
        found = self._networks.find(image) if self.profile.area != WHOLE_PICTURE else {}
        places = {s: found[s] for s in found if not inside(self.profile.area, s, image.shape)}
        return self.read_at(image, places, known)

    def _in_other_order(self, image: Array, seen: list[Die], swapped: bool) -> dict[Die, Candidate]:
        """The dice with red and blue exchanged, if they are then plainly more like a set.

        Exchanged, the second edition's dice can still pass for five colours, but of odd hues.
        """
        edition, colours = self.profile.edition, _colours_seen(seen)
        gain = sum(
            looks.off_hue(die.look, edition) - looks.off_hue(die.look[1::-1], edition)
            for die in seen
        )
        odd_hues = gain > _TRUER_HUES_BY and not self.profile.taught
        if not odd_hues and colours >= len(seen) - _DISTINCT_BY:
            return {}
        if gain <= 0 and not self.profile.taught:
            return {}
        other = self._dice(image, self.find(image), not swapped)
        needed = (len(seen) - 1 if odd_hues else max(colours, len(seen) - 1)) + _DISTINCT_BY
        return other if other and _colours_seen(list(other)) > needed else {}

    def _cast_of_set(self, dice: list[Die]) -> Cast | None:
        if not any(die.shows_white for die in dice):
            return None
        shown = balance.shown_by([die.quality.whitest for die in dice])
        return balance.if_strong(np.subtract(shown, self.profile.cast))

    def _cast(self, die: Die, known: Balance, of_set: Cast | None) -> Cast:
        if of_set is not None:
            return of_set
        if known.cast != NO_CAST or not die.shows_white:
            return known.cast
        return balance.shown_by_ink(die.quality.whitest, self.profile.cast)

    def _dice(
        self,
        image: Array,
        places: Mapping[Spot, float],
        swapped: bool,
        lenient: Collection[Spot] = (),
    ) -> dict[Die, Candidate]:
        if swapped:
            image = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
        found = {}
        for candidate in candidates(self._networks, image, self.profile.edition, places, lenient):
            die = replace(self._die(candidate, image), balance=Balance(swapped))
            if (not die.faint or candidate.place in lenient) and not self.profile.is_decoy(die):
                found[die] = candidate
        distinct: dict[Die, Candidate] = {}
        for die in sorted(found, key=lambda die: -die.confidence):
            if all(die.spot.edges_from(other.spot) > _SAME_DIE for other in distinct):
                distinct[die] = found[die]
        return distinct

    def _camels(self, opinions: Array, look: Array, table: Array | None) -> Array:
        logits = FITTED.camel_weights @ opinions[:, crops.CAMEL[self.profile.edition]]
        logits[-1] -= _RARER_THAN_IN_TRAINING
        *own, strange = chances(logits)
        return self.profile.weigh_colours(np.array(own) + strange / len(own), look, table)

    def _die(self, candidate: Candidate, image: Array) -> Die:
        spot, opinions, edition = candidate.spot, candidate.opinions, self.profile.edition
        look, normal = looks.measure(candidate.crop, candidate.upright), candidate.normal
        table = looks.table_chroma(image)
        camels = self._camels(opinions, look, table)
        values = chances(FITTED.value_weights @ opinions[:, crops.VALUE])[: len(VALUES)]
        top = np.array(spot[:2]) + normal * spot.edge / 2
        cut_off = min(*top, *(image.shape[1::-1] - top)) < _CUT_OFF * spot.edge
        return Die(
            edition,
            spot,
            is_die=float(0.5 + 0.5 * np.tanh(candidate.evidence @ FITTED.evidence / 2)),
            camels=camels,
            values=values,
            normal=normal,
            look=look,
            features=crops.features(opinions[0]),
            first_thought=(CAMELS[edition][camels.argmax()], VALUES[values.argmax()]),
            table=table,
            caveat=remark("doubt.cut_off") if cut_off else None,
            quality=quality.measure(candidate.crop, candidate.upright, opinions),
        )

    def _camels_in(self, crop: Array) -> Array:
        opinions = np.array([self._networks.examine(crop), self._networks.judge(crop)])
        return self._camels(opinions, looks.measure(crop, opinions[0]), None)

    def _uncast(self, die: Die, candidate: Candidate, cast: Cast) -> Die:
        if cast == NO_CAST:
            return die
        crops_without = (balance.without(cast, candidate.crop, more) for more in _UNCASTINGS)
        clean = np.mean([self._camels_in(crop) for crop in crops_without], 0)
        camels = die.camels + _TRUST_IN_UNCASTING * (clean - die.camels)
        die = replace(die, camels=camels, balance=replace(die.balance, cast=cast))
        return replace(die, first_thought=die.face)
