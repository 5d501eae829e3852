"""Sparring partners with different habits, so that the engine learns no single one's."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.engine.seat import ROLL, Seat
from companion.engine.tallies import CARDS, PARTNERS, TICKETS, TILES
from companion.engine.weighing import lead_of
from companion.solver.kernels import Array

Bot = Callable[[Seat, random.Random], int]


def naive_card_worths(seat: Seat) -> Array:
    """As if each rival's card named a camel as often as the race odds do."""
    cards = [card.pile for card in seat.game.cards if card.player != seat.name]
    earlier = seat.odds.race * np.array([[cards.count("winner")], [cards.count("loser")]])
    worths: Array = seat.odds.race * (1 + np.interp(earlier, range(5), (8, 5.2, 3.4, 2.2, 1.4))) - 1
    return worths.ravel()


@dataclass(frozen=True)
class Style:
    """Takes the move that is worth most, as it sees worth. Biases are in pounds."""

    reads_cards: bool = False
    spite: float = 0.0  # how much rivals' losses count
    roll_bias: float = 0.0
    tile_bias: float = 0.0
    partner_bias: float = 0.0
    card_from: float = 0.0  # the least chance on which it plays a card
    noise: float = 0.0

    def __call__(self, seat: Seat, rng: random.Random) -> int:
        own = seat.gains[:, seat.number]
        worths = own + self.spite * (lead_of(seat.gains, seat.number) - own)
        if not self.reads_cards:
            worths[CARDS:PARTNERS] = naive_card_worths(seat)
        worths[CARDS:PARTNERS] -= 9 * (seat.odds.race.ravel() < self.card_from)
        worths[ROLL] += self.roll_bias
        worths[PARTNERS:TILES] += self.partner_bias
        worths[TILES:] += self.tile_bias
        if self.noise:
            worths += [rng.gauss(0, self.noise) for _ in worths]
        return int(np.where(seat.legal, worths, -np.inf).argmax())


def follower(seat: Seat, rng: random.Random) -> int:
    """Bets on whoever is in front or behind, and knows no odds."""
    position, racers = seat.game.position, seat.game.edition.racers
    first, last = (racers.index(position.ranking[place]) for place in (0, -1))
    far = position.unit(position.ranking[0])[0]
    wishes = [
        (CARDS + first, far >= 12 and rng.random() < 0.5),
        (TICKETS + first, seat.game.tickets_left(racers[first])[:1] in ((5,), (3,))),
        (CARDS + 5 + last, far >= 10 and rng.random() < 0.4),
        (TILES + 2 * min(far + rng.randrange(-1, 2), 14) + rng.randrange(2), rng.random() < 0.15),
    ]
    return next((move for move, wished in wishes if wished and seat.legal[move]), ROLL)


GREEDY = Style()
WARY = Style(reads_cards=True, spite=1, roll_bias=-0.33)
BETTOR = Style(tile_bias=-9, partner_bias=-9, card_from=0.55)  # tickets and sure cards only
CASUAL = Style(roll_bias=0.3, tile_bias=-0.6, card_from=0.4, noise=0.45)


def any_bot(rng: random.Random) -> Bot:
    odd_one = Style(
        reads_cards=rng.random() < 0.5,
        spite=rng.random(),
        roll_bias=rng.uniform(-0.5, 0.4),
        tile_bias=rng.choice((0, 0, -0.3, -9)),
        card_from=rng.uniform(0.2, 0.7),
        noise=rng.uniform(0, 0.3),
    )
    bots: list[Bot] = [GREEDY, WARY, BETTOR, CASUAL, follower, odd_one]
    return rng.choices(bots, (7, 2, 2, 2, 1, 4))[0]
