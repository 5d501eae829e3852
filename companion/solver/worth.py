"""What each move is worth in pounds, looking one move ahead."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from companion.rules import scoring
from companion.rules.actions import Action, Finish, Tile
from companion.rules.game import Game, apply, choices
from companion.solver.kernels import Array
from companion.solver.leg import leg_odds
from companion.solver.race import RaceOdds

# A roll earns its pyramid ticket. What it does to tickets and tiles averages out to nothing,
# since their present worth already counts every way that the dice can fall.
ROLL_WORTH = 1.0


@dataclass(frozen=True)
class Worth:
    action: Action | None  # None is a roll
    pounds: float


def _payouts(game: Game, name: str) -> Array:
    """A player's leg payout for each pair of first and second."""
    racers, own = game.edition.racers, game.player(name)
    players = [own, *(other for other in game.players if other.name == own.partner)]
    rankings = ([*pair, *(c for c in racers if c not in pair)] for pair in permutations(racers, 2))
    house_rules = game.position.house_rules
    return np.array([scoring.settle(players, order, house_rules)[0].payout for order in rankings])


def _income(game: Game, name: str, payouts: Array) -> float:
    odds = leg_odds(game.position)
    fees = sum(odds.landings[tile.space] for tile in game.position.tiles if tile.owner == name)
    return float(odds.podiums @ payouts + fees)


def expected_income(game: Game, name: str) -> float:
    """From the tickets, partnership and tile that a player has in this leg."""
    return _income(game, name, _payouts(game, name))


def _card_worth(game: Game, card: Finish, race: RaceOdds) -> float:
    chances = race.winner if card.pile == "winner" else race.loser
    chance = float(chances[game.edition.racers.index(str(card.camel))])
    rivals = Counter(
        c.player for c in game.cards if c.pile == card.pile and c.player != card.player
    )
    right_before = np.ones(1)
    for cards in rivals.values():  # a player has only one card of each colour
        wrong = (1 - chance) ** cards
        right_before = np.convolve(right_before, [wrong, 1 - wrong])
    prize = sum(p * scoring.finish_prize(count) for count, p in enumerate(right_before))
    return float(chance * prize - (1 - chance))


def worth_of_moves(game: Game, name: str, race: RaceOdds) -> list[Worth]:
    """Every legal move, best first. Give the game as it is known to whoever will see this."""
    if game.over:
        return []
    payouts = _payouts(game, name)
    now, moves = _income(game, name, payouts), [Worth(None, ROLL_WORTH)]
    for action in choices(game, name):
        if isinstance(action, Finish):
            pounds = _card_worth(game, action, race)
        elif isinstance(action, Tile):
            pounds = _income(apply(game, action), name, payouts) - now
        else:
            pounds = expected_income(apply(game, action), name) - now
        moves.append(Worth(action, pounds))
    return sorted(moves, key=lambda move: -round(move.pounds, 9))
