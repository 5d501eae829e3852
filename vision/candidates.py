"""What the networks make of each place in a picture, before any profile or fitted constant."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from vision import crops
from vision.faces import Array
from vision.networks import Networks, Spot

Area = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the picture

# Turns and zooms. The turns are small, because the way up tells a steeply seen top from a side.
_FURTHER_VIEWS = ((-0.2, 0.94), (0.2, 1.06))
_PLAINLY_NO_DIE, _HARDLY_A_DIE = -3.0, -7.0  # logits
# The finder can take a die's top face for the whole die, which then looks like none.
_BADLY_FRAMED, _FIRMLY_FOUND = 0.12, -1.5  # the logarithm of the size, and the finder's logit
_PLAIN_LEAD = 5.0  # of one logit over the next; more views would not change such an answer


def _lead(logits: Array) -> float:
    second, first = np.sort(logits)[-2:]
    return float(first - second)


@dataclass(frozen=True, eq=False)
class Candidate:
    place: Spot  # as the finder gave it
    spot: Spot
    found: float  # the finder's logit
    crop: Array  # upright, and centred on the die
    upright: Array  # the reader's vector for that crop, which places and directions refer to
    opinions: Array  # the reader's vector and the judge's, each a mean over its views
    normal: Array  # x and y of the top face's unit normal

    @property
    def evidence(self) -> Array:
        """One network alone takes some blots for dice, but those have no clear face."""
        clarity = min(_lead(self.opinions.mean(0)[crops.VALUE]), 8)
        return np.array([*self.opinions[:, crops.IS_DIE], self.found, clarity, 1])


def _is_plain(vector: Array, edition: int) -> bool:
    leads = (vector[crops.IS_DIE], _lead(vector[crops.VALUE]), _lead(vector[crops.CAMEL[edition]]))
    return bool(min(leads) >= _PLAIN_LEAD)


def _centred(spot: Spot, vector: Array) -> Spot:
    dx, dy, size = vector[crops.PLACE].tolist()
    return Spot(spot.x + dx * spot.edge, spot.y + dy * spot.edge, spot.edge * math.exp(size))


def _sight(
    networks: Networks, image: Array, place: Spot, found: float, edition: int, least: float
) -> Candidate | None:
    spot, glance = place, networks.examine(crops.cut(image, *place))
    if abs(glance[crops.PLACE][2]) > _BADLY_FRAMED and found > _FIRMLY_FOUND:
        spot = _centred(spot, glance)
        glance = networks.examine(crops.cut(image, *spot))
    if glance[crops.IS_DIE] < least:
        return None
    spot = _centred(spot, glance)
    crop = crops.cut(image, *spot)
    read, judged = [networks.examine(crop), glance], [networks.judge(crop)]
    if not _is_plain(np.mean(read, 0), edition) or not _is_plain(judged[0], edition):
        cuts = [
            crops.cut(image, *spot[:2], spot.edge * zoom, turn) for turn, zoom in _FURTHER_VIEWS
        ]
        read += map(networks.examine, cuts)
        if judged[0][crops.IS_DIE] > _PLAINLY_NO_DIE:
            judged.append(networks.judge(cuts[0]))
    normal = np.mean([read[0], glance, judged[0]], 0)[crops.NORMAL]
    opinions = np.array([np.mean(read, 0), np.mean(judged, 0)])
    return Candidate(place, spot, found, crop, read[0], opinions, normal)


def inside(area: Area, spot: Spot, shape: tuple[int, ...]) -> bool:
    left, top, right, bottom = area
    return left <= spot.x / shape[1] <= right and top <= spot.y / shape[0] <= bottom


def candidates(
    networks: Networks,
    image: Array,
    edition: int,
    places: Mapping[Spot, float],
    lenient: Collection[Spot] = (),
) -> Iterator[Candidate]:
    """What may be a die at these places of the finder's. The `lenient` are given up less soon."""
    for spot, found in places.items():
        least = _HARDLY_A_DIE if spot in lenient else _PLAINLY_NO_DIE
        if candidate := _sight(networks, image, spot, found, edition, least):
            yield candidate
