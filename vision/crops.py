"""What the networks see and say. Training and reading share it so that they cannot drift apart."""

import math

import cv2
import numpy as np

from vision.faces import Array

CROP_PIXELS = 48
CROP_EDGES = 1.85  # a crop's width, in edges of the die
FINDER_STRIDE = 8
FINDER_EDGE = 32.0  # the finder gives sizes as logarithms relative to this many pixels

# The reading network's output vector.
IS_DIE = 0
VALUE = slice(1, 5)  # 1, 2, 3, or a face that the game does not have
CAMEL = {1: slice(5, 10), 2: slice(10, 17)}
PLACE = slice(17, 20)  # x and y in edges, and the logarithm of the size, relative to the crop
NORMAL = slice(20, 22)  # x and y of the top face's unit normal
BODY = slice(22, 25)
INK = slice(25, 28)
OUTPUTS = 28


def cut(image: Array, x: float, y: float, edge: float, turn: float = 0.0) -> Array:
    """The square around a die, turned by `turn` radians, at the reading network's size."""
    step = CROP_EDGES * edge / CROP_PIXELS
    oversample = min(6, math.ceil(step))  # averaging several samples a pixel prevents aliasing
    size = CROP_PIXELS * oversample
    cos, sin = (step / oversample * f(turn) for f in (math.cos, math.sin))
    half = (size - 1) / 2
    warp = np.array([[cos, -sin, x - half * (cos - sin)], [sin, cos, y - half * (sin + cos)]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, warp, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, (CROP_PIXELS, CROP_PIXELS), interpolation=cv2.INTER_AREA)


def middle(crop: Array) -> Array:
    """The part of a crop that is all die and no table."""
    quarter = CROP_PIXELS // 4
    return crop[quarter:-quarter, quarter:-quarter]


def brightening(crop: Array) -> float:
    """The gain that takes the middle of a crop to 0..1, so that a die in shadow looks alike."""
    return 1 / max(float(cv2.blur(middle(crop), (3, 3)).max()), 40.0)


def as_input(images: Array) -> Array:
    """Pictures (count, height, width, BGR) with values about 0..1, as a network takes them."""
    return np.ascontiguousarray(images.transpose(0, 3, 1, 2) * 4 - 2, np.float32)
