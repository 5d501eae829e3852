"""Everything that is said to a player, as a code with parameters, and the catalogues that word it.

Each `.json` file here is one language; docs/languages.md gives their format. The server words only
English, for the terminal and the routes. The page words its own language, in `language.js`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any, Protocol, runtime_checkable

import msgspec

ENGLISH = "en"
PARAMETER = re.compile(r"\{(\w+)(?::([\w:]+))?\}")  # its name, and its styles

Entry = str | dict[str, str] | list[str]  # a sentence; plural forms or terms; a choice of lines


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
def languages() -> list[str]:
    names = (file.name for file in resources.files(__name__).iterdir())
    return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))


@cache
def catalogue(language: str = ENGLISH) -> dict[str, Entry]:
    text = resources.files(__name__).joinpath(f"{language}.json").read_text("utf-8-sig")
    return msgspec.json.decode(text, type=dict[str, Entry])


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["red", "blue", "green"])
    'red, blue and green'
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _worded(value: object, styles: str) -> str:
    if isinstance(value, list | tuple):
        items = [_worded(item, styles) for item in value]
        return ", ".join(items) if "commas" in styles else listed(items)
    if isinstance(value, int) and styles == "money":
        return f"£{value}" if value >= 0 else f"-£{-value}"
    if isinstance(value, str | int):
        return str(value)  # the game's terms, such as colours, are their own English
    return english(value) if isinstance(value, Coded) else str(value)


def english(said: Coded) -> str:
    """
    >>> english(message("illegal.no_ticket", camel="red"))
    'no red ticket is left in this leg'
    """
    entry, params = catalogue()[said.code], said.params
    if isinstance(entry, dict):
        entry = entry["one" if params["count"] == 1 else "other"]
    return PARAMETER.sub(lambda found: _worded(params[found[1]], found[2] or ""), str(entry))


def sentence(said: Coded) -> str:
    """The English with a capital and a full stop."""
    text = english(said)
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
