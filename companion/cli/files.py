"""Text files as people save them."""

from pathlib import Path

from companion.rules.errors import Malformed
from companion.rules.parsing import decoded

MOST_BYTES = 5_000_000


def read_text(path: Path) -> str:
    """Errors leave out the path."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Malformed("input.detail", detail=str(error.strerror)) from None
    if len(content) > MOST_BYTES:
        raise Malformed("input.large_file", megabytes=MOST_BYTES // 10**6)
    return decoded(content)
