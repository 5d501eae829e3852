"""`python -m companion.engine.warm` compiles all the kernels into numba's cache."""

from typing import Any

from numba.core import event

from companion.engine import player
from companion.rules.editions import EDITIONS
from companion.rules.game import new_game
from companion.rules.history import History
from companion.rules.track import Position, as_stacks
from companion.solver.race import ROUGH, race_odds


def warm() -> None:
    for edition in EDITIONS.values():
        stacks = as_stacks({1: edition.racers, 16: edition.crazy})
        position = Position(edition, stacks, frozenset(edition.dice))
        race_odds(position, ROUGH)
        player.choose(History(new_game(position, "ABC")))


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
