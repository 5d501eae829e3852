"""`python -m companion.solver.warm` compiles the kernels into numba's cache."""

from typing import Any

from numba.core import event

from companion.rules.editions import EDITIONS
from companion.rules.track import Position, as_stacks
from companion.solver.race import ROUGH, race_odds


def warm() -> None:
    for edition in EDITIONS.values():
        stacks = as_stacks({1: edition.racers, 16: edition.crazy})
        race_odds(Position(edition, stacks, frozenset(edition.dice)), ROUGH)


class _NotCached(Exception):
    pass


class _NoCompiling(event.Listener):  # type: ignore[misc]
    def on_start(self, _: Any) -> None:
        raise _NotCached

    def on_end(self, _: Any) -> None:
        pass


def warm_from_cache() -> bool:
    """Load the kernels if they have been compiled, and say whether they had."""
    try:
        with event.install_listener("numba:compile", _NoCompiling()):
            warm()
    except _NotCached:
        return False
    return True


if __name__ == "__main__":
    warm()
