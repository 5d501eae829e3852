"""What each move is worth in pounds: how much it adds to what its player can expect."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

import numpy as np

from companion.rules import scoring
from companion.rules.actions import PILES, Action, Finish, Partner
from companion.rules.editions import HouseRule
from companion.rules.game import Game, apply, choices
from companion.rules.scoring import Player
from companion.solver.cards import Piles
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


@lru_cache(maxsize=256)
def _payouts(
    players: tuple[Player, ...], racers: tuple[str, ...], house_rules: frozenset[HouseRule]
) -> Array:
    """The first player's leg payout for each pair of first and second."""
    rankings = ([*pair, *(c for c in racers if c not in pair)] for pair in permutations(racers, 2))
    return np.array([scoring.settle(players, order, house_rules)[0].payout for order in rankings])


def expected_fees(game: Game, name: str) -> float:
    landings = leg_odds(game.position).landings
    return float(sum(landings[tile.space] for tile in game.position.tiles if tile.owner == name))


def expected_income(game: Game, name: str) -> float:
    """From the tickets, partnership and tile that a player has in this leg."""
    own, position = game.player(name), game.position
    players = (own, *(other for other in game.players if other.name == own.partner))
    payouts = _payouts(players, game.edition.racers, position.house_rules)
    return float(leg_odds(position).podiums @ payouts) + expected_fees(game, name)


def _card_worth(game: Game, card: Finish, race: RaceOdds, piles: Piles) -> float:
    pile, camel = PILES.index(card.pile), game.edition.racers.index(str(card.camel))
    chance = (race.winner, race.loser)[pile][camel]
    return float(chance * (piles.prizes[game.names.index(str(card.player)), pile, camel] + 1) - 1)


def _partners_later_tickets(game: Game, held: float) -> float:
    """Fitted to simulated games. They add most early in a leg, and when little is held yet."""
    share_of_leg = (game.position.rolls_left - 1) / 4
    return share_of_leg * (0.45 + 1.5 * math.exp(-1.2 * held))


def worth_of(game: Game, action: Action | None, race: RaceOdds, piles: Piles) -> float:
    """Give the game as it is known to whoever will see this. The action names its player."""
    if not action:
        return ROLL_WORTH
    if isinstance(action, Finish):
        return _card_worth(game, action, race, piles)
    name = str(action.player)
    held = expected_income(apply(game, action), name) - expected_income(game, name)
    return held + _partners_later_tickets(game, held) if isinstance(action, Partner) else held


def worth_of_moves(game: Game, name: str, race: RaceOdds, piles: Piles) -> list[Worth]:
    """Every legal move, the one worth most first."""
    actions = [] if game.over else [None, *choices(game, name)]
    moves = (Worth(action, worth_of(game, action, race, piles)) for action in actions)
    return sorted(moves, key=lambda move: -round(move.pounds, 9))
