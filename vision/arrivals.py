"""Dice that have come to rest and been read, followed by their pixels until they are reported."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import crops
from vision.die import SURELY_A_DIE, Die, vote
from vision.faces import Array
from vision.motion import REST, Motion
from vision.networks import Spot

_REST_IF_UNSURE = 0.25  # seconds, after which it is read once more
_SAME_PLACE = 0.2  # edges between two readings
_PORTRAYED, _PORTRAIT_PIXELS = 0.92, 20  # a portrait's side in edges of the die, and in pixels
UNMOVED = 0.97  # the likeness of two portraits, so that a passing shadow is not taken for motion


def portrait(image: Array, spot: Spot) -> Array:
    """The pattern on a die, whatever the light. The dot product of two says how alike they are."""
    square = cv2.getRectSubPix(image, (max(2, round(_PORTRAYED * spot.edge)),) * 2, spot[:2])
    middle = crops.shrunk(square, _PORTRAIT_PIXELS).reshape(-1, 3).astype(np.float32)
    pattern = (middle - middle.mean(0)).ravel()
    return pattern / (np.linalg.norm(pattern) + 1e-6)


@dataclass(eq=False)
class Arrival:
    votes: list[Die]
    since: float
    image: Array  # the frame in which it was last read
    portrait: Array
    rested: float = 0.0  # for how long it was seen to lie still
    leaning: bool = False
    hidden: bool = False  # it rested long enough, and then a hand came
    outdated: bool = False  # its votes are from before the camera adjusted itself

    @property
    def spot(self) -> Spot:
        return self.votes[-1].spot

    @property
    def ready(self) -> bool:
        looked_again = len(self.votes) > 1 and self.rested >= _REST_IF_UNSURE
        return self.hidden or looked_again or (self.rested >= REST and vote(self.votes).sure)

    @property
    def needs_reading(self) -> bool:
        doubtful = not self.ready and not self.leaning and self.rested >= _REST_IF_UNSURE
        return doubtful or (self.outdated and not self.hidden)

    def outlasts_vanishing(self) -> bool:
        """It is out of sight. One that had come to rest is reported all the same."""
        die = vote(self.votes)
        real = die.is_die > SURELY_A_DIE and die.values.max() > 0.5
        self.hidden = not self.leaning and self.rested >= (REST if real else _REST_IF_UNSURE)
        return self.hidden


def unmoved(arrivals: list[Arrival], motion: Motion) -> list[Arrival]:
    """Those that are still of interest after this frame. The others' places are read afresh."""
    kept, image, time = [], motion.image, motion.time
    for arrival in arrivals:
        calm = arrival.outdated or arrival.hidden or motion.calm_since(arrival.spot) < time
        if calm or portrait(image, arrival.spot) @ arrival.portrait > UNMOVED:
            arrival.rested = time - arrival.since
            kept.append(arrival)
        else:
            motion.read_again(arrival.spot)
            kept += [arrival] * arrival.outlasts_vanishing()
    return kept


def with_readings(
    arrivals: list[Arrival], rested_since: dict[Die, float], image: Array, time: float
) -> list[Arrival]:
    """The arrivals after these dice were read."""
    lost = [arrival for arrival in arrivals if arrival.needs_reading]
    arrivals = list(arrivals)
    for die, since in rested_since.items():
        pattern = portrait(image, die.spot)
        arrival = next((a for a in arrivals if a.spot.edges_from(die.spot) < _SAME_PLACE), None)
        if not arrival:
            arrivals.append(Arrival([die], since, image, pattern, time - since))
        elif arrival.outdated or not arrival.leaning:
            lost = [other for other in lost if other is not arrival]
            arrival.votes = [die] if arrival.outdated else [*arrival.votes, die]
            arrival.image, arrival.portrait = image, pattern
            arrival.hidden = arrival.outdated = False
    for arrival in lost:
        if not arrival.outdated and not arrival.votes[0].faint:  # its pixels say that it is there
            arrival.votes.append(arrival.votes[0])
        elif not (arrival.outdated and arrival.outlasts_vanishing()):
            arrivals.remove(arrival)
    return arrivals
