"""Answers hold messages. For programs, this puts the English beside them as they leave."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from companion.messages import english, message, sentence

ODDS_ASSUME = english(message("odds.assumptions"))
REVIEWS_ASSUME = english(message("review.assumptions"))


def _worded(said: Any) -> object:
    if isinstance(said, list | tuple):
        return list(map(english, said))
    if isinstance(said, dict):
        return {key: _worded(one) for key, one in said.items()}
    return said and english(said)


def _of(field: str) -> Callable[[Any], object]:
    return lambda view: _worded(getattr(view, field))


_SAID = _of("message")
# By the type's name, so that the commands can use this without loading the routes.
KEYS: dict[str, dict[str, Callable[[Any], object]]] = {
    "Advice": {"words": _SAID, "advice": _of("advice_message"), "reason": _of("reason_message")},
    "Award": {"title": _of("title_message"), "words": _SAID},
    "Best": {"words": _SAID},
    "CameraHealth": {"problem": _SAID, "faults": _of("fault_messages")},
    "Chore": {"text": _SAID},
    "Decision": {"words": _SAID, "instead": _of("instead_message")},
    "Fairness": {"verdict": _SAID},
    "Frame": {"words": _SAID},
    "GameView": {"due": _of("due_messages"), "stake": _of("stake_message")},
    "Hints": {"assumptions": lambda _: ODDS_ASSUME},
    "Imported": {"warnings": _of("warning_messages")},
    "LastAction": {"words": _SAID, "move": _of("move_messages")},
    "LogEntry": {"words": _SAID, "problem": _of("problem_message")},
    "LookView": {
        "advice": _of("advice_messages"),
        "instruction": _of("instruction_message"),
        "verdict": lambda look: " ".join(map(sentence, look.verdict_messages)) or UNSET,
    },
    "Moment": {"words": _SAID},
    "MoveWorth": {"words": _SAID},
    "NoticeView": {"text": lambda notice: sentence(notice.message)},
    "OfferView": {"doubt": _of("doubt_message")},
    "PartHealth": {"problem": _SAID},
    "Preview": {"what": _SAID, "differences": _of("difference_messages")},
    "Refusal": {"error": _SAID},
    "Review": {"assumptions": lambda _: REVIEWS_ASSUME},
    "SeatNoticeView": {"text": _SAID},
    "SettlementView": {"put_back": _of("put_back_message")},
    "SetupView": {"instruction": _of("instruction_message")},
    "StateView": {"warnings": _of("warning_messages"), "put_right": _of("put_right_messages")},
    "TurningPoint": {"words": _SAID},
}


def _add(view: object, plain: Any) -> None:
    if isinstance(view, Struct):
        for field, key in zip(view.__struct_fields__, view.__struct_encode_fields__, strict=True):
            if isinstance(inner := plain.get(key), dict | list | tuple):
                _add(getattr(view, field), inner)
        for key, word in KEYS.get(type(view).__name__, {}).items():
            if (words := word(view)) is not UNSET:
                plain[key] = words
    elif isinstance(view, list | tuple) and view and isinstance(view[0], Struct):
        for pair in zip(view, plain, strict=True):
            _add(*pair)
    elif isinstance(view, dict):
        for pair in zip(view.values(), plain.values(), strict=True):
            _add(*pair)


def with_english(view: object) -> Any:
    """The answer as dictionaries and lists, ready to be written as JSON."""
    plain = msgspec.to_builtins(view)
    _add(view, plain)
    return plain
