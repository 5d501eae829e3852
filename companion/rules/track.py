"""Camels, tiles and dice: a position, and how a roll changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.rules.editions import DICE_PER_LEG, LAST_SPACE, Edition, HouseRule
from companion.rules.errors import IllegalAction

Stacks = tuple[tuple[int, tuple[str, ...]], ...]  # by space; each stack bottom first


def as_stacks(camels_by_space: Mapping[int, Iterable[str]]) -> Stacks:
    stacks = ((space, tuple(camels)) for space, camels in camels_by_space.items())
    return tuple(sorted(stack for stack in stacks if stack[1]))


@dataclass(frozen=True, order=True)
class PlacedTile:
    space: int
    effect: int  # +1 cheering or oasis, -1 booing or mirage
    owner: str | None = None


class GreyException(Enum):
    """Why the grey die moved the crazy camel that its ink does not name."""

    ON_TOP = auto()
    ONLY_CARRIER = auto()


@dataclass(frozen=True)
class Move:
    """What a roll did, for whoever moves the real pieces."""

    unit: tuple[str, ...]  # the mover, then its riders
    start: int
    end: int
    tile: PlacedTile | None
    met: tuple[str, ...]  # the camels that were on the last space already
    exception: GreyException | None

    @property
    def under(self) -> bool:
        """Whether the unit goes beneath the camels that it meets."""
        return bool(self.tile and self.tile.effect < 0)


@dataclass(frozen=True)
class Position:
    edition: Edition
    stacks: Stacks
    pyramid: frozenset[str]
    tiles: tuple[PlacedTile, ...] = ()
    house_rules: frozenset[HouseRule] = frozenset()

    @property
    def ranking(self) -> tuple[str, ...]:
        """The racers, leader first."""
        from_last = [camel for _, stack in self.stacks for camel in stack]
        return tuple(camel for camel in reversed(from_last) if camel in self.edition.racers)

    @property
    def race_over(self) -> bool:
        return self.stacks[0][0] < 1 or self.stacks[-1][0] > LAST_SPACE

    @property
    def dice_out(self) -> int:
        return len(self.edition.dice) - len(self.pyramid)

    @property
    def rolls_left(self) -> int:
        """In this leg, unless the race ends first."""
        return DICE_PER_LEG - self.dice_out

    @property
    def leg_over(self) -> bool:
        return self.race_over or self.rolls_left <= 0

    def next_leg(self) -> "Position":
        return replace(self, tiles=(), pyramid=frozenset(self.edition.dice))

    def unit(self, camel: str) -> tuple[int, tuple[str, ...]]:
        """A camel's space, and the camel with everything on its back."""
        space, stack = next(entry for entry in self.stacks if camel in entry[1])
        return space, stack[stack.index(camel) :]


def _crazy_mover(position: Position, ink: str) -> tuple[str, GreyException | None]:
    crazy = position.edition.crazy
    riders = {camel: position.unit(camel)[1][1:] for camel in crazy}
    upper = [above[0] for above in riders.values() if above and above[0] in crazy]
    carriers = [camel for camel in crazy if set(riders[camel]) - set(crazy)]
    if upper and upper[0] != ink:
        return upper[0], GreyException.ON_TOP
    if not upper and len(carriers) == 1 and carriers[0] != ink:
        return carriers[0], GreyException.ONLY_CARRIER
    return ink, None


def roll(position: Position, camel: str, value: int) -> tuple[Position, Move]:
    """Take a die out of the pyramid and move its camel. A grey die is named by its ink."""
    die = position.edition.die_of(camel)
    if die not in position.pyramid:
        raise IllegalAction(13, "illegal.die_out", die=die)
    direction, exception = 1, None
    if camel in position.edition.crazy:
        direction = -1
        camel, exception = _crazy_mover(position, camel)
    start, unit = position.unit(camel)
    end = start + direction * value
    tile = next((tile for tile in position.tiles if tile.space == end), None)
    if tile:
        end += direction * tile.effect
    track = dict(position.stacks)
    track[start] = track[start][: -len(unit)]
    met = track.get(end, ())
    track[end] = unit + met if tile and tile.effect < 0 else met + unit
    tiles = position.tiles
    if HouseRule.TILE_RETURNS_ON_HIT in position.house_rules:
        tiles = tuple(other for other in tiles if other != tile)
    after = replace(
        position, stacks=as_stacks(track), tiles=tiles, pyramid=position.pyramid - {die}
    )
    return after, Move(unit, start, end, tile, met, exception)


def place_tile(position: Position, tile: PlacedTile) -> Position:
    """Put a tile down. Its owner's tile is lifted first, and so blocks no neighbour."""
    if not 2 <= tile.space <= LAST_SPACE:
        raise IllegalAction(12, "illegal.tile_space", lowest=2, highest=LAST_SPACE)
    may_share = HouseRule.TILE_ON_CAMELS in position.house_rules
    if tile.space in dict(position.stacks) and not may_share:
        raise IllegalAction(12, "illegal.tile_on_camel", space=tile.space)
    if any(other.space == tile.space for other in position.tiles):
        raise IllegalAction(12, "illegal.tile_on_tile", space=tile.space)
    others = [other for other in position.tiles if other.owner is None or other.owner != tile.owner]
    for other in others:
        if abs(other.space - tile.space) == 1:
            raise IllegalAction(12, "illegal.tile_beside", space=tile.space, other=other.space)
    return replace(position, tiles=tuple(sorted([*others, tile])))


def lift_tile(position: Position, space: int) -> Position:
    return replace(position, tiles=tuple(tile for tile in position.tiles if tile.space != space))
