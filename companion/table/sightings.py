"""What the camera tells the table. A die keeps its number for as long as it lies there."""

from collections.abc import Collection, Mapping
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


Sighting = DieCame | DiceCame | DieLeans | DieTurned | DiceGone
