"""Positions and actions as they are written in files and requests. See docs/formats.md.

These types hold what can be checked without a game; `notation` checks the rest.
"""

from typing import Annotated, Literal

from msgspec import Struct, field

from companion.rules.editions import DICE_PER_LEG, LAST_SPACE, MOST_LEGS, VALUES, HouseRule
from companion.rules.parsing import wanting, whole

MOST_MONEY = 9999

EditionNumber = Annotated[int, whole(1, 2)]
Value = Annotated[int, whole(1, max(VALUES))]
Space = Annotated[int, whole(1, LAST_SPACE)]
SpaceOrBeyond = Annotated[int, whole(1 - max(VALUES), LAST_SPACE + max(VALUES))]
Camel = Literal["blue", "green", "red", "yellow", "purple", "orange", "black", "white"]
Die = Literal["blue", "green", "red", "yellow", "purple", "orange", "white", "grey"]
Serial = Annotated[int, whole(1, 2**53)]
Level = Annotated[int, whole(1, 3)]
Untouched = Literal["stacks", "tiles", "pyramid", "turn", "cards", "flags"]
Pile = Literal["winner", "loser"]
Name = Annotated[str, wanting("wanted.name")]
Leg = Annotated[int, whole(1, 10 * MOST_LEGS)]  # play can go on from MOST_LEGS
Money = Annotated[int, wanting("wanted.pounds")]


class PositionEntry(Struct, frozen=True):
    edition: EditionNumber
    stacks: dict[SpaceOrBeyond, list[Camel]]
    tiles: dict[Space, Literal[1, -1]] = {}
    pyramid: list[Die] | None = None
    house_rules: frozenset[HouseRule] = frozenset()


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="action"):
    player: Name | None = None
    leg: Leg | None = None
    flagged: bool = False
    serial: Serial | None = None
    by_phone: bool = False
    keeps_turn: bool = False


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
    paper: bool = False
    no_turn: bool = False


class PartnerEntry(_Entry, frozen=True, tag="partner"):
    other: Name = field(name="with")


class HandEntry(Struct, frozen=True, omit_defaults=True):
    tickets: tuple[tuple[Camel, Annotated[int, whole(2, 5)]], ...] = ()
    pyramid_tickets: Annotated[int, whole(0, DICE_PER_LEG)] = 0
    partner: Name | None = None


class CardEntry(Struct, frozen=True, omit_defaults=True):
    player: Name
    pile: Pile
    camel: Camel | None = None
    paper: bool = False


class RecountEntry(_Entry, frozen=True, tag="recount"):
    of_leg: Leg
    hands: dict[str, HandEntry]
    next_player: Name | None = None


class MatchEntry(_Entry, frozen=True, tag="match"):
    stacks: dict[SpaceOrBeyond, list[Camel]]
    tiles: dict[Space, Literal[1, -1]] | None = None
    tile_owners: dict[Space, Name | None] | None = None
    pyramid: list[Die] | None = None
    money: dict[str, Money] | None = None
    hands: dict[str, HandEntry] | None = None
    face_down: list[CardEntry] | None = None
    to_leg: Annotated[int, whole(1, MOST_LEGS)] | None = None
    starting_marker: Name | None = None
    end_leg: bool = False
    money_withheld: bool = False
    untouched: tuple[Untouched, ...] = ()


class JoinEntry(_Entry, frozen=True, tag="join"):
    after: Name | None = None
    money: Annotated[int, whole(0, MOST_MONEY)] | None = None


class LeaveEntry(_Entry, frozen=True, tag="leave"):
    pass


class HandOverEntry(_Entry, frozen=True, tag="hand_over"):
    level: Level | None = None


TurnEntry = RollEntry | TicketEntry | TileEntry | FinishEntry | PartnerEntry
RosterEntry = JoinEntry | LeaveEntry | HandOverEntry
ActionEntry = TurnEntry | MatchEntry | RecountEntry | RosterEntry
