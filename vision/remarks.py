"""What the camera's side has to say, as a code with parameters. The companion words it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Remark:
    code: str
    params: dict[str, Any]


def remark(code: str, /, **params: Any) -> Remark:
    return Remark(code, params)
