"""Find and read every die in one picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import balance, crops, looks, quality
from vision.balance import NO_CAST, Balance, Cast
from vision.die import Die
from vision.faces import CAMELS, VALUES, Array
from vision.fitted import FITTED
from vision.networks import Networks
from vision.profile import Example, Profile
from vision.recall import recall
from vision.remarks import remark
from vision.sighting import Sighting, sightings

_MORE_LIKELY_A_DIE = 0.5
_SAME_DIE = 0.6  # edges between two readings
_CUT_OFF = 0.35  # edges from the top face's centre to the side of the picture
# Where the reading with a cast removed differs from the plain one, it is offered but not sure.
_TRUST_IN_UNCASTING = 0.75
_UNCASTINGS = (1.0, 1.6)  # a cast that drives white off the scale is stronger than it looks
_RARER_THAN_IN_TRAINING = 1.0  # a logit; dice of none of the edition's colours
_TRUER_HUES_BY = 25.0  # degrees, over all the dice
_DISTINCT_BY = 0.7  # in dice; how much better a set must look with red and blue exchanged


def chances(logits: Array) -> Array:
    weights: Array = np.exp(logits - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def _colours_seen(dice: Sequence[Die]) -> float:
    """How many different colours these dice plainly show."""
    return float((np.max([die.camels for die in dice], 0) ** 2).sum())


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

    def read(self, image: Array, known: Balance | None = None) -> list[Die]:
        """The dice in the landing area of a BGR picture, from left to right.

        `known` is what earlier pictures showed of the camera's colours. A picture with enough
        dice in it speaks for itself.
        """
        known = known or Balance(self.profile.swapped)
        seen = self._dice(image, known.swapped)
        whole_set = len(seen) >= balance.ENOUGH_DICE
        if whole_set:
            seen = self._in_colour_order(image, seen, known.swapped)
        casts = self._casts(list(seen), known, whole_set)
        dice = (self._uncast(die, seen[die], cast) for die, cast in zip(seen, casts, strict=True))
        dice = (recall(die, self.corrections, self.profile.taught) for die in dice)
        return sorted(dice, key=lambda die: die.spot.x)

    def _in_colour_order(
        self, image: Array, seen: dict[Die, Sighting], swapped: bool
    ) -> dict[Die, Sighting]:
        """These dice, or those with red and blue exchanged if they are plainly more like a set.

        Exchanged, the second edition's dice can still pass for five colours, but of odd hues.
        """
        edition, colours = self.profile.edition, _colours_seen(list(seen))
        gain = sum(
            looks.off_hue(die.look, edition) - looks.off_hue(die.look[1::-1], edition)
            for die in seen
        )
        odd_hues = gain > _TRUER_HUES_BY and not self.profile.taught
        if not odd_hues and colours >= len(seen) - _DISTINCT_BY:
            return seen
        if gain <= 0 and not self.profile.taught:
            return seen
        other = self._dice(image, not swapped)
        needed = (len(seen) - 1 if odd_hues else max(colours, len(seen) - 1)) + _DISTINCT_BY
        return other if other and _colours_seen(list(other)) > needed else seen

    def _casts(self, dice: list[Die], known: Balance, whole_set: bool) -> list[Cast]:
        usual = self.profile.cast
        if whole_set and any(die.pale_ink or die.body == "white" for die in dice):
            shown = balance.shown_by([die.quality.whitest for die in dice])
            return [balance.if_strong(np.subtract(shown, usual))] * len(dice)
        if known.cast != NO_CAST:
            return [known.cast] * len(dice)
        return [
            balance.shown_by_ink(die.quality.whitest, usual) if die.pale_ink else NO_CAST
            for die in dice
        ]

    def _dice(self, image: Array, swapped: bool) -> dict[Die, Sighting]:
        if swapped:
            image = np.ascontiguousarray(image[..., ::-1])
        found = {}
        for sighting in sightings(self._networks, image, self.profile.edition, self.profile.area):
            die = replace(self._die(sighting, image), balance=Balance(swapped))
            if die.is_die >= _MORE_LIKELY_A_DIE and not self.profile.is_decoy(die):
                found[die] = sighting
        distinct: dict[Die, Sighting] = {}
        for die in sorted(found, key=lambda die: -die.confidence):
            if all(die.spot.edges_from(other.spot) > _SAME_DIE for other in distinct):
                distinct[die] = found[die]
        return distinct

    def _camels(self, opinions: Array, look: Array, table: Array | None) -> Array:
        logits = FITTED.camel_weights @ opinions[:, crops.CAMEL[self.profile.edition]]
        logits[-1] -= _RARER_THAN_IN_TRAINING
        *own, strange = chances(logits)
        return self.profile.weigh_colours(np.array(own) + strange / len(own), look, table)

    def _die(self, sighting: Sighting, image: Array) -> Die:
        spot, opinions, edition = sighting.spot, sighting.opinions, self.profile.edition
        look, normal = looks.measure(sighting.crop, sighting.upright), sighting.normal
        table = looks.table_chroma(image) if self.profile.taught else None
        camels = self._camels(opinions, look, table)
        values = chances(FITTED.value_weights @ opinions[:, crops.VALUE])[: len(VALUES)]
        top = np.array(spot[:2]) + normal * spot.edge / 2
        cut_off = min(*top, *(image.shape[1::-1] - top)) < _CUT_OFF * spot.edge
        return Die(
            edition,
            spot,
            is_die=float(0.5 + 0.5 * np.tanh(sighting.evidence @ FITTED.evidence / 2)),
            camels=camels,
            values=values,
            normal=normal,
            look=look,
            features=crops.features(opinions[0]),
            first_thought=(CAMELS[edition][camels.argmax()], VALUES[values.argmax()]),
            caveat=remark("doubt.cut_off") if cut_off else None,
            quality=quality.measure(sighting.crop, sighting.upright, opinions),
        )

    def _camels_in(self, crop: Array) -> Array:
        opinions = np.array([self._networks.examine(crop), self._networks.judge(crop)])
        return self._camels(opinions, looks.measure(crop, opinions[0]), None)

    def _uncast(self, die: Die, sighting: Sighting, cast: Cast) -> Die:
        if cast == NO_CAST:
            return die
        crops_without = (balance.without(cast, sighting.crop, more) for more in _UNCASTINGS)
        clean = np.mean([self._camels_in(crop) for crop in crops_without], 0)
        camels = die.camels + _TRUST_IN_UNCASTING * (clean - die.camels)
        die = replace(die, camels=camels, balance=replace(die.balance, cast=cast))
        return replace(die, first_thought=die.face)
