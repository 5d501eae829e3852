"""Readings made up for tests of what lies behind the reader."""

from itertools import count

import numpy as np

from vision.die import Die
from vision.faces import CAMELS
from vision.networks import FEATURES, Spot
from vision.watcher import Landed

_numbers = count(10_000)


def reading(camel, value, chance=0.999, rival=None, edition=2, **more):
    camels = np.zeros(len(CAMELS[edition]))
    camels[CAMELS[edition].index(camel)] = chance
    camels[CAMELS[edition].index(rival or ("green" if camel == "blue" else "blue"))] = 1 - chance
    features = np.ones(FEATURES) / FEATURES**0.5
    values, spot = np.eye(3)[value - 1], Spot(320, 240, 50)
    return Die(
        edition,
        spot,
        1.0,
        camels,
        values,
        np.zeros(2),
        np.zeros(3),
        features,
        (camel, value),
        **more,
    )


def rolled(*face, **details):
    return Landed(next(_numbers), reading(*face, **details), b"picture")
