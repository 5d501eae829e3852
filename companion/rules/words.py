"""Actions and moves as messages, in the terms a player would use."""

from companion.messages import Message, message
from companion.rules.actions import (
    Action,
    Correction,
    Finish,
    Match,
    Partner,
    Recount,
    Roll,
    Ticket,
    Tile,
)
from companion.rules.editions import LAST_SPACE, Edition, HouseRule
from companion.rules.game import Game
from companion.rules.history import Step
from companion.rules.knowledge import without_secrets
from companion.rules.track import GreyException, Move, Position


def face(edition: Edition, camel: str, value: int) -> Message:
    return message(
        "face.grey" if camel in edition.crazy else "face.plain", camel=camel, value=value
    )


def deed(action: Action, before: Game) -> Message:
    """What was done, without by whom. A finish card's colour appears only if it is given."""
    match action:
        case Roll():
            return message("deed.roll", face=face(before.edition, action.camel, action.value))
        case Ticket() if left := before.tickets_left(action.camel):
            return message("deed.ticket", camel=action.camel, printed=left[0])
        case Ticket():
            return message("deed.any_ticket", camel=action.camel)
        case Tile(effect=0):
            return message("deed.lift", space=action.space)
        case Tile():
            side = before.edition.tile_side(action.effect)
            return message("deed.tile", side=side, space=action.space)
        case Finish(camel=None):
            return message("deed.card", pile=action.pile)
        case Finish():
            return message("deed.open_card", camel=action.camel, pile=action.pile)
        case Partner():
            return message("deed.partner", other=action.other)
        case Match():
            return message("deed.match")
        case Recount():
            return message("deed.recount", leg=action.of_leg)


def done(action: Action, before: Game) -> Message:
    if action.player and not isinstance(action, Correction):
        return message("deed.by_player", player=action.player, deed=deed(action, before))
    return message("deed.by_table", deed=deed(action, before))


def told(step: Step) -> Message:
    """A step as anyone may hear it."""
    return done(without_secrets([step.action])[0], step.before)


def _destination(move: Move) -> Message:
    on_track = 1 <= move.end <= LAST_SPACE
    place = message("move.to", space=move.end) if on_track else message("move.over_line")
    if not move.met:
        return place
    if move.under:
        return message("move.under", place=place, other=move.met[0])
    return message("move.on_top", place=place, other=move.met[-1])


def move_words(move: Move, position: Position) -> list[Message]:
    """What to do with the real pieces, and any fee for a tile."""
    edition, (mover, *riders) = position.edition, move.unit
    if mover in edition.crazy:
        code = "move.carries_back" if riders else "move.goes_back"
    else:
        code = "move.carries" if riders else "move.goes"
    said = message(code, camel=mover, riders=riders, place=_destination(move))
    if move.exception is GreyException.ONLY_CARRIER:
        said = message("move.only_carrier", move=said, camel=mover)
    elif move.exception is GreyException.ON_TOP:
        said = message("move.upper_crazy", move=said, camel=mover)
    if not (tile := move.tile):
        return [said]
    code, side = "move.fee" if tile.owner else "move.by_tile", edition.tile_side(tile.effect)
    goes_home = HouseRule.TILE_RETURNS_ON_HIT in position.house_rules
    lift = [message("move.lift_tile", space=tile.space)] if goes_home else []
    return [said, message(code, player=tile.owner, side=side, space=tile.space), *lift]


def chore(step: Step) -> Message | None:
    """What a person must do on the real table for a computer's move, other than a roll."""
    action, player, game = step.action, step.action.player, step.before
    match None if step.problem else action:
        case Ticket(camel):
            printed = game.tickets_left(camel)[0]
            return message("chore.ticket", player=player, camel=camel, printed=printed)
        case Tile(space, effect):
            side = game.edition.tile_side(effect)
            return message("chore.tile", player=player, side=side, space=space)
        case Finish(pile):
            return message("chore.card", player=player, pile=pile)
        case Partner(other):
            return message("chore.partner", player=player, other=other)
    return None


def put_back(game: Game, leg: int) -> Message:
    """What returns to its place after a leg has been settled."""
    tiles = [tile.space for tile in game.legs[leg - 1].position.tiles]
    things = [
        message("put_back.dice"),
        *[message("put_back.tickets")] * bool(game.players),
        *[message("put_back.tiles", count=len(tiles), spaces=tiles)] * bool(tiles),
        *[message("put_back.partnerships")] * game.has_partnerships,
    ]
    return message("put_back.all", things=things)
