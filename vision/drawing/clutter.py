"""Things on a games table that are not dice. Each is drawn about x, y; `edge` is a die's edge."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.canvas import lay, paint, polygon, soften, stamp
from vision.drawing.marks import Typeface
from vision.drawing.surfaces import any_colour
from vision.faces import Array


def _turned(points: Array, turn: float) -> Array:
    cos, sin = math.cos(turn), math.sin(turn)
    return points @ np.array([[cos, sin], [-sin, cos]])


def _lay_object(rng: Generator, canvas: Array, cover: Array, colour: Array, height: float) -> None:
    """Lay something with a shadow that suits its height in pixels, or with none."""
    if rng.random() < 0.7:
        shift = np.array([[1, 0, rng.normal(0, height)], [0, 1, rng.normal(0, height)]])
        shadow = soften(cv2.warpAffine(cover, shift, cover.shape[::-1]), height / 2)
        canvas *= 1 - rng.uniform(0.2, 0.7) * shadow[..., None]
    lay(canvas, cover, colour)


def _print(rng: Generator, canvas: Array, face: Typeface, x: float, y: float, tall: float) -> None:
    glyph = face[int(rng.choice([1, 2, 2, 3, 3, 5]))] / np.float32(255)
    ink = (paint(0, 0, 0.97), paint(0, 0, 0.1), any_colour(rng))[rng.choice(3, p=[0.6, 0.25, 0.15])]
    lay(canvas, stamp(canvas, glyph, x, y, tall / len(glyph), rng.uniform(0, 6.3)), ink)


def ticket(rng: Generator, canvas: Array, face: Typeface, x: float, y: float, edge: float) -> None:
    """A coloured card whose large numeral is at x, y."""
    u = rng.uniform
    half = np.array([u(0.8, 1.5), u(1.2, 2.3)]) * edge
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half
    off_centre = (half - 0.55 * edge) * u(-1, 1, 2)
    turn, colour = u(0, 6.3), paint(u(0, 360), u(0.05, 0.9), u(0.45, 0.98))
    cover = polygon(canvas, _turned(corners + off_centre, turn) + (x, y))
    _lay_object(rng, canvas, cover, colour, edge * 0.04)
    if rng.random() < 0.3:
        inner = polygon(canvas, _turned(corners * 0.88 + off_centre, turn) + (x, y))
        lay(canvas, inner, any_colour(rng))
    _print(rng, canvas, face, x, y, edge * u(0.45, 1.1))


def coin(rng: Generator, canvas: Array, face: Typeface, x: float, y: float, edge: float) -> None:
    u = rng.uniform
    angles = np.linspace(0, 2 * math.pi, 40)
    outline = np.stack([np.cos(angles), np.sin(angles) * u(0.8, 1)], 1) * edge * u(0.45, 0.9)
    outline = _turned(outline, u(0, 6.3))
    colour = paint(u(20, 55), u(0, 0.75), u(0.4, 1)) if u() < 0.8 else any_colour(rng)
    rim = polygon(canvas, outline + (x, y + u(0, 0.1) * edge))
    _lay_object(rng, canvas, rim, colour * u(0.4, 1), edge * 0.07)
    lay(canvas, polygon(canvas, outline + (x, y)), colour)
    if rng.random() < 0.5:
        lay(canvas, polygon(canvas, outline * u(0.7, 0.9) + (x, y)), colour * u(0.5, 1.3))
        _print(rng, canvas, face, x, y, edge * u(0.35, 0.7))


def piece(rng: Generator, canvas: Array, _: Typeface, x: float, y: float, edge: float) -> None:
    """A lump with flat, shaded sides: a camel, or the pyramid if it is large."""
    colour, reach = any_colour(rng), edge * rng.uniform(0.4, 1.8)
    corners = rng.normal(0, reach * 0.7, (rng.integers(3, 7), 2)) + (x, y)
    _lay_object(rng, canvas, polygon(canvas, corners), colour, edge * 0.25)
    for pair in zip(corners, np.roll(corners, 1, 0), strict=True):
        lay(canvas, polygon(canvas, np.array([*pair, (x, y)])), colour * rng.uniform(0.35, 1.2))


def hand(rng: Generator, canvas: Array, _: Typeface, x: float, y: float, edge: float) -> None:
    """A hand with the tip of a finger at x, y."""
    u = rng.uniform
    mask, turn = np.zeros(canvas.shape[:2], np.uint8), u(0, 6.3)
    width, splay, chosen = edge * u(0.7, 1.2), u(1, 1.6), rng.integers(4)

    def limb(start: tuple[float, float], end: tuple[float, float], thickness: float) -> None:
        ends = (_turned(np.array([start, end]) * width, turn) + (x, y)).astype(int).tolist()
        cv2.line(mask, ends[0], ends[1], (255,), max(1, int(thickness * width)), cv2.LINE_AA)

    for finger in range(4):
        aside = float(finger - chosen)
        limb((aside * splay, abs(aside) * u(-0.2, 0.7)), (aside * 1.05, 4), 1)
    middle = 1.5 - float(chosen)
    limb((middle, 5.3), (middle, 14), 4.2)
    limb((middle + 2, 6), (middle + 4, 3.5), 1.1)
    cover = soften(mask.astype(np.float32) / 255, edge * u(0.01, 0.06))
    roundness = 1 + u(0.3, 1.2) * (soften(cover, width * 0.25) - 1)
    skin = paint(u(10, 30), u(0.2, 0.62), u(0.3, 0.97))
    _lay_object(rng, canvas, cover, roundness[..., None] * skin, edge * 0.4)
    if rng.random() < 0.5:
        nail = np.array([(-1, -1), (0, -1.4), (1, -1), (1, 1), (0, 1.4), (-1, 1)]) * width * 0.27
        lay(canvas, polygon(canvas, _turned(nail, turn) + (x, y)), skin * u(1, 1.5) + 0.04)


def _rounded(half: Array, radius: float) -> Array:
    angles = np.linspace(0, 2 * math.pi, 24, endpoint=False) + 0.13
    ring = np.stack([np.cos(angles), np.sin(angles)], 1)
    outline: Array = np.sign(ring) * (half - radius) + ring * radius
    return outline


def panel(rng: Generator, canvas: Array, face: Typeface, x: float, y: float, edge: float) -> None:
    """Print: frames within frames, around a numeral, an embossed medal, dots or nothing."""
    u = rng.uniform
    turn, half = u(0, 6.3), edge * np.array([u(0.45, 0.8), u(0.45, 1.3)])
    colour, line = any_colour(rng), any_colour(rng) * u(0.05, 0.6)
    if u() < 0.5:
        card = _rounded(half * u(1.3, 3, 2), 0.1 * edge) + u(-0.2, 0.2, 2) * edge
        cover = polygon(canvas, _turned(card, turn) + (x, y))
        _lay_object(rng, canvas, cover, any_colour(rng), edge * 0.03)
    roundness = u(0, 0.4) if u() < 0.6 else 1
    for _ in range(rng.integers(1, 4)):
        outline = _turned(_rounded(half, half.min() * roundness), turn)
        if u() < 0.75:
            lay(canvas, polygon(canvas, outline * u(1.05, 1.15) + (x, y)), line)
        slope = np.linspace(u(0.6, 1.2), u(0.6, 1.2), canvas.shape[1], dtype=np.float32)
        lay(canvas, polygon(canvas, outline + (x, y)), colour * slope[:, None])
        tall, half = 2 * half.min(), half * u(0.65, 0.9)
        if u() < 0.5:
            colour, half, roundness = any_colour(rng), np.full(2, half.min()), 1
    if u() < 0.6:
        glyph = np.pad(face[int(rng.integers(1, 4))] / np.float32(255), 8)
        scale, ink = tall * u(0.55, 0.95) / len(glyph), any_colour(rng) ** u(0.2, 1.5)
        if u() < 0.6:
            lay(
                canvas, stamp(canvas, cv2.dilate(glyph, np.ones((11, 11))), x, y, scale, turn), line
            )
        lay(canvas, stamp(canvas, glyph, x, y, scale, turn), ink)
    elif u() < 0.6:
        for _ in range(rng.integers(1, 6)):
            blot = rng.normal(0, 0.1 * tall, (6, 2)) + rng.normal(0, 0.2 * tall, 2)
            lay(canvas, polygon(canvas, blot + (x, y)), any_colour(rng))


def reflections(rng: Generator, canvas: Array, edge: float) -> None:
    """Streaks of light over everything, as on a scratched lid or a wet lens."""
    streaks = np.zeros(canvas.shape[:2], np.float32)
    for _ in range(rng.integers(1, 5)):
        start = rng.uniform(0.15, 0.85, 2) * canvas.shape[1::-1]
        ends = np.array([start, start + rng.normal(0, 0.35 * edge, 2)]).astype(int).tolist()
        strength, width = rng.uniform(0.3, 0.9), max(1, int(edge * rng.uniform(0, 0.13)))
        cv2.line(streaks, ends[0], ends[1], (strength,), width)
    lay(canvas, soften(streaks, 0.025 * edge), paint(0, 0, 1))


CLUTTER = (ticket, ticket, coin, coin, piece, hand, panel, panel)
