"""What is stored: texts that begin with their own checksum. See docs/formats.md.

The database and the second copies hold the same texts, and a game's is a record like any other.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from companion.rules.record import FORMAT as RECORD_FORMAT
from companion.rules.record import (
    Record,
    SeatChange,
    header_line,
    json_line,
    parse_record,
    step_line,
)
from companion.storage.summaries import Summary, summary
from companion.table.errors import StorageError
from companion.table.setup import Setup

FORMAT = 1
HIGHEST_GAME = 1_000_000  # a higher number is damage
_SEAL = re.compile(rb'\{"checksum": "([0-9a-f]{8})", ')


class Facts(Struct, frozen=True, kw_only=True):
    """What outlasts a restart besides the games. The higher revision is the newer."""

    format: int = FORMAT
    revision: int = 0
    game: int | None = None  # the live one
    version: int = 0  # at least; each game's stamp has the version at its last change
    next_game: int = 1
    seats: dict[int, dict[str, str]] = {}
    seat_notices: tuple[SeatChange, ...] = ()
    unseated: dict[str, str] = {}
    setup: Setup | None = None
    deleted: frozenset[int] = frozenset()  # so that healing does not bring them back
    lost: frozenset[int] = frozenset()  # so that the loss is reported once
    searched: frozenset[str] = frozenset()  # databases set aside whose games have been rescued


class Stamp(Struct, frozen=True):
    revision: int
    version: int
    summary: Summary


class _Stamped(Struct):
    stored: Stamp


class _Labelled(Struct):
    format: int


@dataclass(frozen=True)
class StoredGame:
    stamp: Stamp
    text: bytes

    @property
    def summary(self) -> Summary:
        return self.stamp.summary

    def record(self) -> Record:
        return parse_record(self.text.decode())


def _sealed(text: str) -> bytes:
    """The checksum goes first in the text's first object, and covers all that follows it."""
    rest = text[1:].encode() + b"\n"
    return b'{"checksum": "%08x", ' % zlib.crc32(rest) + rest


def _first_line(text: bytes, name: str, known: int) -> bytes | None:
    """None unless the text is whole. A copy that has been through an editor may still be."""
    text = text.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip() + b"\n"
    seal = _SEAL.match(text)
    if not seal or zlib.crc32(text[seal.end() :]) != int(seal[1], 16):
        return None
    line = text.partition(b"\n")[0]
    if (found := msgspec.json.decode(line, type=_Labelled).format) > known:
        raise StorageError("disk.newer", file=name, found=found)
    return line


def facts_text(facts: Facts) -> bytes:
    return _sealed(json_line(facts))


def read_facts(text: bytes | None) -> Facts | None:
    try:
        line = _first_line(text or b"", "table.json", FORMAT)
        return msgspec.json.decode(line, type=Facts) if line else None
    except msgspec.DecodeError:
        return None


def read_game(text: bytes) -> StoredGame | None:
    try:
        line = _first_line(text, "games", RECORD_FORMAT)
        return StoredGame(msgspec.json.decode(line, type=_Stamped).stored, text) if line else None
    except msgspec.DecodeError:
        return None


def sealed_game(
    number: int, record: Record, revision: int, version: int, lines: Iterable[str] | None = None
) -> StoredGame:
    """`lines` are those of its actions, if they have been written out already."""
    stamp = Stamp(revision, version, summary(number, record))
    header = f'{header_line(record)[:-1]}, "stored": {json_line(stamp)}}}'
    actions = map(step_line, record.history.steps) if lines is None else lines
    return StoredGame(stamp, _sealed("\n".join([header, *actions])))


@dataclass(frozen=True)
class Found:
    """What one place held, whole or not."""

    games: dict[int, bytes]  # by the number that each was filed under
    facts: dict[str, bytes]  # "table" is the text of Facts; the first release had others
    dates: dict[int, str]  # the first release kept them beside the records
    damaged: bool = False  # the file that holds them is
