"""Measures the constants of `vision.fitted`, on tables that the networks were not trained on."""

import json
import math
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision import crops, fitted
from vision.candidates import Candidate, candidates
from vision.die import chances
from vision.drawing.optics import shade
from vision.drawing.table import Placed
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.training import mining, tables

SEED, TABLES, _PICTURES = 500, 500, 3
_networks = cache(Networks)


class Seen(NamedTuple):
    table: int
    edition: int
    candidate: Candidate
    die: Placed | None  # None where there is no die
    off_level: float = 0.0  # of the normal that was read, from that of a flat die there


def _observe(models: Path, number: int) -> list[Seen]:
    cv2.setNumThreads(1)
    rng, edition = np.random.default_rng([SEED, number]), 1 + number % 2
    table = tables.any_table(rng, edition, harsh=False, other_dice=number % 8 >= 6)
    studio = tables.studio(rng)
    networks = _networks(models)

    def look(image: Array) -> Iterator[Candidate]:
        return candidates(networks, image, edition, networks.find(image))

    seen = [Seen(number, edition, s, None) for s in look(mining.table_without_dice(studio))]
    for picture in range(_PICTURES):
        places = tables.scattered(rng, table, rng.permutation(CAMELS[edition]).tolist())
        dice, things = places[:4], places[4:]
        if not picture:
            dice[0] = dice[0]._replace(lean=rng.choice([-1, 1]) * tables.LEAN)
        canvas = table.surface.copy()
        for thing in things:
            studio.clutter(canvas, thing.x, thing.y, table.edge)
        canvas = replace(table, surface=canvas).lay_out(dice)
        if picture == 1:
            canvas *= shade(rng, canvas, table.edge)[..., None]
        for candidate in look(table.optics.photograph(rng, canvas)):
            die = min(dice, key=lambda die: math.dist(die[2:4], candidate.spot[:2]))
            if math.dist(die[2:4], candidate.spot[:2]) > 0.6 * table.edge:
                seen.append(Seen(number, edition, candidate, None))
                continue
            flat = -table.view_at(die._replace(lean=0)).rotation()[:2, 2]
            off = float(np.linalg.norm(candidate.normal - flat))
            seen.append(Seen(number, edition, candidate, die, off))
    return seen


def _logistic(inputs: Array, outcomes: Array) -> Array:
    """A logistic regression by Newton's method, held back a little in case the classes part."""
    weights, ridge = np.zeros(inputs.shape[1]), 0.1 * np.eye(inputs.shape[1])
    for _ in range(50):
        chance = 0.5 + 0.5 * np.tanh(inputs @ weights / 2)
        curvature = inputs.T * (chance * (1 - chance)) @ inputs + ridge
        weights += np.linalg.solve(curvature, inputs.T @ (outcomes - chance) - ridge @ weights)
    return weights


def _weights(answers: list[tuple[Array, int]]) -> list[float]:
    """The factors on the two networks' logits under which the right answers are likeliest."""
    widest = max(logits.shape[1] for logits, _ in answers)
    padded = [
        np.pad(a, ((0, 0), (0, widest - a.shape[1])), constant_values=-99) for a, _ in answers
    ]
    logits, right = np.array(padded), (np.arange(len(answers)), [answer for _, answer in answers])

    def likelihood(factors: tuple[float, ...]) -> float:
        return float(np.log(chances(np.array(factors) @ logits)[right] + 1e-9).sum())

    return list(max(product([step / 20 for step in range(1, 31)], repeat=2), key=likelihood))


def _same_face(dice: list[tuple[Seen, Placed]]) -> float:
    """Nine in ten pairs of pictures of one face are at least this alike."""
    faces: dict[tuple[int, str, int], list[Array]] = {}
    for seen, die in dice:
        faces.setdefault((seen.table, *die[:2]), []).append(
            crops.features(seen.candidate.opinions[0])
        )
    cosines = [one @ other for face in faces.values() for one, other in combinations(face, 2)]
    return float(np.percentile(cosines, 10))


def fit(models: Path) -> None:
    with ProcessPoolExecutor() as pool:
        by_table = pool.map(partial(_observe, models), range(TABLES), chunksize=10)
        everything = [seen for table in by_table for seen in table]
    flat = [(seen, seen.die) for seen in everything if seen.die and not seen.die.lean]
    leaning = [seen.off_level for seen in everything if seen.die and seen.die.lean]
    evidence = np.array([seen.candidate.evidence for seen in everything])
    values = [(seen.candidate.opinions[:, crops.VALUE], die.value - 1) for seen, die in flat]
    camels = [
        (
            seen.candidate.opinions[:, crops.CAMEL[seen.edition]],
            CAMELS[seen.edition].index(die.camel),
        )
        for seen, die in flat
    ]
    flattest_lean = np.percentile(leaning, 2)
    least_flat = np.percentile([seen.off_level for seen, _ in flat], 99)
    found = fitted.Fitted(
        network=fitted.digest(models),
        evidence=_logistic(evidence, np.array([bool(s.die) for s in everything])).round(3).tolist(),
        value_weights=_weights(values),
        camel_weights=_weights(camels),
        same_face=round(_same_face(flat), 3),
        perhaps_leaning=round(float(least_flat + flattest_lean) / 2, 3),
        leaning=round(float(np.percentile(leaning, 25)), 3),
    )
    text = json.dumps({"format": fitted.FORMAT, **asdict(found)}, indent=2)
    (models / fitted.FILE).write_text(text + "\n")
    others = sum(not seen.die for seen in everything)
    print(f"From {len(flat)} flat dice, {len(leaning)} leaning ones and {others} other things:")
    print(text)
