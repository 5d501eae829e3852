"""An edition and a board, as every view shows them."""

from typing import Any

from msgspec import Struct

from companion.rules import notation
from companion.rules.editions import LAST_SPACE, MOST_PLAYERS, VALUES, Edition
from companion.rules.game import Game


class Face(Struct, frozen=True):
    camel: str
    value: int


class EditionView(Struct, frozen=True):
    number: int
    racers: tuple[str, ...]
    crazy: tuple[str, ...]
    dice: tuple[str, ...]
    faces: dict[str, list[Face]]  # by die
    tickets: tuple[int, ...]
    fewest_players: int
    most_players: int
    partnerships: bool
    tile_sides: tuple[str, ...]
    tile_spaces: list[int]  # on an empty track


class Board(Struct, frozen=True):
    stacks: dict[int, list[str]]
    tiles: dict[int, int]
    tile_owners: dict[int, str]
    pyramid: list[str]
    leg: int
    money: dict[str, int]  # empty while it is hidden
    over: bool


def edition_view(edition: Edition) -> EditionView:
    faces = {
        die: [Face(camel, value) for camel in edition.camels_of(die) for value in VALUES]
        for die in edition.dice
    }
    return EditionView(
        **vars(edition),
        dice=edition.dice,
        faces=faces,
        most_players=MOST_PLAYERS,
        tile_spaces=list(range(2, LAST_SPACE + 1)),
    )


def board_fields(game: Game, with_money: bool) -> dict[str, Any]:
    """The fields of a Board, for it and for the views that extend it."""
    position = game.position
    return {
        "stacks": notation.stacks_json(position.stacks),
        "tiles": {tile.space: tile.effect for tile in position.tiles},
        "tile_owners": {tile.space: tile.owner for tile in position.tiles if tile.owner},
        "pyramid": notation.dice_inside(position),
        "leg": game.leg,
        "money": game.money if with_money else {},
        "over": game.over,
    }
