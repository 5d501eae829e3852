"""Reading a zip file that someone has sent, within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from companion.rules.errors import Malformed
from companion.rules.parsing import at

MOST_FILES = 20_000
_MOST_TEXT, _LARGEST_FILE = 250_000_000, 5_000_000  # bytes
_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise Malformed("input.bad_zip", detail=str(error)) from None


class Members(Mapping[str, bytes]):
    """Its files in the order of their names, each unpacked when asked for. Raises Malformed."""

    def __init__(self, content: bytes) -> None:
        too_large = Malformed("input.large_zip", most=MOST_FILES, megabytes=_MOST_TEXT // 10**6)
        if content.count(b"PK\x01\x02") > MOST_FILES:  # the list alone could fill the memory
            raise too_large
        with _reading():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._members: dict[str, zipfile.ZipInfo] = {}
        for one in sorted(self._zip.infolist(), key=lambda one: one.filename):
            name = one.filename
            if one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Malformed("input.zip_method", file=name)
            if name.rpartition("/")[2][:1] not in ("", "."):  # a folder, or as a Mac adds
                self._members[f"{len(self)}/" * (name in self._members) + name] = one
        if sum(one.file_size for one in self._members.values()) > _MOST_TEXT:
            raise too_large

    def __getitem__(self, name: str) -> bytes:
        with at(name), _reading(), self._zip.open(self._members[name]) as file:
            if len(content := file.read(_LARGEST_FILE + 1)) > _LARGEST_FILE:
                raise Malformed("input.large_file", megabytes=_LARGEST_FILE // 10**6)
        return content

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)
