"""Brings what earlier releases stored up to date. Nothing else knows their formats.

The first kept bare records in its database. The second added checksums and the second copies.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from companion.rules.errors import Malformed
from companion.rules.identity import fingerprint, identified
from companion.rules.record import Record, date_if_valid, json_line, parse_record
from companion.storage import games
from companion.storage.documents import Document, Draft, if_whole, sealed
from companion.table.filing import Facts

_NOT_WHOLE = (ValueError, TypeError, KeyError, Malformed)


def _unchecked(stored: Mapping[str, Any], body: bytes) -> bytes:
    """The first release's texts cannot be checked, so they are believed if they can be read."""
    return b'{"unchecked": true, ' + json.dumps(stored)[1:-1].encode() + b", " + body[1:]


def old_rows(database: sqlite3.Connection) -> Iterator[tuple[str, bytes]]:
    """The games are asked for one by one, so that a bad page costs only its own."""
    facts, last = {}, 0
    with suppress(sqlite3.DatabaseError):
        last = database.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()[0] or 0
        facts = dict(database.execute("SELECT name, CAST(value AS BLOB) FROM facts"))
    query = "SELECT CAST(started AS BLOB), CAST(record AS BLOB) FROM games WHERE id = ?"
    for number in range(1, min(last or 10**4, 10**6) + 1):
        with suppress(sqlite3.DatabaseError):
            for started, text in database.execute(query, [number]).fetchall():
                dated = {"started": date_if_valid(started.decode(errors="replace"))}
                is_bare = text.startswith(b'{"format": 1, "edition"')
                yield games.name_of(number), _unchecked(dated, text) if is_bare else text
    if b"table" in facts:
        yield games.FACTS, facts[b"table"]
    elif b"game" in facts:
        seats = b'{"%s": %s}' % (facts[b"game"], facts.get(b"seats", b"{}"))
        known = b'{"game": %s, "version": %s, "seats": %s}'
        body = known % (facts[b"game"], facts.get(b"version", b"0"), seats)
        yield games.FACTS, _unchecked({"next_game": last + 1}, body)


def _game(number: int, record: Record, place: str, version: int) -> Draft:
    """Two copies that are a move apart must count as revisions of one thing."""
    known = identified(record)
    label = games.Label(games.summary(number, known), str(known.identity), place, version)
    return games.draft(known, label)._replace(identity=fingerprint(record, []))


def upgraded(texts: Mapping[str, bytes]) -> dict[str, Document]:
    """Those that an earlier release wrote, and that are whole."""
    found, place = {}, ""
    for name, text in sorted(texts.items()):
        with suppress(*_NOT_WHOLE):
            whole = text if text.startswith(b'{"unchecked"') else if_whole(text) or b""
            header = json.loads(whole.partition(b"\n")[0])
            if name == games.FACTS:
                facts = msgspec.convert(header, Facts, str_keys=True)
                draft = Draft(json_line(facts), header["version"], "first")
                found[name] = sealed(name, draft, header.get("revision", 0))
            elif number := games.number_in(name):
                record = parse_record(whole.decode())
                place = max(place, record.started or "")  # they were listed by number
                stored = header.get("stored", {})
                draft = _game(number, record, place, stored.get("version", 0))
                found[name] = sealed(name, draft, stored.get("revision", 0))
    return found
