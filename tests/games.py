"""Positions and whole games to test with."""

import random
from dataclasses import replace

from companion.engine.training.dealing import any_start
from companion.rules.actions import Roll, Ticket
from companion.rules.editions import EDITIONS, HouseRule
from companion.rules.game import choices, new_game
from companion.rules.history import History
from companion.rules.track import PlacedTile, Position, as_stacks

START = {"blue": 1, "red": 1, "green": 2, "yellow": 3, "purple": 3, "black": 15, "white": 16}


def position(stacks, tiles=(), pyramid=None, edition=2, house_rules=()):
    """Stacks are given as {space: "bottom top"}. Other camels stand out of the way."""
    rules = EDITIONS[edition]
    track = {space: names.split() for space, names in stacks.items()}
    for camel in rules.camels:
        if not any(camel in stack for stack in track.values()):
            track.setdefault(13 if camel in rules.crazy else 1, []).insert(0, camel)
    return Position(
        rules,
        as_stacks(track),
        frozenset(rules.dice if pyramid is None else pyramid.split()),
        tuple(PlacedTile(*tile) for tile in tiles),
        frozenset(map(HouseRule, house_rules)),
    )


def game_at(stacks, names="ABC", **details):
    return new_game(position(stacks, **details), list(names))


def with_player(game, name, **changes):
    players = tuple(replace(p, **changes) if p.name == name else p for p in game.players)
    return replace(game, players=players)


def any_roll(rng, game):
    die = rng.choice(sorted(game.position.pyramid))
    return Roll(rng.choice(game.edition.crazy) if die == "grey" else die, rng.randint(1, 3))


def random_game(seed, edition=None, players=None, house_rules=None):
    """A finished game in which every kind of move is about as likely as in a real one."""
    rng = random.Random(seed)
    edition = edition or rng.choice([1, 2])
    if house_rules is None:
        house_rules = [rule for rule in HouseRule if rng.random() < 0.3]
    history = History(any_start(rng, edition, players or rng.randint(3, 8), house_rules))
    while not history.game.over:
        game, kinds = history.game, {}
        if rng.random() > 0.45:
            for action in choices(game, game.turn):
                kinds.setdefault(type(action), []).append(action)
        lists = [*kinds.values(), *[kinds[Ticket]] * 4] if Ticket in kinds else list(kinds.values())
        kind = rng.choice(lists) if lists else [any_roll(rng, game)]
        history = history.then(rng.choice(kind))
    return history


def position_json(board):
    """As `camelup odds` reads it."""
    return {
        "edition": board.edition.number,
        "stacks": {str(space): list(stack) for space, stack in board.stacks},
        "tiles": {str(tile.space): tile.effect for tile in board.tiles},
        "pyramid": sorted(board.pyramid),
    }
