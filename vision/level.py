"""Tells a die that leans on something from a camera that is tilted, by the dice seen before."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.die import Die
from vision.faces import Array
from vision.fitted import FITTED
from vision.remarks import remark

_USUAL_PERSPECTIVE = 0.6  # how the top face turns from one side of the picture to the other


class Level:
    def __init__(self, width: int) -> None:
        self._width = width
        self._flat: deque[Die] = deque(maxlen=20)
        self._suspect: Die | None = None

    def _place(self, die: Die) -> Array:
        return np.array(die.spot[:2]) / self._width

    def _off_level(self, die: Die, flat: Sequence[Die]) -> float:
        places = np.array([self._place(other) for other in flat])
        normals = np.array([other.normal for other in flat])
        spread, turn = places - places.mean(0), normals - normals.mean(0)
        slope = ((spread * turn).sum() + 0.05 * _USUAL_PERSPECTIVE) / ((spread**2).sum() + 0.05)
        expected = np.median(normals - slope * places, 0) + slope * self._place(die)
        return float(np.linalg.norm(die.normal - expected))

    def judge(self, die: Die) -> Die | None:
        """A die that has just come to rest, in doubt if it may lean, or None if it plainly does."""
        off = self._off_level(die, self._flat) if len(self._flat) >= 2 else 0.0
        suspect, self._suspect = self._suspect, None
        if off > FITTED.perhaps_leaning:
            elsewhere = suspect and suspect.spot.edges_from(die.spot) > 1
            if (
                not suspect
                or not elsewhere
                or self._off_level(die, [suspect]) > FITTED.perhaps_leaning
            ):
                self._suspect = die
                return (
                    None if off > FITTED.leaning else replace(die, caveat=remark("doubt.leaning"))
                )
            # Two in a row lean alike: it is the camera that moved.
            self._flat.clear()
            self._flat.append(suspect)
        if die.is_die * die.values.max() > 0.9:
            self._flat.append(die)
        return die
