"""The engine as a player, at three strengths. The same position always gets the same answer."""

import random
from dataclasses import replace

import numpy as np

from companion.engine.outlook import race_odds
from companion.engine.seat import ROLL, Seat
from companion.engine.tallies import TILES
from companion.engine.weighing import weigh
from companion.rules.actions import Action
from companion.rules.history import History
from companion.solver.cards import clues, colours

BATCHES = 4  # of sampled races, for the strongest level and for advice

# The weaker levels think only of their own money, and misjudge it by about this many pounds.
_CARELESSNESS = {1: 1.0, 2: 0.25}
_BEGINNERS_LOVE_OF_DICE, _BEGINNERS_NEGLECT_OF_TILES = 0.9, 1.2


def _careless_move(seat: Seat, level: int) -> int:
    game = seat.game
    rng = random.Random(repr((game.position.stacks, game.players, seat.name)))
    worths = seat.gains[:, seat.number] + [rng.gauss(0, _CARELESSNESS[level]) for _ in seat.legal]
    if level == 1:
        worths[ROLL] += _BEGINNERS_LOVE_OF_DICE
        worths[TILES:] -= _BEGINNERS_NEGLECT_OF_TILES
    return int(np.where(seat.legal, worths, -np.inf).argmax())


def choose(
    history: History, level: int = 3, balances: bool = True, cards: bool = True
) -> Action | None:
    """The move of the player in turn, who must exist. None is a roll."""
    name = str(history.game.turn)
    seat = Seat.of(history, name, 1 if level in _CARELESSNESS else BATCHES, balances=balances)
    seat = seat if cards else replace(seat, plays_cards=False)
    return seat.action(
        _careless_move(seat, level) if level in _CARELESSNESS else weigh(seat)[0].move
    )


def lost_colour(history: History, name: str, pile: str) -> str:
    """For a computer's card whose colour was lost, as in an export: its likeliest, as it saw it."""
    game = history.game
    card = next(
        n for n, c in enumerate(game.cards) if (c.player, c.pile, c.camel) == (name, pile, None)
    )
    chances = colours(game, clues(history, race_odds))[card]
    return game.edition.racers[int(chances.argmax())]
