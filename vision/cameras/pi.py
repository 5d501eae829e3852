"""A Raspberry Pi camera module, through picamera2."""

import logging
import os
from contextlib import suppress
from importlib import metadata
from typing import Any

import cv2

from vision.cameras.exposure import FIRST_EXPOSURE_VALUE, Controls, Limits
from vision.cameras.focus import FIRST_LENS_POSITION, Window
from vision.cameras.steered import SteeredCamera, Tuning
from vision.errors import CameraError
from vision.faces import Array
from vision.networks import Spot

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
_FLICKER_MANUAL = 1  # from libcamera's control_ids_core.yaml
_FOCUS_WINDOW = 2.0  # edges of a die


class NoModule(CameraError):
    """There is no camera module, so a webcam might do instead."""


def _check_versions() -> None:
    """apt lets picamera2 go with a libcamera on which holding the exposure kills its thread."""
    with suppress(ImportError):
        from libcamera import controls

        found = metadata.version("picamera2")
        needs_modes = tuple(map(int, found.split(".")[:3])) >= (0, 3, 26)
        if needs_modes and not hasattr(controls, "ExposureTimeMode"):
            raise CameraError(f"picamera2 {found} needs libcamera 0.5; run the installer again")


def to_bgr(array: Array, pixel_format: str) -> Array:
    if pixel_format == "RGB888":
        return array
    if pixel_format not in _TO_BGR:
        raise CameraError(
            f"the camera chose the pixel format {pixel_format}, which is not supported"
        )
    return cv2.cvtColor(array, _TO_BGR[pixel_format])


def _constructed(picamera2: Any, number: int) -> Any:
    """A failed constructor leaves a pipe open, and a busy camera is tried all evening."""
    camera = picamera2.__new__(picamera2)
    try:
        camera.__init__(number)
    except BaseException:
        if vars(camera).get("is_open"):
            with suppress(RuntimeError, OSError, AttributeError, KeyError):
                camera.close()
        pipe = vars(camera).get("notifymeread")
        if pipe and not pipe.closed:
            camera.is_open = False  # or its destructor would close the same numbers again
            pipe.close()
            os.close(camera.notifyme_w)
        raise
    return camera


class PiCamera(SteeredCamera):
    kind = "pi"
    pixel_format = ""
    _camera: Any = None

    def _library(self) -> Any:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: built for another numpy
            raise NoModule(f"no Pi camera: picamera2 cannot be loaded ({error})") from None
        return Picamera2

    def number(self) -> int:
        """libcamera lists webcams too, but has no format or controls for them that we can use."""
        is_webcam = ["/usb" in info.get("Id", "") for info in self._library().global_camera_info()]
        if not is_webcam:
            raise NoModule("no Pi camera was found; check its ribbon cable")
        if all(is_webcam):
            raise NoModule("no Pi camera was found, only a webcam; choose that")
        return is_webcam.index(False)

    def open(self) -> None:
        try:
            number = self.number()
            _check_versions()
            self._camera = _constructed(self._library(), number)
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
        gain = camera.camera_controls.get("AnalogueGain", Limits().gain)[:2]
        first = Tuning(FIRST_EXPOSURE_VALUE, FIRST_LENS_POSITION)
        self._begin(f"pi {model}", first, Limits(gain=gain), "AfMode" in camera.camera_controls)
        period = self._exposure.flicker_period
        self._set({"AeFlickerMode": _FLICKER_MANUAL, "AeFlickerPeriod": period})
        camera.start()

    def _set(self, controls: Controls) -> None:
        camera = self._camera
        offered = {
            name: value for name, value in controls.items() if name in camera.camera_controls
        }
        if offered:
            camera.set_controls(offered)

    def _window(self, spot: Spot | None) -> Window | None:
        """libcamera counts a window in the sensor's pixels, from the corner of its widest crop."""
        crop = self.metadata.get("ScalerCrop")
        widest = self._camera.camera_properties.get("ScalerCropMaximum")
        if not crop or not widest:
            return None
        if not spot:
            return crop[0] - widest[0], crop[1] - widest[1], crop[2], crop[3]
        scale = crop[2] / self._size[0]
        side = round(_FOCUS_WINDOW * spot.edge * scale)
        x, y = (round(crop[i] - widest[i] + spot[i] * scale - side / 2) for i in (0, 1))
        return max(x, 0), max(y, 0), side, side

    def _capture(self) -> Array:
        try:
            (array,), self.metadata = self._camera.capture_arrays(["main"], wait=_TIMEOUT)
        except TimeoutError:
            raise CameraError(
                "the Pi camera stopped sending pictures; check its ribbon cable"
            ) from None
        except (RuntimeError, OSError) as error:
            raise CameraError(f"the Pi camera failed ({error})") from None
        return to_bgr(array, self.pixel_format)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            try:
                camera.cancel_all_and_flush()  # after a timeout, stopping would hang without this
                camera.close()
            except (RuntimeError, OSError) as error:
                log.warning("the Pi camera did not close cleanly: %s", error)
