"""What moves in the picture, and what is in it that is not the table. Works on a thumbnail."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.faces import Array
from vision.networks import Spot
from vision.sighting import Area

_COLUMNS = 80
_MOST_NOISE = 16.0  # grey levels in a cell
_SHADOWS = 2.5  # the faces' worth of table that dice taken away may leave changed
_FURNITURE_AFTER = 10.0  # seconds after which something that lies still is part of the table
_LONGEST_UNREAD = 0.25  # seconds; under a flickering lamp nothing ever seems to rest
_DEEPEST_BAND = 1.5
# Changes in a cell, in grey levels.
_MOVING = 7  # since the last frame
_UNREAD = 5  # since the last reading
_FOREIGN = 8  # from the table as it was
# Distances and sizes, in edges of a die.
_CORE, _ON_A_DIE, _WITH_ITS_SHADOW, _NEAR_A_DIE, _LONGEST_SHADOW = 0.45, 0.7, 1.1, 2.2, 3.0
_SMALLEST_TUMBLE, _LARGEST_TUMBLE = 0.9, 5.0
# Areas, in faces of a die.
_FLUTTER = 0.3  # that may move on a table that is clear
_FINGERTIP = 0.8
_CALM = 0.08  # the share of a resting die's cells that may seem to move
_HARDLY, _MOSTLY = 0.15, 0.7  # shares of a core's cells
_SAME_HUE = 1.25  # between the factors by which a cell's colours change as a shadow lifts
_HANDS_REST = 5.0  # seconds; what lies quite still for longer is no finger


def _differs(now: Array, before: Array, by: float) -> Array:
    """The cells that changed by more than noise and more than the light as a whole."""
    ratios = (now[:, ::4] + 4) / (before[:, ::4] + 4)
    gain = np.median(ratios[::4], (0, 1))
    # A flickering lamp lights each row differently.
    bands = np.median(ratios[..., 1], 1) / gain[1]
    gain = gain * np.clip(bands, 1 / _DEEPEST_BAND, _DEEPEST_BAND)[:, None, None]
    # Where the table is dark in one colour, that gain is mostly noise, so no gain is tried too.
    relit = cv2.absdiff(now + 4, (before + 4) * gain)
    blue, green, red = cv2.split(np.minimum(relit, cv2.absdiff(now, before)))
    change = np.maximum(np.maximum(blue, green), red)
    noise = min(6 * float(np.median(change[::4, ::4])), _MOST_NOISE)
    changed: Array = change > max(by, noise)
    return changed


class Motion:
    def __init__(self, image: Array, time: float, area: Area) -> None:
        self.shape = image.shape
        self._cell = max(1, min(image.shape[1] // _COLUMNS, image.shape[0] // 8))
        self.thumbnail = self._as_read = self._shrink(image)
        self._table, self._read_at = self.thumbnail.copy(), time
        rows, columns = self.thumbnail.shape[:2]
        self._y, self._x = (np.mgrid[:rows, :columns] + 0.5) * self._cell
        left, top, right, bottom = area
        x, y = self._x / image.shape[1], self._y / image.shape[0]
        self._watched = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
        self._moving = self._stirred = np.zeros((rows, columns), bool)
        self._unread = np.ones((rows, columns), bool)
        self._still_since = np.full((rows, columns), time)

    def _shrink(self, image: Array) -> Array:
        rows, columns = (side // self._cell for side in image.shape[:2])
        whole_cells = image[: rows * self._cell, : columns * self._cell]
        small = cv2.resize(whole_cells, (columns, rows), interpolation=cv2.INTER_AREA)
        return small.astype(np.float32)

    def _disc(self, spot: Spot, edges: float) -> Array:
        reach = max(edges * spot.edge, self._cell)
        disc: Array = (self._x - spot.x) ** 2 + (self._y - spot.y) ** 2 < reach**2
        return disc

    def _discs(self, spots: Iterable[Spot], edges: float = _WITH_ITS_SHADOW) -> Array:
        covered = np.zeros_like(self._watched)
        for spot in spots:
            covered |= self._disc(spot, edges)
        return covered

    def update(self, image: Array, time: float, dice: Iterable[Spot]) -> None:
        before, self.thumbnail = self.thumbnail, self._shrink(image)
        self._moving = _differs(self.thumbnail, before, _MOVING) & self._watched
        self._stirred = cv2.dilate(self._moving.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
        drifted = _differs(self.thumbnail, self._as_read, _UNREAD) & self._watched
        self._unread |= self._moving | drifted
        self._still_since[self._moving] = time
        settled = (self._still_since < time - _FURNITURE_AFTER) & ~self._discs(dice)
        np.copyto(self._table, self.thumbnail, where=settled[..., None])

    def worth_reading(self, time: float) -> bool:
        """Something has changed since the last reading, and has come to rest or never will."""
        overdue = time - self._read_at >= _LONGEST_UNREAD and self._unread.any()
        return bool(overdue or (self._unread & ~self._stirred).any())

    @property
    def stirring(self) -> bool:
        return bool(self._moving.any())

    @property
    def table(self) -> Array:
        """A thumbnail of the table with only what has lain on it for long."""
        return self._table.copy()

    def still_since(self, time: float) -> bool:
        return bool(self._still_since.max() <= time)

    def mark_read(self, time: float) -> None:
        self._as_read, self._read_at = self.thumbnail, time
        self._unread &= self._stirred

    def calm_at(self, spot: Spot) -> bool:
        return bool(self._moving[self._disc(spot, _ON_A_DIE)].mean() < _CALM)

    def tumbling(self, edge: float) -> bool:
        """Something of a die's size is moving, and not a hand."""
        boxes = cv2.connectedComponentsWithStats(self._stirred.view(np.uint8))[2][1:]
        sides = boxes[:, 2:4] * self._cell / edge
        return bool((sides.min(1) > _SMALLEST_TUMBLE).any() and sides.max() < _LARGEST_TUMBLE)

    def is_furniture(self, spot: Spot) -> bool:
        """Whether what is at this place has been part of the table for long."""
        changed = _differs(self.thumbnail, self._table, _UNREAD)
        return bool(changed[self._disc(spot, _CORE)].mean() < _HARDLY)

    def _under_a_finger(self, spot: Spot, foreign: Array, time: float) -> bool:
        """Whether something reaches in from the picture's side, however little of it shows."""
        core = self._disc(spot, _CORE)
        if foreign[core].mean() < _MOSTLY or self._still_since[core].max() < time - _HANDS_REST:
            return False
        patches = cv2.connectedComponents(foreign.view(np.uint8))[1]
        rim = np.concatenate(
            [part for side in (patches, patches.T) for part in (side[:2], side[-2:])], None
        )
        return bool(np.isin(rim, patches[core & foreign]).any())

    def clear_of_hands(
        self, spot: Spot, before: Array, dice: Sequence[Spot], time: float
    ) -> tuple[bool, bool]:
        """Whether nothing that could hide a die has come since `before`: at all, and near it.

        `dice` are the places where dice lie, or lay a moment ago.
        """
        foreign = _differs(self.thumbnail, before, _FOREIGN)
        foreign &= _differs(self.thumbnail, self._table, _FOREIGN)
        if self._under_a_finger(spot, foreign, time):
            return False, False
        ratios = (self.thumbnail + 4) / (before + 4)
        brighter = (ratios.min(2) > 1) & (ratios.max(2) < _SAME_HUE * ratios.min(2))
        lifted_shadows = brighter & self._discs(dice, _LONGEST_SHADOW)
        foreign &= ~self._discs(dice) & ~lifted_shadows & self._watched
        near, cells_in_a_face = self._disc(spot, _NEAR_A_DIE), (spot.edge / self._cell) ** 2
        anywhere = foreign.sum() < _SHADOWS * cells_in_a_face
        anywhere &= self._moving.sum() < _FLUTTER * cells_in_a_face
        beside = (foreign | self._moving)[near].sum() < _FINGERTIP * cells_in_a_face
        return bool(anywhere), bool(beside)
