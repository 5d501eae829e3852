"""A game's past: its log, and what a correction would change."""

from collections.abc import Sequence

from msgspec import Struct

from companion.messages import Message, message
from companion.rules import notation, words
from companion.rules.actions import Roll
from companion.rules.entries import ActionEntry, HandEntry
from companion.rules.hands import hands_of
from companion.rules.history import History
from companion.rules.knowledge import Known, known_if, known_to
from companion.rules.record import Record
from companion.table import differences, earnings
from companion.table.latecomers import guests_in_turn
from companion.table.moments import fingerprint
from companion.table.offers import Offer
from companion.table.repairs import Repaired
from companion.web.views.board import Board, board_fields


class LogEntry(Struct, frozen=True):
    index: int
    leg: int
    message: Message
    action: ActionEntry
    problem_message: Message | None
    short_leg: int | None
    lacks_money: bool  # a match from an export that left its balances out
    to_repair: bool  # it is flagged, and no full match has made it good
    turn: str | None  # whose it was
    picture: int | None  # for /api/roll/N.jpg


class LegHands(Struct, frozen=True):
    """Who holds what in a leg whose tickets can be sorted out by a recount at `index`."""

    leg: int
    settled: bool
    index: int
    dice_out: int
    hands: dict[str, HandEntry]


class Log(Struct, frozen=True):
    version: int
    log: list[LogEntry]
    hands: list[LegHands]  # the likeliest first
    basis: int  # for a repair that is begun from this
    guests: dict[int, list[str]]  # by index: who may have played before it, and was added later


class Preview(Struct, frozen=True):
    version: int
    message: Message
    before: Board
    after: Board
    change: dict[str, int]
    difference_messages: list[Message]
    turn: str | None
    flagged: list[LogEntry]


def _entry(history: History, index: int) -> LogEntry:
    step = history.steps[index]
    return LogEntry(
        index=index,
        leg=step.before.leg,
        message=words.told(step),
        action=notation.entry_of(step.action),
        problem_message=step.problem,
        short_leg=step.short_leg,
        lacks_money=step.lacks_money,
        to_repair=step.is_flagged and index in history.to_repair,
        turn=step.before.turn,
        picture=step.action.picture if isinstance(step.action, Roll) else None,
    )


def _hands(history: History) -> list[LegHands]:
    game, steps, found = history.game, history.steps, []
    if not game.over:
        held = notation.hand_entries(hands_of(game.players))
        found.append(LegHands(game.leg, False, len(steps), game.position.dice_out, held))
    settling = (
        n for n, step in enumerate(steps, 1) if step.ends_leg and step.after.legs is game.legs
    )
    if (index := max(settling, default=0)) and (leg := game.legs[-1]).players:
        held = notation.hand_entries(hands_of(leg.players))
        found.append(LegHands(len(game.legs), True, index, leg.position.dice_out, held))
    return found[::-1] if history.leg_just_ended else found


def log_view(known: Known, version: int) -> Log:
    entries = [_entry(known.history, index) for index in range(len(known.history.steps))]
    basis, guests = fingerprint(known.history.actions), guests_in_turn(known.history)
    return Log(version, entries, _hands(known.history), basis, guests)


def flagged_entries(known: Known) -> list[LogEntry]:
    return [_entry(known.history, index) for index in known.history.to_repair]


def preview_view(
    record: Record,
    repair: Repaired,
    version: int,
    offers: Sequence[Offer],
    picked: str | None = None,
) -> Preview:
    known, corrected = known_to(record), known_if(record, repair.history)
    before, edited = known.history, corrected.history
    shown = known.money_shown and corrected.money_shown
    computers, since = (
        record.only_computers,
        () if repair.seen is None else before.steps[repair.seen :],
    )
    found = [*repair.warnings, *differences.still_waiting(offers, before.game)]
    if picked not in (None, turn := edited.game.turn) and turn == before.game.turn:
        found.append(message("warns.still_picked", player=picked, turn=turn))
    found += differences.tapped_since(since, edited, computers)
    found += differences.differences(before, edited, repair.first, shown, computers)
    return Preview(
        version=version,
        message=repair.what,
        before=Board(**board_fields(before.game, shown)),
        after=Board(**board_fields(edited.game, shown)),
        change=earnings.money_changes(before, edited, shown),
        difference_messages=found,
        turn=edited.game.turn,
        flagged=flagged_entries(corrected),
    )
