"""The solver's figures put together as answers, for the page and for `camelup odds`."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import structs

from companion.messages import Message, message
from companion.rules import scoring, words
from companion.rules.entries import Camel
from companion.rules.game import Game
from companion.rules.scoring import Player
from companion.rules.track import Position
from companion.solver import cards, worth
from companion.solver.answers import ByCamel, Hints, LegChances, MoveWorth, Odds, RaceChances
from companion.solver.kernels import Array
from companion.solver.leg import landing_chances, leg_odds
from companion.solver.race import ROUGH, RaceOdds, race_odds


@lru_cache(maxsize=512)
def rough_odds(position: Position) -> RaceOdds:
    return race_odds(position, ROUGH)


def by_racer(position: Position, figures: Array) -> ByCamel:
    # Rounding hides the dust of summing in floating point, such as 1.0000000000000002.
    return dict(zip(position.edition.racers, figures.round(12).tolist(), strict=True))


def leg_chances(position: Position) -> LegChances:
    places = [by_racer(position, row) for row in leg_odds(position).places]
    return LegChances(places[0], places[1], places[-1], places)


def race_chances(position: Position, race: RaceOdds) -> RaceChances:
    return RaceChances(by_racer(position, race.winner), by_racer(position, race.loser), race.margin)


def ticket_values(game: Game) -> dict[str, dict[int, float]]:
    """The expected value of each ticket still on offer, by camel and printed value."""
    places = leg_odds(game.position).places
    return {
        camel: {
            printed: float(sum(p * scoring.ticket_value(printed, n) for n, p in enumerate(row)))
            for printed in game.tickets_left(camel)
        }
        for camel, row in zip(game.edition.racers, places.T, strict=True)
    }


def with_details(odds: Odds, game: Game) -> Odds:
    expected = {name: worth.expected_income(game, name) for name in game.names}
    return structs.replace(odds, landing=landing_chances(game.position), expected=expected)


def deed(move: worth.Worth, game: Game) -> Message:
    return words.deed(move.action, game) if move.action else message("deed.any_roll")


def move_worth(move: worth.Worth, game: Game) -> MoveWorth:
    fields = vars(move.action) if move.action else {}
    return MoveWorth(
        action=type(move.action).__name__.lower() if move.action else "roll",
        **{name: value for name, value in fields.items() if name in MoveWorth.__struct_fields__},
        worth=float(move.pounds),
        message=deed(move, game),
    )


def hints(game: Game, name: str, moves: list[worth.Worth]) -> Hints:
    return Hints(name, [move_worth(move, game) for move in moves], [])


def _bare_game(position: Position, taken: Mapping[Camel, int]) -> Game:
    values = position.edition.tickets
    gone = tuple((camel, printed) for camel, count in taken.items() for printed in values[:count])
    others = (Player("the others", tickets=gone, away=True),) if gone else ()
    return Game(position, (Player("a player with no tickets"), *others))


def whole_answer(
    given: Game | Position,
    *,
    race: bool = True,
    details: bool = True,
    with_hints: bool = True,
    clues: tuple[cards.Clue, ...] = (),
    taken: Mapping[Camel, int] | None = None,
) -> Odds:
    """A bare position is valued for a player who holds nothing, with the tickets not `taken`."""
    game = given if isinstance(given, Game) else _bare_game(given, taken or {})
    position = game.position
    answer = Odds(leg_chances(position), ticket_values(game))
    if details:
        answer = with_details(answer, game)
        answer = answer if game is given else structs.replace(answer, expected=None)
    if race:
        odds = race_odds(position)
        answer = structs.replace(answer, race=race_chances(position, odds))
        if with_hints and game.turn and not position.leg_over:
            moves = worth.worth_of_moves(game, game.turn, odds, cards.piles(game, clues))
            answer = structs.replace(answer, hints=hints(game, game.turn, moves))
    return answer
