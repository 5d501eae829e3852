"""Whole tables that training never saw, for fitting and for the benchmarks.

Each has its own surface, lamp, camera and dice, in fonts and with photographs that were held out.
They come from the same renderer as the training pictures, so cannot show what it leaves out.
"""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.random import Generator

from vision.drawing import surfaces
from vision.drawing.dice import any_design, any_view, colours, other_design
from vision.drawing.optics import any_optics
from vision.drawing.table import Placed, Table
from vision.faces import CAMELS, die_of
from vision.training import fonts
from vision.training.photographs import Photographs
from vision.training.samples import Studio

WIDTH, HEIGHT = 640, 480
LEAN = 0.55  # radians: a die propped against a rim


@cache
def _held_out() -> Studio:
    rng = np.random.default_rng(0)
    return Studio(rng, fonts.typefaces(rng, fonts.HELD_OUT), Photographs(held_out=True))


def studio(rng: Generator) -> Studio:
    """It draws things that are not dice, whatever it was asked for before."""
    return _held_out().reseeded(rng)


def any_table(rng: Generator, edition: int, harsh: bool, other_dice: bool = False) -> Table:
    """A harsh table may have any light, ink and plastic of training, some of it hopeless.

    `other_dice` are those of other games: marbled, glittering, glassy, or with a bar for a 1.
    """
    u, makers = rng.uniform, (*surfaces.PLAIN_SURFACES, surfaces.printed)
    material = makers[rng.integers(len(makers))](rng, 512)
    surface = surfaces.patch(rng, material, WIDTH, HEIGHT, u(1, 2))
    paints = {camel: colours(rng, edition, camel) for camel in CAMELS[edition]}
    edge = math.exp(u(math.log(34), math.log(110)))
    view = replace(any_view(rng), tilt=math.radians(u(0, 35)), up=-math.pi / 2)
    optics = any_optics(rng, edge * (0.04 if harsh else 0.02))
    design = (other_design if other_dice else any_design)(rng, _held_out().typefaces)
    if edition == 2:
        paints["black"] = (paints["white"][0], paints["black"][1])
    if not harsh and not other_dice:
        design = replace(design, mould=replace(design.mould, clearness=0))  # as the game's dice
    if not harsh:
        ink = paints["white"][1] if edition == 2 else colours(rng, 2, "black")[1]
        paints = {
            c: (body, own if die_of(c, edition) == "grey" else ink)
            for c, (body, own) in paints.items()
        }
        optics = replace(optics, exposure=u(0.35, 1.05), noise=u(0.5, 4), warmth=u(-0.15, 0.35))
    return Table(surface, design, paints, edge, view, optics)


def any_place(rng: Generator, table: Table, camel: str, value: int) -> Placed:
    x, y = (rng.uniform(table.edge, side - table.edge) for side in (WIDTH, HEIGHT))
    return Placed(camel, value, x, y, rng.uniform(0, 2 * math.pi))


def scattered(rng: Generator, table: Table, camels: list[str]) -> list[Placed]:
    """These dice with any values, well apart, as far as there is room for them."""
    dice: list[Placed] = []
    for camel in camels:
        tries = (any_place(rng, table, camel, int(rng.integers(1, 4))) for _ in range(30))
        apart = (
            d for d in tries if all(math.dist(d[2:4], e[2:4]) > 1.7 * table.edge for e in dice)
        )
        dice += [die] if (die := next(apart, None)) else []
    return dice
