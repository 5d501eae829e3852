"""Sets of dice: their colours, marks and shape, as printed or as replacements might be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing import marks
from vision.drawing.canvas import paint
from vision.drawing.cube import Mould, Sprite, View, render
from vision.drawing.marks import Typeface
from vision.faces import Array, die_of

# Ranges of hue, saturation and value, wide enough for other printings and replacement dice.
_BODIES = {
    (1, "blue"): ((198, 236), (0.55, 0.97), (0.35, 0.85)),
    (1, "green"): ((100, 162), (0.5, 0.95), (0.33, 0.78)),
    (1, "orange"): ((11, 30), (0.72, 0.98), (0.75, 1)),
    (1, "yellow"): ((44, 60), (0.62, 0.98), (0.75, 1)),
    (1, "white"): ((20, 70), (0, 0.14), (0.8, 0.98)),
    (2, "blue"): ((190, 224), (0.38, 0.92), (0.55, 0.95)),
    (2, "green"): ((112, 168), (0.25, 0.8), (0.5, 0.85)),
    (2, "red"): ((-12, 11), (0.58, 0.93), (0.68, 1)),
    (2, "yellow"): ((39, 59), (0.48, 0.93), (0.8, 1)),
    (2, "purple"): ((254, 302), (0.3, 0.72), (0.45, 0.85)),
    (2, "grey"): ((0, 360), (0, 0.08), (0.48, 0.8)),
}
_STRANGE_HUES = {1: (270, 330), 2: (20, 28)}


def colours(rng: Generator, edition: int, camel: str) -> tuple[Array, Array]:
    """A body and an ink that this camel's die might have."""
    u, die = rng.uniform, die_of(camel, edition)
    body = paint(*(u(*span) for span in _BODIES[edition, die]))
    white, black = paint(u(20, 60), u(0, 0.09), u(0.86, 1)), paint(0, 0, u(0.05, 0.23))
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
    body = paint(u(*_STRANGE_HUES[edition]), u(0.6, 0.95), u(0.5, 0.95))
    return body, paint(0, 0, rng.choice([0.1, 0.97]))


@dataclass(frozen=True)
class Design:
    """What the dice of one set have in common."""

    mould: Mould
    faces: dict[int, Array]

    def sprite(self, rng: Generator, value: int, view: View, spin: float) -> Sprite:
        """A die showing `value`. Above 3, it is an ordinary six-sided die."""
        others = [1, 1, 2, 2, 3, 3] if value <= 3 else [1, 2, 3, 4, 5, 6]
        others.remove(value)
        sides = [np.rot90(self.faces[v], int(rng.integers(4))) for v in rng.permutation(others)]
        return render([self.faces[value], *sides], self.mould, view, spin)


def any_design(rng: Generator, typefaces: Sequence[Typeface]) -> Design:
    u = rng.uniform
    mould = Mould(
        edge_radius=u(0.04, 0.25),
        ball_radius=u(0.675, 0.76) if u() < 0.5 else 0.9,
        gloss=0.7 * u() ** 3,
        polish=u(8, 60),
        relief=u(-0.5, 0.5) * u(),
        glow=u(0.2, 0.85) if u() < 0.4 else 0,
        sheen=u(0, 0.45) if u() < 0.4 else 0,
    )
    if u() < 0.22:
        radius = u(0.065, 0.125)
        spread, ace = u(max(0.18, radius * 1.7), 0.27), u(1, 1.6) if u() < 0.2 else 1
        faces = {n: marks.pips(n, radius * (ace if n == 1 else 1), spread) for n in range(1, 7)}
        return Design(mould, faces)
    typeface = typefaces[int(rng.integers(len(typefaces)))]
    height, stretch = u(0.44, 0.8), u(0.85, 1.2)
    bolder = np.ones((int(u(2, 6.5)) if u() < 0.35 and height > 0.55 else 1,) * 2, np.uint8)
    faces = {n: cv2.dilate(marks.numeral(typeface[n], height, stretch), bolder) for n in typeface}
    return Design(mould, faces)


def any_view(rng: Generator) -> View:
    """A camera tilted up to 35 degrees sees dice at the far side at up to about 48.

    Past about 40, only the way up in the picture tells the top face from a side face, so steep
    views are upright ones, and shallower views may be any way round.
    """
    u = rng.uniform
    tilt = 48 * u() ** 0.75
    upright = tilt > 37 or u() < 0.5
    return View(
        tilt=math.radians(tilt),
        up=-math.pi / 2 + (rng.normal(0, 0.35) if upright else u(0, 6.3)),
        lamp_tilt=u(0.05, 1.15),
        lamp_bearing=u(0, 6.3),
        ambient=u(0.15, 0.85),
        softness=u(0.02, 0.22),
        side_light=u(0, 0.7) if u() < 0.3 else 0,
    )
