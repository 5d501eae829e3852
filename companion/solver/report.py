"""The solver's answers as JSON, for the page and for `camelup odds`."""

from dataclasses import replace

from companion.rules import scoring, words
from companion.rules.fields import Json
from companion.rules.game import Game, new_game
from companion.rules.notation import action_json
from companion.rules.track import Position
from companion.solver import worth
from companion.solver.kernels import Array
from companion.solver.leg import landing_chances, leg_odds
from companion.solver.race import RaceOdds, race_odds


def by_racer(position: Position, figures: Array) -> dict[str, float]:
    # Rounding hides the dust of summing in floating point, such as 1.0000000000000002.
    return dict(zip(position.edition.racers, figures.round(12).tolist(), strict=True))


def leg_json(position: Position) -> Json:
    places = [by_racer(position, row) for row in leg_odds(position).places]
    return {"first": places[0], "second": places[1], "last": places[-1], "places": places}


def race_json(position: Position, race: RaceOdds) -> Json:
    winner, loser = (by_racer(position, figures) for figures in (race.winner, race.loser))
    return {"winner": winner, "loser": loser, "margin": race.margin}


def tickets_json(game: Game) -> Json:
    """The expected value of each ticket still on offer, by camel and printed value."""
    places = leg_odds(game.position).places
    return {
        camel: {
            str(printed): float(
                sum(p * scoring.ticket_value(printed, n) for n, p in enumerate(row))
            )
            for printed in game.tickets_left(camel)
        }
        for camel, row in zip(game.edition.racers, places.T, strict=True)
    }


def details_json(game: Game) -> Json:
    return {
        "landing": {str(space): p for space, p in landing_chances(game.position).items()},
        "expected": {name: worth.expected_income(game, name) for name in game.names},
    }


def move_words(move: worth.Worth, game: Game) -> str:
    return words.deed(move.action, game) if move.action else "rolls"


def moves_json(game: Game, name: str, race: RaceOdds) -> Json:
    moves = [
        (action_json(replace(move.action, player=None)) if move.action else {"action": "roll"})
        | {"worth": move.pounds, "words": move_words(move, game)}
        for move in worth.worth_of_moves(game, name, race)
    ]
    return {"player": name, "moves": moves, "assumptions": worth.ASSUMPTIONS}


def whole_answer(
    given: Game | Position, *, race: bool = True, details: bool = True, hints: bool = True
) -> Json:
    """A bare position is valued for a player who holds nothing while every ticket is on offer."""
    game = given if isinstance(given, Game) else new_game(given, ["a player with no tickets"])
    position = game.position
    answer: Json = {"leg": leg_json(position), "tickets": tickets_json(game)}
    if details:
        answer |= details_json(game)
        if game is not given:
            del answer["expected"]
    if race:
        odds = race_odds(position)
        answer["race"] = race_json(position, odds)
        if hints and game.turn and not position.leg_over:
            answer["hints"] = moves_json(game, game.turn, odds)
    return answer
