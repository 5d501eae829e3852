"""What a player can do, and the one correction that is an action of its own."""

from dataclasses import dataclass

from companion.rules.track import Position

PILES = ("winner", "loser")


@dataclass(frozen=True, kw_only=True)
class _Turn:
    player: str | None = None  # None: whoever's turn it is
    leg: int | None = None  # the leg in which it was entered; see `history`


@dataclass(frozen=True)
class Roll(_Turn):
    camel: str
    value: int


@dataclass(frozen=True)
class Ticket(_Turn):
    camel: str


@dataclass(frozen=True)
class Tile(_Turn):
    space: int
    effect: int  # +1 or -1; in a race without players, 0 lifts the tile


@dataclass(frozen=True)
class Finish(_Turn):
    pile: str
    camel: str | None = None  # None while the card is secret


@dataclass(frozen=True)
class Partner(_Turn):
    other: str


@dataclass(frozen=True)
class Match(_Turn):
    """Set the game to what is on the real table. `player` is next to act."""

    position: Position
    money: tuple[tuple[str, int], ...] = ()  # only the balances that change


Action = Roll | Ticket | Tile | Finish | Partner | Match
