"""What a Pi camera and a webcam share: their exposure and focus are steered by the dice."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, Protocol

import numpy as np

from vision.cameras import Camera, Frame
from vision.cameras.exposure import Controls, ExposureLock, Limits
from vision.cameras.focus import Focus, Window
from vision.die import Die
from vision.faces import Array
from vision.networks import Spot

_WHITE = 250  # a grey level


class Tuning(NamedTuple):
    """What suited the dice, to start from next time."""

    exposure_value: float
    lens_position: float | None


class Memory(Protocol):
    def tuning(self, camera: str) -> Tuning | None: ...

    def keep_tuning(self, camera: str, tuning: Tuning) -> None: ...


class SteeredCamera(Camera):
    """A subclass calls `_begin` as it opens, and supplies frames and takes libcamera's controls."""

    def __init__(
        self,
        size: tuple[int, int] = (640, 480),
        mains_hz: int = 50,
        memory: Memory | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._size, self._mains_hz, self._memory, self._clock = size, mains_hz, memory, clock
        self._sweep_wanted = False
        self._last_die: Spot | None = None

    @abstractmethod
    def _capture(self) -> Array:
        """Wait for a BGR picture, and set `metadata`."""

    @abstractmethod
    def _set(self, controls: Controls) -> None:
        """Set those of the controls that this camera has."""

    def _window(self, spot: Spot | None) -> Window | None:
        """Around a die, or with none the whole picture."""
        return None

    def _begin(self, name: str, first: Tuning, limits: Limits, has_motor: bool) -> None:
        self.name = name
        self._tuning = (self._memory and self._memory.tuning(name)) or first
        self._exposure = ExposureLock(self._mains_hz, self._tuning.exposure_value, limits)
        self._focus = Focus(self._tuning.lens_position) if has_motor else None
        self._set({"ExposureValue": self._tuning.exposure_value})
        self._set(self._focus.park() if self._focus else {})

    def read(self) -> Frame:
        image, time = self._capture(), self._clock()
        exposure, focus = self._exposure, self._focus
        # Taken first, because the frame at which a change ends may still show it.
        adjusting = exposure.adjusting or bool(focus and focus.adjusting)
        brightness = float(np.median(image[::16, ::16].max(2)))
        glare = float(np.mean(image[::4, ::4, 1] >= _WHITE))
        self._set(exposure.step(brightness, glare, self.metadata, time))
        if focus:
            if self._sweep_wanted and not focus.adjusting:
                self._sweep_wanted = False
                self._set(focus.sweep(time, self._window(self._last_die)))
            self._set(focus.step(self.metadata, time))
        if not adjusting:
            self._remember(Tuning(exposure.exposure_value, focus.position if focus else None))
        return Frame(image, time, adjusting)

    def adapt(self, dice: Sequence[Die]) -> None:
        """Exposure comes first: a burnt or dark die says little about focus."""
        self._last_die = dice[0].spot
        controls = self._exposure.meter(dice) if self._exposure.held else {}
        if not controls and self._exposure.held and self._focus:
            controls = self._focus.judge(dice, self._clock(), self._window(dice[0].spot))
        self._set(controls)

    def refocus(self) -> None:
        self._sweep_wanted = True

    def _remember(self, tuning: Tuning) -> None:
        if self._memory and tuning != self._tuning:
            self._tuning = tuning
            self._memory.keep_tuning(str(self.name), tuning)
