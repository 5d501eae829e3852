"""Which game a record is, and how two records of one game compare.

No answer here depends on what a secret is, so trying imports cannot find one out.
"""

import hashlib
import json
from collections import Counter
from dataclasses import replace

from companion.rules import notation
from companion.rules.history import History
from companion.rules.knowledge import known_to, secrets_in, without_secrets
from companion.rules.record import Record


def _deeds(history: History) -> list[str]:
    """Its actions without anything that an export might leave out."""
    written = map(notation.action_json, without_secrets(history.actions))
    plain = ({k: v for k, v in one.items() if not k.startswith("money")} for one in written)
    return [json.dumps(one, sort_keys=True) for one in plain]


def fingerprint(record: Record, deeds: list[str]) -> str:
    """Stored games were given theirs by this, so it must never change."""
    start, position = record.history.start, record.history.start.position
    opening = [start.edition.number, start.names, position.stacks, sorted(position.house_rules)]
    return hashlib.sha256(json.dumps([*opening, record.started, *deeds]).encode()).hexdigest()[:20]


def identified(record: Record) -> Record:
    """A record without an identity gets the same one on every table."""
    return replace(record, identity=record.identity or fingerprint(record, _deeds(record.history)))


def is_version_of(record: Record, stored: Record) -> bool:
    """For a record without an identity. Undated, it must have just the same actions."""
    if record.history.start != stored.history.start or record.started not in (None, stored.started):
        return False
    own, others = _deeds(record.history), _deeds(stored.history)
    if not record.started:
        return own == others
    return 2 * (Counter(own) & Counter(others)).total() >= min(len(own), len(others))


def covers(record: Record, other: Record) -> bool:
    """Whether it has all that the other has. Of two secrets in one place, either will do."""
    whole, part = record.history, other.history
    shown, shown_in_part = (secrets_in(known_to(one).history) for one in (record, other))
    return (
        (whole.start, record.started) == (part.start, other.started)
        and record.options.computers == other.options.computers
        and record.demo >= other.demo
        and _deeds(whole)[: len(part.steps)] == _deeds(part)
        and secrets_in(whole).keys() >= secrets_in(part).keys()
        and shown.items() >= shown_in_part.items()
    )


def tell_the_same(one: Record, other: Record) -> bool:
    return covers(one, other) and covers(other, one)
