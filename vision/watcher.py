"""Follows the dice through a stream of frames, so that each roll is reported once."""

import math
from dataclasses import dataclass, replace

from vision import arrivals, pictures, quality
from vision.arrivals import Arrival, portrait
from vision.checkup import Checkup
from vision.die import Die, vote
from vision.faces import Array
from vision.level import Level
from vision.lying import Lying, LyingDice
from vision.motion import REST, Motion
from vision.reader import Reader
from vision.remarks import Remark, remark
from vision.search import Search

# In seconds.
_WAIT_FOR_ANOTHER = 0.8
TOGETHER = 0.6  # dice that come to rest within this of each other fell at once

LAY_THERE = remark("doubt.lay_there")  # the caveat of a die that a view's first frame showed


@dataclass(frozen=True)
class Landed:
    number: int  # of this die for as long as it lies there
    die: Die
    picture: bytes  # JPEG


@dataclass(frozen=True)
class Several:
    """Dice that fell at once. One of them may have been reported as Landed a moment ago."""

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


Event = Landed | Several | Leaning | Turned | Gone


@dataclass(frozen=True)
class SecondLook:
    dice: list[Landed]  # all that is in view and could be a die, the last to come first
    outside: list[Die]  # the dice beyond the landing area
    obstacle: Remark | None  # what may keep a die from being seen
    picture: bytes  # a JPEG of the whole view


