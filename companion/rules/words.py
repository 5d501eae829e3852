"""Actions and moves in the words a player would use."""

from collections.abc import Sequence

from companion.rules.actions import Action, Finish, Match, Partner, Roll, Ticket, Tile
from companion.rules.editions import LAST_SPACE, Edition
from companion.rules.game import Game
from companion.rules.track import GreyException, Move


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["red", "blue", "green"])
    'red, blue and green'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def face(edition: Edition, camel: str, value: int) -> str:
    return f"grey ({camel} {value})" if camel in edition.crazy else f"{camel} {value}"


def deed(action: Action, before: Game) -> str:
    """What was done, without by whom. A finish card's colour appears only if it is given."""
    match action:
        case Roll():
            return f"rolls {face(before.edition, action.camel, action.value)}"
        case Ticket():
            top = "".join(f" {value}" for value in before.tickets_left(action.camel)[:1])
            return f"takes the {action.camel}{top} ticket"
        case Tile(effect=0):
            return f"lifts the tile from {action.space}"
        case Tile():
            return f"puts the {before.edition.tile_side(action.effect)} tile on {action.space}"
        case Finish():
            return f"plays {action.camel or 'a card'} on the {action.pile} pile"
        case Partner():
            return f"partners {action.other}"
        case Match():
            return "matches the real board"


def sentence(action: Action, before: Game) -> str:
    who = action.player if action.player and not isinstance(action, Match) else "The table"
    return f"{who} {deed(action, before)}"


def move_words(move: Move, edition: Edition) -> list[str]:
    """What to do with the real pieces, and any fee for a tile."""
    mover, *riders = move.unit
    words = f"{mover} carries {listed(riders)}" if riders else f"{mover} goes"
    if mover in edition.crazy:
        words += " back"
    words += f" to {move.end}" if 1 <= move.end <= LAST_SPACE else " over the line"
    if move.met:
        under = move.tile and move.tile.effect < 0
        words += f", under {move.met[0]}" if under else f", on top of {move.met[-1]}"
    if move.exception is GreyException.ONLY_CARRIER:
        words += f": only {mover} has a rider"
    elif move.exception is GreyException.ON_TOP:
        words += f": {mover} sits on the other crazy camel"
    if not move.tile:
        return [words]
    tile = f"the {edition.tile_side(move.tile.effect)} tile on {move.tile.space}"
    return [
        words,
        f"{move.tile.owner} takes 1 for {tile}" if move.tile.owner else f"by way of {tile}",
    ]
