"""What differs between the editions, and the house rules."""

from dataclasses import dataclass
from enum import StrEnum

LAST_SPACE = 16
GREY = "grey"
VALUES = (1, 2, 3)
DICE_PER_LEG = 5
STARTING_MONEY = 3
MOST_PLAYERS = 8
PARTNERS_FROM = 6
MOST_LEGS = 500  # that a record or a match may skip to
MOST_SKIPPED = 1000  # legs in all, since a match can go back and skip them again
FINISH_PRIZES = (8, 5, 3, 2, 1)  # the last one repeats


class HouseRule(StrEnum):
    TILE_RETURNS_ON_HIT = "tile_returns_on_hit"
    TILE_ON_CAMELS = "tile_on_camels"
    PARTNER_BETS_ONLY = "partner_bets_only"
    ALLOW_DEBT = "allow_debt"


@dataclass(frozen=True)
class Edition:
    number: int
    racers: tuple[str, ...]
    crazy: tuple[str, ...]
    tickets: tuple[int, ...]  # of one colour, top first
    fewest_players: int
    partnerships: bool
    tile_sides: tuple[str, str]  # forwards, backwards

    @property
    def camels(self) -> tuple[str, ...]:
        return self.racers + self.crazy

    @property
    def dice(self) -> tuple[str, ...]:
        return self.racers + ((GREY,) if self.crazy else ())

    def die_of(self, camel: str) -> str:
        return GREY if camel in self.crazy else camel

    def camels_of(self, die: str) -> tuple[str, ...]:
        """The names that a roll of this die can have."""
        return self.crazy if die == GREY else (die,)

    def tile_side(self, effect: int) -> str:
        return self.tile_sides[effect < 0]

    def starting_space(self, camel: str, value: int) -> int:
        """Where a set-up roll puts a camel."""
        return LAST_SPACE + 1 - value if camel in self.crazy else value


EDITIONS = {
    1: Edition(
        number=1,
        racers=("blue", "green", "orange", "yellow", "white"),
        crazy=(),
        tickets=(5, 3, 2),
        fewest_players=2,
        partnerships=False,
        tile_sides=("oasis", "mirage"),
    ),
    2: Edition(
        number=2,
        racers=("blue", "green", "red", "yellow", "purple"),
        crazy=("black", "white"),
        tickets=(5, 3, 2, 2),
        fewest_players=3,
        partnerships=True,
        tile_sides=("cheering", "booing"),
    ),
}
