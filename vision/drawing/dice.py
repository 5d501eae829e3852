"""Sets of dice: their colours, marks and shape, as printed or as replacements might be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing import marks
from vision.drawing.canvas import paint
from vision.drawing.cube import Mould, Sprite, View, render
from vision.drawing.marks import Typeface
from vision.drawing.plastics import any_plastic
from vision.faces import HUES, Array, die_of

# Ranges of hue, saturation and value, wide enough for other printings and replacement dice.
_BODIES = {
    (1, "blue"): (HUES[1]["blue"], (0.55, 0.97), (0.35, 0.85)),
    (1, "green"): (HUES[1]["green"], (0.5, 0.95), (0.33, 0.78)),
    (1, "orange"): (HUES[1]["orange"], (0.72, 0.98), (0.75, 1)),
    (1, "yellow"): (HUES[1]["yellow"], (0.62, 0.98), (0.75, 1)),
    (1, "white"): ((20, 70), (0, 0.14), (0.8, 0.98)),
    (2, "blue"): (HUES[2]["blue"], (0.38, 0.92), (0.55, 0.95)),
    (2, "green"): (HUES[2]["green"], (0.25, 0.8), (0.5, 0.85)),
    (2, "red"): (HUES[2]["red"], (0.58, 0.93), (0.68, 1)),
    (2, "yellow"): (HUES[2]["yellow"], (0.48, 0.93), (0.8, 1)),
    (2, "purple"): (HUES[2]["purple"], (0.3, 0.72), (0.45, 0.85)),
    (2, "grey"): ((0, 360), (0, 0.08), (0.48, 0.8)),
}
_STRANGE_HUES = {1: ((270, 330), (176, 186)), 2: ((20, 28), (318, 330))}


def colours(rng: Generator, edition: int, camel: str) -> tuple[Array, Array]:
    """A body and an ink that this camel's die might have."""
    u, die = rng.uniform, die_of(camel, edition)
    body = paint(*(u(*span) for span in _BODIES[edition, die]))
    white, black = paint(u(20, 60), u(0, 0.09), u(0.86, 1)), paint(0, 0, u(0.05, 0.23))
    if die in ("red", "green", "blue", "purple") and u() < 0.14:  # the deep tints of other dice
        hue = u(*_BODIES[edition, die][0]) - (4 if die == "red" else 0)
        body = paint(hue, u(0.5 if die == "purple" else 0.75, 0.98), u(0.3, 0.7))
    if die == "grey":
        return body, white if camel == "white" else black
    usual, other = (black, white) if edition == 1 else (white, black)
    if camel == "white":
        other = paint(u(0, 360), u(0.6, 1), u(0.2, 0.7))
    elif u() < 0.25 and camel not in ("yellow", "orange"):
        other = paint(u(38, 52), u(0.4, 0.8), u(0.85, 1))  # gold
    return body, usual if u() < 0.8 else other


def strange_colours(rng: Generator, edition: int) -> tuple[Array, Array]:
    """A body and an ink that belong to none of the edition's camels."""
    u = rng.uniform
    if u() < 0.4:
        return paint(u(0, 360), u(0, 0.3), u(0.06, 0.2)), paint(u(0, 60), u(0, 0.6), u(0.8, 1))
    body = paint(u(*_STRANGE_HUES[edition][rng.integers(2)]), u(0.6, 0.95), u(0.5, 0.95))
    return body, paint(0, 0, rng.choice([0.1, 0.97]))


@dataclass(frozen=True)
class Design:
    """What the dice of one set have in common."""

    mould: Mould
    faces: dict[int, Array]
    pips: bool = False

    def sprite(self, rng: Generator, value: int, view: View, spin: float) -> Sprite:
        """A die showing `value`. Above 3, it is an ordinary six-sided die."""
        others = [1, 1, 2, 2, 3, 3] if value <= 3 else [1, 2, 3, 4, 5, 6]
        others.remove(value)
        sides = [np.rot90(self.faces[v], int(rng.integers(4))) for v in rng.permutation(others)]
        return render(rng, [self.faces[value], *sides], self.mould, view, spin)


