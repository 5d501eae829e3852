"""Flat outlines, as masks, that `solids` saws out of a plank or turns on a lathe.

Lengths are in a die's edges, from the middle of a square two edges wide.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.faces import Array

PIXELS_PER_EDGE = 48
_SIZE = 2 * PIXELS_PER_EDGE


def _filled(*shapes: Array) -> Array:
    mask = np.zeros((_SIZE, _SIZE), np.uint8)
    for shape in shapes:
        corners = (np.clip(shape, -0.8, 0.8) + 1) * PIXELS_PER_EDGE
        cv2.fillPoly(mask, [corners.round().astype(np.int32)], (255,))
    return mask


def _oval(x: float, y: float, wide: float, tall: float, corners: int = 32) -> Array:
    angles = (np.arange(corners) + 0.5) * 2 * math.pi / corners
    return np.stack([x + wide * np.cos(angles), y + tall * np.sin(angles)], 1)


def _box(x: float, y: float, wide: float, tall: float) -> Array:
    return _oval(x, y, wide * math.sqrt(2), tall * math.sqrt(2), 4)


def beast(rng: Generator) -> Array:
    """A body with legs, humps, a neck and a head."""
    u = rng.uniform
    long, deep, leg = u(0.42, 0.58), u(0.14, 0.26), u(0.07, 0.17)
    humps = [_oval(x, -deep, u(0.12, 0.2), u(0.12, 0.26)) for x in u(-0.35, -0.15) + np.r_[0, 0.42]]
    legs = [_box(side * (long - leg - 0.04), 0.25, leg, u(0.15, 0.3)) for side in (-1, 1)]
    neck = _box(long + 0.02, -0.15, u(0.07, 0.13), 0.22)
    head = _oval(long + 0.1, u(-0.45, -0.25), 0.16, u(0.08, 0.14))
    body = (_box if u() < 0.5 else _oval)(0, 0, long, deep)
    return _filled(body, *humps[: rng.integers(1, 3)], *legs, neck, head)


def person(rng: Generator) -> Array:
    u = rng.uniform
    legs = [
        np.array([(0, 0.25), (0.1, 0.55), (0.48, 0.55), (0.15, -0.25)]) * (s, 1) for s in (-1, 1)
    ]
    arms = _oval(0, -0.12, u(0.35, 0.55), u(0.1, 0.16))
    head = u(0.15, 0.22)
    return _filled(*legs, arms, _box(0, 0, 0.18, 0.28), _oval(0, -0.4, head, head))


def block(rng: Generator) -> Array:
    """A stick, a house, a regular tile or a ragged lump."""
    u = rng.uniform
    wide, tall, radius = u(0.3, 0.55), u(0.25, 0.5), u(0.45, 0.7)
    house = np.array([(-1, 1), (1, 1), (1, -0.4), (0, -1.3), (-1, -0.4)]) * (wide, tall)
    lump = _oval(0, 0, radius, radius, 9) * u(0.55, 1.1, (9, 1))
    tile = _oval(0, 0, radius, radius, int(rng.choice([3, 5, 6, 8])))
    return _filled((_box(0, 0, u(0.6, 0.8), u(0.12, 0.36)), house, lump, tile)[rng.integers(4)])


def slab(width: float, radius: float) -> Array:
    """Twice as long as it is wide, with rounded corners."""
    ring = _oval(0, 0, radius, radius)
    return _filled(ring + np.sign(ring) * (width - radius, width / 2 - radius))


def ovoid(rng: Generator) -> Array:
    """The side view of a sweet, a bead, a lentil or a nut."""
    u = rng.uniform
    wide = u(0.4, 0.62)
    return _filled(_oval(0, 0, wide, min(0.78, wide * u(0.5, 1.55))))


def pawn(rng: Generator) -> Array:
    u = rng.uniform
    foot, head, tall = u(0.35, 0.55), u(0.2, 0.36), u(0.55, 0.78)
    waist = u(0.08, 0.25)
    cone = np.array([(-foot, tall), (foot, tall), (waist, head - tall), (-waist, head - tall)])
    return _filled(cone, _oval(0, head - tall, head, head), _box(0, tall - 0.06, foot, u(0, 0.1)))


def drum(rng: Generator) -> Array:
    """The side view of a counter, a button, a cork or a bottle's cap, perhaps hollow."""
    u = rng.uniform
    wide, tall = u(0.4, 0.65), u(0.07, 0.5)
    hollow = _filled(_box(0, -tall, wide * u(0.15, 0.88), tall * u(0.3, 1.5)))
    return _filled(_box(0, 0, wide, tall)) & ~(hollow * (u() < 0.5))
