"""Games as files to take away: a record, a spreadsheet, or many in one zip file."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable

from companion.messages import english
from companion.rules import notation
from companion.rules.knowledge import Known, known_to, withheld
from companion.rules.record import Record, record_lines

_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


def as_jsonl(record: Record) -> str:
    """What the table knows. It needs no count of turned cards, since the rest have no colour."""
    return "\n".join(record_lines(known_to(record).turning(None), withheld(record))) + "\n"


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1, or Al;=1+1 if it splits rows at semicolons."""
    return _FORMULA.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell


def as_csv(known: Known) -> str:
    """One row an action. It begins with a byte-order mark, so that Excel reads it as UTF-8."""
    columns = ["leg", "player", "action", "camel", "value", "space", "effect", "pile", "with"]
    history = known.history
    names = history.game.names if known.money_shown else ()
    rows: list[list[object]] = [["number", *columns, "flagged", *(f"money of {n}" for n in names)]]
    for number, step in enumerate(history.steps, 1):
        action = notation.action_json(step.action) | {"leg": step.before.leg}
        money = [step.after.money.get(name) for name in names]
        problem = english(step.problem) if step.problem else None
        rows.append([number, *(action.get(column) for column in columns), problem, *money])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_as_text, row) for row in rows])
    return "\ufeff" + text.getvalue()


def as_zip(members: Iterable[tuple[str, bytes | str]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members:
            # The default date is 1980: a Pi's clock may be wrong, or earlier than zip allows.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
