"""What the dice of an evening show to be wrong with the camera or the light.

A set-up roll says most, since it shows every racing die at once.
"""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import balance
from vision.balance import NO_CAST, Balance
from vision.die import Die

SMALLEST_EDGE = 30  # pixels; a die is about a quarter more than its edge across
_RECENT = 5  # dice
_MIRRORED = 3.0  # the sum of the recent dice's logits, each limited to twice this
_RACERS = 5
_TEACH = "do the teach-in under Menu, Camera and dice"


def _mostly(found: list[bool]) -> bool:
    """Of the recent dice, and still of the last one."""
    return bool(found) and found[-1] and sum(found) > len(found) / 2


class Checkup:
    def __init__(self, swapped: bool = False) -> None:
        self.balance = Balance(swapped)
        self._recent: deque[Die] = deque(maxlen=_RECENT)
        self._twice: str | None = None  # a colour that two dice of one set seem to have

    def note(self, dice: Sequence[Die], beside: Sequence[Die] = ()) -> None:
        """Learn from dice that have just come to rest, and those that lay there already."""
        self._recent.extend(dice)
        bodies = Counter(die.body for die in (*dice, *beside))
        if bodies.total() >= balance.ENOUGH_DICE:
            self.balance = dice[-1].balance
        if bodies.total() >= _RACERS:
            one_pair = len(bodies) == bodies.total() - 1
            self._twice = bodies.most_common(1)[0][0] if one_pair else None

    def qualify(self, die: Die) -> Die:
        if die.body == self._twice and not die.caveat:
            return replace(die, caveat=f"two of the dice look {die.body} in this light")
        return die

    @property
    def faults(self) -> dict[str, str]:
        """Each fault's name, with its cause and remedy in words for a player."""
        recent, found = self._recent, {}
        if self.balance.swapped:
            found["colour order"] = "The camera swaps red and blue. The reader swaps them back."
        if self.balance.cast != NO_CAST or _mostly([d.balance.cast != NO_CAST for d in recent]):
            cast = self.balance.cast if self.balance.cast != NO_CAST else recent[-1].balance.cast
            found["colour cast"] = (
                f"The picture looks very {balance.colour_of(cast)}, so some rolls will need a tap. "
                f"Use a whiter lamp and roll all five dice again, or {_TEACH}."
            )
        if self._twice:
            found["colours"] = (
                f"Two of the dice look {self._twice} in this light, so both will need a tap. "
                f"Change the light and roll all five again, or {_TEACH}."
            )
        # Pips and a plain 1 say nothing either way, so no die may count for much against.
        if (
            sum(np.clip(die.quality.mirrored, -_MIRRORED, 2 * _MIRRORED) for die in recent)
            > _MIRRORED
        ):
            found["mirror"] = (
                "The picture is mirrored. The dice can still be read, but more surely if you "
                "switch off the camera's mirroring."
            )
        if _mostly([die.quality.burnt for die in recent]):
            found["exposure"] = "The dice are too bright. Dim the lamp or use a lighter tray."
        if _mostly([die.spot.edge < SMALLEST_EDGE for die in recent]):
            found["size"] = "The dice are too small in the picture. Bring the camera closer."
        elif _mostly([die.quality.blurred for die in recent]):
            found["focus"] = "The dice are blurred. Refocus, or move the camera back a little."
        return found
