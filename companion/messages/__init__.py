"""Everything that is said to a player, as a code with parameters, and its English wording.

`en.json` is the catalogue. In its sentences `{name}` stands for a parameter. A list is joined with
"and", or with commas alone as `{name:commas}`. An entry with `one` and `other` goes by `count`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any, Protocol, runtime_checkable

import msgspec

_PARAMETER = re.compile(r"\{(\w+)(?::(\w+))?\}")


@runtime_checkable
class Coded(Protocol):
    """What the camera's side says has this shape too, without knowing of this package."""

    @property
    def code(self) -> str: ...

    @property
    def params(self) -> Mapping[str, Any]: ...


class Message(msgspec.Struct, frozen=True):
    code: str
    params: dict[str, Any]  # text, numbers, other messages, or lists of these


def message(code: str, /, **params: Any) -> Message:
    return Message(code, params)


def as_message(said: Coded) -> Message:
    params = said.params.items()
    return Message(said.code, {k: as_message(v) if isinstance(v, Coded) else v for k, v in params})


@cache
def catalogue() -> dict[str, str | dict[str, str]]:
    text = resources.files(__name__).joinpath("en.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, str | dict[str, str]])


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["red", "blue", "green"])
    'red, blue and green'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _worded(value: object, style: str | None = None) -> str:
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, list | tuple):
        items = [_worded(item) for item in value]
        return ", ".join(items) if style == "commas" else listed(items)
    return english(value) if isinstance(value, Coded) else str(value)


def english(said: Coded) -> str:
    """
    >>> english(message("illegal.no_ticket", camel="red"))
    'no red ticket is left in this leg'
    """
    entry, params = catalogue()[said.code], said.params
    if isinstance(entry, dict):
        entry = entry["one" if params["count"] == 1 else "other"]
    return _PARAMETER.sub(lambda found: _worded(params[found[1]], found[2]), entry)


def sentence(said: Coded) -> str:
    """The English with a capital and a full stop."""
    text = english(said)
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
