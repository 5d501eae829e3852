"""Actions and moves as messages, in the terms a player would use."""

from collections.abc import Sequence

from companion.messages import Message, message
from companion.rules.actions import (
    Action,
    Correction,
    Finish,
    HandOver,
    Join,
    LateCard,
    Leave,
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
from companion.rules.record import Way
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
        case LateCard(camel=None):
            return message("deed.late_card", pile=action.pile)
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
        case Join():
            return message("deed.return" if action.player in before.names else "deed.join")
        case Leave():
            return message("deed.leave")
        case HandOver():
            return message("deed.hand_over" if action.level else "deed.take_over")


def done(action: Action, before: Game) -> Message:
    if action.player and not isinstance(action, Correction):
        return message("deed.by_player", player=action.player, deed=deed(action, before))
    return message("deed.by_table", deed=deed(action, before))


def told(step: Step) -> Message:
    """A step as anyone may hear it."""
    return done(without_secrets([step.action])[0], step.before)


def destination(space: int, met: Sequence[str], under: bool = False) -> Message:
    on_track = 1 <= space <= LAST_SPACE
    place = message("move.to", space=space) if on_track else message("move.over_line")
    if not met:
        return place
    if under:
        return message("move.under", place=place, other=met[0])
    return message("move.on_top", place=place, other=met[-1])


def fee(move: Move, edition: Edition, way: Way) -> Message | None:
    if not (tile := move.tile) or not tile.owner:
        return None
    code = "move.fee" if way == "cardboard" else "move.fee_counted"
    return message(code, player=tile.owner, side=edition.tile_side(tile.effect), space=tile.space)


def move_words(move: Move, position: Position, way: Way) -> list[Message]:
    """What to do with the real pieces, and any fee for a tile."""
    edition, (mover, *riders) = position.edition, move.unit
    if mover in edition.crazy:
        code = "move.carries_back" if riders else "move.goes_back"
    else:
        code = "move.carries" if riders else "move.goes"
    said = message(
        code, camel=mover, riders=riders, place=destination(move.end, move.met, move.under)
    )
    if move.end == move.start:  # booed back
        stay = {"camels": move.unit, "count": len(move.unit), "space": move.end}
        said = (
            message("move.slips_under", other=move.met[0], **stay)
            if move.met
            else message("move.stays", **stay)
        )
    if move.exception is GreyException.ONLY_CARRIER:
        said = message("move.only_carrier", move=said, camel=mover)
    elif move.exception is GreyException.ON_TOP:
        said = message("move.upper_crazy", move=said, camel=mover)
    if not (tile := move.tile):
        return [said]
    by_tile = message("move.by_tile", side=edition.tile_side(tile.effect), space=tile.space)
    goes_home = HouseRule.TILE_RETURNS_ON_HIT in position.house_rules
    lift = [message("move.lift_tile", space=tile.space)] if goes_home else []
    return [said, fee(move, edition, way) or by_tile, *lift]


def chore(step: Step, way: Way) -> Message | None:
    """What a person must do, or only know, for a computer's move other than a roll."""
    action, player, game = step.action, step.action.player, step.before
    match None if step.problem else action:
        case Ticket() | Partner() if way != "cardboard":
            return message("chore.none", action=told(step))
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


def put_back(game: Game, leg: int, way: Way) -> Message:
    """What returns to its place after a leg has been settled."""
    tiles = [tile.space for tile in game.legs[leg - 1].position.tiles]
    things = [
        message("put_back.dice"),
        *[message("put_back.tickets")] * (way == "cardboard"),
        *[message("put_back.tiles", count=len(tiles), spaces=tiles)] * bool(tiles),
        *[message("put_back.partnerships")] * (way == "cardboard" and game.may_hold_partners),
    ]
    return message("put_back.all", things=things)
