"""A game as a document. Its label has what lists need, and its body is a record like any other."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from companion.rules.actions import Roll
from companion.rules.editions import VALUES
from companion.rules.record import Record, header_line, parse_record, step_line
from companion.storage.documents import Document, Draft
from companion.table.filing import Bin

FACTS, PEOPLE, SETTINGS = "table.json", "people.json", "settings.json"


class Summary(Struct, frozen=True):
    id: int
    started: str
    edition: int
    players: tuple[str, ...]
    legs: int
    finished: bool
    provisional: bool
    camel: str | None  # that won the race
    money: dict[str, int]
    winners: list[str]
    faces: dict[str, list[int]]  # how often each die showed 1, 2 and 3
    computers: dict[str, int] = {}  # their levels
    actions: int = 0
    demo: bool = False
    people: dict[str, str] = {}  # the identities behind the names
    left: list[str] = []  # early, or their seat to the computer
    seconds: int = 0


class Label(Struct, frozen=True):
    summary: Summary
    identity: str
    place: str  # the date by which it is listed
    version: int = 0  # the table's, at its last change
    bin: Bin | None = None


class StoredGame(NamedTuple):
    label: Label
    document: Document

    @property
    def summary(self) -> Summary:
        return self.label.summary

    def record(self) -> Record:
        return parse_record(self.document.text.decode())


def name_of(game: int) -> str:
    return f"game-{game:05}.jsonl"


def number_in(name: str) -> int | None:
    found = re.fullmatch(r"game-([0-9]{5,15})\.jsonl", name)
    return int(found[1]) if found else None


def summary(number: int, record: Record) -> Summary:
    """It is public, so it has a result only once every card has been turned."""
    history, game = record.history, record.history.game
    rolls = (s.action for s in history.steps if type(s.action) is Roll and not s.problem)
    faces: dict[str, list[int]] = {}
    for (camel, value), times in Counter((roll.camel, roll.value) for roll in rolls).items():
        faces.setdefault(game.edition.die_of(camel), [0] * len(VALUES))[value - 1] += times
    finished = record.finished and not history.provisional
    return Summary(
        id=number,
        started=record.started or "",
        edition=game.edition.number,
        players=game.names,
        legs=game.leg,
        finished=finished,
        provisional=history.provisional,
        camel=game.position.ranking[0] if game.over else None,
        money=game.money if finished else {},
        winners=game.winners if finished else [],
        faces=faces,
        computers=record.only_computers,
        actions=len(history.steps),
        demo=record.demo,
        people=dict(record.people),
        left=sorted({*history.left_in, *record.computers} - record.only_computers.keys()),
        seconds=record.seconds,
    )


def draft(record: Record, label: Label, lines: Iterable[str] | None = None) -> Draft:
    """`lines` are those of its actions, if they have been written out already."""
    actions = map(step_line, record.history.steps) if lines is None else lines
    return Draft("\n".join([header_line(record), *actions]), label, record.identity)
