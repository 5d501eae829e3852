"""One whole table under one camera and lamp, with a set of dice to put on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.drawing import canvas, marks, surfaces
from vision.drawing.canvas import paint
from vision.drawing.cube import Mould, View
from vision.drawing.dice import Design
from vision.drawing.optics import Optics
from vision.faces import CAMELS, Array

_WHITE, _BLACK, _GREY = paint(0, 0, 0.97), paint(0, 0, 0.12), paint(0, 0, 0.66)
_PRINTED = {
    1: [(218, 0.85, 0.62), (135, 0.8, 0.58), (20, 0.88, 0.92), (52, 0.85, 0.92), (50, 0.04, 0.92)],
    2: [(203, 0.7, 0.85), (150, 0.5, 0.7), (2, 0.78, 0.9), (47, 0.75, 0.93), (272, 0.5, 0.68)],
}


class Placed(NamedTuple):
    camel: str
    value: int
    x: float
    y: float
    spin: float = 0.0
    lean: float = 0.0  # radians


@dataclass(frozen=True)
class Table:
    surface: Array  # a canvas of the picture's size
    design: Design
    paints: dict[str, tuple[Array, Array]]  # body and ink, by camel
    edge: float
    view: View
    optics: Optics

    def view_at(self, die: Placed) -> View:
        """Perspective: a die shows more of the side that faces the middle of the picture."""
        height, width = self.surface.shape[:2]
        tilt, up = self.view.tilt, self.view.up
        x = tilt * math.cos(up) + 0.6 * (die.x - width / 2) / width + die.lean
        y = tilt * math.sin(up) + 0.6 * (die.y - height / 2) / width
        return replace(self.view, tilt=math.hypot(x, y), up=math.atan2(y, x))

    def lay_out(self, dice: Sequence[Placed]) -> Array:
        """A canvas with these dice on it. The same die always comes out the same."""
        picture = self.surface.copy()
        sprites = [
            self.design.sprite(np.random.default_rng(d.value), d.value, self.view_at(d), d.spin)
            for d in dice
        ]
        for die, sprite in zip(dice, sprites, strict=True):
            canvas.cast_shadow(picture, sprite, die.x, die.y, self.edge)
        for die, sprite in zip(dice, sprites, strict=True):
            body, ink = self.paints[die.camel]
            canvas.place(picture, canvas.coloured(sprite, body, ink, ink), die.x, die.y, self.edge)
        return picture

    def photograph(self, rng: Generator, dice: Sequence[Placed]) -> Array:
        return self.optics.photograph(rng, self.lay_out(dice))


def demo_table(edition: int, size: tuple[int, int] = (640, 480)) -> Table:
    """A wooden table in good light, with dice in about the edition's colours."""
    rng = np.random.default_rng(7)
    ink = _BLACK if edition == 1 else _WHITE
    paints = {
        camel: (paint(*hsv), ink)
        for camel, hsv in zip(CAMELS[edition], _PRINTED[edition], strict=False)
    }
    if edition == 2:
        paints |= {"black": (_GREY, _BLACK), "white": (_GREY, _WHITE)}
    faces = {n: marks.numeral(glyph, 0.66) for n, glyph in marks.pen_typeface(rng, 24).items()}
    surface = surfaces.patch(rng, surfaces.wood(rng, 700), *size, 1.3)
    surface *= paint(32, 0.55, 0.7) / surface.mean((0, 1))
    return Table(surface, Design(Mould(), faces), paints, 58, View(), Optics(noise=1.2))
