"""Find and read every die in one picture."""

import math
from collections.abc import Sequence

import numpy as np

from vision import crops, looks
from vision.die import Die
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Networks, Spot
from vision.profile import Example, Profile, recall

_TURNS = (-0.3, 0.0, 0.3)  # small, because the way up tells a steeply seen top from a side
# A logistic regression on 60 rendered tables that training never saw. Refit it after retraining.
_EVIDENCE = np.array([1.24, 1.23, 0.78, -9.79])
_WORTH_REPORTING = 0.18  # a missed die is worse than a question


def _chances(logits: Array) -> Array:
    weights: Array = np.exp(logits - logits.max())
    return weights / weights.sum()


def _chance_of_a_die(found: float, vector: Array) -> float:
    """Either network alone takes some blots and bricks for dice, but those have no clear face."""
    second, first = np.sort(vector[crops.VALUE])[-2:]
    logit = _EVIDENCE @ (vector[crops.IS_DIE], found, min(first - second, 8), 1)
    return float(0.5 + 0.5 * np.tanh(logit / 2))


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

    def read(self, image: Array) -> list[Die]:
        """The dice in the landing area of a BGR picture, from left to right."""
        height, width = image.shape[:2]
        left, top, right, bottom = self.profile.area
        dice: list[Die] = []
        for spot, found in self._networks.find(image).items():
            if left <= spot.x / width <= right and top <= spot.y / height <= bottom:
                die = self._read_at(image, spot, found)
                if die and not self.profile.is_decoy(die):
                    dice.append(die)
        distinct: list[Die] = []
        for die in sorted(dice, key=lambda die: -die.confidence):
            if all(die.spot.edges_from(other.spot) > 0.6 for other in distinct):
                distinct.append(die)
        return sorted(distinct, key=lambda die: die.spot.x)

    def _read_at(self, image: Array, spot: Spot, found: float) -> Die | None:
        glance = self._networks.examine(crops.cut(image, *spot))
        if glance[crops.IS_DIE] < -3:
            return None
        dx, dy, size = glance[crops.PLACE].tolist()
        spot = Spot(spot.x + dx * spot.edge, spot.y + dy * spot.edge, spot.edge * math.exp(size))
        cuts = [crops.cut(image, *spot, turn) for turn in _TURNS]
        views = np.array([self._networks.examine(crop) for crop in cuts])
        vector = views.mean(0)
        is_die = _chance_of_a_die(found, vector)
        if is_die < _WORTH_REPORTING:
            return None
        edition, upright = self.profile.edition, _TURNS.index(0.0)
        look, normal = looks.measure(cuts[upright], views[upright]), views[upright, crops.NORMAL]
        camels = _chances(vector[crops.CAMEL[edition]])
        if self.profile.taught:
            camels = self.profile.weigh_colours(camels, look, looks.table_chroma(image))
        values = _chances(vector[crops.VALUE])[: len(VALUES)]
        features = vector[crops.OUTPUTS :] / (np.linalg.norm(vector[crops.OUTPUTS :]) + 1e-9)
        face = CAMELS[edition][camels.argmax()], VALUES[values.argmax()]
        top = np.array(spot[:2]) + normal * spot.edge / 2
        cut_off = min(*top, *(image.shape[1::-1] - top)) < 0.35 * spot.edge
        caveat = "it is partly out of the picture" if cut_off else None
        die = Die(edition, spot, is_die, camels, values, normal, look, features, face, caveat)
        return recall(die, self.corrections, self.profile.taught)