def any_mould(rng: Generator) -> Mould:
    u = rng.uniform
    return Mould(
        edge_radius=u(0.02, 0.25),
        ball_radius=u(0.675, 0.76) if u() < 0.5 else 0.9,
        gloss=0.7 * u() ** 3,
        polish=u(8, 60),
        relief=u(-0.5, 0.5) * u(),
        glow=u(0.2, 0.85) if u() < 0.4 else 0,
        sheen=u(0, 0.45) if u() < 0.4 else 0,
        varnish=u(0.1, 1) if u() < 0.3 else 0,
    )


def any_design(rng: Generator, typefaces: Sequence[Typeface]) -> Design:
    u, mould = rng.uniform, any_mould(rng)
    if u() < 0.25:
        if u() < 0.3:
            mould = replace(mould, clearness=u(0.3, 1), edge_radius=u(0.02, 0.12), sheen=0)
        radius = u(0.065, 0.125)
        spread, ace = u(max(0.18, radius * 1.7), 0.3), u(1, 1.6) if u() < 0.2 else 1
        faces = {n: marks.pips(n, radius * (ace if n == 1 else 1), spread) for n in range(1, 7)}
        return Design(mould, faces, pips=True)
    typeface = typefaces[int(rng.integers(len(typefaces)))]
    height, stretch = u(0.44, 0.8), u(0.85, 1.2)
    bolder = np.ones((int(u(2, 6.5)) if u() < 0.35 and height > 0.55 else 1,) * 2, np.uint8)
    faces = {n: cv2.dilate(marks.numeral(typeface[n], height, stretch), bolder) for n in typeface}
    return Design(mould, faces)


def other_design(rng: Generator, typefaces: Sequence[Typeface]) -> Design:
    """Dice of other games: marbled, glittering or glassy, with finer numerals or a bar for a 1."""
    u, design = rng.uniform, any_design(rng, typefaces)
    mould, faces = design.mould, design.faces
    if u() < 0.65:
        mould = replace(mould, plastic=any_plastic(rng))
    if u() < 0.3:
        mould = replace(mould, clearness=u(0.3, 1), sheen=mould.sheen * u())
    if u() < 0.5:
        mould = replace(mould, edge_radius=u(0.02, 0.1), ball_radius=0.9)
    if not design.pips:
        glyphs = typefaces[int(rng.integers(len(typefaces)))] if u() < 0.7 else None
        glyphs = glyphs or marks.pen_typeface(rng, int(u(8, 20)))
        glyphs = glyphs | ({1: marks.bar(rng)} if u() < 0.5 else {})
        height, stretch = u(0.38, 0.78), u(0.85, 1.25)
        faces = {n: marks.numeral(glyph, height, stretch) for n, glyph in glyphs.items()}
    if u() < 0.3:
        faces = {n: marks.worn(rng, face) for n, face in faces.items()}
    return Design(mould, faces, design.pips)


def any_view(rng: Generator) -> View:
    """A camera tilted up to 35 degrees sees dice at the far side at up to about 48.

    Past about 40, only the way up in the picture tells the top face from a side face, so steep
    views are upright ones, and shallower views may be any way round.
    """
    u = rng.uniform
    tilt = 48 * u() ** 0.75
    upright = tilt > 41 or u() < 0.5
    return View(
        tilt=math.radians(tilt),
        up=-math.pi / 2 + (rng.normal(0, 0.35) if upright else u(0, 6.3)),
        lamp_tilt=u(0.05, 1.15),
        lamp_bearing=u(0, 6.3),
        ambient=u(0.15, 0.85),
        softness=u(0.02, 0.22),
        side_light=u(0, 0.7) if u() < 0.3 else 0,
        bulbs=tuple(_any_bulb(rng) for _ in range(rng.integers(1, 4))),
    )


def _any_bulb(rng: Generator) -> tuple[float, float, float]:
    """Never straight above, where it would whiten a whole flat face."""
    width, bearing = rng.uniform(0.08, 0.3), rng.uniform(0, 6.3)
    reach = rng.uniform(width, 0.7)
    return reach * math.cos(bearing), reach * math.sin(bearing), width


def leaning_view(rng: Generator, spin: float) -> View:
    """A die propped on something: steep in any direction, while its top is still the top."""
    overhead = np.array([0, -0.1, -1])  # a little up the picture, as steep cameras are upright
    spun = cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0]
    while True:
        view = replace(any_view(rng), tilt=rng.uniform(0.5, 0.95), up=rng.uniform(0, 6.3))
        *sides, top = np.abs(overhead @ view.rotation() @ spun)
        if top > max(sides) + 0.04:
            return view
