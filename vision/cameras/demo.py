"""A rendered table as a camera: a hand clears it and dice tumble onto it on request."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from vision.cameras import Camera, Frame
from vision.cameras.pace import Pace
from vision.candidates import Area
from vision.drawing import clutter
from vision.drawing.table import Placed, Table, demo_table
from vision.faces import Array
from vision.profile import WHOLE_PICTURE

_INTERVAL = 1 / 15
_table = cache(demo_table)


def _places(rng: Generator, table: Table, area: Area) -> Array:
    """Six places inside the area, in any order, as far apart as it allows."""
    size = np.array(table.surface.shape[1::-1])
    low, high = np.clip(np.reshape(area, (2, 2)) * size, table.edge, size - table.edge)
    grids = np.array([(3, 2), (2, 3), (6, 1), (1, 6)])
    grid = max(grids, key=lambda counts: ((high - low) / counts)[counts > 1].min())
    cell = (high - low) / grid
    play = np.clip(cell / 2 - table.edge, 0, 35)
    cells = rng.permutation(list(np.ndindex(*grid)))
    places: Array = low + (cells + 0.5) * cell + rng.uniform(-play, play, cells.shape)
    return places


class DemoCamera(Camera):
    """`throw` may be called from any thread; the drawing is done by whoever reads."""

    kind = "demo"

    def __init__(self, seed: int | None = None, real_time: bool = True) -> None:
        self._rng = np.random.default_rng(seed)
        self._pace = Pace() if real_time else None
        self._scenes: deque[Iterator[Array]] = deque()
        self._lying: list[Placed] = []
        self._image: Array | None = None
        self._time = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._scenes)

    def throw(
        self, edition: int, faces: Sequence[tuple[str, int]], area: Area = WHOLE_PICTURE
    ) -> None:
        """Pick up what lies there, then roll dice that come to rest in the area on these faces."""
        self._scenes.append(self._scene(edition, faces, area))

    def _scene(self, edition: int, faces: Sequence[tuple[str, int]], area: Area) -> Iterator[Array]:
        table, rng = _table(edition), self._rng
        if self._lying:
            yield from self._picking_up(table)
        yield from [table.photograph(rng, [])] * 6
        places = _places(rng, table, area)
        self._lying = [
            Placed(camel, value, x, y, rng.uniform(0, 6.3))
            for (camel, value), (x, y) in zip(faces, places, strict=False)
        ]
        for away in (1.0, 0.55, 0.2):
            tumbling = [
                die._replace(
                    value=int(rng.integers(1, 4)), x=die.x - 150 * away, spin=die.spin + 3 * away
                )
                for die in self._lying
            ]
            yield table.photograph(rng, tumbling)
        yield from [table.photograph(rng, self._lying)] * 12

    def _picking_up(self, table: Table) -> Iterator[Array]:
        for dice, away in ((self._lying, 90), ([], 0), ([], 160)):
            yield self._with_hand(table, dice, away)

    def _with_hand(self, table: Table, dice: Sequence[Placed], away: int) -> Array:
        picture, x, y = table.lay_out(dice), self._lying[0].x, self._lying[0].y
        clutter.hand(np.random.default_rng(3), picture, {}, x, y + away, table.edge)
        return table.optics.photograph(self._rng, picture)

    def open(self) -> None:
        if self._image is None:
            self._image = _table(2).photograph(self._rng, [])

    def read(self) -> Frame:
        if self._pace:
            self._pace.wait(_INTERVAL)
        if self._scenes:
            try:
                self._image = next(self._scenes[0])
            except StopIteration:
                self._scenes.popleft()
        assert self._image is not None
        self._time += _INTERVAL
        return Frame(self._image, self._time)

    def close(self) -> None:
        """There is no device to release."""
