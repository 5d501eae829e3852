"""What a teach-in and later corrections know of one table's dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision import looks
from vision.die import Die
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Spot

Area = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture
WHOLE_PICTURE: Area = (0.0, 0.0, 1.0, 1.0)
_LARGEST_LAMP_CHANGE = 0.7
_ALIKE = 0.6  # the cosine between the features of two pictures of one face


@dataclass(frozen=True, eq=False)
class Example:
    """A picture of a die, with the face that a person said it shows."""

    camel: str
    value: int
    read_as: tuple[str, int]
    camels: Array  # the network's own chances
    look: Array
    features: Array


def example(die: Die, camel: str, value: int) -> Example:
    return Example(camel, value, die.first_thought, die.camels, die.look, die.features)


@dataclass(frozen=True, eq=False)
class Profile:
    edition: int
    taught: Sequence[Example] = ()
    table: Array | None = None  # the table's chroma in the teach-in's light
    area: Area = WHOLE_PICTURE
    decoys: Sequence[tuple[Spot, str, int]] = ()  # what passes for a die on the empty table

    def weigh_colours(self, camels: Array, look: Array, table: Array) -> Array:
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
        if self.table is not None and np.linalg.norm(table - self.table) < _LARGEST_LAMP_CHANGE:
            candidates.append(look - (table - self.table))
        apart = [
            min(looks.distance(c, e.look) for c in candidates for e in own) for own in examples
        ]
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


def _unlikeness(die: Die, known: Example) -> float:
    """Below 1, the die may well be the same face as the example."""
    colour = looks.distance(die.look, known.look) / 4
    if known.value == known.read_as[1]:
        return colour
    return max(colour, (1 - float(die.features @ known.features)) / (1 - _ALIKE))


def recall(die: Die, corrections: Sequence[Example], taught: Sequence[Example]) -> Die:
    """Where a face like this one was misread before, offer the correction, and ask."""

    def misread_alike(known: Example) -> bool:
        wrong_camel, wrong_value = known.camel != known.read_as[0], known.value != known.read_as[1]
        same_camel = known.read_as[0] == die.camel
        return known.read_as == die.face or (same_camel and wrong_camel and not wrong_value)

    known = [e for e in (*corrections, *taught) if misread_alike(e)]
    mistakes = [e for e in known if (e.camel, e.value) != e.read_as]
    mistake = min(mistakes, key=lambda e: _unlikeness(die, e), default=None)
    if mistake is None or _unlikeness(die, mistake) >= 1:
        return die
    # A right reading counts against the mistake only if it is clearly nearer by the same measure.
    rivals = (
        replace(mistake, look=e.look, features=e.features) for e in known if e not in mistakes
    )
    to_mistake = _unlikeness(die, mistake)
    to_right = min((_unlikeness(die, rival) for rival in rivals), default=np.inf)
    if to_right < 0.7 * to_mistake:
        return die
    die = replace(die, caveat="a face like this was corrected before")
    if to_right < to_mistake:
        return die
    camels = (die.camels + 2 * (np.array(CAMELS[die.edition]) == mistake.camel)) / 3
    values = die.values
    if mistake.value != mistake.read_as[1]:
        values = (values + 2 * (np.array(VALUES) == mistake.value)) / 3
    return replace(die, camels=camels, values=values)
