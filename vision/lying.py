"""The dice that have been reported and still lie there, however they are covered or moved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from vision.arrivals import portrait
from vision.candidates import Area, inside
from vision.die import Die
from vision.faces import Array
from vision.motion import Motion
from vision.networks import Spot

# In seconds.
_GONE_FROM_CLEAR_TABLE = 0.12
_GONE_FROM_BUSY_TABLE = 1.2
_QUICKEST_REROLL = 2.5
_UNDISTURBED = 0.4
_LATELY = 2.0
# In edges of a die.
_IN_ITS_PLACE = 0.2
_NUDGED = 1.5
_UNTOUCHED = 0.85  # the likeness of two portraits

_numbers = count(1)  # shared, so that a new watcher never reuses a die's number


@dataclass(eq=False)
class Lying:
    die: Die
    arrived: float
    seen: float
    portrait: Array
    surroundings: Array  # the last thumbnail in which nothing stirred
    missing: bool = False
    bare_since: float | None = None
    number: int = field(default_factory=_numbers.__next__)


class LyingDice:
    def __init__(self) -> None:
        self._dice: list[Lying] = []
        self._outside: list[Lying] = []  # the landing area, since that was changed
        self._gone: dict[Spot, float] = {}

    def __iter__(self) -> Iterator[Lying]:
        return iter(self._dice)

    @property
    def spots(self) -> list[Spot]:
        return [lying.die.spot for lying in self]

    @property
    def in_view(self) -> list[Lying]:
        return [lying for lying in self if not lying.missing]

    def add(self, new: Sequence[Lying]) -> None:
        self._dice += new

    def rolled_again(self, new: Iterable[Lying]) -> list[Lying]:
        """Forget and return the missing dice that these turn out to be."""
        bodies = {lying.die.body for lying in new if not lying.die.faint}
        self.forget(old := [lying for lying in self if lying.missing and lying.die.body in bodies])
        return old

    def forget(self, dice: Sequence[Lying]) -> None:
        self._dice = [lying for lying in self if lying not in dice]

    def keep_to(self, area: Area, image: Array) -> list[Lying]:
        """Returns those that the area leaves out. They are known again if it comes back to them."""
        back = [one for one in self._outside if inside(area, one.die.spot, image.shape)]
        left_out = [one for one in self if not inside(area, one.die.spot, image.shape)]
        self._outside = [one for one in self._outside if one not in back] + left_out
        self.forget(left_out)
        self.add([one for one in back if portrait(image, one.die.spot) @ one.portrait > _UNTOUCHED])
        return left_out

    def rescale(self, across: float, down: float, thumbnail: Array, time: float) -> None:
        """The picture has another size. Each die is known again by its colour."""
        self._gone, self._outside = {}, []
        for lying in self:
            x, y, edge = lying.die.spot
            lying.die = replace(lying.die, spot=Spot(x * across, y * down, edge * across))
            lying.surroundings, lying.missing, lying.seen = thumbnail, True, time

    def look_for(self, motion: Motion) -> None:
        """Note which are missing. Only those whose place has changed are looked at."""
        for lying in self:
            if lying.missing or motion.unread_at(lying.die.spot):
                likeness = portrait(motion.image, lying.die.spot) @ lying.portrait
                lying.missing = bool(likeness <= _UNTOUCHED)

    def has_in_view(self, spot: Spot) -> bool:
        return any(lying.die.spot.edges_from(spot) < 2 * _IN_ITS_PLACE for lying in self.in_view)

    def had_faint_near(self, spot: Spot) -> bool:
        return any(one.die.faint and one.die.spot.edges_from(spot) < _NUDGED for one in self)

    def strangers(self, dice: list[Die], image: Array) -> list[Die]:
        """Tick off the dice that lie where they lay, and return the others."""
        for lying in self:
            here = [die for die in dice if die.spot.edges_from(lying.die.spot) < _IN_ITS_PLACE]
            same = [die for die in here if not lying.missing or die.value == lying.die.value]
            if lying.die.faint:  # it may have been something else, where a die has now come
                same = [die for die in same if not lying.missing or die.body == lying.die.body]
            if same:
                dice = [die for die in dice if die not in same]
                lying.missing, lying.portrait = False, portrait(image, lying.die.spot)
        return dice

    def handled(self, die: Die, since: float) -> Lying | None:
        """The known die that this one is, if it was only nudged, moved or turned over."""
        for lying in self:
            near = lying.die.spot.edges_from(die.spot) < _NUDGED
            soon = since - lying.seen < _QUICKEST_REROLL
            # A thing that only may be a die must neither swallow a roll nor stand in for one.
            alike = die.faint == lying.die.faint or (near and die.face == lying.die.face)
            if lying.missing and lying.die.body == die.body and alike and (near or soon):
                return lying
        return None

    def departures(self, motion: Motion, arriving: Sequence[Die], time: float) -> list[Lying]:
        """A die is gone once it is missing and nothing is there that could hide it."""
        self._gone = {spot: when for spot, when in self._gone.items() if time - when < _LATELY}
        dice = [*self.spots, *(die.spot for die in arriving), *self._gone]
        gone = []
        for lying in self:
            spot = lying.die.spot
            if not lying.missing:
                lying.seen, lying.bare_since = time, None
                if motion.still_since(time - _UNDISTURBED):
                    lying.surroundings = motion.thumbnail
                continue
            everywhere, near = motion.clear_of_hands(spot, lying.surroundings, dice, time)
            patience = _GONE_FROM_CLEAR_TABLE if everywhere else _GONE_FROM_BUSY_TABLE
            put_down = any(die.body == lying.die.body for die in arriving)
            if put_down or not (everywhere or near):
                lying.bare_since = None
            elif lying.bare_since is None:
                lying.bare_since = time
            elif time - lying.bare_since >= patience and motion.has_been_read(spot):
                self._gone[spot] = time
                gone.append(lying)
        self.forget(gone)
        return gone
