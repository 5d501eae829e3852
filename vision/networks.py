"""Running the three trained networks with OpenCV. An instance is for one thread at a time."""

import gzip
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision import crops
from vision.faces import Array
from vision.fitted import MODELS

FEATURES = 96  # the length of what follows the outputs in the reading network's vector
MOST_SPOTS = 24
_SHRINKS = (2, 6, 18)  # at each, the finder sees edges of 12 to 100 of its pixels
_SAME_PLACE, _OTHER_SIZE = 0.6, 1.7  # edges apart, and a ratio of edges
LIKELY, POSSIBLE = -2.6, -4.5  # the finder's logits from which a spot is worth a closer look

Window = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Spot(NamedTuple):
    """Where a die is: its centre and the length of its edge, in pixels."""

    x: float
    y: float
    edge: float

    def edges_from(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


def _same_thing(one: Spot, other: Spot) -> bool:
    """A die may lie on a much larger something that also looks a little like one."""
    alike = max(one.edge, other.edge) < _OTHER_SIZE * min(one.edge, other.edge)
    return alike and one.edges_from(other) <= _SAME_PLACE


def _network(model: bytes) -> cv2.dnn.Net:
    """On Windows, OpenCV cannot itself open a path that is not plain ASCII."""
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


class Finder:
    def __init__(self, models: Path) -> None:
        self._model = (models / "finder.onnx").read_bytes()
        # OpenCV plans a network afresh for each new input size, so each level has its own.
        self._levels: dict[int, cv2.dnn.Net] = {}

    def find(
        self, image: Array, least: float = LIKELY, windows: Sequence[Window] | None = None
    ) -> dict[Spot, float]:
        """Places that may hold a die, likeliest first, with the finder's logit for each."""
        found: list[tuple[float, Spot]] = []
        whole = (0, 0, image.shape[1], image.shape[0])
        for left, top, right, bottom in [whole] if windows is None else windows:
            part = image[top:bottom, left:right]
            for level, shrink in enumerate(_SHRINKS):
                if not level or min(part.shape[:2]) / shrink >= 28:
                    seen = self._find_at(part, level, shrink, least)
                    found += [(score, Spot(x + left, y + top, e)) for score, (x, y, e) in seen]
        spots: dict[Spot, float] = {}
        for score, spot in sorted(found, reverse=True):
            if len(spots) < MOST_SPOTS and not any(_same_thing(spot, other) for other in spots):
                spots[spot] = score
        return spots

    def _find_at(
        self, image: Array, level: int, shrink: int, least: float
    ) -> list[tuple[float, Spot]]:
        if level not in self._levels:
            self._levels[level] = _network(self._model)
        rows, columns = (-side % (16 * shrink) for side in image.shape[:2])
        padded = cv2.copyMakeBorder(image, 0, rows, 0, columns, cv2.BORDER_REPLICATE)
        small = cv2.resize(padded, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        gain = 1 / float(np.clip(small[::2, ::2].max() * 1.5, 60, 255))  # lifts a very dark picture
        self._levels[level].setInput(crops.as_input(small[None] * np.float32(gain)))
        score, dx, dy, size = self._levels[level].forward()[0]
        found = []
        peaks = (score > LIKELY) | (score >= cv2.dilate(score, np.ones((3, 3), np.uint8)))
        for cell in map(tuple, np.argwhere(peaks & (score > least))):
            edge = crops.FINDER_EDGE * math.exp(size[cell]) * shrink
            y, x = ((index + 0.5) * crops.FINDER_STRIDE * shrink - 0.5 for index in cell)
            spot = Spot(float(x + dx[cell] * edge), float(y + dy[cell] * edge), edge)
            inside = 0 <= spot.x < image.shape[1] and 0 <= spot.y < image.shape[0]
            if inside and (not level or edge > 20 * shrink):
                found.append((float(score[cell]), spot))
        return found


def _examine(network: cv2.dnn.Net, crop: Array) -> Array:
    gain = crops.brightening(crop)
    network.setInput(crops.as_input(crop[None] * np.float32(gain)))
    vector: Array = network.forward()[0].astype(np.float64)
    vector[crops.BODY] /= gain
    vector[crops.INK] /= gain
    return vector


class Networks:
    def __init__(self, models: Path = MODELS) -> None:
        self.find = Finder(models).find
        self._reader = _network((models / "reader.onnx").read_bytes())
        self._judge = _network(gzip.decompress((models / "judge.onnx.gz").read_bytes()))
        blank = np.zeros((crops.CROP_PIXELS, crops.CROP_PIXELS, 3), np.uint8)
        self.examine(blank), self.judge(blank)  # a network's first answer is slow

    def examine(self, crop: Array) -> Array:
        """The reader's vector for a crop, with colours in the crop's own levels."""
        return _examine(self._reader, crops.shrunk(crop, crops.READER_PIXELS))

    def judge(self, crop: Array) -> Array:
        """The same from the judge, which takes five times as long."""
        return _examine(self._judge, crop)
