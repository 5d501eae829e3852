"""Keeps the lens still, and sweeps it only when there is a blurred die to focus on.

On a bare tray a sweep finds no contrast and parks anywhere.
"""

from collections.abc import Sequence

from vision.cameras.exposure import Controls, Metadata
from vision.die import Die

Window = tuple[int, int, int, int]  # x, y, width and height on the sensor

FIRST_LENS_POSITION = 4.0  # dioptres: 25 cm
# From libcamera's control_ids_core.yaml.
MANUAL, AUTO, CONTINUOUS = 0, 1, 2
SCANNING, FOCUSED, FAILED = 1, 2, 3
_START, _FULL_RANGE, _MIDDLE, _WINDOWS = 0, 2, 0, 1

_WORTH_A_SWEEP = 0.45  # in `Quality.sharpness`, well above what is called blurred
_NOTICEABLY = 0.75  # of the sharpness that the last sweep gave
_LONGEST_SWEEP = 4.0  # seconds
_BETWEEN_SWEEPS = 20.0
_FRAMES_TO_ARRIVE = 10


class Focus:
    """Each method returns the controls to set; usually none."""

    def __init__(self, position: float | None) -> None:
        self.position = position  # the last good one; with none, the camera focuses by itself
        self._earlier = position
        self._swept: float | None = None  # when the last sweep began
        self._sweeping = self._scan_seen = False
        self._frames_to_wait = 0
        self._before: float | None = None  # a die's sharpness, until the sweep has been judged
        self._best = _WORTH_A_SWEEP / _NOTICEABLY

    @property
    def adjusting(self) -> bool:
        return self._sweeping or self._frames_to_wait > 0

    def park(self) -> Controls:
        if self.position is None:
            return {"AfMode": CONTINUOUS}
        return {"AfMode": MANUAL, "LensPosition": self.position}

    def sweep(self, time: float, window: Window | None = None) -> Controls:
        self._swept, self._sweeping, self._scan_seen = time, True, False
        self._earlier, self._before = self.position, None
        where = {"AfWindows": [window]} if window else {}
        metering = _WINDOWS if window else _MIDDLE
        sweep = {"AfMode": AUTO, "AfRange": _FULL_RANGE, "AfTrigger": _START}
        return sweep | where | {"AfMetering": metering}

    def step(self, metadata: Metadata, time: float) -> Controls:
        """Call for every frame."""
        self._frames_to_wait = max(0, self._frames_to_wait - 1)
        if not self._sweeping or self._swept is None:
            return {}
        state = metadata.get("AfState")
        self._scan_seen |= state == SCANNING  # until then, the state is that of an earlier sweep
        ended = self._scan_seen and state != SCANNING
        if not ended and time - self._swept < _LONGEST_SWEEP:
            return {}
        self._sweeping = False
        if ended and state == FOCUSED and "LensPosition" in metadata:
            self.position = float(metadata["LensPosition"])
        else:
            self._frames_to_wait = _FRAMES_TO_ARRIVE
        return self.park()

    def judge(self, dice: Sequence[Die], time: float, window: Window | None) -> Controls:
        """Call with dice at rest, and a window around one of them."""
        sharpness = max(die.quality.sharpness for die in dice)
        if self._before is not None:
            before, self._before = self._before, None
            # A soft lens must not be swept for every die.
            self._best = min(max(sharpness, before), _WORTH_A_SWEEP / _NOTICEABLY)
            if sharpness >= _NOTICEABLY * before:
                return {}
            self.position, self._frames_to_wait = self._earlier, _FRAMES_TO_ARRIVE
            return self.park()
        never_fixed = self.position is None and self._swept is None
        rested = self._swept is None or time - self._swept > _BETWEEN_SWEEPS
        if not never_fixed and not (rested and sharpness < _NOTICEABLY * self._best):
            return {}
        controls = self.sweep(time, window)
        self._before = sharpness
        return controls
