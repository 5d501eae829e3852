"""`python -m companion.solver.warm` compiles the kernels into numba's cache."""

from companion.rules.editions import EDITIONS
from companion.rules.track import Position, as_stacks
from companion.solver.race import ROUGH, race_odds


def warm() -> None:
    for edition in EDITIONS.values():
        stacks = as_stacks({1: edition.racers, 16: edition.crazy})
        race_odds(Position(edition, stacks, frozenset(edition.dice)), ROUGH)


if __name__ == "__main__":
    warm()
