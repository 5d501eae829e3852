"""Refusals. Each holds a message that is fit to show to a player."""

from typing import Any

from companion.messages import Message, english, message


class CamelUpError(Exception):
    """The root of the companion's refusals. `kind` is the `code` of docs/api.md."""

    kind = "refused"

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.message = Message(code, params)

    def __str__(self) -> str:
        return english(self.message)


class Malformed(CamelUpError):
    """Input that does not describe a position, an action or a game."""

    kind = "malformed"


class IllegalAction(CamelUpError):
    """A well-formed action that the rules forbid; `rule` is its number in docs/rules.md."""

    kind = "illegal"

    def __init__(self, rule: int, code: str, /, **params: Any) -> None:
        super().__init__("illegal.by_rule", reason=message(code, **params), rule=rule)
        self.rule = rule
