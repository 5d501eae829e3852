"""The JSON files of a data folder: written safely, and read as typed values."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from companion.files import replace_file, sync_folder
from vision.errors import VisionError

FORMAT = 1
MOST_BYTES = 2_000_000


class Damaged(VisionError):
    """A stored file that no version of this program could read."""


class Newer(VisionError):
    """A file of a later release. It must be neither renamed nor overwritten."""


class _Label(msgspec.Struct):
    kind: str
    format: int


_Document = TypeVar("_Document", bound=msgspec.Struct)


def write_safely(path: Path, content: bytes) -> None:
    """A power cut leaves the old file or the new one, never a part."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content)
        sync_folder(path.parent)
    except OSError as error:
        raise VisionError(f"{path}: cannot be written ({error.strerror})") from None


def write(path: Path, document: msgspec.Struct) -> None:
    write_safely(path, msgspec.json.encode(document))


def read(path: Path, kind: type[_Document]) -> _Document:
    """A file whose `kind` is the type's tag. Raises Damaged, Newer or another VisionError."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise VisionError(f"{path}: {error.strerror}") from None
    return parse(content, path, kind)


def parse(content: bytes, path: Path | str, kind: type[_Document]) -> _Document:
    name = kind.__struct_config__.tag
    if len(content) > MOST_BYTES:
        raise Damaged(f"{path}: over {MOST_BYTES // 10**6} MB, too large for a {name}")
    try:
        data = json.loads(content)  # unlike msgspec's, it reads byte-order marks and UTF-16
    except (ValueError, RecursionError) as error:
        raise Damaged(f"{path}: not a {name}, or cut short ({error})") from None
    try:
        label = msgspec.convert(data, _Label)
    except (msgspec.ValidationError, UnicodeError):
        label = None
    if not label or label.kind != name:
        raise Damaged(f"{path}: not a {name}")
    if label.format > FORMAT:
        raise Newer(f"{path}: format {label.format} needs a newer camelup")
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Damaged(f"{path}: damaged ({error})") from None
