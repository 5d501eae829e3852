"""Numerals and pips, as masks from 0 (bare) to 1 (ink)."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.faces import Array

FACE_PIXELS = 64
Typeface = dict[int, Array]  # digit -> tightly cropped 8-bit mask

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}


def trimmed(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def _arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[list[float]]:
    angles = np.radians(np.linspace(start, end, 16))
    return [[x + rx * np.cos(a), y + ry * np.sin(a)] for a in angles]


def pen_typeface(rng: Generator, weight: int | None = None) -> Typeface:
    """Digits 1 to 6 that need no font: drawn with a pen, by default of random weight."""
    u = rng.uniform
    one: list[Sequence[Sequence[float]]] = [[(u(2, 16), u(4, 30)), (36, 0), (36, 100)]]
    if rng.random() < 0.3:
        one.append([(10, 100), (62, 100)])
    if rng.random() < 0.08:
        one = [[(36, 0), (36, 100)]]
    upper = _arc(29, 23, u(22, 28), 23, u(-175, -140), 90)
    if rng.random() < 0.25:
        upper = [[4, 0], [56, 0], [26, 44]]
    strokes: dict[int, Sequence[Sequence[Sequence[float]]]] = {
        1: one,
        2: [[*_arc(30, 27, 28, 27, u(-190, -150), u(25, 50)), (u(0, 6), 100), (62, 100)]],
        3: [upper, _arc(29, 72, 31, 28, -95, u(140, 175))],
        4: [[(48, 100), (48, 0), (0, 70), (64, 70)]],
        5: [[(56, 0), (10, 0), *_arc(28, 69, 31, 31, -135, 150)]],
        6: [[(44, 0), *_arc(30, 69, 30, 31, -160, 200)]],
    }
    weight, typeface = weight or int(u(8, 33)), {}
    for digit, lines in strokes.items():
        mask = np.zeros((160, 130), np.uint8)
        points = [(np.array(line) + 30).astype(np.int32) for line in lines]
        cv2.polylines(mask, points, False, (255,), weight, cv2.LINE_AA)
        typeface[digit] = trimmed(mask)
    return typeface


def bar(rng: Generator) -> Array:
    """A 1 that is a plain stroke, with round or square ends."""
    mask, weight = np.zeros((160, 60), np.uint8), int(rng.uniform(8, 30))
    cv2.line(mask, (30, 30), (30, 130), (255,), weight, cv2.LINE_AA)
    return trimmed(mask if rng.random() < 0.5 else mask[30:130])


def worn(rng: Generator, face: Array) -> Array:
    """The same mark a little off the middle, with its paint rubbed thin in places."""
    patches = cv2.resize(rng.random((9, 9), np.float32), face.shape, interpolation=cv2.INTER_CUBIC)
    paint = np.clip(1 - rng.uniform(0, 0.7) * patches, 0, 1)
    return np.roll(face, rng.integers(-2, 3, 2), (0, 1)) * paint


def numeral(glyph: Array, height: float, stretch: float = 1.0) -> Array:
    """A face with a glyph in its middle; `height` is a share of the face."""
    rows = round(height * FACE_PIXELS)
    columns = int(np.clip(rows * stretch * glyph.shape[1] / glyph.shape[0], 3, 0.8 * FACE_PIXELS))
    face = np.zeros((FACE_PIXELS, FACE_PIXELS), np.float32)
    top, left = (FACE_PIXELS - rows) // 2, (FACE_PIXELS - columns) // 2
    small = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
    face[top : top + rows, left : left + columns] = small / 255
    return face


def pips(count: int, radius: float, spread: float) -> Array:
    """A face of pips; `radius` and `spread` are shares of the face."""
    face = np.zeros((FACE_PIXELS, FACE_PIXELS), np.uint8)
    sixteenths = FACE_PIXELS * 16
    for x, y in _PIPS[count]:
        centre = (round((0.5 + x * spread) * sixteenths), round((0.5 + y * spread) * sixteenths))
        cv2.circle(face, centre, round(radius * sixteenths), (255,), -1, cv2.LINE_AA, 4)
    return face.astype(np.float32) / 255
