"""One line of `camelup doctor`."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    check: str
    result: Literal["ok", "FAILED", "skipped"]
    detail: str
    advice: str = ""
