"""When to hold a camera's exposure and white balance, and when to let them follow the light.

Held, they ignore a hand passing through the picture. They are let go when the lamp changes.
"""

from collections.abc import Mapping
from typing import Any

_SETTLE = 1.5  # seconds
_CHANGED_FOR = 2.5
_TOLERATED = (0.6, 1.5)  # brightness, relative to that at the time of locking

Controls = dict[str, Any]


class ExposureLock:
    def __init__(self, mains_hz: int) -> None:
        self.flicker_period = round(1e6 / (2 * mains_hz))  # microseconds
        self._brightness: float | None = None  # None while the automatics are in charge
        self._since: float | None = None

    def step(self, brightness: float, metadata: Mapping[str, Any], time: float) -> Controls:
        """The libcamera controls to set after this frame; usually none."""
        locked = self._brightness
        if self._since is None or (locked and _TOLERATED[0] < brightness / locked < _TOLERATED[1]):
            self._since = time
        if time - self._since < (_CHANGED_FOR if locked else _SETTLE):
            return {}
        self._since, self._brightness = time, None if locked else max(brightness, 1.0)
        if locked:
            # To picamera2, a time and gain of 0 mean automatic.
            return {"AeEnable": True, "ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
        return self._held(metadata)

    def _held(self, metadata: Mapping[str, Any]) -> Controls:
        controls: Controls = {}
        if "ExposureTime" in metadata and "AnalogueGain" in metadata:
            exposure = held = metadata["ExposureTime"]
            if exposure > self.flicker_period:  # whole periods, so that the lamp does not flicker
                held -= exposure % self.flicker_period
            gain = metadata["AnalogueGain"] * exposure / held
            controls |= {"AeEnable": False, "ExposureTime": held, "AnalogueGain": gain}
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": metadata["ColourGains"]}
        return controls
