"""The shapes of the solver's answers. Importing them does not load the solver."""

from msgspec import Struct, field

from companion.messages import Message

ByCamel = dict[str, float]


class LegChances(Struct, frozen=True):
    first: ByCamel
    second: ByCamel
    last: ByCamel
    places: list[ByCamel]


class RaceChances(Struct, frozen=True):
    winner: ByCamel
    loser: ByCamel
    margin: float


class MoveWorth(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An action as in a record, with what it is worth in pounds."""

    action: str
    camel: str | None = None
    space: int | None = None
    effect: int | None = None
    pile: str | None = None
    other: str | None = field(default=None, name="with")
    worth: float
    words: str
    message: Message


class Hints(Struct, frozen=True):
    player: str
    moves: list[MoveWorth]  # best first
    assumptions: str


class ChartPoint(Struct, frozen=True):
    leg: int
    winner: ByCamel


class Odds(Struct, frozen=True, omit_defaults=True):
    """A part is left out until it has been worked out, or where the table may not see it."""

    leg: LegChances | None = None
    tickets: dict[str, dict[int, float]] | None = None  # by camel and printed value
    landing: dict[int, float] | None = None
    expected: dict[str, float] | None = None
    race: RaceChances | None = None
    hints: Hints | None = None
    # The rest belong to the live game.
    of_leg: int | None = None
    looking_back: bool | None = None
    chart: list[ChartPoint] | None = None
    sharp: bool = False


class Moment(Struct, frozen=True):
    words: str
    message: Message
    leg: int
    winner: ByCamel
    money: dict[str, int]


class TurningPoint(Struct, frozen=True):
    step: int
    leg: int
    words: str
    message: Message
    camel: str
    before: float = field(name="from")
    after: float = field(name="to")


class Decision(Struct, frozen=True):
    step: int
    leg: int
    words: str
    message: Message
    worth: float
    cost: float  # how far it fell short of the best move
    instead: str
    instead_message: Message


class PlayerReview(Struct, frozen=True):
    winnings: int
    judgement: float
    luck: float
    best: Decision | None
    costliest: Decision | None


class Review(Struct, frozen=True):
    timeline: list[Moment]
    turning_point: TurningPoint | None
    players: dict[str, PlayerReview]
    assumptions: str
