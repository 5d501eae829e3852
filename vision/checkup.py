"""What the dice of an evening show to be wrong with the camera or the light.

A set-up roll says most, since it shows every racing die at once.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import balance, quality, suspicions
from vision.balance import NO_CAST, Balance
from vision.die import Die
from vision.faces import Array
from vision.reader import KnownCamera
from vision.remarks import Remark, remark

SMALLEST_EDGE = 30  # pixels; a die is about a quarter more than its edge across
_RECENT, _TWO_LEGS = 5, 12  # dice
_MIRRORED = 3.0  # the sum of the recent dice's logits, each limited to twice this
_RACERS = 5
_WASHED_OUT_FOR = 3.0  # seconds, which a camera may need to find its exposure


def _mostly(found: list[bool]) -> bool:
    """Of the recent dice, and still of the last one."""
    return bool(found) and found[-1] and sum(found) > len(found) / 2


class Checkup:
    def __init__(self, swapped: bool = False) -> None:
        self.balance = Balance(swapped)
        self._earlier: tuple[Die, ...] = ()  # replaced whole, since other threads read it
        self.washed_out, self._last_fit = False, math.inf
        self._twice: str | None = None  # a colour that two dice of one set seem to have

    @property
    def known(self) -> KnownCamera:
        return KnownCamera(self.balance, self._earlier)

    def note(self, dice: Sequence[Die], beside: Sequence[Die] = ()) -> None:
        """Learn from dice that have just come to rest, and those that lay there already."""
        self._earlier = (*self._earlier, *dice)[-_TWO_LEGS:]
        bodies = Counter(die.body for die in (*dice, *beside))
        if bodies.total() >= balance.ENOUGH_DICE:
            self.balance = dice[-1].balance
        if bodies.total() >= _RACERS:
            one_pair = len(bodies) == bodies.total() - 1
            self._twice = bodies.most_common(1)[0][0] if one_pair else None

    def note_light(self, thumbnail: Array, time: float) -> None:
        """Until a die has been seen, a washed-out picture may be why. A white tray may be fine."""
        if self._earlier or not quality.washed_out(thumbnail):
            self._last_fit = time
        self._last_fit = min(self._last_fit, time)
        self.washed_out = time - self._last_fit > _WASHED_OUT_FOR

    def qualify(self, die: Die) -> Die:
        if die.body == self._twice and not die.caveat:
            return replace(die, caveat=remark("doubt.alike", die=die.body))
        return die

    @property
    def faults(self) -> dict[str, Remark]:
        """Each fault's name, with its cause and remedy."""
        recent, found = self._earlier[-_RECENT:], {}
        if self.balance.swapped:
            found["colour order"] = remark("fault.swapped")
        faded = any(die.suspicion == suspicions.FADED for die in recent)
        if (
            faded
            and len(recent) >= balance.ENOUGH_DICE
            and not suspicions.ruled_out_by(recent).fading
        ):
            found["saturation"] = remark("fault.faded")
        casts = [die.balance.cast for die in recent if die.shows_white]
        if self.balance.cast != NO_CAST or _mostly([cast != NO_CAST for cast in casts]):
            cast = self.balance.cast if self.balance.cast != NO_CAST else casts[-1]
            found["colour cast"] = remark("fault.cast", tint=balance.colour_of(cast))
        if self._twice and "saturation" not in found:
            found["colours"] = remark("fault.alike", die=self._twice)
        # Pips and a plain 1 say nothing either way, so no die may count for much against.
        if (
            sum(np.clip(die.quality.mirrored, -_MIRRORED, 2 * _MIRRORED) for die in recent)
            > _MIRRORED
        ):
            found["mirror"] = remark("fault.mirror")
        if _mostly([die.quality.burnt for die in recent]):
            found["exposure"] = remark("fault.bright")
        elif self.washed_out:
            found["exposure"] = remark("fault.washed_out")
        if _mostly([die.spot.edge < SMALLEST_EDGE for die in recent]):
            found["size"] = remark("fault.small")
        elif _mostly([die.quality.blurred for die in recent]):
            found["focus"] = remark("fault.blurred")
        return found
