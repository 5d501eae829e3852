"""How the dice may fall from a position. The seeds are fixed, so the answers are too."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.engine import playouts
from companion.rules.editions import LAST_SPACE, HouseRule
from companion.rules.track import Position
from companion.solver.kernels import OFFSET, Array
from companion.solver.packing import Packed, pack

# Both counts are multiples of every number of ways in which the next roll can fall.
RACES = 2160  # in a batch
_TILE_LEGS = 720  # for each batch


class Outlook(NamedTuple):
    """Racers are in the edition's order, and spaces are counted as in the kernels."""

    podiums: Array  # of this leg; see `packing.podiums`
    landings: Array  # expected in this leg
    race: Array  # [pile, racer]: the chances to win and to lose
    by_roll: Array  # see `playouts.futures`
    length: Array  # rolls to come; the chances that the race ends in this leg, and at once
    outcomes: Array  # [podium, winner, loser]


def _leg(packed: Packed) -> tuple[int, int, int, int, int]:
    ahead, back = (
        sum(1 << space + OFFSET for space, effect in packed.tiles if effect == side)
        for side in (1, -1)
    )
    return packed.board, packed.dice, packed.rolls, ahead, back


@lru_cache(maxsize=400)
def _outlook(packed: Packed, dice: int, batches: int) -> Outlook:
    leg, all_dice = _leg(packed), (1 << dice) - 1
    # The network learnt from `by_roll` as noisy as one batch leaves it.
    outcomes, landings, by_roll, length = playouts.futures(
        leg, packed.tiles_return, all_dice, RACES, 0
    )
    if batches > 1:
        more = playouts.futures(leg, packed.tiles_return, all_dice, RACES * (batches - 1), 1)
        outcomes = (outcomes + (batches - 1) * more[0]) / batches
        landings = (landings + (batches - 1) * more[1]) / batches
    ends = outcomes.sum(0)
    race = np.array([ends.sum(1), ends.sum(0)])
    return Outlook(outcomes.sum((1, 2)), landings, race, by_roll, length, outcomes.astype("f4"))


def outlook(position: Position, batches: int = 1) -> Outlook:
    """The race must not be over."""
    return _outlook(pack(position), len(position.edition.dice), batches)


def race_odds(position: Position) -> Array:
    """Roughly, as clues to face-down cards need them."""
    return outlook(position).race


@lru_cache(maxsize=128)
def _trials(packed: Packed, spaces: int, batches: int) -> tuple[Array, Array]:
    return playouts.tile_trials(_leg(packed), packed.tiles_return, spaces, _TILE_LEGS * batches)


def open_spaces(position: Position, owner: str | None) -> int:
    """A bit for each space where a tile may go, once the owner's own has been lifted."""
    spaces = (1 << LAST_SPACE + 1) - 4
    for tile in position.tiles:
        if tile.owner is None or tile.owner != owner:
            spaces &= ~(7 << tile.space - 1)
    if HouseRule.TILE_ON_CAMELS not in position.house_rules:
        spaces &= ~sum(1 << space for space, _ in position.stacks)
    return spaces << OFFSET


def tile_effects(position: Position, owner: str, batches: int) -> tuple[int, Array, Array]:
    """The spaces for the owner's tile, and how moving it there changes podiums and landings."""
    packed, spaces = pack(position), open_spaces(position, owner)
    own = next((tile for tile in position.tiles if tile.owner == owner), None)
    if not own:
        return spaces, *_trials(packed, spaces, batches)
    lifted = packed._replace(tiles=tuple(one for one in packed.tiles if one[0] != own.space))
    here, side = own.space + OFFSET, int(own.effect < 0)
    podiums, landings = _trials(lifted, spaces | 1 << here, batches)
    return spaces & ~(1 << here), podiums - podiums[here, side], landings - landings[here, side]
