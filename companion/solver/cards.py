"""What face-down finish cards are likely to be, judging by when they were played."""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from companion.rules.actions import PILES, Finish, Match
from companion.rules.editions import FINISH_PRIZES
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.track import Position
from companion.solver import kernels
from companion.solver.kernels import Array

# Rivals back the favourite of the moment more often than its odds alone would say, but not always.
_EAGERNESS, _WHIM = 6.0, 0.04
_PRIZES = np.array(FINISH_PRIZES, float)

Clue = tuple[float, ...]  # how likely a player was to choose each colour


class Piles(NamedTuple):
    """Indexed by seat and then, where they have three axes, by pile and racer."""

    pays: Array  # what a seat's cards on that pile bring, if that racer is the right one
    prizes: Array  # what one more right card of that seat's would bring
    in_hand: Array  # [seat, racer]: the chance that the card has not been played


def played_at(history: History) -> list[Position]:
    """For each of the game's cards, the board when it was played, or when a match added it."""
    moments: list[Position] = []
    for step in history.steps:
        if isinstance(step.action, Finish) and not step.problem:
            moments.append(step.before.position)
        elif isinstance(step.action, Match) and step.after.cards is not step.before.cards:
            known = list(zip(step.before.cards, moments, strict=True))
            moments = []
            for card in step.after.cards:
                same = [k for k in known if (k[0].player, k[0].pile) == (card.player, card.pile)]
                moments.append(known.pop(known.index(same[0]))[1] if same else step.after.position)
    return moments


@lru_cache(maxsize=128)
def _clue(position: Position, pile: str, race_odds: Callable[[Position], Array]) -> Clue:
    weights = race_odds(position)[PILES.index(pile)] ** _EAGERNESS
    return tuple((weights / weights.sum() + _WHIM / 5).tolist())


def clues(history: History, race_odds: Callable[[Position], Array]) -> tuple[Clue, ...]:
    """One for each card. `race_odds` gives the chances to win and to lose, by racer."""
    played = zip(history.game.cards, played_at(history), strict=True)
    return tuple(_clue(position, card.pile, race_odds) for card, position in played)


@lru_cache(maxsize=256)
def _one_hand(cards: tuple[Clue | int, ...]) -> Array:
    """[card, racer] for one player, who has each colour once. A known card is its racer."""
    hands = np.array(list(permutations(range(5), len(cards))))
    table = np.array([np.eye(5)[card] if isinstance(card, int) else card for card in cards])
    weights = table[np.arange(len(cards)), hands].prod(1)
    chances: Array = np.tensordot(weights / weights.sum(), np.eye(5)[hands], 1)
    return chances


def colours(game: Game, found: tuple[Clue, ...]) -> Array:
    """[card, racer]. A card whose colour the game gives needs no clue."""
    chances, racers = np.zeros((len(game.cards), 5)), game.edition.racers
    live = [(n, card) for n, card in enumerate(game.cards) if not card.void]
    for name in {card.player for _, card in live}:
        own = [(n, card.camel) for n, card in live if card.player == name]
        hand = tuple(racers.index(camel) if camel else found[n] for n, camel in own)
        chances[[n for n, _ in own]] = _one_hand(hand)
    return chances


def piles(game: Game, found: tuple[Clue, ...]) -> Piles:
    """Give the game as it is known to whoever will use this."""
    names = game.names
    played = [(names.index(card.player), PILES.index(card.pile)) for card in game.cards]
    cards = np.array(played, np.int64).reshape(-1, 2)
    return Piles(*kernels.value_cards(cards, colours(game, found), len(names), _PRIZES))
