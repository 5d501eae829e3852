"""A game's past: its log, its replay, what a correction would change, and the stored games."""

from msgspec import Struct

from companion.messages import Message, english, message
from companion.rules import notation, words
from companion.rules.entries import ActionEntry
from companion.rules.game import Game
from companion.rules.history import History, Step, without_secrets
from companion.rules.record import Record
from companion.running.snapshots import Snapshot
from companion.storage import summaries
from companion.storage.summaries import Fairness, Standing, Summary
from companion.web.views.board import Board, EditionView, board_fields, edition_view

_PAGE = 30  # games


class LogEntry(Struct, frozen=True):
    index: int
    leg: int
    words: str
    message: Message
    action: ActionEntry
    problem: str | None
    problem_message: Message | None
    short_leg: int | None


class Log(Struct, frozen=True):
    version: int
    log: list[LogEntry]


class Preview(Struct, frozen=True):
    what: str
    message: Message
    before: Board
    after: Board
    change: dict[str, int]
    turn: str | None
    flagged: list[LogEntry]


class Frame(Board, frozen=True):
    words: str
    message: Message


class Replay(Struct, frozen=True):
    edition: EditionView
    frames: list[Frame]


class Games(Struct, frozen=True):
    games: list[Summary]
    count: int
    leaderboard: list[Standing]
    fairness: list[Fairness]


def _entry(index: int, step: Step) -> LogEntry:
    told, action = words.told(step), notation.entry_of(without_secrets([step.action])[0])
    problem = english(step.problem) if step.problem else None
    return LogEntry(
        index, step.before.leg, english(told), told, action, problem, step.problem, step.short_leg
    )


def log_view(history: History, version: int) -> Log:
    return Log(version, [_entry(index, step) for index, step in enumerate(history.steps)])


def flagged_entries(history: History) -> list[LogEntry]:
    steps = history.steps if history.provisional else ()
    return [_entry(index, step) for index, step in enumerate(steps) if step.flagged]


def preview_view(record: Record, edited: History, what: Message) -> Preview:
    """Even a correction that would end the race turns no card over."""
    before = record.history.game
    if not before.over:
        edited = edited.with_actions(without_secrets(edited.actions))
    after, shown = edited.game, record.money_shown
    return Preview(
        what=english(what),
        message=what,
        before=Board(**board_fields(before, shown)),
        after=Board(**board_fields(after, shown)),
        change={name: money - before.money[name] for name, money in after.money.items()},
        turn=after.turn,
        flagged=flagged_entries(edited),
    )


def replay_view(record: Record) -> Replay:
    def frame(game: Game, said: Message) -> Frame:
        return Frame(**board_fields(game, record.money_shown), words=english(said), message=said)

    history = record.history.known_to(None)
    frames = [frame(step.after, words.told(step)) for step in history.steps]
    start = frame(history.start, message("deed.start"))
    return Replay(edition_view(history.start.edition), [start, *frames])


def games_view(snapshot: Snapshot, skip: int) -> Games:
    newest_first = [snapshot.games[number].summary for number in sorted(snapshot.games)[::-1]]
    return Games(
        newest_first[skip : skip + _PAGE],
        len(newest_first),
        summaries.leaderboard(newest_first),
        summaries.fairness(newest_first),
    )
