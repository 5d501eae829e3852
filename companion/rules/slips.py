"""Warnings about a record that can be read, but may not say what its writer meant."""

import json
from collections.abc import Iterator
from typing import get_args

from companion.messages import Message, message
from companion.rules.entries import ActionEntry
from companion.rules.parsing import any_case, misspelt, shown
from companion.rules.record import Header, Options, date_if_valid, numbered_lines

_ENTRIES = {kind.__struct_config__.tag: kind for kind in get_args(ActionEntry)}


def slips(text: str) -> Iterator[Message]:
    """For a record that has been read without a refusal."""
    (_, first), *actions = numbered_lines(text)
    header = any_case(json.loads(first))
    yield from misspelt(header, Header) + misspelt(header.get("options"), Options)
    if (started := header.get("started")) and not date_if_valid(started):
        yield message("input.no_date", found=shown(started))
    if isinstance(withheld := header.get("withheld"), list):
        yield from [message("input.lacks_balances")] * ("balances" in withheld)
        yield from [message("input.lacks_colours")] * ("colours" in withheld)
    for number, line in actions:
        entry = any_case(json.loads(line))
        for slip in misspelt(entry, _ENTRIES[entry.pop("action").strip().lower()]):
            yield message("input.at", place=message("place.line", number=number), reason=slip)
