"""Dice that have come into view, followed from frame to frame until they have come to rest."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from vision import crops
from vision.die import Die, vote
from vision.faces import Array
from vision.motion import Motion
from vision.networks import Spot

_REST, _REST_IF_UNSURE = 0.12, 0.25  # seconds
_AT_REST = 0.1  # edges between its readings in two frames
_AT_REST_ACROSS_ADJUSTING = 0.2
_UNMOVED = 0.97  # the likeness of two portraits, so that a passing shadow is not taken for motion
_TIPPED = 0.2  # the change in its normal when a leaning die falls flat
_MOST_VOTES = 8


def portrait(image: Array, spot: Spot) -> Array:
    """The pattern on a die, whatever the light. The dot product of two says how alike they are."""
    middle = crops.middle(crops.cut(image, *spot)).astype(float)
    pattern = (middle - middle.mean((0, 1))).ravel()
    return pattern / (np.linalg.norm(pattern) + 1e-6)


@dataclass(eq=False)
class Arrival:
    since: float
    image: Array  # the last frame that showed it
    portrait: Array
    votes: deque[Die] = field(default_factory=lambda: deque(maxlen=_MOST_VOTES))
    rested: float = 0.0  # for how long it was seen to lie still
    leaning: bool = False
    hidden: bool = False  # it rested long enough, and then a hand came
    outdated: bool = False  # its votes are from before the camera adjusted itself

    @property
    def ready(self) -> bool:
        return self.rested >= (_REST if vote(self.votes).sure else _REST_IF_UNSURE)

    def stayed(self, die: Die, image: Array, motion: Motion) -> bool:
        """Whether this reading is of the same die, which has not moved."""
        first, last = self.votes[0], self.votes[-1]
        reach = _AT_REST_ACROSS_ADJUSTING if self.outdated else _AT_REST
        tipped = self.leaning and abs(first.normal - die.normal).max() > _TIPPED
        if tipped or first.spot.edges_from(die.spot) > reach:
            return False
        calm = self.outdated or motion.calm_at(die.spot)
        return calm or bool(portrait(image, last.spot) @ self.portrait > _UNMOVED)


def follow(
    arrivals: list[Arrival], dice: list[Die], image: Array, motion: Motion, time: float
) -> list[Arrival]:
    """The arrivals after a frame in which these new dice were read."""
    unseen, seen = list(arrivals), []
    for die in dice:
        pattern = portrait(image, die.spot)
        arrival = next((a for a in unseen if a.stayed(die, image, motion)), None)
        if arrival:
            unseen.remove(arrival)
        else:
            arrival = Arrival(time, image, pattern)
        if not arrival.leaning:
            if arrival.outdated:
                arrival.votes.clear()
            arrival.votes.append(die)
        arrival.image, arrival.portrait, arrival.rested = image, pattern, time - arrival.since
        arrival.hidden = arrival.outdated = False
        seen.append(arrival)
    hidden = [arrival for arrival in unseen if arrival.ready and not arrival.leaning]
    for arrival in hidden:
        arrival.hidden = True
    return seen + hidden
