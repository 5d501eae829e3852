"""What a player can do, and the corrections and changes of players that take no turn."""

from dataclasses import dataclass, field, replace

from companion.rules.track import Position

PILES = ("winner", "loser")


@dataclass(frozen=True)
class Card:
    player: str
    pile: str
    camel: str | None
    paper: bool = field(default=False, compare=False)  # its colour was named as it was turned
    void: bool = False  # its player had played that colour already, once on paper and once not


@dataclass(frozen=True)
class Hand:
    """What a player holds in a leg."""

    player: str
    tickets: tuple[tuple[str, int], ...] = ()  # camel and printed value
    pyramid_tickets: int = 0
    partner: str | None = None


@dataclass(frozen=True, kw_only=True)
class _Turn:
    player: str | None = None  # None: whoever's turn it is
    leg: int | None = None  # the leg in which it was entered; see `history`
    # Its identity within its game, wherever corrections move it. The history gives it one.
    serial: int | None = field(default=None, compare=False)
    by_phone: bool = field(default=False, compare=False)  # its player's own, so it was theirs
    keeps_turn: bool = False  # if it is made out of turn, whoever was due is still next

    def leaves_turn_with(self, due: str | None) -> bool:
        return self.keeps_turn and self.player not in (None, due)


@dataclass(frozen=True)
class Roll(_Turn):
    camel: str
    value: int
    # The table's number for a picture of it. It goes wherever the roll goes, but is not stored.
    picture: int | None = field(default=None, compare=False, kw_only=True)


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
    paper: bool = field(default=False, compare=False, kw_only=True)  # see `Card`


@dataclass(frozen=True)
class LateCard(Finish):
    """A card that lies on the real pile and was never tapped in. Entering it takes no turn."""


@dataclass(frozen=True)
class Partner(_Turn):
    other: str


@dataclass(frozen=True)
class Match(_Turn):
    """Set the game to what is on the real table. `player` is next to act; None leaves a part."""

    position: Position
    money: tuple[tuple[str, int], ...] = ()  # only the balances that change
    hands: tuple[Hand, ...] | None = None
    cards: tuple[Card, ...] | None = None  # oldest first; one that was known keeps its colour
    to_leg: int | None = None  # the legs passed over pay nothing
    starting_marker: str | None = None
    end_leg: bool = False  # settle the leg as it has been set
    untouched: tuple[str, ...] = ()  # parts of the position, "turn", "cards" or "flags" that stay
    money_hidden: bool = False  # its viewer may know whose balances were set, but not to what
    money_lost: bool = False  # it comes from an export that left those balances out

    @property
    def is_board_only(self) -> bool:
        """Whether it has only the parts that the first format of records had."""
        plain = Match(self.position, self.money, player=self.player, leg=self.leg)
        return replace(self, money_hidden=False, money_lost=False) == plain


@dataclass(frozen=True)
class Recount(_Turn):
    """Say who holds which tickets in this leg, or held them in the leg just settled."""

    of_leg: int
    hands: tuple[Hand, ...]
    next_player: str | None = None  # and after a settled leg, the holder of the starting marker


@dataclass(frozen=True)
class Join(_Turn):
    """`player` sits down, or comes back with what they had."""

    after: str | None = None  # last, or where they sat before
    money: int | None = None


@dataclass(frozen=True)
class Leave(_Turn):
    """Their turns are passed over, but what they hold is still settled."""


@dataclass(frozen=True)
class HandOver(_Turn):
    level: int | None = None  # of the computer that plays this seat; None gives it to its person


Correction = Match | Recount
RosterChange = Join | Leave | HandOver
NoTurn = Correction | RosterChange | LateCard
Action = Roll | Ticket | Tile | Finish | Partner | NoTurn
