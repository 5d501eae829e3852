"""What is stored: JSON Lines whose first object begins with a checksum. See docs/formats.md."""

import re
import zlib
from typing import Any, NamedTuple

import msgspec

from companion.rules.record import json_line
from companion.table.errors import StorageError

FORMAT = 2
_SEAL = re.compile(rb'\{"checksum": "([0-9a-f]{8})", ')


class Draft(NamedTuple):
    body: str  # JSON Lines that begin with an object
    label: object  # what its kind must know without reading the body
    identity: str | None = None  # if not that of the document which it follows


class Stamp(msgspec.Struct, frozen=True):
    format: int
    name: str = ""  # of its file
    identity: str = ""  # only revisions of one and the same thing can be compared
    revision: int = 0
    follows: str = ""  # the checksum of the text that it replaced
    label: msgspec.Raw = msgspec.Raw()


class Document(NamedTuple):
    stamp: Stamp
    text: bytes

    @property
    def checksum(self) -> str:
        return self.text[14:22].decode()


class _Stamped(msgspec.Struct):
    stored: Stamp


def sealed(name: str, draft: Draft, revision: int, follows: str = "") -> Document:
    known: dict[str, Any] = {"format": FORMAT, "name": name, "identity": draft.identity or ""}
    known |= {"revision": revision, "follows": follows}
    label = json_line(draft.label)
    stamp = Stamp(**known, label=msgspec.Raw(label.encode()))
    rest = f'"stored": {json_line(known)[:-1]}, "label": {label}}}, {draft.body[1:]}\n'.encode()
    return Document(stamp, b'{"checksum": "%08x", ' % zlib.crc32(rest) + rest)


def if_whole(text: bytes) -> bytes | None:
    """A copy that has been through an editor may still be."""
    text = text.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip() + b"\n"
    seal = _SEAL.match(text)
    return text if seal and zlib.crc32(text[seal.end() :]) == int(seal[1], 16) else None


def unsealed(text: bytes) -> Document | None:
    """None unless it is whole, and of this format. Raises StorageError for a later one."""
    whole = if_whole(text) or b""
    try:
        stamp = msgspec.json.decode(whole.partition(b"\n")[0], type=_Stamped).stored
    except msgspec.DecodeError:
        return None
    if stamp.format > FORMAT:
        raise StorageError("disk.newer", file=stamp.name, found=stamp.format)
    return Document(msgspec.structs.replace(stamp, label=stamp.label.copy()), whole)
