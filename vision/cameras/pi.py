"""A Raspberry Pi camera module, through picamera2."""

import logging
import time
from typing import Any

import cv2
import numpy as np

from vision.cameras import Camera, Frame
from vision.cameras.exposure import Controls, ExposureLock
from vision.errors import CameraError
from vision.faces import Array

log = logging.getLogger(__name__)

_TIMEOUT = 2.0
# A small output would otherwise select a sensor mode that sees only the middle of the table.
_WHOLE_SENSOR = {"imx708": (2304, 1296), "imx219": (1640, 1232)}
# libcamera names a format by its bits from the top, so "RGB888" is B, G, R in memory.
_TO_BGR = {
    "BGR888": cv2.COLOR_RGB2BGR,
    "XRGB8888": cv2.COLOR_BGRA2BGR,
    "XBGR8888": cv2.COLOR_RGBA2BGR,
}
_AF_AUTO, _AF_START, _FLICKER_MANUAL = 1, 0, 1  # from libcamera's control_ids_core.yaml


def to_bgr(array: Array, pixel_format: str) -> Array:
    if pixel_format == "RGB888":
        return array
    if pixel_format not in _TO_BGR:
        raise CameraError(
            f"the camera chose the pixel format {pixel_format}, which is not supported"
        )
    return cv2.cvtColor(array, _TO_BGR[pixel_format])


class PiCamera(Camera):
    kind = "pi"

    def __init__(self, size: tuple[int, int] = (640, 480), mains_hz: int = 50) -> None:
        self._size, self._mains_hz = size, mains_hz
        self._camera: Any = None
        self.pixel_format = ""

    def open(self) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: built for another numpy
            raise CameraError(f"no Pi camera: picamera2 cannot be loaded ({error})") from None
        try:
            if not Picamera2.global_camera_info():
                raise CameraError("no Pi camera was found; check its ribbon cable")
            self._camera = Picamera2()
            self._start()
        except (RuntimeError, IndexError, OSError) as error:
            cause = error.__cause__ or error
            raise CameraError(f"the Pi camera is busy or would not start ({cause})") from None

    def _start(self) -> None:
        camera = self._camera
        model = camera.camera_properties.get("Model", "").split("_")[0]
        sensor = {"output_size": _WHOLE_SENSOR[model]} if model in _WHOLE_SENSOR else {}
        # Every camera offers picamera2's default format; some swap RGB888 for one we cannot use.
        main = {"size": self._size, "format": "XBGR8888"}
        camera.configure(
            camera.create_video_configuration(main=main, sensor=sensor, buffer_count=4, queue=False)
        )
        self.pixel_format = camera.camera_configuration()["main"]["format"]
        self._lock = ExposureLock(self._mains_hz)
        self._set({"AeFlickerMode": _FLICKER_MANUAL, "AeFlickerPeriod": self._lock.flicker_period})
        camera.start()
        self.refocus()

    def refocus(self) -> None:
        """One sweep, after which the lens stays put and cannot hunt after hands."""
        self._set({"AfMode": _AF_AUTO, "AfRange": 2, "AfTrigger": _AF_START})

    def _set(self, controls: Controls) -> None:
        camera = self._camera
        offered = {k: v for k, v in controls.items() if camera and k in camera.camera_controls}
        if offered:
            camera.set_controls(offered)

    def read(self) -> Frame:
        try:
            (array,), metadata = self._camera.capture_arrays(["main"], wait=_TIMEOUT)
            frame = Frame(to_bgr(array, self.pixel_format), time.monotonic())
            brightness = float(np.median(frame.image[::16, ::16]))
            self._set(self._lock.step(brightness, metadata, frame.time))
        except TimeoutError:
            raise CameraError(
                "the Pi camera stopped sending pictures; check its ribbon cable"
            ) from None
        except (RuntimeError, OSError) as error:
            raise CameraError(f"the Pi camera failed ({error})") from None
        return frame

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            try:
                camera.cancel_all_and_flush()  # after a timeout, stopping would hang without this
                camera.close()
            except (RuntimeError, OSError) as error:
                log.warning("the Pi camera did not close cleanly: %s", error)
