"""A small network that foresees what each seat will gain from the turns still to come."""

from functools import cache
from importlib import resources

import numpy as np

from companion.solver.kernels import Array

Layers = list[tuple[Array, Array]]  # weights and biases

FILE = "values.npz"


@cache
def shipped() -> Layers:
    with resources.files(__package__).joinpath(FILE).open("rb") as file, np.load(file) as stored:
        return [(stored[f"weights{n}"], stored[f"biases{n}"]) for n in range(len(stored) // 2)]


def foresee(layers: Layers, features: Array) -> Array:
    """In pounds above the table's average, for each row of `tallies.features`."""
    for weights, biases in layers[:-1]:
        features = np.maximum(features @ weights + biases, 0)
    gains: Array = (features @ layers[-1][0] + layers[-1][1])[..., 0]
    return gains
