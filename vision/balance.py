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
_ORDINARY_WARMTH = (-0.45, 0.75)
_ORDINARY_TINT = (-0.3, 0.5)  # a warm lamp looks green where red is off the scale
_PLAINLY_PINK = -0.45
_REDDER, _LESS_BLUE = 0.8, 1.3  # logarithms, for each unit of warmth
_GAMMA = 2.2


@dataclass(frozen=True)
class Balance:
    swapped: bool = False  # red and blue
    cast: Cast = NO_CAST  # beyond the light of the teach-in; none unless it is strong


def gains(cast: Cast) -> Array:
    """What a cast multiplies blue, green and red light by."""
    warmth, tint = cast
    return np.exp([-_LESS_BLUE * warmth, tint, _REDDER * warmth])


def without(cast: Cast, crop: Array, strength: float) -> Array:
    factors = gains(cast) ** (-strength / _GAMMA)
    return crop * (factors / factors.max()).astype(np.float32)


def shown_by(whitest: Sequence[Sequence[float]]) -> Cast:
    """The cast, given each die's `Quality.whitest`. A set has a white die or white numerals."""
    blue, green, red = _GAMMA * np.log(np.max(whitest, 0) + 1)
    warmth = (red - blue) / (_REDDER + _LESS_BLUE)
    return float(warmth), float(green - red + _REDDER * warmth)


def shown_by_ink(whitest: Sequence[float], usual: Cast) -> Cast:
    """One pale numeral tells only of a plain pink cast: a thin one takes on its die's colour."""
    tint = shown_by([whitest])[1] - usual[1]
    return (0.0, tint) if tint < _PLAINLY_PINK else NO_CAST


def _within(number: float, span: tuple[float, float]) -> bool:
    return span[0] < number < span[1]


def if_strong(cast: ArrayLike) -> Cast:
    warmth, tint = np.asarray(cast).tolist()
    ordinary = _within(warmth, _ORDINARY_WARMTH) and _within(tint, _ORDINARY_TINT)
    return NO_CAST if ordinary else (warmth, tint)


def colour_of(cast: Cast) -> str:
    warmth, tint = cast
    if not _within(tint, _ORDINARY_TINT):
        return "green" if tint > 0 else "pink"
    return "orange" if warmth > 0 else "blue"
