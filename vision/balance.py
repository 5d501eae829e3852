"""Faults of colour that affect a whole picture, and undoing them.

A cast is two numbers, as in `drawing.optics`: warmth (blue to orange) and tint (pink to green).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vision.faces import Array

Cast = tuple[float, float]
NO_CAST: Cast = (0.0, 0.0)
ENOUGH_DICE = 4  # in one picture, to judge its colours by
_ORDINARY_WARMTH = (-0.4, 0.58)
_ORDINARY_TINT = 0.22
_GAMMA = 2.2


@dataclass(frozen=True)
class Balance:
    swapped: bool = False  # red and blue
    cast: Cast = NO_CAST  # beyond the light of the teach-in; none unless it is strong


def gains(cast: Cast) -> Array:
    """What a cast multiplies blue, green and red light by."""
    warmth, tint = cast
    return np.exp([-1.3 * warmth, tint, 0.8 * warmth])


def without(cast: Cast, crop: Array) -> Array:
    factors = gains(cast) ** (-1 / _GAMMA)
    return crop * (factors / factors.max()).astype(np.float32)


def pooled(casts: Sequence[Cast]) -> Cast:
    """Some dice say little about the light and report none, so the plainer tints count."""
    plainest = sorted(casts, key=lambda cast: -abs(cast[1]))[: max(2, len(casts) // 3)]
    return float(np.median(casts, 0)[0]), float(np.mean(plainest, 0)[1])


def if_strong(cast: ArrayLike) -> Cast:
    warmth, tint = np.asarray(cast).tolist()
    ordinary = _ORDINARY_WARMTH[0] < warmth < _ORDINARY_WARMTH[1] and abs(tint) < _ORDINARY_TINT
    return NO_CAST if ordinary else (warmth, tint)


def colour_of(cast: Cast) -> str:
    warmth, tint = cast
    if abs(tint) >= _ORDINARY_TINT:
        return "green" if tint > 0 else "pink"
    return "orange" if warmth > 0 else "blue"
