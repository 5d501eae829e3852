"""What the networks see and say. Training and reading share it so that they cannot drift apart."""

import math

import cv2
import numpy as np

from vision.faces import Array

CROP_PIXELS = 64
READER_PIXELS = 48  # the judge sees a whole crop, and the reader a smaller copy
CROP_EDGES = 1.85  # a crop's width, in edges of the die
FINDER_STRIDE = 8
FINDER_EDGE = 32.0  # the finder gives sizes as logarithms relative to this many pixels

# The reading network's output vector.
IS_DIE = 0
VALUE = slice(1, 5)  # 1, 2, 3, or a face that the game does not have
CAMEL = {1: slice(5, 11), 2: slice(11, 19)}  # the edition's camels, then "none of these"
PLACE = slice(19, 22)  # x and y in edges, and the logarithm of the size, relative to the crop
NORMAL = slice(22, 24)  # x and y of the top face's unit normal
BODY = slice(24, 27)
INK = slice(27, 30)
MIRRORED = 30
CAST = slice(31, 33)  # the light's warmth and tint; a training aid, too cautious to act on
OUTPUTS = 33

_Y, _X = (np.mgrid[:CROP_PIXELS, :CROP_PIXELS] + 0.5) / CROP_PIXELS - 0.5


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


def shrunk(crop: Array, pixels: int) -> Array:
    return cv2.resize(crop, (pixels, pixels), interpolation=cv2.INTER_AREA)


def middle(crop: Array) -> Array:
    """The part of a crop that is all die and no table."""
    quarter = len(crop) // 4
    return crop[quarter:-quarter, quarter:-quarter]


def top_face(crop: Array, vector: Array) -> Array:
    """The pixels in the middle of the top face, given the network's vector for this crop."""
    x, y = np.clip((vector[PLACE][:2] + vector[NORMAL] / 2) / CROP_EDGES, -0.5, 0.5)
    return crop[np.hypot(_X - x, _Y - y) < 0.4 / CROP_EDGES]


def features(vector: Array) -> Array:
    """What follows the outputs in the network's vector, scaled to length 1."""
    return vector[OUTPUTS:] / (np.linalg.norm(vector[OUTPUTS:]) + 1e-9)


def brightening(crop: Array) -> float:
    """The gain that takes the middle of a crop to 0..1, so that a die in shadow looks alike."""
    return 1 / max(float(cv2.blur(middle(crop), (3, 3)).max()), 40.0)


def as_input(images: Array) -> Array:
    """Pictures (count, height, width, BGR) with values about 0..1, as a network takes them."""
    return np.ascontiguousarray(images.transpose(0, 3, 1, 2) * 4 - 2, np.float32)
