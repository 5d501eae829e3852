"""Close-ups of whatever the finder takes for a die on tables that hold none."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.drawing import surfaces
from vision.drawing.optics import any_optics
from vision.faces import Array
from vision.fitted import MODELS
from vision.networks import Finder, Spot
from vision.training.samples import CLOSE_UP_EDGES, CLOSE_UP_PIXELS, LABEL, Studio

_SIDE = 384
_FAINT = -3.5  # the finder's logit; far below what play would look at
_FROM_ONE_TABLE = 6


def table_without_dice(studio: Studio) -> Array:
    rng, u = studio.rng, studio.rng.uniform
    kind = rng.choice(["photograph", "printed", "worn", "other"], p=[0.45, 0.1, 0.1, 0.35])
    if kind == "photograph":
        surface = studio.photos.surface(rng, _SIDE)
    elif kind == "other":
        surface = studio.surfaces[rng.integers(len(studio.surfaces))]
    else:
        surface = (surfaces.printed if kind == "printed" else surfaces.worn)(rng, _SIDE)
    canvas = surfaces.patch(rng, surface, _SIDE, _SIDE, u(0.6, 1.8))
    for _ in range(rng.integers(2, 7) if kind == "other" else 0):
        studio.clutter(canvas, u(40, _SIDE - 40), u(40, _SIDE - 40), u(24, 70))
    return any_optics(rng, 1.5).photograph(rng, canvas)


def _close_up(image: Array, spot: Spot) -> Array:
    side = round(CLOSE_UP_EDGES * spot.edge)
    square = cv2.getRectSubPix(image, (side, side), spot[:2])
    return cv2.resize(square, (CLOSE_UP_PIXELS,) * 2, interpolation=cv2.INTER_AREA)


def false_alarms(studio: Studio) -> Iterator[tuple[Array, Array]]:
    finder = Finder(MODELS)
    while True:
        image = table_without_dice(studio)
        for spot in list(finder.find(image, _FAINT))[:_FROM_ONE_TABLE]:
            # Past the picture's side come streaks, which must not become a sign of no die.
            if min(spot.x, spot.y, _SIDE - spot.x, _SIDE - spot.y) > CLOSE_UP_EDGES / 2 * spot.edge:
                yield _close_up(image, spot), np.zeros((), LABEL)
