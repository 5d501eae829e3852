"""The camera module if there is one, and otherwise a webcam that is plugged into the Pi."""

from collections.abc import Sequence

from vision.cameras import Camera, Frame, usb
from vision.cameras.pi import OnlyAWebcam, PiCamera
from vision.cameras.steered import Memory
from vision.die import Die


class AutoCamera(Camera):
    """It chooses afresh whenever it is opened."""

    kind = PiCamera.kind

    def __init__(self, size: tuple[int, int], mains_hz: int, memory: Memory | None) -> None:
        self._settings = (size, mains_hz, memory)
        self._chosen: Camera = PiCamera(*self._settings)

    def _try(self, camera: Camera) -> None:
        self._chosen, self.kind = camera, camera.kind
        camera.open()

    def open(self) -> None:
        try:
            self._try(PiCamera(*self._settings))
        except OnlyAWebcam:
            self._try(usb.UsbCamera(usb.first_webcam() or 0, *self._settings))

    def read(self) -> Frame | None:
        frame = self._chosen.read()
        self.metadata = self._chosen.metadata
        return frame

    def adapt(self, dice: Sequence[Die]) -> None:
        self._chosen.adapt(dice)

    def refocus(self) -> None:
        self._chosen.refocus()

    def close(self) -> None:
        self._chosen.close()
