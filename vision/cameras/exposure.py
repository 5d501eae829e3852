"""Holds a camera's exposure and white balance, at what suits the dice and not the tray.

Held, they ignore a hand passing through the picture. They are let go when the lamp changes.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from vision.die import Die

Controls = dict[str, Any]  # by libcamera's names
Metadata = Mapping[str, Any]

# Metered on an empty dark tray, the automatics would burn the dice out.
FIRST_EXPOSURE_VALUE = -2.0
EXPOSURE_VALUES = (-6.0, 2.0)

_SETTLE = 1.5  # seconds
_CHANGED_FOR = 2.5
_FRAMES_TO_ARRIVE = 10  # picamera2's four buffers, and the sensor's own delay
_TOLERATED = (0.6, 1.5)  # brightness, relative to that at the time of locking
_SAME_LIGHT = 1.4  # the factor within which a held picture is as bright as the automatic one
_SENSOR_LINE = 100  # microseconds; a reported exposure is cut to whole lines
_GAMMA = 2.2
# The light of a white die or numeral, as a share of what the picture can show.
_WHITE, _WHITE_AT_FIRST, _WHITE_ENOUGH = 0.62, (0.4, 0.95), (0.22, 0.98)
_DARK_DIE = 0.38  # about what a die with nothing pale on it reflects, as a share of white
_SOME_CLIPPED = 0.03  # of a top face
# A die can be burnt past recognition, and is then just a white patch that was not there before.
_WHITE_PATCH = 0.0005  # of the picture
_PATCH_FOR = 0.3  # seconds
_PATCH_TRIES, _PATCH_FACTOR = 2, 0.3
_LEAST_STOPS = 0.2  # less is the camera at its limit
_MOST_TRIES = 5  # in a row, for a light that no exposure suits


class Limits(NamedTuple):
    time: tuple[float, float] = (100, 30_100)  # microseconds; longer would slow the frames
    gain: tuple[float, float] = (1, 16)
    compensates: bool = True  # its automatics heed an exposure value


def _light(grey_level: float) -> float:
    return float((max(grey_level, 1) / 255) ** _GAMMA)


def _is_pale(die: Die) -> bool:
    return die.pale_ink or die.body in ("white", "yellow", "orange", "red")


def _white(die: Die) -> float:
    """How bright white would be beside this die. Off the scale, that is a guess."""
    quality = die.quality
    if quality.clipped > _SOME_CLIPPED:
        return 1.1 + quality.clipped + 2 * quality.bleached
    light = _light(quality.peak)
    return light if _is_pale(die) else light / _DARK_DIE


class ExposureLock:
    """Each method returns the controls to set; usually none."""

    def __init__(self, mains_hz: int, exposure_value: float, limits: Limits) -> None:
        self.flicker_period = round(1e6 / (2 * mains_hz))  # microseconds
        self._stops = exposure_value  # of the held exposure; it may be past the automatics' reach
        self._limits = limits
        self._phase: Literal["automatic", "locking", "changing", "held"] = "automatic"
        self._since: float | None = None
        self._brightness = self._exposure = 1.0  # the latter is time times gain, or 0 if unknown
        self._frames_to_wait = self._tries = 0
        self._pale_die_seen = self._die_seen = False  # since locking
        self._suited = exposure_value not in (0, FIRST_EXPOSURE_VALUE)  # to a die, ever
        self._glare, self._patch_since = 0.0, 0.0  # the white share of the bare table

    @property
    def exposure_value(self) -> float:
        """What the automatics need, to suit the dice here."""
        return float(np.clip(self._stops, *EXPOSURE_VALUES))

    @property
    def held(self) -> bool:
        return self._phase == "held"

    @property
    def adjusting(self) -> bool:
        return self._phase == "changing"

    def step(self, brightness: float, glare: float, metadata: Metadata, time: float) -> Controls:
        """Call for every frame, with its median grey level and the share of it that is white."""
        brightness = max(brightness, 1.0)
        if self._since is None:
            self._since = time
        if self._phase == "automatic":
            self._patch_since = time
            self._glare, self._pale_die_seen, self._die_seen = glare, False, False
            return self._lock(brightness, metadata) if time - self._since >= _SETTLE else {}
        if self._phase != "held":
            self._frames_to_wait -= 1
            self._since = self._patch_since = time
            return {} if self._frames_to_wait > 0 else self._arrived(brightness)
        if self._die_seen or glare < self._glare + _WHITE_PATCH:
            self._patch_since = time
        if time - self._patch_since > _PATCH_FOR and self._tries < _PATCH_TRIES:
            return self._scale(_PATCH_FACTOR)
        if _TOLERATED[0] < brightness / self._brightness < _TOLERATED[1]:
            self._since = time
        if time - self._since < _CHANGED_FOR:
            return {}
        self._phase, self._since, self._tries = "automatic", time, 0
        self._stops = self.exposure_value
        # To picamera2, a time and gain of 0 mean automatic.
        automatic = {"AeEnable": True, "ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
        return automatic | {"ExposureValue": self.exposure_value}

    def meter(self, dice: Sequence[Die]) -> Controls:
        """Call with dice at rest, while the exposure is held."""
        self._die_seen = True
        self._pale_die_seen |= any(map(_is_pale, dice))
        if self._pale_die_seen:  # then a dark die, which says less, counts only if it is burnt
            dice = [die for die in dice if _is_pale(die) or die.quality.clipped > _SOME_CLIPPED]
        white = max(map(_white, dice), default=_WHITE)
        # The first die leaves a margin, so that the dice after it need no change.
        lowest, highest = _WHITE_ENOUGH if self._suited else _WHITE_AT_FIRST
        if lowest <= white <= highest:
            self._suited = True
            self._tries = 0
            return {}
        return self._scale(_WHITE / white)

    def _scale(self, factor: float) -> Controls:
        if not self._exposure or self._tries >= _MOST_TRIES:
            return {}
        controls = self._split(self._exposure * factor)
        stops = math.log2(controls["ExposureTime"] * controls["AnalogueGain"] / self._exposure)
        if abs(stops) < _LEAST_STOPS:
            return {}
        self._stops += stops
        self._tries += 1
        return self._hold(controls, "changing")

    def _lock(self, brightness: float, metadata: Metadata) -> Controls:
        self._brightness, self._phase, self._exposure = brightness, "held", 0.0
        controls: Controls = {}
        if metadata.get("ExposureTime") and "AnalogueGain" in metadata:
            gain = metadata["AnalogueGain"] * metadata.get("DigitalGain", 1)
            controls = self._hold(self._split(metadata["ExposureTime"] * gain), "locking")
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": metadata["ColourGains"]}
        return controls

    def _arrived(self, brightness: float) -> Controls:
        # Many webcams report an exposure other than the one that their automatics were using.
        off = _light(brightness) / _light(self._brightness)
        astray = self._phase == "locking" and not 1 / _SAME_LIGHT < off < _SAME_LIGHT
        if astray and self._tries < _MOST_TRIES:
            self._tries += 1
            return self._hold(self._split(self._exposure / off), "locking")
        if self._phase == "locking":
            self._tries = 0
            if self.exposure_value and not self._limits.compensates:
                return self._hold(self._split(self._exposure * 2**self.exposure_value), "changing")
        self._phase, self._brightness = "held", brightness
        return {}

    def _hold(self, controls: Controls, phase: Literal["locking", "changing"]) -> Controls:
        self._exposure = controls["ExposureTime"] * controls["AnalogueGain"]
        self._phase, self._frames_to_wait = phase, _FRAMES_TO_ARRIVE
        return {"AeEnable": False, **controls}

    def _split(self, exposure: float) -> Controls:
        """The longest time that is whole periods of the lamp's flicker, and the rest as gain."""
        time = float(np.clip(exposure / self._limits.gain[0], *self._limits.time))
        periods = (time + _SENSOR_LINE) // self.flicker_period
        time = periods * self.flicker_period or time
        gain = float(np.clip(exposure / time, *self._limits.gain))
        return {"ExposureTime": round(time), "AnalogueGain": gain}
