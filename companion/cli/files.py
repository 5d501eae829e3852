"""Text files as people save them."""

import codecs
from pathlib import Path

from companion.rules.errors import Malformed

MOST_BYTES = 5_000_000


def read_text(path: Path) -> str:
    """UTF-8 with or without a byte-order mark, or UTF-16 with one. Errors leave out the path."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Malformed(str(error.strerror)) from None
    if len(content) > MOST_BYTES:
        raise Malformed(f"the file is over {MOST_BYTES // 10**6} MB")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Malformed(f"line {line}: not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
