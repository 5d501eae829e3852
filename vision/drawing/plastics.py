"""What is stirred into a die's plastic: pearl, marbling, speckles and glitter."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.faces import Array

_CELLS = 16  # of the noise along each axis, after which it repeats


@dataclass(frozen=True)
class Plastic:
    """Strengths from 0 to about 1. The default is one plain colour."""

    pearl: float = 0.0  # swirls that are lighter and darker
    marbling: float = 0.0  # swirls of the second colour
    speckles: float = 0.0  # grains of it
    glitter: float = 0.0
    second: tuple[float, ...] = (1.0, 1.0, 1.0)  # linear BGR

    def at(self, rng: Generator, points: Array) -> tuple[Array, Array, Array]:
        """At points (3, count) of one die: its brightness, its second colour, and its sparkle."""
        u, noise = rng.uniform, rng.standard_normal((_CELLS,) * 3, np.float32)
        swirl = _swirl(rng, points)
        light = np.exp(self.pearl * (swirl + 0.5 * _swirl(rng, points)) - self.pearl**2 / 3)
        veins = np.clip((swirl - u(0.2, 0.85)) * u(1, 6), 0, 1) * self.marbling
        grains = (_grains(noise, points * u(14, 45)) > u(0.4, 1.3)) * self.speckles
        flakes = _grains(noise, points[::-1] * u(25, 60))
        light *= np.exp(0.3 * self.glitter * flakes)
        sparkle = self.glitter * np.maximum(flakes - u(0.9, 2), 0)
        sparkle += 0.1 * self.pearl * u() * np.maximum(swirl, 0) ** 2
        return light, np.maximum(veins, grains), sparkle


PLAIN = Plastic()


def _grains(noise: Array, points: Array) -> Array:
    x, y, z = np.floor(points + 0.5 * np.sin(points[[1, 2, 0]] * 1.7)).astype(int) % _CELLS
    return noise[x, y, z]


def _swirl(rng: Generator, points: Array) -> Array:
    """Layers that were folded as the plastic flowed, from -1 to 1."""
    for folds in (3, 7):
        waves = rng.normal(0, folds * 0.7, (3, 3)) @ points + rng.uniform(0, 6.3, (3, 1))
        points = points + np.sin(waves) * rng.uniform(0.1, 0.6) / folds
    across = rng.normal(0, rng.uniform(2, 9), 3) @ points
    fine = rng.uniform(0, 0.5)
    return (1 - fine) * np.sin(across + rng.uniform(0, 6.3)) + fine * np.sin(3.7 * across)


def any_plastic(rng: Generator) -> Plastic:
    u, kind = rng.uniform, rng.choice(4, p=[0.4, 0.2, 0.13, 0.27])
    pearl, marbling, speckles, glitter = (
        u(0.3, 1.1) if kind == own else u(0, 0.6) * (u() < 0.15) for own in range(4)
    )
    second = (np.full(3, u(0.4, 1)), np.full(3, u(0, 0.04)), u(0, 1, 3) ** 2.2)[rng.integers(3)]
    return Plastic(pearl, min(marbling, 0.9), min(speckles, 0.8), glitter, tuple(second.tolist()))
