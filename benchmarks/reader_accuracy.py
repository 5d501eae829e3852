"""python -m benchmarks.reader_accuracy [TABLES] [SEED]: rendered tables that training never saw.

One table in eight is harsh, one in eight has the dice of other games, and one in three is also
read after a teach-in. Each picture is read by itself, with nothing known from earlier ones.
A reading counts as right only if it is of the die that lies at that place.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision import looks
from vision.die import SURE
from vision.drawing.optics import shade
from vision.drawing.table import Placed, Table
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Networks
from vision.profile import Profile, example
from vision.reader import Reader
from vision.training import tables
from vision.training.tables import any_place, any_table

PICTURES = 40
KINDS = ("plain", "drift", "shadow", "touching", "plain", "drift", "shadow", "clutter")
BANDS = (0, 0.5, 0.7, 0.9, SURE, 0.99, 0.999, 1.001)
networks = cache(Networks)


class Outcome(NamedTuple):
    table: int
    group: str
    fault: str | None  # missed, no die, colour or value
    confidence: float
    value: int | None  # of the die that lies there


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


def pictures(rng: Generator, table: Table) -> Iterator[tuple[Array, list[Placed]]]:
    studio = tables.studio(rng)
    for number in range(PICTURES):
        kind, optics = KINDS[number % len(KINDS)], table.optics
        camels = rng.permutation(list(table.paints)).tolist()
        dice = [any_place(rng, table, camels[0], int(rng.integers(1, 4)))]
        if kind == "touching":
            step = 1.12 * table.edge * (1 if dice[0].x < 320 else -1)
            dice.append(
                dice[0]._replace(camel=camels[1], value=int(rng.integers(1, 4)), x=dice[0].x + step)
            )
        canvas = table.lay_out([] if kind == "clutter" else dice)
        if kind == "clutter":
            dice = []
            for place in tables.scattered(rng, table, camels[:3]):
                studio.clutter(canvas, place.x, place.y, table.edge)
        elif kind == "shadow":
            canvas *= shade(rng, canvas, table.edge)[..., None]
        elif kind == "drift":
            warmth = optics.warmth + rng.uniform(-0.15, 0.15)
            optics = replace(
                optics, exposure=optics.exposure * rng.uniform(0.5, 1.3), warmth=warmth
            )
        yield optics.photograph(rng, canvas), dice


def scored(
    reader: Reader, image: Array, dice: list[Placed], edge: float
) -> Iterator[tuple[str | None, float, int | None]]:
    missing = list(dice)
    for die in reader.read(image):
        true = next((d for d in missing if math.dist(d[2:4], die.spot[:2]) < 0.6 * edge), None)
        if not true:
            yield "no die", die.confidence, None
            continue
        missing.remove(true)
        fault = (
            "colour" if die.camel != true.camel else "value" if die.value != true.value else None
        )
        yield fault, die.confidence, true.value
    yield from (("missed", 0.0, die.value) for die in missing)


def one_table(seed: int, number: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    rng, edition, harsh = np.random.default_rng([seed, number]), 1 + number % 2, number % 16 >= 14
    other = number % 16 in (12, 13)
    table = any_table(rng, edition, harsh, other)
    kind = "harsh" if harsh else "other games' dice" if other else "ordinary"
    untaught = Reader(Profile(edition), (), networks())
    readers = {f"{kind}, untaught": untaught}
    if number % 3 == 0:
        readers[f"{kind}, taught"] = Reader(teach(rng, table, untaught), (), networks())
    return [
        Outcome(number, group, *result)
        for image, dice in pictures(rng, table)
        for group, reader in readers.items()
        for result in scored(reader, image, dice, table.edge)
    ]


def report(outcomes: list[Outcome]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, group, fault, confidence, value in outcomes:
        count, sure = counts[group], confidence >= SURE
        count.update({"dice": fault != "no die", "right": not fault})
        count["right and sure"] += sure and not fault
        count["sure and wrong" if sure else "unsure and wrong"] += fault not in (None, "missed")
        count.update({f"{value}s": 1, f"missed {value}s": fault == "missed"})
        count["false alarms"] += fault == "no die"
    print(
        "| tables | dice | right | right and sure | sure and wrong | unsure and wrong "
        "| missed 1s | 2s | 3s | false alarms |"
    )
    for group, count in sorted(counts.items()):
        shares = (f"{count[head] / count['dice']:.2%}" for head in ("right", "right and sure"))
        wrong = (str(count[head]) for head in ("sure and wrong", "unsure and wrong"))
        missed = (f"{count[f'missed {n}s']} of {count[f'{n}s']}" for n in VALUES)
        cells = [group, str(count["dice"]), *shares, *wrong, *missed, str(count["false alarms"])]
        print("|", " | ".join(cells), "|")
    print("\n| confidence | readings | stated | observed |")
    claims = [(o.confidence, not o.fault) for o in outcomes if o.fault != "missed"]
    for low, high in pairwise(BANDS):
        if band := [claim for claim in claims if low <= claim[0] < high]:
            stated, observed = np.mean(band, 0)
            print(f"| {low} to {min(high, 1)} | {len(band)} | {stated:.2%} | {observed:.2%} |")
    print("\nSure and wrong:", *(o for o in outcomes if o.fault and o.confidence >= SURE), sep="\n")


def main(count: int = 320, seed: int = 1000) -> None:
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(one_table, seed), range(count))
        report([outcome for outcomes in results for outcome in outcomes])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
