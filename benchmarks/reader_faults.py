"""python -m benchmarks.reader_faults [TABLES] [SEED]: set-up rolls through faulty cameras.

Each rendered table that training never saw shows its five racing dice once with each fault.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable

import cv2
import numpy as np

from vision.checkup import Checkup
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.reader import Reader
from vision.training import tables

FAULTS: dict[str, Callable[[Array], Array]] = {
    "none": lambda image: image,
    "mirror": lambda image: cv2.flip(image, 1),
    "colour order": lambda image: cv2.cvtColor(image, cv2.COLOR_RGB2BGR),
    "colour cast": lambda image: cv2.multiply(image, (1.1, 0.8, 1.25, 0)),
    "exposure": lambda image: cv2.multiply(image, (2, 2, 2, 0)),
}


def main(count: int = 100, seed: int = 4000) -> None:
    networks, counts = Networks(), defaultdict[str, Counter[str]](Counter)
    for number in range(count):
        rng, edition = np.random.default_rng([seed, number]), 1 + number % 2
        table = tables.any_table(rng, edition, harsh=False)
        placed = tables.scattered(rng, table, list(CAMELS[edition][:5]))
        image = table.photograph(rng, placed)
        for name, fault in FAULTS.items():
            dice, checkup = Reader(Profile(edition), (), networks).read(fault(image)), Checkup()
            checkup.note(dice)
            counts[name].update({"dice": len(placed)} | {f"says {f}": 1 for f in checkup.faults})
            for die in map(checkup.qualify, dice):
                x = tables.WIDTH - die.spot.x if name == "mirror" else die.spot.x
                true = min(placed, key=lambda other: math.dist(other[2:4], (x, die.spot.y)))
                right = "right" if die.face == true[:2] else "wrong"
                counts[name][f"{'sure' if die.sure else 'unsure'} and {right}"] += 1
    for name, counted in counts.items():
        print(f"{name}:", ", ".join(f"{what} {n}" for what, n in sorted(counted.items())))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    main(*map(int, sys.argv[1:]))
