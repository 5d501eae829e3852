"""python -m benchmarks.reader_films [TABLES] [SEED]: rendered play on tables training never saw.

Between rolls, dice are covered, nudged and left lying, the lamp is switched, the camera is
bumped and other things are put down; each table ends with a leaning die. There is no teach-in.
One table in four has the dice of other games.
"""

import math
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.reader_accuracy import networks
from benchmarks.timing import percentile
from vision.drawing import clutter
from vision.drawing.table import Placed, Table
from vision.faces import die_of
from vision.profile import Profile
from vision.reader import Reader
from vision.training import tables
from vision.training.tables import any_place, any_table
from vision.watcher import Landed, Watcher

ROLLS = 16
AFTERWARDS = ("nothing", "covered", "nudged", "left lying", "lamp", "bump", "snatched", "thing")


class Filming:
    def __init__(self, rng: Generator, table: Table, watcher: Watcher) -> None:
        self.rng, self.table, self.watcher = rng, table, watcher
        self.time, self.shift, self.dimmed = 0.0, 0, False
        self.offers: list[tuple[float, Landed]] = []

    def show(
        self, dice: list[Placed], frames: int, hand: tuple[float, float] | None = None
    ) -> None:
        canvas, optics = self.table.lay_out(dice), self.table.optics
        if hand:
            clutter.hand(np.random.default_rng(3), canvas, {}, *hand, 1.6 * self.table.edge)
        if self.dimmed:
            optics = replace(optics, exposure=optics.exposure / 2, warmth=optics.warmth + 0.12)
        canvas = np.roll(canvas, self.shift, (0, 1))
        noisy = [optics.photograph(self.rng, canvas) for _ in range(min(frames, 2))]
        for frame in range(frames):
            self.time += 1 / 15
            events = self.watcher.see(noisy[frame % len(noisy)], self.time)
            self.offers += [(self.time, event) for event in events if isinstance(event, Landed)]

    def roll(self, die: Placed, lying: list[Placed], frames: int = 15) -> float:
        """Returns when it came to rest."""
        for away in (1.0, 0.5, 0.15):
            tumbling = die._replace(value=1, y=die.y + 120 * away, spin=die.spin + 3 * away)
            self.show([*lying, tumbling], 1)
        rested = self.time + 1 / 15
        self.show([*lying, die], frames)
        return rested

    def disturb(self, dice: list[Placed], how: str) -> None:
        *others, die = dice
        if how == "covered":
            self.show(dice, 12, (die.x, die.y))
        elif how == "nudged":
            for step in (0.2, 0.4, 0.6):
                dice[-1] = die._replace(
                    x=die.x + math.copysign(step * self.table.edge, 320 - die.x)
                )
                self.show([*others, dice[-1]], 1)
        elif how == "thing":
            self._put_down_a_thing(dice)
        self.dimmed ^= how == "lamp"
        self.shift = 8 - self.shift if how == "bump" else self.shift
        self.show(dice, 10 * (how != "snatched"))

    def _put_down_a_thing(self, dice: list[Placed]) -> None:
        bare, place = self.table, free_place(self.rng, self.table, "blue", dice)
        self.table = replace(bare, surface=bare.surface.copy())
        tables.studio(self.rng).clutter(self.table.surface, place.x, place.y, bare.edge)
        self.show(dice, 12)
        self.table = bare

    def clear(self, dice: list[Placed]) -> None:
        for die in reversed(dice):
            self.show(dice, 2, (die.x, die.y))
            dice = dice[:-1]
            self.show(dice, 2, (die.x, die.y + 30))
        self.show([], 12)


def free_place(rng: Generator, table: Table, camel: str, lying: list[Placed]) -> Placed:
    while True:
        die = any_place(rng, table, camel, int(rng.integers(1, 4)))
        if all(math.dist(die[2:4], other[2:4]) > 2 * table.edge for other in lying):
            return die


def next_die(rng: Generator, table: Table, edition: int, lying: list[Placed]) -> Placed:
    out = {die_of(die.camel, edition) for die in lying}
    camel = rng.choice([camel for camel in table.paints if die_of(camel, edition) not in out])
    return free_place(rng, table, str(camel), lying)


def one_table(seed: int, number: int) -> tuple[Counter[str], list[float]]:
    cv2.setNumThreads(1)
    rng, edition = np.random.default_rng([seed, number]), 1 + number % 2
    table, counts, delays = any_table(rng, edition, False, number % 8 >= 6), Counter[str](), []
    film, lying = Filming(rng, table, Watcher(Reader(Profile(edition), (), networks()))), []
    film.show([], 5)
    for roll in range(ROLLS):
        die, how = next_die(rng, table, edition, lying), AFTERWARDS[roll % len(AFTERWARDS)]
        rested, lying = film.roll(die, lying, 6 if how == "snatched" else 15), [*lying, die]
        film.disturb(lying, how)
        if how != "left lying":
            film.clear(lying)
            lying = []
        own = [o for o in film.offers if math.dist(o[1].die.spot[:2], die[2:4]) < table.edge][:1]
        extra = [offer.die for time, offer in film.offers if (time, offer) not in own]
        counts.update(f"extra {'sure offers' if d.sure else 'questions'} ({how})" for d in extra)
        counts["rolls"] += 1
        for time, offer in own:
            right = "right" if offer.die.face == die[:2] else "wrong"
            counts[f"{'sure' if offer.die.sure else 'unsure'} and {right}"] += 1
            counts.update([offer.die.doubt.code] if offer.die.doubt else [])
            delays.append(time - rested)
            if offer.die.sure and right == "wrong":
                print(f"table {number}, roll {roll}: {die[:2]} as a sure {offer.die.face}")
        counts[f"missed {die.value}s"] += not own
        if len(film.offers) != 1:
            print(f"table {number}, roll {roll} ({how}): {len(film.offers)} offers", flush=True)
        film.offers.clear()
    film.roll(
        next_die(rng, table, edition, [])._replace(lean=rng.choice([-1, 1]) * tables.LEAN), []
    )
    counts["leaning dice"] += 1
    counts["leaning but offered as sure"] += any(offer.die.sure for _, offer in film.offers)
    return counts, delays


def main(count: int = 64, seed: int = 3000) -> None:
    counts, delays = Counter[str](), []
    with ProcessPoolExecutor() as pool:
        for own_counts, own_delays in pool.map(partial(one_table, seed), range(count)):
            counts.update(own_counts)
            delays += own_delays
    print(*(f"{name}: {number}" for name, number in sorted(counts.items())), sep="\n")
    print(f"95% offered within {percentile(delays, 0.95):.2f} s of rest")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
