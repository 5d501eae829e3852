"""Positions, players and actions to and from JSON values. See docs/formats.md."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from companion.rules import track
from companion.rules.actions import PILES, Action, Finish, Match, Partner, Roll, Ticket, Tile
from companion.rules.editions import EDITIONS, LAST_SPACE, MOST_PLAYERS, VALUES, Edition, HouseRule
from companion.rules.errors import Malformed
from companion.rules.fields import Json, at, integer, keyed, mapping, sequence, shown, word
from companion.rules.game import Game
from companion.rules.track import PlacedTile, Position, Stacks

LONGEST_NAME = 40
MOST_LEGS = 500
MOST_MONEY = 9999
_KINDS = ("roll", "ticket", "tile", "finish", "partner", "match")


def parse_edition(value: object) -> Edition:
    return EDITIONS[integer(value, '"edition"', 1, 2)]


def parse_house_rules(value: object) -> frozenset[HouseRule]:
    names = sequence([] if value is None else value, '"house_rules"')
    return frozenset(HouseRule(word(name, "a house rule", list(HouseRule))) for name in names)


def parse_stacks(value: object, edition: Edition, beyond: int = 0) -> Stacks:
    """Camels may stand up to `beyond` spaces past either end of the track."""
    stacks: dict[int, list[str]] = {}
    for key, camels in mapping(value, '"stacks"').items():
        space = integer(key, 'a space in "stacks"', 1 - beyond, LAST_SPACE + beyond)
        if space in stacks:
            raise Malformed(f'space {space} is given twice in "stacks"')
        names = sequence(camels, f"the stack on space {space}")
        stacks[space] = [word(name, f"a camel on space {space}", edition.camels) for name in names]
    placed = [camel for stack in stacks.values() for camel in stack]
    for camel in edition.camels:
        if placed.count(camel) != 1:
            raise Malformed(f'"stacks" must hold {camel} once, not {placed.count(camel)} times')
    return track.as_stacks(stacks)


def _parse_effect(value: object, what: str) -> int:
    effect = integer(value, what, -1, 1)
    if not effect:
        raise Malformed(f"{what} must be 1 or -1; not 0")
    return effect


def parse_position(value: object, names: Sequence[str] = ()) -> Position:
    """With `names`, each tile must have one of them as its owner under "tile_owners"."""
    data = keyed(value, "a position")
    edition = parse_edition(data.get("edition"))
    stacks = parse_stacks(data.get("stacks"), edition, beyond=max(VALUES))
    listed = edition.dice if data.get("pyramid") is None else sequence(data["pyramid"], '"pyramid"')
    dice = [word(die, 'a die in "pyramid"', edition.dice) for die in listed]
    if len(set(dice)) < len(dice):
        raise Malformed('"pyramid" lists a die twice')
    position = Position(
        edition, stacks, frozenset(dice), (), parse_house_rules(data.get("house_rules"))
    )
    owners = mapping(data.get("tile_owners") or {}, '"tile_owners"') if names else {}
    for key, effect in mapping(data.get("tiles") or {}, '"tiles"').items():
        space = integer(key, 'a space in "tiles"', 1, LAST_SPACE)
        with at(f"the tile on space {space}"):
            owner = parse_player(owners.get(key), "its owner", names) if names else None
            if owner and any(tile.owner == owner for tile in position.tiles):
                raise Malformed(f"{owner} has only one tile")
            tile = PlacedTile(space, _parse_effect(effect, "its effect"), owner)
            position = track.place_tile(position, tile)
    return position


def stacks_json(stacks: Stacks) -> Json:
    return {str(space): list(camels) for space, camels in stacks}


def position_json(position: Position) -> Json:
    return {
        "stacks": stacks_json(position.stacks),
        "tiles": {str(tile.space): tile.effect for tile in position.tiles},
        "tile_owners": {str(tile.space): tile.owner for tile in position.tiles if tile.owner},
        "pyramid": [die for die in position.edition.dice if die in position.pyramid],
    }


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


def parse_names(value: object, edition: Edition) -> tuple[str, ...]:
    """No names at all means a race without players."""
    names = sequence(value, '"players"')
    if names and not edition.fewest_players <= len(names) <= MOST_PLAYERS:
        wanted = f"{edition.fewest_players} to {MOST_PLAYERS} players"
        raise Malformed(f"edition {edition.number} takes {wanted}, not {len(names)} (rule 1)")
    for name in names:
        if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
            raise Malformed(
                f"a name must be text of 1 to {LONGEST_NAME} characters; not {shown(name)}"
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name.strip()):
            raise Malformed(f"the name {shown(name)} holds a control character")
    if len(set(map(_folded, names))) < len(names):
        raise Malformed("two players have the same name")
    return tuple(name.strip() for name in names)


def parse_player(value: object, what: str, names: Sequence[str]) -> str:
    for name in names:
        if isinstance(value, str) and _folded(value) == _folded(name):
            return name
    raise Malformed(f"{what} must be one of the players; not {shown(value)}")


def _parse_match(data: Json, game: Game) -> Match:
    house_rules = game.position.house_rules
    board = data | {"edition": game.edition.number, "house_rules": list(house_rules)}
    lowest = -MOST_MONEY if HouseRule.ALLOW_DEBT in house_rules else 0
    money = tuple(
        (
            parse_player(name, 'a name in "money"', game.names),
            integer(amount, "money", lowest, MOST_MONEY),
        )
        for name, amount in mapping(data.get("money") or {}, '"money"').items()
    )
    return Match(parse_position(board, game.names), money)


def parse_action(value: object, game: Game) -> Action:
    """An action in terms of this game's camels and players. It may still be illegal."""
    data = keyed(value, "an action")

    def camel() -> str:
        return word(data.get("camel"), '"camel"', game.edition.camels)

    action: Action
    match word(data.get("action"), '"action"', _KINDS):
        case "roll":
            action = Roll(camel(), integer(data.get("value"), '"value"', 1, 3))
        case "ticket":
            action = Ticket(camel())
        case "tile":
            space = integer(data.get("space"), '"space"', 1, LAST_SPACE)
            action = Tile(space, integer(data.get("effect"), '"effect"', -1, 1))
        case "finish":
            pile = word(data.get("pile"), '"pile"', PILES)
            action = Finish(pile, None if data.get("camel") is None else camel())
        case "partner":
            action = Partner(parse_player(data.get("with"), '"with"', game.names))
        case _:
            action = _parse_match(data, game)
    if data.get("player") is not None:
        action = replace(action, player=parse_player(data["player"], '"player"', game.names))
    if data.get("leg") is not None:
        action = replace(action, leg=integer(data["leg"], '"leg"', 1, MOST_LEGS))
    return action


def action_json(action: Action) -> Json:
    data: Json
    match action:
        case Roll():
            data = {"action": "roll", "camel": action.camel, "value": action.value}
        case Ticket():
            data = {"action": "ticket", "camel": action.camel}
        case Tile():
            data = {"action": "tile", "space": action.space, "effect": action.effect}
        case Finish():
            data = {"action": "finish", "pile": action.pile, "camel": action.camel}
        case Partner():
            data = {"action": "partner", "with": action.other}
        case Match():
            data = {
                "action": "match",
                **position_json(action.position),
                "money": dict(action.money),
            }
    data |= {"player": action.player, "leg": action.leg}
    return {key: value for key, value in data.items() if value is not None}
