"""Games as files to take away: a record, a spreadsheet, or all of them in one zip file."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from companion.messages import english
from companion.rules import notation
from companion.rules.errors import Malformed
from companion.rules.knowledge import Known, known_to
from companion.rules.parsing import at, decoded
from companion.rules.record import Record, parse_record, record_lines
from companion.storage.sealed import StoredGame

MOST_GAMES = 5000
_MOST_TEXT = 100_000_000  # bytes, in all of a zip file
_LONGEST_RECORD = 1_000_000
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


def as_jsonl(known: Known) -> str:
    """It needs no count of turned cards, since the others have no colour."""
    return "\n".join(record_lines(known.turning(None))) + "\n"


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1, or Al;=1+1 if it splits rows at semicolons."""
    return _FORMULA.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell


def as_csv(known: Known) -> str:
    """One row an action. It begins with a byte-order mark, so that Excel reads it as UTF-8."""
    columns = ["leg", "player", "action", "camel", "value", "space", "effect", "pile", "with"]
    history = known.history
    names = history.start.names if known.money_shown else ()
    rows: list[list[object]] = [["number", *columns, "flagged", *(f"money of {n}" for n in names)]]
    for number, step in enumerate(history.steps, 1):
        action = notation.action_json(step.action) | {"leg": step.before.leg}
        money = [step.after.money[name] for name in names]
        problem = english(step.problem) if step.problem else None
        rows.append([number, *(action.get(column) for column in columns), problem, *money])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_as_text, row) for row in rows])
    return "\ufeff" + text.getvalue()


def as_zip(games: Iterable[StoredGame]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for game in games:
            # The default date is 1980: a Pi's clock may be wrong, or earlier than zip allows.
            name = zipfile.ZipInfo(f"camelup-{game.summary.id:05}.jsonl")
            archive.writestr(name, as_jsonl(known_to(game.record())), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


def _is_record(member: zipfile.ZipInfo) -> bool:
    hidden = member.filename.rpartition("/")[2].startswith(".")  # as a Mac adds
    return member.filename.lower().endswith(".jsonl") and not hidden


def records_in_zip(content: bytes) -> Iterator[Record]:
    """In the order of their names. Raises Malformed, which names the file at fault."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = sorted(filter(_is_record, archive.infolist()), key=lambda m: m.filename)
            if not members:
                raise Malformed("input.no_records")
            if len(members) > MOST_GAMES or sum(m.file_size for m in members) > _MOST_TEXT:
                raise Malformed("input.large_zip", most=MOST_GAMES, megabytes=_MOST_TEXT // 10**6)
            for member in members:
                with at(member.filename), archive.open(member) as file:
                    text = file.read(_LONGEST_RECORD + 1)
                    if len(text) > _LONGEST_RECORD:
                        raise Malformed("input.large_file", megabytes=_LONGEST_RECORD // 10**6)
                    record = parse_record(decoded(text))
                yield record
    except _ZIP_FAULTS as error:
        raise Malformed("input.bad_zip", detail=str(error)) from None
