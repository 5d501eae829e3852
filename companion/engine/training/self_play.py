"""Games in which the engine meets itself and a mixed field, written down for learning.

Each move is credited with what it adds to everyone's expectation, and not with what the dice
then pay. That takes the dice's luck out of the figure, which is why so few games are enough.
"""

import random
from dataclasses import dataclass, field, replace

import numpy as np

from companion.engine import network
from companion.engine.network import Layers
from companion.engine.seat import Seat
from companion.engine.tallies import CARDS, PARTNERS
from companion.engine.training.dealing import any_start, next_roll
from companion.engine.training.field import any_bot
from companion.engine.weighing import lead_of, shortlist
from companion.rules.editions import EDITIONS, HouseRule
from companion.rules.game import Game, apply
from companion.rules.history import History
from companion.solver import cards
from companion.solver.kernels import Array

_TABLES = {2: 5, 3: 3, 4: 6, 5: 2, 6: 3, 7: 0.6, 8: 0.6}  # players, and how often
_WAVER, _WANDER = 0.12, 0.1  # pounds of noise on each choice; the share of moves made at random
_LATE_STARTS = 0.25


@dataclass
class Turn:
    """One of the engine's turns. Each array has a row for each seat."""

    chosen: Array  # features after the move that it made
    best: Array  # and after the one that it thought best
    best_gains: Array
    between: Array  # everyone's gains from then until its next turn


@dataclass
class Experience:
    """The rows of many turns. `following` is the same seat's row at that player's next turn."""

    chosen: Array
    best: Array
    best_gains: Array
    between: Array
    following: Array = field(repr=False)


def _true_gains(seat: Seat, move: int, history: History) -> Array:
    """A card is credited by what really lies on its pile."""
    gains: Array = seat.gains[move].copy()
    if CARDS <= move < PARTNERS:
        prizes = cards.piles(history.game, ()).prizes[seat.number]
        gains[seat.number] = (seat.odds.race * (prizes + 1) - 1).ravel()[move - CARDS]
    return gains


def _choose(seat: Seat, layers: Layers, rng: random.Random) -> tuple[int, int, Array, Array]:
    moves = shortlist(seat)
    features = np.array([seat.after(move).features for move in moves])
    leads = lead_of(seat.gains[moves] + network.foresee(layers, features), seat.number)
    best, chosen = (
        int(leads.argmax()),
        int((leads + [rng.gauss(0, _WAVER) for _ in moves]).argmax()),
    )
    if rng.random() < _WANDER:
        chosen = rng.choice(np.flatnonzero(leads > leads[best] - 1.5).tolist())
    return moves[chosen], moves[best], features[chosen], features[best]


def _start(rng: random.Random, edition: int, players: int, house_rules: list[HouseRule]) -> Game:
    """Some games begin with the race under way and nothing taken, as timid players leave it."""
    game = any_start(rng, edition, players, house_rules)
    race, seed = replace(game, players=()), rng.getrandbits(32)
    for _ in range(rng.randrange(25) if rng.random() < _LATE_STARTS else 0):
        after = apply(race, next_roll(seed, race))
        race = race if after.over else after
    return replace(game, position=race.position)


def play(seed: int, layers: Layers) -> list[list[Turn]]:
    """The turns of each seat that the engine had in one game."""
    rng = random.Random(seed)
    players = rng.choices(list(_TABLES), list(_TABLES.values()))[0]
    editions = [n for n, edition in EDITIONS.items() if players >= edition.fewest_players]
    edition = rng.choice([*editions, *[2] * 2 * (players >= 6)])
    house_rules = [rule for rule in HouseRule if rng.random() < 0.1]
    history = History(_start(rng, edition, players, house_rules))
    names = history.game.names
    turns: dict[str, list[Turn]] = {
        name: [] for name in rng.sample(names, max(1, round(players * rng.uniform(0.25, 0.6))))
    }
    bots = {name: any_bot(rng) for name in names}
    while not history.game.over:
        name = str(history.game.turn)
        seat = replace(Seat.of(history, name, 1), has_dawdled=False)  # wavering ends a stand-off
        if name in turns:
            move, best, chosen_rows, best_rows = _choose(seat, layers, rng)
            best_gains = _true_gains(seat, best, history)
            turns[name].append(Turn(chosen_rows, best_rows, best_gains, np.zeros(players)))
        else:
            move = bots[name](seat, rng)
        gains = _true_gains(seat, move, history)
        for other in (own[-1] for player, own in turns.items() if own and player != name):
            other.between += gains
        history = history.then(seat.action(move) or next_roll(seed, history.game))
    return list(turns.values())


def experience(seeds: range, layers: Layers) -> Experience:
    turns: list[Turn] = []
    following, rows = [], 0
    for own in (own for seed in seeds for own in play(seed, layers)):
        for turn in own:
            count = len(turn.between)
            rows += count
            following.append(np.full(count, -1) if turn is own[-1] else rows + np.arange(count))
        turns += own
    return Experience(
        np.concatenate([turn.chosen for turn in turns], dtype="f2"),
        np.concatenate([turn.best for turn in turns], dtype="f2"),
        np.concatenate([turn.best_gains - turn.best_gains.mean() for turn in turns], dtype="f4"),
        np.concatenate([turn.between - turn.between.mean() for turn in turns], dtype="f4"),
        np.concatenate(following),
    )
