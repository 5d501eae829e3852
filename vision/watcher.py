"""Follows the dice through a stream of frames, so that each roll is reported once."""

from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from vision import crops, pictures
from vision.die import Die, vote
from vision.faces import Array
from vision.level import Level
from vision.motion import Motion
from vision.networks import Spot
from vision.reader import Reader

# All in seconds.
_REST = 0.12
_REST_IF_UNSURE = 0.25
_WAIT_FOR_ANOTHER = 0.8
TOGETHER = 0.6  # dice that come to rest within this of each other fell at once
_GONE_FROM_CLEAR_TABLE = 0.12
_GONE_FROM_BUSY_TABLE = 1.2
_QUICKEST_REROLL = 2.5
_UNDISTURBED = 0.4

_numbers = count(1)  # shared, so that a new watcher never reuses a die's number


@dataclass(frozen=True)
class Rolled:
    number: int  # of this die for as long as it lies there
    die: Die
    picture: bytes  # JPEG


@dataclass(frozen=True)
class Several:
    """Dice that fell at once. One of them may have been reported as Rolled a moment ago."""

    dice: dict[int, Die]


@dataclass(frozen=True)
class Leaning:
    die: Die


@dataclass(frozen=True)
class Turned:
    """A die shows another face without having left the table."""

    number: int
    die: Die


@dataclass(frozen=True)
class Gone:
    number: int


Event = Rolled | Several | Leaning | Turned | Gone


@dataclass(eq=False)
class _Arrival:
    since: float
    votes: list[Die] = field(default_factory=list)
    leaning: bool = False


@dataclass(eq=False)
class _Lying:
    number: int
    die: Die
    arrived: float
    seen: float
    portrait: Array
    surroundings: Array  # the last thumbnail in which nothing stirred
    missing: bool = False
    bare_since: float | None = None


