"""Exact odds for the rest of a leg, if nobody moves a tile."""

from dataclasses import dataclass
from functools import lru_cache

from companion.rules.editions import LAST_SPACE
from companion.rules.track import Position
from companion.solver import packing
from companion.solver.kernels import OFFSET, TRAP, Array
from companion.solver.packing import Packed


@dataclass(frozen=True)
class LegOdds:
    """Racers are in the edition's order."""

    places: Array  # [place, racer], first place first
    podiums: Array  # see `packing.podiums`
    landings: Array  # expected, by space; a unit that hits a tile lands on the tile's space


@lru_cache(maxsize=1024)
def _solve(packed: Packed) -> LegOdds:
    rankings, landings, _, _ = packing.play_leg(packed)
    return LegOdds(packing.places(rankings), packing.podiums(rankings), landings[OFFSET:])


def leg_odds(position: Position) -> LegOdds:
    return _solve(packing.pack(position))


def landing_chances(position: Position) -> dict[int, float]:
    """For each space, the chance that at least one roll of this leg lands there."""
    packed = packing.pack(position)
    expected, chances = _solve(packed).landings, {}
    for space in range(1, LAST_SPACE + 1):
        tiles = tuple((dict(packed.tiles) | {space: TRAP}).items())
        trapped = _solve(packed._replace(tiles=tiles)).landings if expected[space] else expected
        chances[space] = float(trapped[space])
    return chances
