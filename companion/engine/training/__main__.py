"""python -m companion.engine.training OUT.npz: learns the engine's network from seeded games.

Each round plays games with the network so far, and then fits it to all recent games by TD(λ).
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from companion.engine.training.fitting import fit, untrained
from companion.engine.training.self_play import Experience, experience

_ROUNDS = (500, 800, 1200, 1500, 2000, 3000, 4000)  # games in each
_ROUNDS_KEPT = 5
_FIRST_SEED = 10**6  # the tournament's seeds are lower


def main(out: Path) -> None:
    rng, seed, began = np.random.default_rng(0), _FIRST_SEED, time.monotonic()
    layers, rounds = untrained(rng), list[Experience]()
    for games in _ROUNDS:
        rounds = [*rounds, experience(range(seed, seed + games), layers)][-_ROUNDS_KEPT:]
        seed += games
        fit(layers, rounds, rng)
        names = (f"{kind}{n}" for n in range(len(layers)) for kind in ("weights", "biases"))
        parts: Iterator[Any] = (part for layer in layers for part in layer)
        np.savez(out, **dict(zip(names, parts, strict=True)))
        print(f"{seed - _FIRST_SEED} games, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    main(parser.parse_args().out)
