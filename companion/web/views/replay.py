"""A stored game, move by move, with its result."""

from msgspec import Struct

from companion.messages import Message, message
from companion.rules import words
from companion.rules.actions import Action, Roll
from companion.rules.game import Game
from companion.rules.knowledge import Known
from companion.table import seats
from companion.table.events import CamelMoved, camel_moved
from companion.table.people import Register
from companion.web.views.bg_stats import Play, play
from companion.web.views.board import Board, EditionView, Face, board_fields, edition_view
from companion.web.views.game import GameView, game_view
from companion.web.views.people import looks_in


class Frame(Board, frozen=True):
    of_leg: int  # in which its action was made; a last roll leaves the board in the next
    message: Message
    face: Face | None  # if it was a roll, as is `move`
    move: CamelMoved | None


class Replay(Struct, frozen=True):
    edition: EditionView
    frames: list[Frame]
    result: GameView | None  # once it is scored
    seat_changes: list[Message]  # after the first move
    looks: dict[str, int]
    started: str | None
    seconds: int
    bg_stats: Play | None


def frame(game: Game, leg: int, said: Message, action: Action | None, with_money: bool) -> Frame:
    """The game after an action."""
    move = camel_moved(game.move) if game.move and isinstance(action, Roll) else None
    face = Face(action.camel, action.value) if isinstance(action, Roll) else None
    return Frame(**board_fields(game, with_money), of_leg=leg, message=said, face=face, move=move)


def replay_view(known: Known, register: Register) -> Replay:
    history, shown = known.history, known.money_shown
    frames = [
        frame(s.after, s.before.leg, words.told(s), None if s.problem else s.action, shown)
        for s in history.steps
    ]
    start = frame(history.start, 1, message("deed.start"), None, shown)
    result = game_view(known) if known.finished else None
    changes = [
        message("review.seat_change", move=one.after, change=seats.told(one))
        for one in known.seat_changes
    ]
    return Replay(
        edition_view(history.start.edition),
        [start, *frames],
        result,
        changes,
        looks_in(known, register),
        known.started,
        known.seconds,
        play(known, register),
    )
