"""Fits the network to the experience of self-play, by TD(λ) and gradient descent in plain numpy."""

from itertools import pairwise

import numpy as np

from companion.engine import network
from companion.engine.network import Layers
from companion.engine.tallies import FEATURES
from companion.engine.training.self_play import Experience
from companion.solver.kernels import Array

_SIZES = (FEATURES, 96, 48, 1)
_TRACE = 0.6  # λ, from one of a player's turns to the next
_BATCH, _PASSES = 512, 4


def untrained(rng: np.random.Generator) -> Layers:
    layers = [
        (rng.normal(0, (2 / ins) ** 0.5, (ins, outs)).astype("f4"), np.zeros(outs, "f4"))
        for ins, outs in pairwise(_SIZES)
    ]
    layers[-1][0][:] = 0
    return layers


def _targets(found: Experience, layers: Layers) -> Array:
    chosen, best = (
        network.foresee(layers, rows.astype("f4")) for rows in (found.chosen, found.best)
    )
    goes_on, following = found.following >= 0, found.following
    one_step = found.between + goes_on * (found.best_gains + best)[following]
    targets = one_step
    for _ in range(12):
        targets = one_step + _TRACE * goes_on * (targets - chosen)[following]
    return np.asarray(targets, "f4")


def _gradients(layers: Layers, rows: Array, targets: Array) -> list[Array]:
    seen = [rows]
    for weights, biases in layers[:-1]:
        seen.append(np.maximum(seen[-1] @ weights + biases, 0))
    error = (seen[-1] @ layers[-1][0] + layers[-1][1] - targets[:, None]) / len(rows)
    gradients: list[Array] = []
    for (weights, _), inputs in zip(layers[::-1], seen[::-1], strict=True):
        gradients = [inputs.T @ error, error.sum(0), *gradients]
        error = (error @ weights.T) * (inputs > 0)
    return gradients


def fit(layers: Layers, rounds: list[Experience], rng: np.random.Generator) -> None:
    """AdamW, with a rate that falls to nothing."""
    rows = np.concatenate([found.chosen for found in rounds])
    parts = [part for layer in layers for part in layer]
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    step, steps = 0, _PASSES * (len(rows) // _BATCH)
    for _ in range(_PASSES):
        targets = np.concatenate([_targets(found, layers) for found in rounds])
        order = rng.permutation(len(rows))[: len(rows) // _BATCH * _BATCH]
        for batch in order.reshape(-1, _BATCH):
            step += 1
            rate = 2e-3 * min(step / 100, 1 - step / steps)
            gradients = _gradients(layers, rows[batch].astype("f4"), targets[batch])
            for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.05 * part)
