"""What moves in the picture, and what is in it that is not the table. Works on a thumbnail."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision import thumbnails
from vision.candidates import Area
from vision.faces import Array
from vision.networks import Spot, Window
from vision.ranks import ranked

REST = 0.12  # seconds for which a thing lies still before it is read
_COLUMNS = 80
_SHADOWS = 2.5  # the faces' worth of table that dice taken away may leave changed
_FURNITURE_AFTER = 10.0  # seconds after which something that lies still is part of the table
_LONGEST_UNREAD = 0.38  # seconds; under a flickering lamp nothing ever seems to rest
_SMOOTH, _PATTERNED = 25, 200  # strengths of a corner; a numeral in good light has over 1,000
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
_DIE_AND_SHADOW = 5.0
_COVERED = 0.12  # a share of the landing area
_CALM = 0.08  # the share of a resting die's cells that may seem to move
_MOSTLY_AT_REST = 0.6  # the share of a changed patch
_HARDLY, _MOSTLY = 0.15, 0.7  # shares of a core's cells
_SAME_HUE = 1.25  # between the factors by which a cell's colours change as a shadow lifts
_COMING = 1.0  # seconds
_HANDS_REST = 5.0  # seconds; what lies quite still for longer is no finger


class Motion:
    def __init__(self, image: Array, time: float, area: Area) -> None:
        self.shape = image.shape
        self.image, self.time = self.previous = image, time
        self._cell = max(1, min(image.shape[1] // _COLUMNS, image.shape[0] // 8))
        self.thumbnail = self._as_read = self._shrink(image)
        self._table = self.thumbnail.copy()
        rows, columns = self.thumbnail.shape[:2]
        self._y, self._x = ((axis + 0.5) * self._cell for axis in np.ogrid[:rows, :columns])
        self._moving = self._unread = self._wanted = np.zeros((rows, columns), bool)
        self._still_since = np.full((rows, columns), time)
        self._unread_since, self._read_at = self._still_since.copy(), self._still_since.copy()
        self._foreign_by: dict[float, Array] = {}  # worked out once a frame
        self.watch(area)

    def watch(self, area: Area) -> None:
        left, top, right, bottom = area
        x, y = self._x / self.shape[1], self._y / self.shape[0]
        self._watched = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)

    def _shrink(self, image: Array) -> Array:
        rows, columns = (side // self._cell for side in image.shape[:2])
        small = image[: rows * self._cell, : columns * self._cell]
        while len(small) % (2 * rows) == 0:  # halving is several times quicker than other ratios
            small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.resize(small, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32)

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
        self.previous, self.image, self.time = (self.image, self.time), image, time
        before, self.thumbnail = self.thumbnail, self._shrink(image)
        self._moving = thumbnails.differs(self.thumbnail, before, _MOVING) & self._watched
        self._still_since[self._moving], self._foreign_by = time, {}
        self._unread_since[~self._unread] = time
        changed = thumbnails.differs(self.thumbnail, self._as_read, _UNREAD)
        self._unread = (changed | self._wanted) & self._watched
        settled = (self._still_since < time - _FURNITURE_AFTER) & ~self._discs(dice)
        cv2.copyTo(self.thumbnail, settled.view(np.uint8), self._table)

    @property
    def _restless(self) -> Array:
        return thumbnails.grown(self._still_since > self.time - REST)

    def to_read(self, again: Iterable[Spot]) -> Array:
        """These places, and cells that changed since they were read and rest now or never will."""
        cells, unread = self._discs(again, _CORE), self._unread
        if not unread.any():
            return cells
        if self._unread_since[unread].min() <= self.time - _LONGEST_UNREAD:
            return cells | unread
        resting = unread & ~self._restless & (self._unread_since <= self.time - REST)
        if not resting.any():
            return cells
        # The smooth parts of a moving hand seem to rest. A whole patch or a pattern really does.
        patches = thumbnails.patches(thumbnails.grown(unread))
        count = patches.max() + 1
        sizes, at_rest = (np.bincount(patches[part], minlength=count) for part in (unread, resting))
        really = (self._corners() > _PATTERNED) | (at_rest >= _MOSTLY_AT_REST * sizes)[patches]
        return cells | resting & really

    def _corners(self) -> Array:
        return np.max([cv2.cornerMinEigenVal(plane, 3) for plane in cv2.split(self.thumbnail)], 0)

    def windows(self, cells: Array, margin: float) -> list[Window]:
        """Parts of the picture that hold these cells, unless smooth, with a margin in pixels."""
        cells = thumbnails.grown(cells & (self._corners() > _SMOOTH), round(margin / self._cell))
        return [
            (x, y, x + w, y + h) for x, y, w, h in (thumbnails.boxes(cells) * self._cell).tolist()
        ]

    def touches(self, cells: Array, spot: Spot) -> bool:
        return bool(cells[self._disc(spot, _ON_A_DIE)].any())

    def mark_read(self, cells: Array | None = None) -> None:
        """These cells, or all, have been looked at. Those that still move stay unread."""
        done = np.ones_like(self._unread) if cells is None else cells
        self._unread_since[done] = self._read_at[done] = self.time
        self._unread = self._unread & (~done | self._restless)
        self._wanted = self._wanted & self._unread
        self._as_read = np.where(self._unread[..., None], self._as_read, self.thumbnail)

    def read_again(self, spot: Spot) -> None:
        core = self._disc(spot, _CORE) & self._watched
        self._unread_since[core & ~self._unread] = self.calm_since(spot)
        self._wanted, self._unread = self._wanted | core, self._unread | core

    def unread_at(self, spot: Spot) -> bool:
        return self.touches(self._unread, spot)

    def has_been_read(self, spot: Spot) -> bool:
        """Whether a die could not lie here unnoticed. Some cells may flicker for ever."""
        core = self._disc(spot, _CORE)
        return not (self._unread & (self._unread_since > self._read_at))[core].any()

    @property
    def stirring(self) -> bool:
        return bool(self._moving.any())

    @property
    def table(self) -> Array:
        """A thumbnail of the table with only what has lain on it for long."""
        return self._table.copy()

    def still_since(self, time: float) -> bool:
        return bool(self._still_since.max() <= time)

    def calm_since(self, spot: Spot) -> float:
        """The time of the first frame that showed this place as it is now."""
        times = self._still_since[self._disc(spot, _ON_A_DIE)]
        return float(ranked(times, 1 - _CALM)) if len(times) else self.time

    def tumbling(self, like: Spot) -> bool:
        """Another thing of this die's size, and not a hand, is moving or has only just stopped."""
        stopping = self._unread & self._restless & ~self._disc(like, _NEAR_A_DIE)
        for cells in (self._moving, stopping):
            sides = thumbnails.boxes(thumbnails.grown(cells))[:, 2:] * self._cell / like.edge
            if (sides.min(1) > _SMALLEST_TUMBLE).any() and sides.max() < _LARGEST_TUMBLE:
                return True
        return False

    def _foreign(self, by: float = _FOREIGN) -> Array:
        if by not in self._foreign_by:
            self._foreign_by[by] = thumbnails.differs(self.thumbnail, self._table, by)
        return self._foreign_by[by]

    def is_furniture(self, spot: Spot) -> bool:
        """Whether what is at this place has been part of the table for long."""
        return bool(self._foreign(_UNREAD)[self._disc(spot, _CORE)].mean() < _HARDLY)

    def lies_alone(self, spot: Spot, dice: Iterable[Spot]) -> bool:
        """Whether a thing of this size lies where the table was bare, and is part of no other."""
        core = self._disc(spot, _CORE)
        # After a bump of the camera the whole table is foreign, but has not just come.
        just_come = self._still_since >= self.calm_since(spot) - _COMING
        foreign = self._foreign() & (core | just_come & ~self._discs(dice))
        if foreign[core].mean() < _MOSTLY:
            return False
        patches = thumbnails.patches(foreign)
        own = np.isin(patches, patches[core & foreign])
        faces = own.sum() * (self._cell / spot.edge) ** 2
        return bool(
            faces < _DIE_AND_SHADOW and not (own & ~self._disc(spot, _LONGEST_SHADOW)).any()
        )

    def covered(self, dice: Iterable[Spot]) -> bool:
        """Whether something much larger than these dice has come over the landing area."""
        foreign = self._foreign() & ~self._discs(dice)
        return bool(foreign[self._watched].sum() > _COVERED * self._watched.sum())

    def _under_a_finger(self, spot: Spot, foreign: Array, time: float) -> bool:
        """Whether something reaches in from the picture's side, however little of it shows."""
        core = self._disc(spot, _CORE)
        if foreign[core].mean() < _MOSTLY or self._still_since[core].max() < time - _HANDS_REST:
            return False
        patches = thumbnails.patches(foreign)
        return bool(np.isin(thumbnails.rim(patches), patches[core & foreign]).any())

    def clear_of_hands(
        self, spot: Spot, before: Array, dice: Sequence[Spot], time: float
    ) -> tuple[bool, bool]:
        """Whether nothing that could hide a die has come since `before`: at all, and near it.

        `dice` are the places where dice lie, or lay a moment ago.
        """
        foreign = thumbnails.differs(self.thumbnail, before, _FOREIGN)
        foreign &= self._foreign()
        if self._under_a_finger(spot, foreign, time):
            return False, False
        ratios = (self.thumbnail + 4) / (before + 4)
        least = -thumbnails.brightest(-ratios)
        brighter = (least > 1) & (thumbnails.brightest(ratios) < _SAME_HUE * least)
        lifted_shadows = brighter & self._discs(dice, _LONGEST_SHADOW)
        foreign &= ~self._discs(dice) & ~lifted_shadows & self._watched
        near, cells_in_a_face = self._disc(spot, _NEAR_A_DIE), (spot.edge / self._cell) ** 2
        anywhere = foreign.sum() < _SHADOWS * cells_in_a_face
        anywhere &= self._moving.sum() < _FLUTTER * cells_in_a_face
        beside = (foreign | self._moving)[near].sum() < _FINGERTIP * cells_in_a_face
        return bool(anywhere), bool(beside)
