"""Which places of a frame are worth the networks' time, and how low the bar is at each."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import median

from vision.arrivals import UNMOVED, Arrival, portrait
from vision.die import SURELY_A_DIE, Die
from vision.lying import LyingDice
from vision.motion import REST, Motion
from vision.networks import LIKELY, POSSIBLE, Spot
from vision.reader import KnownCamera, Reader

# Chances of being a die, by its looks alone.
_WORTH_A_QUESTION = 0.002  # for a new thing of a die's size and colour
_AFTER_A_PRESS, _NEW_AFTER_A_PRESS = 0.03, 0.0001
_FIRMLY_FOUND = 0.0  # the finder's logit
_HAS_A_COLOUR = 0.4  # the chance of its likeliest camel
_MARGIN = 0.8  # around what changed, in edges of a die
_SAME_DIE, _WITH_SHADOW, _SHADOW = 0.4, 0.6, 2.5  # edges apart
_OTHER_SIZE = 1.25  # a ratio of edges
_MOST_AFTER_A_PRESS = 12  # places


def _is_with_its_shadow(spot: Spot, die: Spot) -> bool:
    """The finder often proposes a die a second time, larger, and less firmly."""
    return spot.edge > _OTHER_SIZE * die.edge and spot.edges_from(die) < _WITH_SHADOW


class Search:
    """For one size of picture."""

    def __init__(self, motion: Motion, lying: LyingDice) -> None:
        self._motion, self._lying = motion, lying
        self._edges: deque[float] = deque(maxlen=9)  # of this table's latest dice

    def note(self, die: Die) -> None:
        if die.is_die > SURELY_A_DIE:
            self._edges.append(die.spot.edge)

    def _has_the_size(self, spot: Spot, slack: float = 1.0) -> bool:
        ratio = spot.edge / median(self._edges or [spot.edge])
        return max(ratio, 1 / ratio) < _OTHER_SIZE * slack

    def _is_new_thing(self, spot: Spot) -> bool:
        # The finder's sizes are rough.
        return self._has_the_size(spot, 1.2) and self._motion.lies_alone(spot, self._lying.spots)

    def _rested_since(self, spot: Spot) -> float | None:
        """None if it is too early to read it."""
        motion = self._motion
        if (since := motion.calm_since(spot)) < motion.time:
            return since if since <= motion.time - REST else None
        # Under a passing shadow or a flickering lamp, only its pattern shows that it lies still.
        before, then = motion.previous
        return then if portrait(motion.image, spot) @ portrait(before, spot) > UNMOVED else None

    def _counts(self, die: Die) -> bool:
        if die.faint:
            like_one = die.camels.max() >= _HAS_A_COLOUR and self._has_the_size(die.spot)
            return bool(like_one and die.is_die >= _WORTH_A_QUESTION)
        # A shadow or a neighbour can make a piece of a printed table look like a die.
        return die.is_die > SURELY_A_DIE or not self._motion.is_furniture(die.spot)

    def everything(self, reader: Reader, known: KnownCamera) -> list[Die]:
        self._motion.mark_read()
        places = reader.find(image := self._motion.image)
        lenient = [spot for spot in places if self._lying.had_faint_near(spot)]
        return list(filter(self._counts, reader.read_at(image, places, known, (), lenient)))

    def what_changed(
        self, reader: Reader, known: KnownCamera, arrivals: Sequence[Arrival]
    ) -> dict[Die, float]:
        """The dice at rest where the picture has changed, or that need another reading.

        Each comes with the time since when it has lain still.
        """
        motion, lying = self._motion, self._lying
        again = [arrival.spot for arrival in arrivals if arrival.needs_reading]
        read = [arrival.spot for arrival in arrivals if not arrival.needs_reading]
        if not (cells := motion.to_read(again)).any():
            return {}
        windows = motion.windows(cells, _MARGIN * max(self._edges, default=motion.shape[0] / 4))
        found = reader.find(motion.image, POSSIBLE, windows)
        motion.mark_read(cells)
        rested, lenient, taken = {}, [], list[Spot]()
        for spot in found:
            known_one = lying.has_in_view(spot) or any(spot.edges_from(s) < _SAME_DIE for s in read)
            if known_one or not motion.touches(cells, spot):
                continue
            firm = [other for other in taken if found[other] > _FIRMLY_FOUND]
            if any(_is_with_its_shadow(spot, other) for other in firm):
                continue
            alone = all(math.dist(spot[:2], one[:2]) > _SHADOW * one.edge for one in firm)
            if lying.had_faint_near(spot) or (alone and self._is_new_thing(spot)):
                lenient.append(spot)
            elif found[spot] <= LIKELY:
                continue
            taken.append(spot)
            if (since := self._rested_since(spot)) is None:
                motion.read_again(spot)
            else:
                rested[spot] = since
        beside = [one.die for one in lying.in_view if not one.die.faint]
        dice = reader.read_at(motion.image, {s: found[s] for s in rested}, known, beside, lenient)
        return {d: rested[min(rested, key=d.spot.edges_from)] for d in dice if self._counts(d)}

    def second_look(self, reader: Reader, known: KnownCamera) -> list[Die]:
        """What else could be a die, now that someone says that one is there."""
        image, is_known = self._motion.image, self._lying.has_in_view
        found = reader.find(image, POSSIBLE)
        spots = [spot for spot in found if not is_known(spot)][:_MOST_AFTER_A_PRESS]
        dice = reader.read_at(image, {spot: found[spot] for spot in spots}, known, (), spots)
        return [die for die in dice if self._counts_after_a_press(die) and not is_known(die.spot)]

    def _counts_after_a_press(self, die: Die) -> bool:
        is_new = self._is_new_thing(die.spot)
        return die.is_die >= (_NEW_AFTER_A_PRESS if is_new else _AFTER_A_PRESS)
