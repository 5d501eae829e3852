"""What a teach-in and later corrections know of one table's dice."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import looks
from vision.balance import NO_CAST, Cast
from vision.candidates import Area
from vision.die import Die
from vision.faces import CAMELS, Array
from vision.fitted import FITTED
from vision.networks import Spot

WHOLE_PICTURE: Area = (0.0, 0.0, 1.0, 1.0)
_LARGEST_LAMP_CHANGE = 0.7


@dataclass(frozen=True, eq=False)
class Example:
    """A picture of a die, with the face that a person said it shows."""

    camel: str
    value: int
    read_as: tuple[str, int]
    camels: Array  # the network's own chances
    look: Array
    features: Array
    network: str | None  # whose features they are; the first release did not say

    @property
    def wrong_camel(self) -> bool:
        return self.camel != self.read_as[0]

    @property
    def wrong_value(self) -> bool:
        return self.value != self.read_as[1]

    @property
    def teaches(self) -> tuple[str, int | None]:
        """The camel, and the value if that was misread."""
        return self.camel, self.value if self.wrong_value else None


def example(die: Die, camel: str, value: int) -> Example:
    return Example(
        camel, value, die.first_thought, die.camels, die.look, die.features, FITTED.network
    )


@dataclass(frozen=True, eq=False)
class Profile:
    edition: int
    taught: Sequence[Example] = ()
    table: Array | None = None  # the table's chroma in the teach-in's light
    area: Area = WHOLE_PICTURE
    decoys: Sequence[tuple[Spot, str, int]] = ()  # what passes for a die on the empty table
    swapped: bool = False  # the camera exchanges red and blue
    cast: Cast = NO_CAST  # of the teach-in's light, if it was a strong one

    @cached_property
    def teach_in(self) -> str:
        """A name for what was taught, which is the same after saving and loading."""
        taught = np.array([known.look.round(4) for known in self.taught]) + 0.0
        return f"{zlib.crc32(taught.tobytes()):08x}"

    @cached_property
    def _looks(self) -> tuple[Array, Array, Array]:
        """Of each taught face: its look, that look's tolerance, and its camel."""
        known = np.array([example.look for example in self.taught])
        camels = np.array([example.camel for example in self.taught])
        return known, np.array([*map(looks.tolerance, known)]), camels

    def weigh_colours(self, camels: Array, look: Array, table: Array | None) -> Array:
        """The chance of each camel, from the network's chances and the taught looks."""
        names = CAMELS[self.edition]
        examples = [[e for e in self.taught if e.camel == name] for name in names]
        if not all(examples):
            return camels
        # If the network took the white die for yellow here, its "yellow" speaks for both.
        confusion = np.array([np.mean([e.camels for e in own], 0) for own in examples])
        confusion = confusion**2 + 0.02 * np.eye(len(names))
        prior = confusion / confusion.sum(0) @ camels + 2e-4
        # The table's change of colour may be the lamp's doing, or it may be another table.
        candidates = [look]
        if self.table is not None and table is not None:
            change = table - self.table
            candidates += [look - change] * bool(np.linalg.norm(change) < _LARGEST_LAMP_CHANGE)
        known, tolerances, camel_of = self._looks
        differences = tolerances @ (np.array(candidates)[:, None] - known)[..., None]
        distances = np.linalg.norm(differences, axis=(2, 3)).min(0)
        apart = [float(distances[camel_of == name].min()) for name in names]
        chances: Array = prior * [looks.likelihood(distance) for distance in apart]
        chances /= chances.sum()
        if min(apart) > 4 and camels[chances.argmax()] < 0.9:  # like none of the taught dice
            chances = 0.8 * chances + 0.2 / len(names)
        return chances

    def is_decoy(self, die: Die) -> bool:
        return any(
            die.spot.edges_from(spot) < 0.5 and die.face == (camel, value)
            for spot, camel, value in self.decoys
        )
