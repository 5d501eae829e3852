"""python -m benchmarks.reader_accuracy [TABLES] [SEED]: rendered tables that training never saw.

Each has its own surface, lamp, camera and dice, in fonts that were held out of training. They
come from the same renderer as the training pictures, so they cannot show what it leaves out.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from vision import looks
from vision.drawing import clutter, surfaces
from vision.drawing.dice import any_design, any_view, colours
from vision.drawing.marks import Typeface
from vision.drawing.optics import any_optics, shade
from vision.drawing.table import Placed, Table
from vision.faces import CAMELS, VALUES, Array, die_of
from vision.networks import Networks
from vision.profile import Profile, example
from vision.reader import Reader
from vision.training import fonts

PICTURES = 40
BANDS = (0, 0.5, 0.7, 0.9, 0.96, 0.99, 0.999, 1.001)


def any_table(rng: Generator, edition: int, typefaces: list[Typeface], harsh: bool) -> Table:
    """A harsh table may have any of the light and the inks of training, some of it hopeless."""
    u, makers = rng.uniform, (*surfaces.PLAIN_SURFACES, surfaces.printed)
    surface = surfaces.patch(rng, makers[rng.integers(len(makers))](rng, 512), 640, 480, u(1, 2))
    paints = {camel: colours(rng, edition, camel) for camel in CAMELS[edition]}
    edge = math.exp(u(math.log(34), math.log(110)))
    view = replace(any_view(rng), tilt=math.radians(u(0, 35)), up=-math.pi / 2)
    optics = any_optics(rng, edge * (0.04 if harsh else 0.02))
    if edition == 2:
        paints["black"] = (paints["white"][0], paints["black"][1])
    if not harsh:
        ink = paints["white"][1] if edition == 2 else colours(rng, 2, "black")[1]
        paints = {
            c: (body, own if die_of(c, edition) == "grey" else ink)
            for c, (body, own) in paints.items()
        }
        optics = replace(optics, exposure=u(0.35, 1.05), noise=u(0.5, 4), warmth=u(-0.15, 0.35))
    return Table(surface, any_design(rng, typefaces), paints, edge, view, optics)


def any_place(rng: Generator, table: Table, camel: str, value: int) -> Placed:
    x, y = (rng.uniform(table.edge, side - table.edge) for side in (640, 480))
    return Placed(camel, value, x, y, rng.uniform(0, 2 * math.pi))


def teach(rng: Generator, table: Table, untaught: Reader) -> Profile:
    edition, taught = untaught.profile.edition, []
    for camel in CAMELS[edition]:
        for value in VALUES:
            die = any_place(rng, table, camel, value)
            image = table.photograph(rng, [die])
            found = [
                d for d in untaught.read(image) if math.dist(d.spot[:2], die[2:4]) < table.edge
            ]
            taught += [example(d, camel, value) for d in found[:1]]
    return Profile(edition, taught, looks.table_chroma(image))


def pictures(
    rng: Generator, table: Table, typefaces: list[Typeface]
) -> Iterator[tuple[Array, list[Placed]]]:
    for number in range(PICTURES):
        kind = ("plain", "drift", "shadow", "touching", "plain", "drift", "shadow", "clutter")[
            number % 8
        ]
        camels, optics = rng.permutation(list(table.paints)), table.optics
        dice = [any_place(rng, table, camels[0], int(rng.integers(1, 4)))]
        if kind == "touching":
            step = 1.12 * table.edge * (1 if dice[0].x < 320 else -1)
            dice.append(
                dice[0]._replace(camel=camels[1], value=int(rng.integers(1, 4)), x=dice[0].x + step)
            )
        canvas = table.lay_out([] if kind == "clutter" else dice)
        if kind == "clutter":
            thing = clutter.CLUTTER[rng.integers(len(clutter.CLUTTER))]
            thing(rng, canvas, typefaces[number % len(typefaces)], *dice.pop()[2:4], table.edge)
        elif kind == "shadow":
            canvas *= shade(rng, canvas, table.edge)[..., None]
        elif kind == "drift":
            warmth = optics.warmth + rng.uniform(-0.15, 0.15)
            optics = replace(
                optics, exposure=optics.exposure * rng.uniform(0.5, 1.3), warmth=warmth
            )
        yield optics.photograph(rng, canvas), dice


def main(tables: int, seed: int) -> None:
    networks, typefaces = Networks(), fonts.typefaces(np.random.default_rng(0), fonts.HELD_OUT)
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    claims: list[tuple[float, bool]] = []
    for number in range(tables):
        rng, edition, harsh = np.random.default_rng([seed, number]), 1 + number % 2, number % 6 >= 4
        table, untaught = (
            any_table(rng, edition, typefaces, harsh),
            Reader(Profile(edition), (), networks),
        )
        readers = {
            "untaught": untaught,
            "taught": Reader(teach(rng, table, untaught), (), networks),
        }
        for image, dice in pictures(rng, table, typefaces):
            for name, reader in readers.items():
                count, missing = (
                    counts["harsh" if harsh else "ordinary", name],
                    [d[:2] for d in dice],
                )
                count["dice"] += len(dice)
                for die in reader.read(image):
                    if right := die.face in missing:
                        missing.remove(die.face)
                    count.update({"right": right, "right and sure": right and die.sure})
                    count["sure and wrong" if die.sure else "unsure and wrong"] += not right
                    claims.append((die.confidence, right))
    heads = ("right", "right and sure", "sure and wrong", "unsure and wrong")
    print("| tables | dice |", " | ".join(heads), "|\n|---|---|---|---|---|---|")
    for (kind, name), count in counts.items():
        shares = (f"{count[head] / count['dice']:.2%}" for head in heads)
        print(f"| {kind}, {name} | {count['dice']} |", " | ".join(shares), "|")
    print("\n| confidence | readings | stated | observed |\n|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if band := [claim for claim in claims if low <= claim[0] < high]:
            stated, observed = np.mean(band, 0)
            print(f"| {low} to {min(high, 1)} | {len(band)} | {stated:.2%} | {observed:.2%} |")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    main(
        int(sys.argv[1]) if len(sys.argv) > 1 else 90,
        int(sys.argv[2]) if len(sys.argv) > 2 else 1000,
    )
