"""Running the two trained networks with OpenCV. An instance is for one thread at a time."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision import crops
from vision.faces import Array

MODELS = Path(__file__).parent / "models"
FEATURES = 96  # the length of what follows the outputs in the reading network's vector
MOST_SPOTS = 24
_LIKELY = -1.6  # the finder's logit from which a spot is worth a closer look


class Spot(NamedTuple):
    """Where a die is: its centre and the length of its edge, in pixels."""

    x: float
    y: float
    edge: float

    def edges_from(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


class Networks:
    def __init__(self) -> None:
        self._reader = cv2.dnn.readNetFromONNX(str(MODELS / "reader.onnx"))
        # OpenCV plans a network afresh for each new input size, so each level has its own.
        self._finders: dict[int, cv2.dnn.Net] = {}

    def find(self, image: Array) -> dict[Spot, float]:
        """Places that may hold a die, likeliest first, with the finder's logit for each."""
        found: list[tuple[float, Spot]] = []
        for level, shrink in enumerate((2, 6, 18)):  # each sees edges of 12 to 100 of its pixels
            if not level or min(image.shape[:2]) / shrink >= 28:
                found += self._find_at(image, level, shrink)
        spots: dict[Spot, float] = {}
        for score, spot in sorted(found, reverse=True):
            if len(spots) < MOST_SPOTS and all(spot.edges_from(other) > 0.6 for other in spots):
                spots[spot] = score
        return spots

    def _find_at(self, image: Array, level: int, shrink: int) -> list[tuple[float, Spot]]:
        if level not in self._finders:
            self._finders[level] = cv2.dnn.readNetFromONNX(str(MODELS / "finder.onnx"))
        rows, columns = (-side % (16 * shrink) for side in image.shape[:2])
        padded = cv2.copyMakeBorder(image, 0, rows, 0, columns, cv2.BORDER_REPLICATE)
        small = cv2.resize(padded, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        gain = 1 / float(np.clip(small[::2, ::2].max() * 1.5, 60, 255))  # lifts a very dark picture
        self._finders[level].setInput(crops.as_input(small[None] * np.float32(gain)))
        score, dx, dy, size = self._finders[level].forward()[0]
        found = []
        for cell in map(tuple, np.argwhere(score > _LIKELY)):
            edge = crops.FINDER_EDGE * math.exp(size[cell]) * shrink
            y, x = ((index + 0.5) * crops.FINDER_STRIDE * shrink - 0.5 for index in cell)
            spot = Spot(float(x + dx[cell] * edge), float(y + dy[cell] * edge), edge)
            inside = 0 <= spot.x < image.shape[1] and 0 <= spot.y < image.shape[0]
            if inside and (not level or edge > 20 * shrink):
                found.append((float(score[cell]), spot))
        return found

    def examine(self, crop: Array) -> Array:
        """The reading network's vector for a crop, with colours in the crop's own levels."""
        gain = crops.brightening(crop)
        self._reader.setInput(crops.as_input(crop[None] * np.float32(gain)))
        vector: Array = self._reader.forward()[0].astype(np.float64)
        vector[crops.BODY] /= gain
        vector[crops.INK] /= gain
        return vector
