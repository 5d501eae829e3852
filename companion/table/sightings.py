"""What the camera tells the table. A die keeps its number for as long as it lies there."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from companion.messages import Coded


class Reading(Protocol):
    """A die as the reader saw it. It never changes."""

    @property
    def edition(self) -> int: ...

    @property
    def camel(self) -> str: ...

    @property
    def value(self) -> int: ...

    @property
    def body(self) -> str:
        """The physical die: its camel's name, or grey."""

    @property
    def confidence(self) -> float: ...

    @property
    def faint(self) -> bool:
        """It hardly looks like a die, and is given only for its size, colour and coming to rest."""

    @property
    def doubt(self) -> Coded | None:
        """Why the reading is not sure, or None if it is."""

    def among(self, dice: Collection[str]) -> Self:
        """The reading, given that only these dice can be rolled."""


@dataclass(frozen=True)
class DieCame:
    number: int
    die: Reading
    picture: bytes
    lay_there: bool = False  # it was in the camera's first picture, so nobody saw it fall
    rendered: bool = False  # by the demo


@dataclass(frozen=True)
class DiceCame:
    """Dice that fell at once. One of them may have come alone a moment ago."""

    dice: Mapping[int, Reading]
    lay_there: bool = False


@dataclass(frozen=True)
class DieLeans:
    die: Reading


@dataclass(frozen=True)
class DieTurned:
    number: int
    die: Reading


@dataclass(frozen=True)
class DiceGone:
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class LookedAgain:
    """The answer to a press with no roll on offer."""

    wanted: int  # the number of the event that asked for it
    dice: Sequence[DieCame] = ()  # all that is in view and could be a die, the last to come first
    obstacle: Coded | None = None  # what may keep a die from being seen
    picture: bytes | None = None  # of the whole view, unless the camera gives none
    outside: Sequence[Reading] = ()  # the dice beyond the landing area


Sighting = DieCame | DiceCame | DieLeans | DieTurned | DiceGone | LookedAgain
