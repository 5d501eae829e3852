"""Faults under which one die looks just like another, so that no network could tell.

Unless the picture, the teach-in or earlier dice rule a fault out, the die is read again as if it
were there, and is not sure where the two readings differ.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import balance, crops, looks, quality
from vision.die import SURE, Die, chances
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.ranks import ranked
from vision.remarks import Remark, remark

FADED = remark("doubt.faded")
_WEIGHT = 0.45  # of the other reading; the plain one is still the one that is offered
_MONOCHROME, _COLOURLESS = 0.02, 0.25  # depths of colour
_MOST_FADING = 5
_COLOURED_GRAIN = 0.3  # over grey grain; a sensor gives up to about 1, and so a fifth gives 0.2
_PINK = (0.0, -0.8)  # a cast
_NATURAL, _PINKER = 0.11, 0.12  # in `looks.pinkness`
_TINGED = 0.14  # between the chromas of a body and its ink
_BLUISH = 0.1  # a chroma of blue over red
_AS_TAUGHT, _SAME_TABLE = 2.5, 0.1  # in `looks.distance`, and between two chromas
_MOSTLY_CLIPPED = 0.45  # of the top face, ink included
_STEEP, _TILTED = 0.62, 0.15  # lengths of the top face's normal in the picture


class RuledOut(NamedTuple):
    fading: bool
    pink_up_to: float | None  # the table's pinkness when a yellow die last looked yellow
    upside_down: bool
    told_apart: set[str]  # camels whose dice kept their colour in this light


def ruled_out_by(dice: Sequence[Die]) -> RuledOut:
    """What these dice, the latest last, show the camera to be free of."""
    plain = [die for die in dice if die.camels.max() >= SURE]
    yellow = [die.table for die in plain if die.camel == "yellow"]
    shallow = [die.normal[1] for die in dice if np.hypot(*die.normal) < _STEEP]
    return RuledOut(
        fading=any(die.quality.colour >= _COLOURLESS for die in dice),
        pink_up_to=looks.pinkness(yellow[-1]) if yellow else None,
        upside_down=len(shallow) >= 2 and bool(np.mean(shallow) < -_TILTED),
        told_apart={die.camel for die in plain},
    )


def _has_coloured_grain(image: Array) -> bool:
    """Fading takes the colour out of a sensor's noise as well."""
    top, left = (max(0, side // 2 - 128) for side in image.shape[:2])
    middle = image[top : top + 256, left : left + 256].astype(np.float32)
    small = cv2.resize(middle, (64, 64), interpolation=cv2.INTER_AREA)  # JPEG spares coarse grain
    steps = np.abs(np.diff(cv2.cvtColor(small, cv2.COLOR_BGR2YCrCb), axis=1)).reshape(-1, 3)
    grey, *colour = ranked(steps, 0.6)
    return bool(np.mean(colour) > _COLOURED_GRAIN * grey + 0.2)


def _camels(networks: Networks, crop: Array, edition: int) -> Array:
    return chances(1.2 * networks.examine(crop.astype(np.float32))[crops.CAMEL[edition]])[:-1]


def _or_else(die: Die, other: Array, why: Remark) -> Die:
    if other[die.camels.argmax()] > 0.98:
        return die
    camels = die.camels + _WEIGHT * (other / other.sum() - die.camels)
    return replace(die, camels=camels, suspicion=why)


def _is_as_taught(die: Die, profile: Profile) -> bool:
    apart = (looks.distance(die.look, e.look) for e in profile.taught if e.camel == die.camel)
    same_table = (
        profile.table is not None and np.hypot(*(die.table - profile.table)[:2]) < _SAME_TABLE
    )
    return bool(same_table and min(apart, default=np.inf) < _AS_TAUGHT)


def _if_faded(die: Die, crop: Array, image: Array, networks: Networks) -> Die:
    """With little colour, any die looks white or grey."""
    depth = quality.depth_of_colour(image, (80, 60))
    if depth >= _COLOURLESS or _has_coloured_grain(image):
        return die
    if depth < _MONOCHROME:
        return _or_else(die, np.ones_like(die.camels) / len(die.camels), FADED)
    luma = (crop @ quality.LUMA)[..., None]
    restored = np.clip(luma + (crop - luma) * _MOST_FADING, 0, 255)
    return _or_else(die, _camels(networks, restored, die.edition), FADED)


def _if_pink(die: Die, crop: Array, networks: Networks, up_to: float | None) -> Die:
    """In pink light, yellow looks orange. Wood, sand or paper would look pink too."""
    pinkness = looks.pinkness(die.table)
    natural = abs(pinkness) < _NATURAL and die.table[1] - die.table[0] < _BLUISH
    natural = natural and die.quality.clipped < _MOSTLY_CLIPPED
    if natural if up_to is None else pinkness < up_to + _PINKER:
        return die
    other = _camels(networks, balance.without(_PINK, crop, 1), die.edition)
    why = remark("doubt.cast", tint="pink") if pinkness > _NATURAL else remark("doubt.colour")
    return _or_else(die, other, why)


def _if_clipped(die: Die, told_apart: Collection[str]) -> Die:
    """Off the scale, orange and green turn yellow, and yellow turns white."""
    rival = None
    if die.camel == "yellow" and die.quality.clipped > _MOSTLY_CLIPPED:
        rival = "green" if die.look[0] < -0.03 else "orange"
    elif die.body == "white" and die.quality.burnt:
        rival = "yellow"
    other = np.array(CAMELS[die.edition]) == rival
    if rival in told_apart or not other.any() or die.camels.max() < SURE:
        return die
    return _or_else(die, other, remark("doubt.bright"))


def _if_tinged(die: Die) -> Die:
    """Glare can turn any die greyish, but the grey die has no more colour than its white ink."""
    ink = np.array(die.quality.whitest)
    if ink.max() >= quality.CLIPPED or np.hypot(*(die.look - looks.chroma(ink))[:2]) < _TINGED:
        return die
    return _or_else(die, np.ones_like(die.camels) / len(die.camels), remark("doubt.colour"))


def _if_upside_down(die: Die, crop: Array, networks: Networks) -> Die:
    """Seen steeply, only the way up tells the top face from a side."""
    other = chances(1.2 * networks.examine(cv2.flip(crop, -1))[crops.VALUE])[: len(VALUES)]
    if other[die.values.argmax()] > 0.5:
        return die
    values = die.values + _WEIGHT * (other - die.values)
    return replace(die, values=values, suspicion=remark("doubt.steep"))


def weigh(
    die: Die, crop: Array, image: Array, networks: Networks, profile: Profile, known: RuledOut
) -> Die:
    """The die, in doubt if a fault that is not ruled out would make it another."""
    as_taught = _is_as_taught(die, profile)
    if die.body in ("white", "grey") and not known.fading and not as_taught:
        die = _if_faded(die, crop, image, networks)
    elif die.camel == "orange":
        taught = None if profile.table is None else looks.pinkness(profile.table)
        die = _if_pink(
            die, crop, networks, taught if known.pink_up_to is None else known.pink_up_to
        )
    if die.body == "grey" and die.pale_ink and not as_taught and not die.suspicion:
        die = _if_tinged(die)
    if np.hypot(*die.normal) > _STEEP and not known.upside_down:
        die = _if_upside_down(die, crop, networks)
    return die if as_taught and not die.quality.burnt else _if_clipped(die, known.told_apart)
