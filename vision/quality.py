"""How well the camera has pictured the table or a die: exposure, focus, handedness and colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import crops
from vision.faces import Array
from vision.ranks import ranked

LUMA = np.array([0.114, 0.587, 0.299], np.float32)
CLIPPED = 250  # grey levels
DARK = 55
_WASHED_OUT = 0.25  # of the picture
_BURNT = 0.65  # of the top face; a white numeral alone covers less
_BLURRED = 0.35


@dataclass(frozen=True)
class Quality:
    peak: float = 200.0  # the grey level of the top face's brightest part and colour
    clipped: float = 0.0  # the share of the top face at which some colour is off the scale
    bleached: float = 0.0  # the same for two colours, from which on the hue is lost
    sharpness: float = 0.8  # 0 is a blur, and about 1 is as sharp as the networks can use
    colour: float = 0.5  # the `depth_of_colour` of the die and the table around it
    mirrored: float = -5.0  # a logit
    whitest: tuple[float, ...] = (200.0, 200.0, 200.0)  # the top face's most blue, green and red

    @property
    def burnt(self) -> bool:
        return self.bleached > _BURNT

    @property
    def blurred(self) -> bool:
        return self.sharpness < _BLURRED


def too_dark(image: Array) -> bool:
    return bool(ranked(image[::4, ::4].max(2).ravel(), 0.995) < DARK)


def washed_out(image: Array) -> bool:
    return bool((image[::4, ::4].max(2) > CLIPPED).mean() > _WASHED_OUT)


def depth_of_colour(image: Array, cells: tuple[int, int]) -> float:
    """Of the most colourful cell, from 0 for grey to 1. A fifth of the colour gives under 0.2."""
    pixels = cv2.resize(image, cells, interpolation=cv2.INTER_AREA).reshape(-1, 3)
    luma = pixels @ LUMA
    return float(ranked((luma - pixels.min(1)) / (luma + 12), 0.999))


def _sharpness(crop: Array) -> float:
    """How much a further blur flattens the die's steepest edges, whatever their contrast."""
    margin = len(crop) // 6
    plane = max(cv2.split(crop[margin:-margin, margin:-margin].astype(np.float32)), key=np.std)
    fine, coarse = (
        ranked(np.hypot(*np.gradient(cv2.GaussianBlur(plane, (0, 0), sigma))).ravel(), 0.98)
        for sigma in (0.7, 2)
    )
    return float(fine / (coarse + 1e-3) - 1)


def measure(crop: Array, upright: Array, opinions: Array) -> Quality:
    """The arguments are those of a `Candidate`."""
    face = crops.top_face(crop, upright)
    _, second, brightest = np.sort(face, 1).T
    return Quality(
        peak=float(ranked(brightest, 0.96)),
        clipped=float(np.mean(brightest >= CLIPPED)),
        bleached=float(np.mean(second >= CLIPPED)),
        sharpness=_sharpness(crop),
        colour=depth_of_colour(crop, (8, 8)),
        mirrored=float(opinions[0, crops.MIRRORED]),
        whitest=tuple(ranked(face, 0.99).astype(float).tolist()),
    )
