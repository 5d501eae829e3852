"""Where a record from elsewhere belongs among the stored games. Nothing is ever overwritten."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from companion.rules.identity import covers, identified, is_version_of, tell_the_same
from companion.rules.notation import folded
from companion.rules.record import Record
from companion.rules.renaming import renamed
from companion.storage.games import StoredGame, Summary, summary
from companion.table.filing import Filing
from companion.table.people import identity_of


class Verdict(NamedTuple):
    fate: Literal["added", "binned", "already_here", "updated", "differing"]
    game: int | None  # None for one that is still to get its number
    filings: tuple[Filing, ...] = ()


def versions_of(record: Record, games: Collection[StoredGame]) -> list[StoredGame]:
    identity = identified(record).identity
    found = [game for game in games if game.label.identity == identity]
    if found or record.identity or not (record.started or record.history.steps):
        return found
    own = summary(0, record)
    for game in games:
        old = game.summary
        is_near = old.started == own.started if own.started else old.faces == own.faces
        if is_near and old.players == own.players and is_version_of(record, game.record()):
            return [one for one in games if one.label.identity == game.label.identity]
    return []


def _with_names_of(record: Record, stored: Summary) -> Record:
    """Its people may have been renamed between the two."""
    theirs = {identity_of(name, stored.people): name for name in stored.players}
    names = record.history.game.names
    now = {name: theirs.get(identity_of(name, record.people), name) for name in names}
    if list(now.values()) == list(names) or len(set(map(folded, now.values()))) < len(now):
        return record
    people = {name: identity_of(name, record.people) for name in names}
    return renamed(replace(record, people=people), lambda name: now.get(name, name))


def judge(new: Filing, games: Collection[StoredGame], fixed: Collection[int]) -> Verdict:
    """A game that is `fixed`, as the live one is, is not updated even by a record with more."""
    assert new.record
    added: Literal["added", "binned"] = "binned" if new.bin else "added"
    if not (versions := versions_of(new.record, games)):
        return Verdict(added, None, (new,))
    started = new.record.started or versions[0].summary.started or None
    record = replace(new.record, identity=versions[0].label.identity, started=started)
    record = _with_names_of(record, versions[0].summary)
    alike = (one for one in versions if one.summary.actions == len(record.history.steps))
    same = next((one for one in alike if tell_the_same(one.record(), record)), None)
    current = next((one for one in versions if not one.label.bin), None)
    if new.bin or not current:
        if not same:
            return Verdict(added, None, (replace(new, record=record),))
        if new.bin:
            return Verdict("already_here", same.summary.id)
        return Verdict(added, same.summary.id, (Filing(same.summary.id, same.record()),))
    number, stored = current.summary.id, current.record()
    if covers(stored, record):
        return Verdict("already_here", number)
    place = current.label.place
    if covers(record, stored) and number not in fixed:
        aside = Filing(None, stored, "replaced", place)
        return Verdict("updated", number, (Filing(number, record), aside))
    aside = Filing(None, record, "replaced", place if started == stored.started else started)
    return Verdict("differing", number, () if same else (aside,))
