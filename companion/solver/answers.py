"""The shapes of the solver's answers. Importing them does not load the solver."""

from typing import Literal

from msgspec import Struct, field

from companion.messages import Message

ByCamel = dict[str, float]
Grade = Literal["best", "good", "inaccurate", "mistake", "blunder"]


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
    message: Message


class Advice(MoveWorth, frozen=True, kw_only=True):
    behind: float  # how far it falls short of the engine's choice, in pounds
    advice_message: Message
    reason_message: Message


class Hints(Struct, frozen=True):
    player: str
    moves: list[MoveWorth]  # by worth
    best: list[Advice]  # the engine's choice first; none for a position without players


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
    message: Message
    leg: int
    winner: ByCamel
    money: dict[str, int]
    chances: dict[str, float]  # each player's, to win the game


class TurningPoint(Struct, frozen=True):
    step: int
    leg: int
    message: Message
    camel: str
    before: float = field(name="from")
    after: float = field(name="to")


class Decision(Struct, frozen=True):
    step: int
    leg: int
    message: Message
    worth: float
    cost: float  # how far it fell short of the best move
    instead_message: Message
    grade: Grade
    counted_at: int | None = None  # the step that is charged for a better move that it also missed


class Puzzle(Struct, frozen=True):
    """A poor move among others that were open to its player, with what lay on the table then."""

    step: int
    leg: int
    choices: list[Advice]
    played: int
    tickets: dict[str, tuple[tuple[str, int], ...]]  # by player
    piles: dict[str, int]


class PlayerReview(Struct, frozen=True):
    winnings: int
    judgement: float
    luck: float
    rivals: float
    other: float  # losses let off at 0, corrections, and bets that are still open
    accuracy: float | None
    best: Decision | None
    costliest: Decision | None
    decisions: list[Decision]
    puzzles: list[Puzzle]


class Review(Struct, frozen=True):
    timeline: list[Moment]
    turning_point: TurningPoint | None
    players: dict[str, PlayerReview]


class Award(Struct, frozen=True):
    title_message: Message
    message: Message  # with the figure that earned it


class Recap(Struct, frozen=True):
    turning_point: TurningPoint | None
    awards: dict[str, Award]
