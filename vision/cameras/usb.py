"""A USB webcam. On Linux its exposure and focus are held too, through Video4Linux."""

import sys
from collections.abc import Callable
from time import monotonic

import cv2

from vision.cameras import focus
from vision.cameras.exposure import Controls, Limits
from vision.cameras.steered import Memory, SteeredCamera, Tuning
from vision.cameras.webcams import BACKEND, webcams
from vision.errors import CameraError
from vision.faces import Array

_MANUAL_EXPOSURE, _AUTOMATIC_EXPOSURE = 1, 3
_EXPOSURE_UNIT = 100  # microseconds
_MOST_UNCOMPRESSED = 640 * 480  # pixels; with more, USB 2 carries about ten frames a second
_TIME_TO_FOCUS = 2.0  # seconds; a webcam does not say when it has
_LIMITS = Limits(time=(_EXPOSURE_UNIT, 60_000), gain=(1, 1), compensates=False)


class UsbCamera(SteeredCamera):
    """It is given by its index or its name, and from then on is found by its name."""

    kind = "usb"

    def __init__(
        self,
        which: int | str,
        size: tuple[int, int] = (640, 480),
        mains_hz: int = 50,
        memory: Memory | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        super().__init__(size, mains_hz, memory, clock)
        self._which, self._device = which, cv2.VideoCapture()
        self._has_exposure = self._has_motor = False

    def open(self) -> None:
        device, linux = self._device, sys.platform == "linux"
        plugged_in = webcams()
        index = plugged_in.get(self._which) if isinstance(self._which, str) else self._which
        if index is None or not device.open(index, BACKEND):
            raise CameraError(f"the webcam {self._which} is unplugged or in use by another program")
        self._which = next((name for name in plugged_in if plugged_in[name] == index), index)
        if self._size[0] * self._size[1] > _MOST_UNCOMPRESSED:
            device.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        device.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        device.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # more is a backlog, and one halves the frame rate
        self._has_exposure = linux and device.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC_EXPOSURE)
        self._has_motor = linux and device.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._focused_at, self._automatic = 0.0, True
        by_index = self._memory and self._memory.tuning(f"usb {index}")  # as a release stored it
        self._begin(f"usb {self._which}", by_index or Tuning(0.0, None), _LIMITS, self._has_motor)

    def _capture(self) -> Array:
        delivered, image = self._device.read()
        if not delivered:
            raise CameraError(f"the webcam {self._which} stopped sending pictures")
        # Each question is a round trip over USB, so only those that matter now are asked.
        self.metadata = metadata = {**self.metadata, "AfState": focus.FOCUSED}
        if self._has_exposure and self._automatic:
            time = max(self._device.get(cv2.CAP_PROP_EXPOSURE), 1) * _EXPOSURE_UNIT
            metadata |= {"ExposureTime": time, "AnalogueGain": 1.0}
        if self._clock() < self._focused_at:
            position = self._device.get(cv2.CAP_PROP_FOCUS)
            metadata |= {"AfState": focus.SCANNING, "LensPosition": position}
        return image

    def _set(self, controls: Controls) -> None:
        device = self._device
        if self._has_exposure and "AeEnable" in controls:
            self._automatic = controls["AeEnable"]
            mode = _AUTOMATIC_EXPOSURE if self._automatic else _MANUAL_EXPOSURE
            device.set(cv2.CAP_PROP_AUTO_EXPOSURE, mode)
            if not self._automatic:
                device.set(cv2.CAP_PROP_EXPOSURE, round(controls["ExposureTime"] / _EXPOSURE_UNIT))
                self.metadata = {**self.metadata, "ExposureTime": controls["ExposureTime"]}
        if "AfMode" in controls:
            device.set(cv2.CAP_PROP_AUTOFOCUS, int(controls["AfMode"] != focus.MANUAL))
        if "LensPosition" in controls:
            device.set(cv2.CAP_PROP_FOCUS, controls["LensPosition"])
        if "AfTrigger" in controls:
            self._focused_at = self._clock() + _TIME_TO_FOCUS

    def close(self) -> None:
        if self._device.isOpened():  # a webcam keeps its settings for the next program
            self._set(
                {"AeEnable": True} | ({"AfMode": focus.CONTINUOUS} if self._has_motor else {})
            )
        self._device.release()
