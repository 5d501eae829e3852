"""A stand-in for picamera2 and a Camera Module 3 that meters, clips, focuses and flickers.

It follows libcamera's Raspberry Pi algorithms in outline. Its noise, tone curve and depth of
field are guesses, and its white balance is always right.
"""

import math
import os
from collections import deque
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from vision.cameras import focus
from vision.cameras.exposure import Controls
from vision.cameras.pi import PiCamera
from vision.cameras.steered import Memory
from vision.drawing.canvas import GAMMA, soften
from vision.faces import Array

RATE = 30
_DELAY = 7  # frames from a request to the picture that shows it
_LINE = 13.3  # microseconds; exposures are whole lines
_READOUT = 17_000  # microseconds from the top row's exposure to the bottom row's
_LONGEST = 33_000
_GAINS = (1.12, 16.0)
_MEAN_TARGET = 0.16
_SENSOR = (0, 0, 4608, 2592)
_CROP = (576, 0, 3456, 2592)
_SWEEP = (1, 8, 12, 2, 10, 6)  # lens positions, a few frames each
_LEAST_CONTRAST = 0.025
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)
_TONE = ((np.arange(4096) / 4095) ** (1 / GAMMA) * 255).round().astype(np.uint8)


@dataclass
class Room:
    """What is in front of the camera. Change it at any time."""

    scene: Array  # the share of the light that each pixel reflects, in linear BGR
    light: float = 1 / 40_000  # of white, for each microsecond at a gain of 1
    dioptres: float = 4.0  # one over the distance in metres
    mains_hz: int = 50
    flicker: float = 0.4  # the depth of the lamp's pulses
    highlight_target: float = 0.5  # for the brightest 2%: 0.5 on a Pi 5, 0.2 on a Pi 4
    busy: bool = False
    frames: int = 0

    def time(self) -> float:
        return self.frames / RATE


