"""What has happened at the table, for a page to speak or animate. No event holds a secret."""

from typing import Literal

from msgspec import Struct

from companion.messages import Message
from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.game import Game
from companion.rules.history import Step
from companion.rules.knowledge import Known
from companion.rules.scoring import CardResult
from companion.rules.track import GreyException, Move


class _Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    number: int = 0  # given as it is announced; it counts from 1 in each run of the server


class GameBegan(_Event, frozen=True, tag="game_began"):
    game: int
    resumed: bool


class RollOffered(_Event, frozen=True, tag="roll_offered"):
    offer: int
    player: str | None
    camel: str
    value: int
    sure: bool


class Rolled(_Event, frozen=True, tag="rolled"):
    player: str | None
    die: str
    camel: str  # for the grey die, its ink
    value: int
    offer: int | None  # the offer whose picture shows this roll


class TileHit(Struct, frozen=True):
    space: int
    effect: int
    owner: str | None


class CamelMoved(_Event, frozen=True, tag="camel_moved"):
    camel: str
    carried: tuple[str, ...]
    start: int
    end: int
    tile: TileHit | None
    met: tuple[str, ...]  # the stack that stood there, bottom first
    under: bool
    instead: Literal["on_top", "only_carrier"] | None  # why the other crazy camel moved


class FeePaid(_Event, frozen=True, tag="fee_paid"):
    player: str
    space: int
    amount: int


class TicketTaken(_Event, frozen=True, tag="ticket_taken"):
    player: str | None
    camel: str
    printed: int


class TileLaid(_Event, frozen=True, tag="tile_laid"):
    player: str | None
    space: int
    effect: int  # 0 if it was lifted


class CardPlayed(_Event, frozen=True, tag="card_played"):
    player: str | None
    pile: str


class Partnered(_Event, frozen=True, tag="partnered"):
    player: str | None
    other: str


class LegSettled(_Event, frozen=True, tag="leg_settled"):
    leg: int
    ranking: tuple[str, ...]
    payouts: dict[str, int]  # before the floor at 0


class RaceEnded(_Event, frozen=True, tag="race_ended"):
    winner: str
    loser: str


class CardTurned(_Event, frozen=True, tag="card_turned"):
    player: str
    pile: str
    camel: str | None
    amount: int
    paper: bool  # someone has just named its colour


class GameEnded(_Event, frozen=True, tag="game_ended"):
    winners: list[str]
    money: dict[str, int]


class TurnPassed(_Event, frozen=True, tag="turn_passed"):
    player: str


class RollWanted(_Event, frozen=True, tag="roll_wanted"):
    """A computer asks for the pyramid to be shaken."""

    player: str


class LookWanted(_Event, frozen=True, tag="look_wanted"):
    """The button says that a die is there, though the camera has offered none."""


class Corrected(_Event, frozen=True, tag="corrected"):
    """The past was changed, by an undo, a redo or an edit."""

    change: Message


class Noticed(_Event, frozen=True, tag="noticed"):
    message: Message


Event = (
    GameBegan
    | RollOffered
    | Rolled
    | CamelMoved
    | FeePaid
    | TicketTaken
    | TileLaid
    | CardPlayed
    | Partnered
    | LegSettled
    | RaceEnded
    | CardTurned
    | GameEnded
    | TurnPassed
    | RollWanted
    | LookWanted
    | Corrected
    | Noticed
)

_REASONS: dict[GreyException | None, Literal["on_top", "only_carrier"]] = {
    GreyException.ON_TOP: "on_top",
    GreyException.ONLY_CARRIER: "only_carrier",
}


def camel_moved(move: Move) -> CamelMoved:
    tile, (camel, *riders) = move.tile, move.unit
    hit = TileHit(tile.space, tile.effect, tile.owner) if tile else None
    instead = _REASONS.get(move.exception)
    return CamelMoved(
        camel, tuple(riders), move.start, move.end, hit, move.met, move.under, instead
    )


def _of_move(move: Move) -> list[Event]:
    tile = move.tile
    fees = [FeePaid(tile.owner, tile.space, 1)] if tile and tile.owner else []
    return [camel_moved(move), *fees]


def _of_action(step: Step) -> list[Event]:
    action, player = step.action, step.action.player
    match action:
        case Roll():
            assert step.after.move
            die = step.before.edition.die_of(action.camel)
            return [
                Rolled(player, die, action.camel, action.value, action.picture),
                *_of_move(step.after.move),
            ]
        case Ticket():
            return [TicketTaken(player, action.camel, step.before.tickets_left(action.camel)[0])]
        case Tile():
            return [TileLaid(player, action.space, action.effect)]
        case Finish():
            return [CardPlayed(player, action.pile)]
        case Partner():
            return [Partnered(player, action.other)]
    return []


def _turned(result: CardResult) -> Event:
    card = result.card
    return CardTurned(card.player, card.pile, card.camel, result.amount, card.paper)


def _of_winners(game: Game) -> list[Event]:
    return [GameEnded(game.winners, game.money)]


def of_cards(before: Known, after: Known) -> list[Event]:
    """The finish cards that have been scored since `before`, and then the winners."""
    old, game = before.history.game.card_results, after.history.game
    events = [_turned(result) for result in game.card_results if result not in old]
    return events + (_of_winners(game) if after.finished else [])


def of_step(step: Step) -> list[Event]:
    """What a legal action did, in the order in which it happens on the table."""
    events, game = _of_action(step), step.after
    if step.ends_leg:
        leg = game.legs[-1]
        payouts = {account.player: account.payout for account in leg.accounts}
        events.append(LegSettled(len(game.legs), leg.position.ranking, payouts))
    if game.over:
        ranking = game.position.ranking
        events.append(RaceEnded(ranking[0], ranking[-1]))
        return events if game.cards else events + _of_winners(game)
    return events + ([TurnPassed(game.turn)] if game.turn else [])
