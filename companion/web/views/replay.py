"""A stored game, move by move, with its result."""

from msgspec import Struct

from companion.messages import Message, message
from companion.rules import words
from companion.rules.game import Game
from companion.rules.knowledge import Known
from companion.table import seats
from companion.table.people import Register
from companion.web.views.board import Board, EditionView, board_fields, edition_view
from companion.web.views.game import GameView, game_view
from companion.web.views.people import looks_in


class Frame(Board, frozen=True):
    of_leg: int  # in which its action was made; a last roll leaves the board in the next
    message: Message


class Replay(Struct, frozen=True):
    edition: EditionView
    frames: list[Frame]
    result: GameView | None  # once it is scored
    seat_changes: list[Message]  # after the first move
    looks: dict[str, int]


def replay_view(known: Known, register: Register) -> Replay:
    def frame(game: Game, leg: int, said: Message) -> Frame:
        board = board_fields(game, known.money_shown)
        return Frame(**board, of_leg=leg, message=said)

    history = known.history
    frames = [frame(step.after, step.before.leg, words.told(step)) for step in history.steps]
    start = frame(history.start, 1, message("deed.start"))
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
    )