class _Picamera2:
    room: Room
    camera_properties: Any = {"Model": "imx708", "ScalerCropMaximum": _SENSOR}  # noqa: RUF012
    camera_controls: Any = dict.fromkeys(
        (
            *("AeEnable", "ExposureTime", "ExposureValue", "AeFlickerMode", "AeFlickerPeriod"),
            *("AwbEnable", "ColourGains", "LensPosition"),
            *("AfMode", "AfRange", "AfTrigger", "AfMetering", "AfWindows"),
        )
    ) | {"AnalogueGain": (*_GAINS, None)}

    @staticmethod
    def global_camera_info() -> list[dict[str, Any]]:
        return [{"Id": "/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a", "Num": 0}]

    def __init__(self, camera_num: int = 0) -> None:
        reading, self.notifyme_w = os.pipe()
        self.notifymeread, self.is_open = os.fdopen(reading, "rb"), False
        if self.room.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.is_open, self._started = True, False
        self._controls: Controls = {}
        self._requests: deque[Controls] = deque({} for _ in range(_DELAY))
        self._sweep: deque[float] = deque()
        self._exposure, self._lens, self._focus_state = 2000.0, 1.0, 0
        self._rng = np.random.default_rng(0)
        self._grain = self._rng.standard_normal((2, *self.room.scene.shape), np.float32)

    def create_video_configuration(self, **wanted: Any) -> dict[str, Any]:
        return wanted

    def configure(self, configuration: dict[str, Any]) -> None:
        self._configuration = configuration

    def camera_configuration(self) -> dict[str, Any]:
        return self._configuration

    def set_controls(self, controls: Controls) -> None:
        if unknown := controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {min(unknown)} is not advertised by libcamera")
        (self._requests[-1] if self._started else self._controls).update(controls)

    def start(self) -> None:
        self._started = True

    def cancel_all_and_flush(self) -> None:
        """Nothing is ever waiting."""

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.notifymeread.close()
            os.close(self.notifyme_w)

    def _time_and_gain(self) -> tuple[float, float]:
        """The automatics lift the mean and the highlights to their targets, with no upper bound."""
        controls, room = self._controls, self.room
        if controls.get("ExposureTime"):
            time, gain = controls["ExposureTime"], controls["AnalogueGain"]
        else:
            luma = np.sort(room.scene[::8, ::8] @ _LUMA * room.light, None)
            brightest = luma[-len(luma) // 50 :].mean()
            wanted = max(_MEAN_TARGET / luma.mean(), room.highlight_target / brightest)
            wanted *= 2 ** controls.get("ExposureValue", 0)
            self._exposure += 0.25 * (wanted - self._exposure)
            time = min(self._exposure / _GAINS[0], _LONGEST)
            if controls.get("AeFlickerMode") and time >= controls["AeFlickerPeriod"]:
                time -= time % controls["AeFlickerPeriod"]
            gain = self._exposure / time
        return max(time // _LINE, 1) * _LINE, float(np.clip(gain, *_GAINS))

    def _contrast(self) -> float:
        scene = self.room.scene
        if self._controls.get("AfMetering"):
            x, y, width, height = (
                round(n * scene.shape[1] / _CROP[2])
                for n in np.subtract(self._controls["AfWindows"][0], (*_CROP[:2], 0, 0))
            )
            scene = scene[max(y, 0) : y + height, max(x, 0) : x + width]
        green = scene[..., 1]
        return float(np.abs(green - soften(green, 3)).mean() / (green.mean() + 0.02))

    def _move_lens(self, request: Controls) -> None:
        if self._controls.get("AfMode", focus.MANUAL) == focus.MANUAL:
            self._lens, self._focus_state = self._controls.get("LensPosition", self._lens), 0
            self._sweep.clear()
        elif "AfTrigger" in request and not self._sweep:
            self._sweep.extend(np.repeat(_SWEEP, 4).tolist())
            self._focus_state = focus.SCANNING
        elif self._sweep:
            self._lens = self._sweep.popleft()
            if not self._sweep:
                found = self._contrast() > _LEAST_CONTRAST
                self._lens = self.room.dioptres if found else self._rng.uniform(0, 12)
                self._focus_state = focus.FOCUSED if found else focus.FAILED

    def _lamp(self, time: float) -> Array:
        """The light that each row gathers. A shutter that rolls turns flicker into bands."""
        room = self.room
        turn = 4 * math.pi * room.mains_hz / 1e6
        opens = room.time() * 1e6 + np.linspace(0, _READOUT, len(room.scene))
        pulses = (np.sin(turn * (opens + time)) - np.sin(turn * opens)) / turn
        return (room.light * (time + room.flicker * pulses)).astype(np.float32)

    def capture_arrays(self, _names: list[str], wait: float) -> tuple[list[Array], Controls]:
        room, request = self.room, self._requests.popleft()
        room.frames += 1
        self._requests.append({})
        self._controls |= request
        self._move_lens(request)
        time, gain = self._time_and_gain()
        sharp = soften(room.scene, 0.6 + 1.2 * abs(self._lens - room.dioptres))
        light = sharp * (self._lamp(time) * gain)[:, None, None]
        light += self._grain[room.frames % 2] * cv2.sqrt(light * (2e-5 * gain))
        picture = _TONE[(np.clip(light, 0, 1) * 4095).astype(np.uint16)]
        metadata = {"ExposureTime": int(time), "AnalogueGain": gain, "ColourGains": (2.0, 1.7)}
        metadata |= {"LensPosition": self._lens, "AfState": self._focus_state, "ScalerCrop": _CROP}
        return [cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA)], metadata


class TwinCamera(PiCamera):
    """The real camera's code, looking into a `Room`, on the room's clock."""

    def __init__(self, room: Room, mains_hz: int = 50, memory: Memory | None = None) -> None:
        height, width = room.scene.shape[:2]
        super().__init__((width, height), mains_hz, memory, room.time)
        self._picamera2 = type("Picamera2", (_Picamera2,), {"room": room})

    def _library(self) -> Any:
        return self._picamera2
