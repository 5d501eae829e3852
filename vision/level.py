"""Tells a die that leans on something from a camera that is tilted, by the dice seen before."""

from collections import deque

import numpy as np

from vision.die import Die
from vision.faces import Array

_LEANING = 0.3  # the sine of about 17 degrees
_USUAL_PERSPECTIVE = 0.6  # how the top face turns from one side of the picture to the other


class Level:
    def __init__(self, width: int) -> None:
        self._width = width
        self._flat: deque[Die] = deque(maxlen=20)
        self._suspect: Die | None = None

    def _place(self, die: Die) -> Array:
        return np.array(die.spot[:2]) / self._width

    def _off_level(self, die: Die, flat: list[Die]) -> bool:
        places, normals = (
            np.array([self._place(d) for d in flat]),
            np.array([d.normal for d in flat]),
        )
        spread, turn = places - places.mean(0), normals - normals.mean(0)
        slope = ((spread * turn).sum() + 0.05 * _USUAL_PERSPECTIVE) / ((spread**2).sum() + 0.05)
        expected = np.median(normals - slope * places, 0) + slope * self._place(die)
        return bool(np.linalg.norm(die.normal - expected) > _LEANING)

    def leans(self, die: Die) -> bool:
        """Judge a die that has just come to rest, and learn from it. The first two never lean."""
        if len(self._flat) >= 2 and self._off_level(die, list(self._flat)):
            suspect, self._suspect = self._suspect, die
            elsewhere = suspect is not None and suspect.spot.edges_from(die.spot) > 1
            if not suspect or not elsewhere or self._off_level(die, [suspect]):
                return True
            self._flat.clear()  # two in a row lean alike: it is the camera that moved
            self._flat.append(suspect)
        self._suspect = None
        if die.sure:
            self._flat.append(die)
        return False
