"""Seeded starts and dice for games between programs."""

import random
from collections.abc import Collection

from companion.rules.actions import Roll
from companion.rules.editions import EDITIONS, VALUES, HouseRule
from companion.rules.game import Game, new_game
from companion.rules.track import Position, as_stacks


def any_start(
    rng: random.Random, edition: int, players: int, house_rules: Collection[HouseRule] = ()
) -> Game:
    rules = EDITIONS[edition]
    track: dict[int, list[str]] = {}
    for camel in rng.sample(rules.camels, len(rules.camels)):
        track.setdefault(rules.starting_space(camel, rng.randint(1, 3)), []).append(camel)
    start = Position(rules, as_stacks(track), frozenset(rules.dice), (), frozenset(house_rules))
    return new_game(start, list("ABCDEFGH"[:players]))


def next_roll(seed: int, game: Game) -> Roll:
    """A seed gives the same dice in the same order, whatever the players do in between."""
    rng = random.Random(f"{seed} {game.leg} {game.position.dice_out}")
    die = rng.choice(sorted(game.position.pyramid))
    return Roll(rng.choice(game.edition.camels_of(die)), rng.choice(VALUES))
