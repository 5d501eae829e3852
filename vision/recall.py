"""Brings earlier misreadings to bear on a die. A lesson can raise a doubt, but never make sure."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import looks
from vision.die import PLAINLY_SEEN, Die
from vision.faces import CAMELS, VALUES
from vision.fitted import FITTED
from vision.profile import Example
from vision.remarks import remark

_SAME_COLOUR = 4.0  # in `looks.distance`
_CLEARLY_NEARER = 0.7
_LESSONS_TO_OVERRULE = 2
_WEIGHT = 2  # of a lesson, where the reading has 1


def _unlikeness(die: Die, known: Example, by_features: bool) -> float:
    """Below 1, the die may well be the same face as the example."""
    colour = looks.distance(die.look, known.look) / _SAME_COLOUR
    if not by_features:
        return colour
    if known.network != FITTED.network:  # another network's features mean nothing to this one
        return np.inf
    return max(colour, (1 - float(die.features @ known.features)) / (1 - FITTED.same_face))


def _bears_on(die: Die, known: Example) -> bool:
    """It was read as this face, or as this colour if the colour alone was wrong."""
    camel, value = die.first_thought
    only_the_colour = known.wrong_camel and not known.wrong_value
    return known.read_as[0] == camel and (known.read_as[1] == value or only_the_colour)


def mistakes_like(die: Die, examples: Sequence[Example]) -> list[Example]:
    """The misread examples that this die resembles, nearest first."""
    apart = {
        known: _unlikeness(die, known, known.wrong_value)
        for known in examples
        if (known.wrong_camel or known.wrong_value) and _bears_on(die, known)
    }
    return sorted((known for known in apart if apart[known] < 1), key=apart.__getitem__)


def recall(die: Die, corrections: Sequence[Example], taught: Sequence[Example]) -> Die:
    """Where a face like this one was misread before, ask, and perhaps offer the correction."""
    mistakes = mistakes_like(die, (*corrections, *taught))
    if not mistakes:
        return die
    nearest = mistakes[0]
    plain = all(
        chances.max() >= PLAINLY_SEEN
        for chances, wrong in ((die.camels, nearest.wrong_camel), (die.values, nearest.wrong_value))
        if wrong
    )
    alike = [known for known in mistakes if known.teaches == nearest.teaches]
    overrules = not plain or len(alike) >= _LESSONS_TO_OVERRULE
    if not overrules and nearest.read_as != die.face:
        return die
    # A right reading counts against the mistake only if it is clearly nearer by the same measure.
    rivals = (known for known in taught if (known.camel, known.value) == known.read_as == die.face)
    to_mistake = _unlikeness(die, nearest, nearest.wrong_value)
    to_right = min(
        (_unlikeness(die, known, nearest.wrong_value) for known in rivals), default=np.inf
    )
    if to_right < _CLEARLY_NEARER * to_mistake:
        return die
    die = replace(die, caveat=remark("doubt.corrected"))
    if to_right < to_mistake or not overrules:
        return die
    camels = die.camels + _WEIGHT * (np.array(CAMELS[die.edition]) == nearest.camel)
    values = die.values + _WEIGHT * (np.array(VALUES) == nearest.value) * nearest.wrong_value
    return replace(die, camels=camels / camels.sum(), values=values / max(values.sum(), 1))