def _portrait(image: Array, spot: Spot) -> Array:
    """The pattern on a die, whatever the light. The dot product of two says how alike they are."""
    middle = crops.middle(crops.cut(image, *spot)).astype(float)
    pattern = (middle - middle.mean((0, 1))).ravel()
    return pattern / (np.linalg.norm(pattern) + 1e-6)


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._motion: Motion | None = None
        self._lying: list[_Lying] = []
        self._arrivals: list[_Arrival] = []

    def see(self, image: Array, time: float) -> list[Event]:
        """Take the next frame. `time` is in seconds, on any clock that only goes forwards."""
        if self._motion is None or self._motion.shape != image.shape:
            self._motion = Motion(image, time, self.reader.profile.area)
            self._level, self._began = Level(image.shape[1]), time
        motion = self._motion
        motion.update(image, time, (lying.die.spot for lying in self._lying))
        events: list[Event] = []
        if motion.worth_reading or any(not arrival.leaning for arrival in self._arrivals):
            # Something that is probably no die must not pass for one that fell with a real one.
            dice = [die for die in self.reader.read(image) if die.is_die >= 0.5]
            motion.mark_read()
            self._gather(self._strangers(dice, image), motion, time)
            events += self._admit(image, motion, time)
        return events + self._departures(motion, time)

    def _strangers(self, dice: list[Die], image: Array) -> list[Die]:
        """Tick off the dice that lie where they lay, and return the others."""
        for lying in self._lying:
            spot = lying.die.spot
            untouched = _portrait(image, spot) @ lying.portrait > 0.85
            here = [die for die in dice if die.spot.edges_from(spot) < 0.2]
            same = [die for die in here if untouched or die.value == lying.die.value]
            dice = [die for die in dice if die not in same]
            lying.missing = not same and not untouched
        for lying in self._lying:
            if lying.missing and any(die.body == lying.die.body for die in dice):
                lying.bare_since = None  # it is on the move, or has just been put down
        return dice

    def _gather(self, dice: list[Die], motion: Motion, time: float) -> None:
        earlier, self._arrivals = self._arrivals, []
        for die in dice:
            if motion.calm_at(die.spot):
                same = (a for a in earlier if a.votes[0].spot.edges_from(die.spot) < 0.1)
                arrival = next(same, _Arrival(time))
                if arrival.leaning and abs(arrival.votes[0].normal - die.normal).max() > 0.2:
                    arrival = _Arrival(time)
                if not arrival.leaning:
                    arrival.votes.append(die)
                self._arrivals.append(arrival)

    def _admit(self, image: Array, motion: Motion, time: float) -> list[Event]:
        waiting = [(a, vote(a.votes)) for a in self._arrivals if not a.leaning]
        if not waiting:
            return []
        longest = max(time - arrival.since for arrival, _ in waiting)
        ready = [
            (a, die)
            for a, die in waiting
            if time - a.since >= (_REST if die.sure else _REST_IF_UNSURE)
        ]
        more_to_come = len(ready) < len(waiting) or motion.tumbling(waiting[0][1].spot.edge)
        if more_to_come and longest < _WAIT_FOR_ANOTHER:
            return []
        events: list[Event] = []
        new: list[_Lying] = []
        for arrival, die in ready:
            handled = self._handled(die, arrival.since)
            level = die if handled else self._level.judge(die)
            if not level:
                arrival.leaning = True
                events.append(Leaning(die))
                continue
            die, portrait = level, _portrait(image, die.spot)
            self._arrivals.remove(arrival)
            if handled:
                if die.face != handled.die.face:
                    events.append(Turned(handled.number, die))
                handled.die, handled.portrait, handled.missing = die, portrait, False
                continue
            if arrival.since == self._began:
                die = replace(die, caveat="it was lying there when the camera started")
            new.append(_Lying(next(_numbers), die, time, time, portrait, motion.thumbnail))
        return events + self._announce(new, image, time)

    def _handled(self, die: Die, since: float) -> _Lying | None:
        """The known die that this one is, if it was only nudged, moved or turned over."""
        for lying in self._lying:
            near = lying.die.spot.edges_from(die.spot) < 1.5
            soon = since - lying.seen < _QUICKEST_REROLL
            if lying.missing and lying.die.body == die.body and (near or soon):
                return lying
        return None

    def _announce(self, new: list[_Lying], image: Array, time: float) -> list[Event]:
        if not new:
            return []
        bodies = {lying.die.body for lying in new}
        rerolled = [lying for lying in self._lying if lying.missing and lying.die.body in bodies]
        self._lying = [lying for lying in self._lying if lying not in rerolled] + new
        events: list[Event] = [Gone(lying.number) for lying in rerolled]
        together = [lying for lying in self._lying if time - lying.arrived <= TOGETHER]
        if len(together) > 1:
            return [*events, Several({lying.number: lying.die for lying in together})]
        picture = pictures.jpeg(pictures.close_up(image, *new[0].die.spot))
        return [*events, Rolled(new[0].number, new[0].die, picture)]

    def _departures(self, motion: Motion, time: float) -> list[Event]:
        """A die is gone once it is missing and nothing is there that could hide it."""
        dice = [lying.die.spot for lying in self._lying]
        dice += [arrival.votes[0].spot for arrival in self._arrivals]
        events: list[Event] = []
        for lying in list(self._lying):
            if not lying.missing:
                lying.seen, lying.bare_since = time, None
                if motion.still_since(time - _UNDISTURBED):
                    lying.surroundings = motion.thumbnail
                continue
            everywhere, near = motion.clear_of_hands(lying.die.spot, lying.surroundings, dice)
            patience = _GONE_FROM_CLEAR_TABLE if everywhere else _GONE_FROM_BUSY_TABLE
            if not everywhere and not near:
                lying.bare_since = None
            elif lying.bare_since is None:
                lying.bare_since = time
            elif time - lying.bare_since >= patience:
                self._lying.remove(lying)
                events.append(Gone(lying.number))
        return events
