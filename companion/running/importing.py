"""Brings records into the table's past games, each only once."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct, field, structs

from companion.messages import Message
from companion.rules import notation
from companion.rules.entries import ActionEntry
from companion.rules.knowledge import without_secrets
from companion.rules.record import Record, header_warnings, parse_record
from companion.running.snapshots import Snapshot
from companion.running.table import Table
from companion.storage import exports
from companion.storage.summaries import summary
from companion.table.commands import Import, Sender
from companion.table.errors import Refused

_AT_ONCE = 5  # games; a tap may have to wait while they are written


class Imported(Struct, frozen=True):
    id: int  # of the last game in the file
    added: int
    already_here: int
    warning_messages: list[Message] = field(default_factory=list)


def _as_exported(record: Record, money_shown: bool) -> list[ActionEntry]:
    return list(map(notation.entry_of, without_secrets(record.history.actions, money_shown)))


def _stored_as(snapshot: Snapshot, record: Record) -> int | None:
    """The stored game that has the same start and actions, and the same date if it is dated."""
    new, actions = summary(0, record), record.history.actions
    if not actions and not record.started:
        return None
    for number, game in snapshot.games.items():
        old = game.summary
        alike = (old.players, old.faces) == (new.players, new.faces)
        if alike and record.started in (None, old.started):
            kept = snapshot.record(number)
            ours, theirs = (_as_exported(one, kept.money_shown) for one in (kept, record))
            if ours == theirs and kept.history.start == record.history.start:
                return number
    return None


def import_records(table: Table, records: Iterable[Record]) -> Imported:
    last = added = known = 0
    waiting = iter(records)
    while batch := list(islice(waiting, _AT_ONCE)):
        snapshot = table.snapshots.latest
        numbers = [_stored_as(snapshot, record) for record in batch]
        new = tuple(record for record, number in zip(batch, numbers, strict=True) if not number)
        if new and len(snapshot.games) + len(new) > exports.MOST_GAMES:
            raise Refused("refused.many_games", most=exports.MOST_GAMES)
        after = table.submit(Import(new), Sender.HOST) if new else snapshot
        last = numbers[-1] or after.state.next_game - 1
        added, known = added + len(new), known + len(batch) - len(new)
    return Imported(last, added, known)


def import_text(table: Table, text: str) -> Imported:
    record = parse_record(text)
    notation.check_visible(record.history.start.names)
    said, imported = header_warnings(text), import_records(table, [record])
    return structs.replace(imported, warning_messages=said)


def import_zip(table: Table, content: bytes) -> Imported:
    """All of it or none: every record is checked first, though too many to hold at once."""
    for _ in exports.records_in_zip(content):
        pass
    return import_records(table, exports.records_in_zip(content))
