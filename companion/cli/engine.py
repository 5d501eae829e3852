"""`camelup engine`: a move for each game that another program sends."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, BinaryIO

from companion.rules import notation
from companion.rules.errors import CamelUpError, Malformed
from companion.rules.parsing import decoded, parse_json
from companion.rules.record import record_from

_LONGEST_REQUEST = 1_000_000  # bytes


def _requests(source: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of one that is too long, only the beginning is kept."""
    while line := source.readline(_LONGEST_REQUEST + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(_LONGEST_REQUEST)
        if line.strip():
            yield line


def _answer(request: bytes, level: int) -> dict[str, Any]:
    if len(request) > _LONGEST_REQUEST:
        raise Malformed("refused.large_request", megabytes=_LONGEST_REQUEST // 10**6)
    history = record_from(parse_json(decoded(request))).history
    if history.game.over:
        raise Malformed("illegal.race_over")
    if not history.game.players:
        raise Malformed("illegal.no_players")
    from companion.engine.player import choose  # after the input is checked: numba is slow to load

    action = choose(history, level)
    written = notation.action_json(action) if action else {"action": "roll"}
    return {key: value for key, value in written.items() if key != "player"}


def engine(args: Namespace) -> None:
    for request in _requests(sys.stdin.buffer):
        try:
            answer = _answer(request, args.level)
        except CamelUpError as refusal:
            answer = {"error": str(refusal)}
        print(json.dumps(answer), flush=True)