def _landed(lying: Lying, die: Die, image: Array) -> Landed:
    picture = pictures.close_up(image, *die.spot, die.balance.swapped)
    return Landed(lying.number, die, pictures.jpeg(picture))


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.checkup = Checkup(reader.profile.swapped)
        self.resting: list[Die] = []  # in the last frame, for the camera to suit itself to
        self.reader = reader
        self._motion: Motion | None = None
        self._area = reader.profile.area
        self._lying = LyingDice()
        self._arrivals: list[Arrival] = []
        self._adjusted = self._interrupted = False

    def interrupt(self) -> None:
        """The camera was away. Whatever is new in its next picture was not seen to be rolled."""
        self._interrupted = True

    @property
    def stirring(self) -> bool:
        """Whether anything moved in the last frame."""
        return self._motion is None or self._motion.stirring

    def is_settled(self, time: float) -> bool:
        """Whether nothing is on its way to being reported."""
        waiting = self._adjusted or any(not arrival.leaning for arrival in self._arrivals)
        return not waiting and bool(self._motion and self._motion.still_since(time - REST))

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
        motion, events = self._follow_the_view(image, time)
        if self._interrupted:
            self._began, self._arrivals, self._interrupted = time, [], False
        motion.update(image, time, self._lying.spots)
        self.checkup.note_light(motion.thumbnail, time)
        self._lying.look_for(motion)
        # One that lies where a known die is in view again was that die, half covered.
        others = [a for a in self._arrivals if not self._lying.has_in_view(a.spot)]
        self._arrivals = arrivals.unmoved(others, motion)
        dice = self._read(time)
        strangers = {die: dice[die] for die in self._lying.strangers(list(dice), image)}
        self._arrivals = arrivals.with_readings(self._arrivals, strangers, image, time)
        resting = [a.votes[-1] for a in self._arrivals if a.rested and not a.hidden]
        if self._adjusted:  # otherwise a die that has lain there may be in a hand's shadow
            resting += [die for die in dice if die not in strangers]
        # Until a die has been seen plainly, a faint one may be so for want of focus.
        self.resting = [die for die in resting if not die.faint or not self.checkup.known.dice]
        # The camera may want another try, and a doubtful die is better off waiting for it.
        events += [] if self._adjusted else self._admit(motion, time)
        self._adjusted = False
        gone = self._lying.departures(motion, [a.votes[0] for a in self._arrivals], time)
        return events + [Gone(lying.number) for lying in gone]

    def _follow_the_view(self, image: Array, time: float) -> tuple[Motion, list[Event]]:
        """With another size of picture or another landing area, the dice stay the same dice."""
        motion, area = self._motion, self.reader.profile.area
        if motion and motion.shape == image.shape and area == self._area:
            return motion, []
        if not motion or motion.shape != image.shape:
            before, motion = motion.shape if motion else image.shape, Motion(image, time, area)
            down, across = (image.shape[axis] / before[axis] for axis in (0, 1))
            self._lying.rescale(across, down, motion.thumbnail, time)
            self._level, self._search = Level(image.shape[1]), Search(motion, self._lying)
        motion.watch(area)
        self._motion, self._area, self._began, self._arrivals = motion, area, time, []
        return motion, [Gone(lying.number) for lying in self._lying.keep_to(area, image)]

    def _read(self, time: float) -> dict[Die, float]:
        """The dice that this frame is read for, and since when each has lain still."""
        known = self.checkup.known
        if self._adjusted or time == self._began:
            return dict.fromkeys(self._search.everything(self.reader, known), time)
        return self._search.what_changed(self.reader, known, self._arrivals)

    def _admit(self, motion: Motion, time: float) -> list[Event]:
        waiting = [arrival for arrival in self._arrivals if not arrival.leaning]
        ready = [arrival for arrival in waiting if arrival.ready]
        if not ready:
            return []
        more_to_come = len(ready) < len(waiting) or motion.tumbling(ready[0].spot)
        patient = all(time - a.since < _WAIT_FOR_ANOTHER and not a.hidden for a in ready)
        if more_to_come and patient:
            return []
        events: list[Event] = []
        new: dict[Lying, Array] = {}
        for arrival in ready:
            die = vote(arrival.votes)
            handled = self._lying.handled(die, arrival.since)
            level = die if handled or die.faint else self._level.judge(die)
            if not level:
                arrival.leaning = True
                events.append(Leaning(die))
                continue
            die = level
            self._arrivals.remove(arrival)
            self._search.note(die)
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
            lying = Lying(die, time, time, arrival.portrait, motion.thumbnail)
            if arrival.hidden:  # this frame shows the hand, which is no part of the table
                lying.missing, lying.surroundings = True, motion.table
            new[lying] = arrival.image
        return events + self._announce(new, time)

    def _announce(self, new: dict[Lying, Array], time: float) -> list[Event]:
        """What only may be a die is asked about by itself, and spoils no roll beside it."""
        events: list[Event] = [Gone(lying.number) for lying in self._lying.rolled_again(new)]
        self._lying.add(list(new))
        if plain := [lying for lying in new if not lying.die.faint]:
            others = [lying for lying in self._lying if not lying.die.faint]
            beside = [lying.die for lying in others if not lying.missing and lying not in new]
            self.checkup.note([lying.die for lying in plain], beside)
            together = [lying for lying in others if time - lying.arrived <= TOGETHER]
            dice = {lying.number: self.checkup.qualify(lying.die) for lying in together}
            first = plain[0]
            one = len(dice) == 1
            events.append(_landed(first, dice[first.number], new[first]) if one else Several(dice))
        return events + [_landed(lying, lying.die, new[lying]) for lying in new if lying.die.faint]

    def second_look(self) -> SecondLook | None:
        """Someone says that a die is there. None if no frame has been fit to read yet."""
        if not (motion := self._motion):
            return None
        image, time, known = motion.image, motion.time, self.checkup.known
        self._arrivals = []  # they are read again here
        found = self._search.second_look(self.reader, known)
        self._lying.add(
            [Lying(d, -math.inf, time, portrait(image, d.spot), motion.thumbnail) for d in found]
        )
        latest_first = sorted(self._lying.in_view, key=lambda one: -motion.calm_since(one.die.spot))
        obstacles = {
            "look.dark": quality.too_dark(image),
            "look.covered": motion.covered(self._lying.spots),
            "look.washed_out": quality.washed_out(image),
        }
        return SecondLook(
            [_landed(lying, lying.die, image) for lying in latest_first],
            self.reader.outside(image, known),
            next((remark(code) for code, found in obstacles.items() if found), None),
            pictures.jpeg(pictures.overview(image, self._area, known.balance.swapped), 75),
        )
