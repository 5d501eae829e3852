"""Table tops: wood, cloth, paper, stone and busy printed boards."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.canvas import GAMMA, lay, paint, polygon, soften, stamp
from vision.drawing.marks import Typeface
from vision.faces import Array


def any_colour(rng: Generator) -> Array:
    return paint(rng.uniform(0, 360), rng.uniform(0, 0.95), rng.uniform(0.12, 0.98))


def clouds(rng: Generator, size: int, across: float, down: float) -> Array:
    """Smooth noise of about unit strength, with features `across` by `down` pixels."""
    coarse = rng.standard_normal((int(size / down) + 2, int(size / across) + 2), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def _mottled(rng: Generator, size: int, colour: Array, strength: float) -> Array:
    noise = sum(clouds(rng, size, s, s) * rng.random() for s in (1.5, 4, 12, 40, 120))
    surface: Array = np.exp(strength * noise)[..., None].astype(np.float32) * colour
    return surface


def wood(rng: Generator, size: int) -> Array:
    u = rng.uniform
    grain = sum(clouds(rng, size, u(40, 300), s) * u(0.03, 0.2) for s in (1.5, 4, 10, 40))
    rings = np.arange(size)[:, None] / u(1.5, 9) + u(1, 6) * clouds(rng, size, 250, 70)
    grain = grain + u(0, 0.25) * np.sin(rings)
    if rng.random() < 0.3:
        grain[:: int(u(60, 200))] -= 2
    colour = paint(u(14, 42), u(0.25, 0.8), u(0.22, 0.9))
    surface: Array = (np.exp(grain[..., None] * (1.25, 1.1, 0.9)) * colour).astype(np.float32)
    return surface


def cloth(rng: Generator, size: int) -> Array:
    u = rng.uniform
    surface = _mottled(rng, size, any_colour(rng), u(0.02, 0.16))
    y, x = np.mgrid[:size, :size] / u(0.5, 2)
    surface *= (1 + u(0, 0.25) * np.sin(x) * np.sin(y))[..., None]
    if rng.random() < 0.4:
        period, thread = u(4, 25), any_colour(rng)
        for along in (x, y)[: rng.integers(1, 3)]:
            lay(surface, (np.sin(along / period) > u(0, 0.8)) * np.float32(0.55), thread)
    return surface


def felt(rng: Generator, size: int) -> Array:
    u = rng.uniform
    hue = rng.choice([135, 135, 215, 355]) + u(-20, 20)
    return _mottled(rng, size, paint(hue, u(0.5, 0.9), u(0.25, 0.7)), u(0.03, 0.15))


def plain(rng: Generator, size: int) -> Array:
    u = rng.uniform
    value = u(0.5, 0.97)
    return _mottled(rng, size, paint(u(0, 360), u(0, 0.15), value), u(0, 0.3) ** 2 * 2)


def dark(rng: Generator, size: int) -> Array:
    u = rng.uniform
    return _mottled(rng, size, paint(u(0, 360), u(0, 0.3), u(0.03, 0.26)), u(0, 0.5) ** 2)


def worn(rng: Generator, size: int) -> Array:
    """Stains, glare and scraps of paper."""
    u = rng.uniform
    surface = (dark, plain, wood)[rng.integers(3)](rng, size)
    for _ in range(3):
        blotches = sum(clouds(rng, size, s * u(0.5, 2), s) * s / 60 for s in (4, 15, 60))
        cover = np.clip((blotches - u(0.4, 1.4)) * np.exp(u(-1, 2.5)), 0, 1) * u(0.3, 1)
        lay(surface, cover, paint(u(0, 360), u(0, 0.3), u(0.1, 1)))
    for _ in range(rng.integers(5)):
        scrap = rng.normal(u(0, size, 2), u(15, 60), (4, 2))
        lay(
            surface,
            soften(polygon(surface, scrap), u(0.5, 3)),
            paint(u(0, 90), u(0, 0.2), u(0.6, 1)),
        )
    return surface


def sand(rng: Generator, size: int) -> Array:
    u = rng.uniform
    return _mottled(rng, size, paint(u(25, 52), u(0.2, 0.8), u(0.6, 0.95)), u(0.02, 0.18))


def printed(rng: Generator, size: int, typefaces: Sequence[Typeface] = ()) -> Array:
    """Outlined shapes, fronds, brickwork, lettering and numbers, as on a game board."""
    u = rng.uniform
    ground = sand(rng, size) if rng.random() < 0.6 else cloth(rng, size)
    art = (np.clip(ground, 0, 1) ** (1 / GAMMA) * 255).astype(np.uint8)
    for _ in range(int(u(20, 260))):
        x, y, reach = int(u(0, size)), int(u(0, size)), int(np.exp(u(1.2, 4.3)))
        fill = any_colour(rng) ** (1 / GAMMA) * 255 if u() < 0.6 else art[y, x] * u(0.6, 1.2)
        colour, outline, kind = fill.tolist(), (fill * u(0.1, 0.6)).tolist(), rng.integers(6)
        if kind == 0:
            for _ in range(rng.integers(1, 8)):
                turn = u(0, 6.3)
                tip = (int(x + reach / 2 * np.cos(turn)), int(y + reach / 2 * np.sin(turn)))
                axes = (reach // 2, int(reach * u(0.08, 0.3)))
                for ink, width in ((colour, -1), (outline, 1)):
                    cv2.ellipse(art, tip, axes, np.degrees(turn), 0, 360, ink, width, cv2.LINE_AA)
        elif kind == 1:
            words = "".join(rng.choice(list("ABCEGMNSZaeghkrsu 0123456789"), rng.integers(1, 8)))
            font, width = int(rng.integers(8)), 1 + reach // 25
            cv2.putText(art, words, (x, y), font, reach / 45, colour, width, cv2.LINE_AA)
        elif kind == 2:
            for brick in range(rng.integers(1, 9)):
                left, top = x + brick // 2 * reach + brick % 2 * reach // 2, y + brick % 2 * reach
                for ink, width in ((colour, -1), (outline, 1 + reach // 30)):
                    cv2.rectangle(art, (left, top), (left + reach, top + reach), ink, width)
        elif kind == 3:
            cv2.circle(art, (x, y), reach // 2, colour, int(rng.choice([-1, 2])), cv2.LINE_AA)
        else:
            points = [(rng.normal(0, reach / 2, (rng.integers(3, 8), 2)) + (x, y)).astype(np.int32)]
            if kind == 4:
                cv2.fillPoly(art, points, colour, cv2.LINE_AA)
            cv2.polylines(art, points, kind == 4, outline, int(u(1, 4)), cv2.LINE_AA)
    surface = (art.astype(np.float32) / 255) ** GAMMA * _mottled(rng, size, paint(0, 0, 1), 0.08)
    for _ in range(6 if typefaces else 0):
        glyph = typefaces[int(rng.integers(len(typefaces)))][int(rng.integers(1, 7))] / np.float32(
            255
        )
        cover = stamp(surface, glyph, u(0, size), u(0, size), u(15, 60) / len(glyph), u(0, 6.3))
        lay(surface, cover, any_colour(rng))
    return soften(surface, u(0.3, 1))


PLAIN_SURFACES = (wood, cloth, felt, plain, dark, worn, sand)


def patch(rng: Generator, surface: Array, width: int, height: int, scale: float) -> Array:
    """A new canvas cut from a surface at a random place and angle."""
    centre = (rng.uniform(0, len(surface)), rng.uniform(0, len(surface)))
    warp: Array = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), scale)
    warp[:, 2] += (width / 2 - centre[0], height / 2 - centre[1])
    return cv2.warpAffine(surface, warp, (width, height), borderMode=cv2.BORDER_REFLECT)
