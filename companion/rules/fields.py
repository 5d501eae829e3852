"""Checked access to parsed JSON that a person or another program wrote."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from companion.rules.errors import CamelUpError, Malformed

Json = dict[str, Any]


def shown(value: object) -> str:
    """A value as it might be quoted in a one-line message."""
    text = (
        json.dumps(value, default=str)
        if not isinstance(value, list | dict)
        else "a list or an object"
    )
    return text if len(text) <= 40 else text[:39] + "…"


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where a refusal arose."""
    try:
        yield
    except CamelUpError as refusal:
        raise Malformed(f"{place}: {refusal}") from None


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise Malformed(f"the key {shown(key)} is given twice")
        found[key] = value
    return found


def parse_json(text: str) -> object:
    if not text.strip():
        raise Malformed("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise Malformed(f"{line}column {error.colno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise Malformed("the JSON holds a huge number or is nested too deeply") from None


def mapping(value: object, what: str) -> Json:
    if not isinstance(value, dict):
        raise Malformed(f"{what} must be an object, {{…}}")
    return value


def keyed(value: object, what: str) -> Json:
    """An object whose keys are ours, and so are read in any letter case."""
    return _no_repeats([(key.strip().lower(), item) for key, item in mapping(value, what).items()])


def sequence(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{what} must be a list, […]")
    return value


def _refusal(value: object, what: str, wanted: str) -> Malformed:
    found = "it is missing" if value is None else f"not {shown(value)}"
    return Malformed(f"{what} must be {wanted}; {found}")


def integer(value: object, what: str, lowest: int, highest: int) -> int:
    """A whole number, which may be written as text or with a point."""
    try:
        number = float(value) if isinstance(value, str | int | float) else None
    except (ValueError, OverflowError):
        number = None
    if isinstance(value, bool) or number is None or not lowest <= number <= highest or number % 1:
        raise _refusal(value, what, f"a whole number from {lowest} to {highest}")
    return int(number)


def boolean(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise _refusal(value, what, "true or false")
    return value


def word(value: object, what: str, allowed: Collection[str]) -> str:
    """One of the allowed words, in any letter case."""
    text = value.strip().lower() if isinstance(value, str) else None
    text = "grey" if text == "gray" else text
    if text is None or text not in allowed:
        raise _refusal(value, what, f"one of {', '.join(allowed)}")
    return text
