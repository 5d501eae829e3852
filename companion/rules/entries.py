"""Positions and actions as they are written in files and requests. See docs/formats.md.

These types hold what can be checked without a game; `notation` checks the rest.
"""

from typing import Annotated, Literal

from msgspec import Struct, field

from companion.rules.editions import LAST_SPACE, VALUES, HouseRule
from companion.rules.parsing import wanting, whole

MOST_LEGS = 500
MOST_MONEY = 9999

EditionNumber = Annotated[int, whole(1, 2)]
Value = Annotated[int, whole(1, max(VALUES))]
Space = Annotated[int, whole(1, LAST_SPACE)]
SpaceOrBeyond = Annotated[int, whole(1 - max(VALUES), LAST_SPACE + max(VALUES))]
Camel = Literal["blue", "green", "red", "yellow", "purple", "orange", "black", "white"]
Die = Literal["blue", "green", "red", "yellow", "purple", "orange", "white", "grey"]
Pile = Literal["winner", "loser"]
Name = Annotated[str, wanting("wanted.name")]
Money = Annotated[int, whole(-MOST_MONEY, MOST_MONEY)]


class PositionEntry(Struct, frozen=True):
    edition: EditionNumber
    stacks: dict[SpaceOrBeyond, list[Camel]]
    tiles: dict[Space, Literal[1, -1]] = {}
    pyramid: list[Die] | None = None
    house_rules: frozenset[HouseRule] = frozenset()


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="action"):
    player: Name | None = None
    leg: Annotated[int, whole(1, MOST_LEGS)] | None = None
    flagged: bool = False


class RollEntry(_Entry, frozen=True, tag="roll"):
    camel: Camel
    value: Value


class TicketEntry(_Entry, frozen=True, tag="ticket"):
    camel: Camel


class TileEntry(_Entry, frozen=True, tag="tile"):
    space: Space
    effect: Annotated[int, whole(-1, 1)]


class FinishEntry(_Entry, frozen=True, tag="finish"):
    pile: Pile
    camel: Camel | None = None


class PartnerEntry(_Entry, frozen=True, tag="partner"):
    other: Name = field(name="with")


class MatchEntry(_Entry, frozen=True, tag="match"):
    stacks: dict[SpaceOrBeyond, list[Camel]]
    tiles: dict[Space, Literal[1, -1]] | None = None
    tile_owners: dict[Space, Name | None] | None = None
    pyramid: list[Die] | None = None
    money: dict[str, Money] | None = None


ActionEntry = RollEntry | TicketEntry | TileEntry | FinishEntry | PartnerEntry | MatchEntry
