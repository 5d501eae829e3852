"""Reads the rows of a SQLite file that SQLite itself refuses, page by page.

It follows https://sqlite.org/fileformat.html, but needs neither the header nor the tree's inner
pages, and does not stop at a bad frame of the write-ahead log. What it finds must be checked.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from calibration.documents import read_if_there

Row = tuple[int, list[bytes | int | None]]  # its number and its columns

_PAGE = 4096  # SQLite's default, and we have never used another
_FILE_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
_TABLE_LEAF = 0x0D
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
_LONGEST_ROW = 2_000_000


def _pages(database: bytes, log: bytes) -> dict[int, bytes]:
    pages = {
        n + 1: database[at : at + _PAGE] for n, at in enumerate(range(0, len(database), _PAGE))
    }
    salts = {log[16:24], log[_LOG_HEADER + 8 : _LOG_HEADER + 16]}  # older frames have others
    pending = {}
    for at in range(_LOG_HEADER, len(log) - _FRAME_HEADER - _PAGE + 1, _FRAME_HEADER + _PAGE):
        number, commits, salt = struct.unpack_from(">II8s", log, at)
        if salt in salts:
            pending[number] = log[at + _FRAME_HEADER : at + _FRAME_HEADER + _PAGE]
            if commits:
                pages, pending = pages | pending, {}
    return pages


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number, and where the next thing begins."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    return number << 8 | data[at + 8], at + 9


def _payload(pages: dict[int, bytes], page: bytes, at: int, size: int) -> bytes:
    most, least = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (_PAGE - 4)
    local = local if local <= most else least
    payload, following = page[at : at + local], page[at + local : at + local + 4]
    while len(payload) < size and len(overflow := pages.get(int.from_bytes(following), b"")) > 4:
        payload, following = payload + overflow[4:], overflow[:4]
    return payload[:size]


def _columns(payload: bytes) -> list[bytes | int | None]:
    end, at = _varint(payload, 0)
    columns: list[bytes | int | None] = []
    value_at = end
    while at < end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES[kind]
        value, value_at = payload[value_at : value_at + size], value_at + size
        columns.append(
            value if kind >= 12 else int.from_bytes(value) + (kind == 9) if kind else None
        )
    return columns


def rows(path: Path) -> Iterator[Row]:
    """Every row of every table that can still be made out. A long one may be cut short."""
    pages = _pages(read_if_there(path), read_if_there(Path(f"{path}-wal")))
    for number, page in sorted(pages.items()):
        start = _FILE_HEADER if number == 1 else 0
        if page[start : start + 1] != bytes([_TABLE_LEAF]):
            continue
        for cell in range(min(int.from_bytes(page[start + 3 : start + 5]), _PAGE // 4)):
            with suppress(IndexError):
                pointer = start + 8 + 2 * cell
                size, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                row, at = _varint(page, at)
                if 0 < size < _LONGEST_ROW:
                    yield row, _columns(_payload(pages, page, at, size))
