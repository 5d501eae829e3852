"""python -m benchmarks.reader_faults [TABLES] [SEED]: set-up rolls through faulty cameras.

Each rendered table that training never saw shows its five racing dice with each fault: all
together, and then each alone with nothing known of the camera.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable

import cv2
import numpy as np

from vision.checkup import Checkup
from vision.die import Die
from vision.drawing.table import Placed
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.quality import LUMA
from vision.reader import Reader
from vision.training import tables

FAULTS: dict[str, Callable[[Array], Array]] = {
    "none": lambda image: image,
    "mirror": lambda image: cv2.flip(image, 1),
    "colour order": lambda image: cv2.cvtColor(image, cv2.COLOR_RGB2BGR),
    "colour cast": lambda image: cv2.multiply(image, (1.1, 0.8, 1.25, 0)),
    "saturation": lambda image: cv2.transform(image, 0.2 * np.eye(3) + 0.8 * LUMA),
    "exposure": lambda image: cv2.multiply(image, (2, 2, 2, 0)),
    "upside down": lambda image: cv2.flip(image, -1),
}


def verdict(die: Die, placed: list[Placed], fault: str) -> str:
    x = tables.WIDTH - die.spot.x if fault in ("mirror", "upside down") else die.spot.x
    y = tables.HEIGHT - die.spot.y if fault == "upside down" else die.spot.y
    true = min(placed, key=lambda other: math.dist(other[2:4], (x, y)))
    return f"{'sure' if die.sure else 'unsure'} and {'right' if die.face == true[:2] else 'wrong'}"


def main(count: int = 100, seed: int = 4000) -> None:
    networks, counts = Networks(), defaultdict[str, Counter[str]](Counter)
    for number in range(count):
        rng, edition = np.random.default_rng([seed, number]), 1 + number % 2
        table, reader = (
            tables.any_table(rng, edition, False),
            Reader(Profile(edition), (), networks),
        )
        placed = tables.scattered(rng, table, list(CAMELS[edition][:5]))
        together, *alone = (table.photograph(rng, dice) for dice in (placed, *zip(placed)))
        for name, fault in FAULTS.items():
            dice, checkup = reader.read(fault(together)), Checkup()
            checkup.note(dice)
            counts[name].update({"dice": len(placed)} | {f"says {f}": 1 for f in checkup.faults})
            counts[name].update(verdict(checkup.qualify(die), placed, name) for die in dice)
            lone = (die for image in alone for die in reader.read(fault(image)))
            counts[name].update(f"alone, {verdict(die, placed, name)}" for die in lone)
    for name, counted in counts.items():
        print(f"{name}:", "; ".join(f"{what} {n}" for what, n in sorted(counted.items())))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    main(*map(int, sys.argv[1:]))
