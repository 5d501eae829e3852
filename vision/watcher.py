"""Follows the dice through a stream of frames, so that each roll is reported once."""

from dataclasses import dataclass, replace
from itertools import count

from vision import pictures
from vision.arrivals import Arrival, follow, portrait
from vision.checkup import Checkup
from vision.die import Die, vote
from vision.faces import Array
from vision.level import Level
from vision.motion import Motion
from vision.networks import Spot
from vision.reader import Reader
from vision.remarks import remark

# In seconds.
_WAIT_FOR_ANOTHER = 0.8
TOGETHER = 0.6  # dice that come to rest within this of each other fell at once
_GONE_FROM_CLEAR_TABLE = 0.12
_GONE_FROM_BUSY_TABLE = 1.2
_QUICKEST_REROLL = 2.5
_UNDISTURBED = 0.4
_LATELY = 2.0
# In edges of a die.
_IN_ITS_PLACE = 0.2
_NUDGED = 1.5
_SURELY_A_DIE = 0.95  # a chance
_UNTOUCHED = 0.85  # the likeness of two portraits

LAY_THERE = remark("doubt.lay_there")  # the caveat of a die that the first frame showed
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
class _Lying:
    number: int
    die: Die
    arrived: float
    seen: float
    portrait: Array
    surroundings: Array  # the last thumbnail in which nothing stirred
    missing: bool = False
    bare_since: float | None = None


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.checkup = Checkup(reader.profile.swapped)
        self.resting: list[Die] = []  # in the last frame, for the camera to suit itself to
        self.reader = reader
        self._motion: Motion | None = None
        self._lying: list[_Lying] = []
        self._arrivals: list[Arrival] = []
        self._gone: dict[Spot, float] = {}
        self._adjusted = False

    @property
    def stirring(self) -> bool:
        """Whether anything moved in the last frame."""
        return self._motion is None or self._motion.stirring

    def see(self, image: Array, time: float, adjusting: bool = False) -> list[Event]:
        """Take the next frame. `time` is in seconds, on any clock that only goes forwards.

        While the camera is `adjusting` its exposure or focus, nothing is concluded.
        """
        self.resting = []
        if adjusting:
            self._adjusted = True
            for arrival in self._arrivals:
                arrival.rested, arrival.outdated = time - arrival.since, True
            return []
        if self._motion is None or self._motion.shape != image.shape:
            self._motion = Motion(image, time, self.reader.profile.area)
            self._level, self._began = Level(image.shape[1]), time
        motion = self._motion
        motion.update(image, time, (lying.die.spot for lying in self._lying))
        events: list[Event] = []
        undecided = any(not arrival.leaning for arrival in self._arrivals)
        if motion.worth_reading(time) or undecided or self._adjusted:
            dice = self.reader.read(image, self.checkup.balance)
            # A shadow or a neighbour can make a piece of a printed table look like a die.
            dice = [d for d in dice if d.is_die > _SURELY_A_DIE or not motion.is_furniture(d.spot)]
            motion.mark_read(time)
            strangers = self._strangers(dice, image)
            self._arrivals = follow(self._arrivals, strangers, image, motion, time)
            self.resting = [a.votes[-1] for a in self._arrivals if a.rested and not a.hidden]
            if self._adjusted:  # otherwise a die that has lain there may be in a hand's shadow
                self.resting += [die for die in dice if die not in strangers]
            # The camera may want another try, and a doubtful die is better off waiting for it.
            events += [] if self._adjusted else self._admit(motion, time)
            self._adjusted = False
        return events + self._departures(motion, time)

    def _strangers(self, dice: list[Die], image: Array) -> list[Die]:
        """Tick off the dice that lie where they lay, and return the others."""
        for lying in self._lying:
            spot = lying.die.spot
            untouched = portrait(image, spot) @ lying.portrait > _UNTOUCHED
            here = [die for die in dice if die.spot.edges_from(spot) < _IN_ITS_PLACE]
            same = [die for die in here if untouched or die.value == lying.die.value]
            dice = [die for die in dice if die not in same]
            lying.missing = not same and not untouched
        for lying in self._lying:
            if lying.missing and any(die.body == lying.die.body for die in dice):
                lying.bare_since = None  # it is on the move, or has just been put down
        return dice

    def _admit(self, motion: Motion, time: float) -> list[Event]:
        waiting = [arrival for arrival in self._arrivals if not arrival.leaning]
        ready = [arrival for arrival in waiting if arrival.ready]
        if not ready:
            return []
        more_to_come = len(ready) < len(waiting) or motion.tumbling(ready[0].votes[0].spot.edge)
        patient = all(time - a.since < _WAIT_FOR_ANOTHER and not a.hidden for a in ready)
        if more_to_come and patient:
            return []
        events: list[Event] = []
        new: dict[_Lying, Array] = {}
        for arrival in ready:
            die = vote(arrival.votes)
            handled = self._handled(die, arrival.since)
            level = die if handled else self._level.judge(die)
            if not level:
                arrival.leaning = True
                events.append(Leaning(die))
                continue
            die = level
            self._arrivals.remove(arrival)
            if handled:
                if die.face != handled.die.face:
                    events.append(Turned(handled.number, die))
                handled.die, handled.portrait = die, arrival.portrait
                handled.missing = arrival.hidden
                continue
            if arrival.since == self._began:
                die = replace(die, caveat=LAY_THERE)
            elif arrival.outdated:
                die = replace(die, caveat=remark("doubt.outdated"))
            lying = _Lying(next(_numbers), die, time, time, arrival.portrait, motion.thumbnail)
            if arrival.hidden:  # this frame shows the hand, which is no part of the table
                lying.missing, lying.surroundings = True, motion.table
            new[lying] = arrival.image
        return events + self._announce(new, time)

    def _handled(self, die: Die, since: float) -> _Lying | None:
        """The known die that this one is, if it was only nudged, moved or turned over."""
        for lying in self._lying:
            near = lying.die.spot.edges_from(die.spot) < _NUDGED
            soon = since - lying.seen < _QUICKEST_REROLL
            if lying.missing and lying.die.body == die.body and (near or soon):
                return lying
        return None

    def _announce(self, new: dict[_Lying, Array], time: float) -> list[Event]:
        if not new:
            return []
        bodies = {lying.die.body for lying in new}
        rerolled = [lying for lying in self._lying if lying.missing and lying.die.body in bodies]
        self._lying = [lying for lying in self._lying if lying not in rerolled] + list(new)
        events: list[Event] = [Gone(lying.number) for lying in rerolled]
        together = [lying for lying in self._lying if time - lying.arrived <= TOGETHER]
        beside = [lying.die for lying in self._lying if not lying.missing and lying not in new]
        self.checkup.note([lying.die for lying in new], beside)
        dice = {lying.number: self.checkup.qualify(lying.die) for lying in together}
        if len(dice) > 1:
            return [*events, Several(dice)]
        ((lying, image),) = new.items()
        picture = pictures.close_up(image, *lying.die.spot, lying.die.balance.swapped)
        return [*events, Rolled(lying.number, dice[lying.number], pictures.jpeg(picture))]

    def _departures(self, motion: Motion, time: float) -> list[Event]:
        """A die is gone once it is missing and nothing is there that could hide it."""
        dice = [lying.die.spot for lying in self._lying]
        dice += [arrival.votes[0].spot for arrival in self._arrivals]
        self._gone = {spot: when for spot, when in self._gone.items() if time - when < _LATELY}
        dice += self._gone
        events: list[Event] = []
        for lying in list(self._lying):
            if not lying.missing:
                lying.seen, lying.bare_since = time, None
                if motion.still_since(time - _UNDISTURBED):
                    lying.surroundings = motion.thumbnail
                continue
            everywhere, near = motion.clear_of_hands(lying.die.spot, lying.surroundings, dice, time)
            patience = _GONE_FROM_CLEAR_TABLE if everywhere else _GONE_FROM_BUSY_TABLE
            if not everywhere and not near:
                lying.bare_since = None
            elif lying.bare_since is None:
                lying.bare_since = time
            elif time - lying.bare_since >= patience:
                self._lying.remove(lying)
                self._gone[lying.die.spot] = time
                events.append(Gone(lying.number))
        return events
