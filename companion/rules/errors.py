"""Refusals. Each message is fit to show to a player."""


class CamelUpError(Exception):
    """The root of the companion's refusals."""


class Malformed(CamelUpError):
    """Input that does not describe a position, an action or a game."""


class IllegalAction(CamelUpError):
    """A well-formed action that the rules forbid; `rule` is its number in docs/rules.md."""

    def __init__(self, rule: int, reason: str) -> None:
        super().__init__(f"{reason} (rule {rule})")
        self.rule = rule
