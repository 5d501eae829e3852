"""Between the rules' positions and the kernels' integers."""

from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from companion.rules.editions import HouseRule
from companion.rules.track import Position
from companion.solver import kernels
from companion.solver.kernels import OFFSET, Array


class Packed(NamedTuple):
    """All that the odds depend on. Who owns a tile is not part of it."""

    board: int
    dice: int
    rolls: int
    tiles: tuple[tuple[int, int], ...]  # space and effect
    tiles_return: bool


def pack(position: Position) -> Packed:
    edition = position.edition
    board = sum(
        ((space + OFFSET) * 8 + height) << 8 * edition.camels.index(camel)
        for space, stack in position.stacks
        for height, camel in enumerate(stack)
    )
    return Packed(
        board,
        sum(1 << edition.dice.index(die) for die in position.pyramid),
        0 if position.leg_over else position.rolls_left,
        tuple((tile.space, tile.effect) for tile in position.tiles),
        HouseRule.TILE_RETURNS_ON_HIT in position.house_rules,
    )


def play_leg(packed: Packed, keep_ends: bool = False) -> tuple[Array, Array, Array, Array]:
    effects, stock = np.zeros(kernels.SPACES, np.int64), packed.dice
    for space, effect in packed.tiles:
        effects[space + OFFSET] = effect
        stock |= 1 << kernels.TILE_BITS + space + OFFSET
    return kernels.play_leg(
        packed.board, stock, packed.rolls, effects, packed.tiles_return, keep_ends
    )


def _duels(order: tuple[int, ...]) -> int:
    ahead = (order.index(one) < order.index(other) for one, other in combinations(range(5), 2))
    return int("".join("01"[bit] for bit in ahead), 2)


_ORDERS = list(permutations(range(5)))
_CODES = np.array([_duels(order) for order in _ORDERS])
_PLACES = np.eye(5)[np.array(_ORDERS)].reshape(120, 25)


def places(rankings: Array) -> Array:
    """From the kernels' rankings to [place, racer], first place first."""
    table: Array = (rankings[_CODES] @ _PLACES).reshape(5, 5)
    return table


def podiums(rankings: Array) -> Array:
    """From the kernels' rankings to the twenty pairs of first and second, in sorted order."""
    pairs: Array = rankings[_CODES].reshape(20, 6).sum(1)
    return pairs
