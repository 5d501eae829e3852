"""Players for the tournament. Each takes a game so far and gives a move, or None for a roll."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from companion.engine import player
from companion.engine.seat import Seat
from companion.engine.tallies import CARDS, PARTNERS
from companion.engine.training import field
from companion.rules import scoring
from companion.rules.actions import Action, Finish
from companion.rules.game import Game, apply, choices
from companion.rules.history import History
from companion.solver.race import ROUGH, race_odds
from companion.solver.worth import ROLL_WORTH, expected_income

Player = Callable[[History], Action | None]

_SCREEN = 0.3  # pounds; three times the error of a sampled worth
_race_odds = lru_cache(maxsize=8)(partial(race_odds, margin=ROUGH))


def _card_worth(game: Game, card: Finish, chance: float) -> float:
    """Each rival's card is taken to name a camel as often as the race odds do."""
    rivals = Counter(
        c.player for c in game.cards if c.pile == card.pile and c.player != card.player
    )
    right_before = np.ones(1)
    for cards in rivals.values():
        wrong = (1 - chance) ** cards
        right_before = np.convolve(right_before, [wrong, 1 - wrong])
    prize = sum(p * scoring.finish_prize(count) for count, p in enumerate(right_before))
    return float(chance * prize - (1 - chance))


def greedy_worth(game: Game, action: Action | None) -> float:
    """As the hints of commit 5cd697b valued a move. It is the yardstick, and must not change."""
    if not action:
        return ROLL_WORTH
    if isinstance(action, Finish):
        race = _race_odds(game.position)
        chances = race.winner if action.pile == "winner" else race.loser
        return _card_worth(game, action, chances[game.edition.racers.index(action.camel)])
    return expected_income(apply(game, action), game.turn) - expected_income(game, game.turn)


def plain_greedy(history: History) -> Action | None:
    game = history.game.known_to(history.game.turn)
    return max([None, *choices(game, game.turn)], key=lambda a: round(greedy_worth(game, a), 9))


def greedy(history: History) -> Action | None:
    """The same choice, ten times as fast: only moves that sampling finds close are worked out."""
    seat = replace(Seat.of(history, history.game.turn, 1), has_dawdled=False)
    worths = np.where(seat.legal, seat.gains[:, seat.number], -np.inf)
    for move, chance in enumerate(seat.odds.race.ravel(), CARDS):
        if seat.legal[move]:
            plausible = chance > 0.15
            worths[move] = _card_worth(seat.game, seat.action(move), chance) if plausible else -1
    close = np.flatnonzero(worths > worths.max() - _SCREEN).tolist()
    close.sort(key=lambda move: (move >= CARDS, CARDS <= move < PARTNERS))  # as ties were broken
    if len(close) == 1:
        return seat.action(close[0])
    return max(map(seat.action, close), key=lambda a: round(greedy_worth(seat.game, a), 9))


def _sparring(bot: field.Bot) -> Player:
    def move(history: History) -> Action | None:
        seat = Seat.of(history, history.game.turn, 1)
        return seat.action(bot(seat, random.Random(repr((len(history.steps), seat.game.players)))))

    return move


def cautious(history: History) -> Action | None:
    """Never met in training. It rolls unless a ticket or a late card is clearly better."""
    seat = Seat.of(history, history.game.turn, 1)
    worths = np.where(seat.legal, seat.gains[:, seat.number], -np.inf)[:PARTNERS]
    worths[0] = 1.4
    worths[CARDS:] -= 9 * (seat.odds.length[0] > 12)
    return seat.action(int(worths.argmax()))


PLAYERS: dict[str, Player] = {
    **{f"level {level}": partial(player.choose, level=level) for level in (1, 2, 3)},
    "greedy": greedy,
    "wary": _sparring(field.WARY),
    "bettor": _sparring(field.BETTOR),
    "casual": _sparring(field.CASUAL),
    "follower": _sparring(field.follower),
    "cautious": cautious,
}
