"""The camera module if there is one, and otherwise a webcam that is plugged into the Pi."""

from collections.abc import Sequence

from vision.cameras import Camera, Frame, usb
from vision.cameras.pi import NoModule, PiCamera
from vision.cameras.steered import Memory
from vision.cameras.webcams import webcams
from vision.die import Die
from vision.errors import CameraError


class NoneChosen(CameraError):
    """A laptop's webcam looks at people, so it is never switched on unasked."""


class AutoCamera(Camera):
    """It chooses afresh whenever it is opened."""

    kind = PiCamera.kind

    def __init__(
        self, size: tuple[int, int], mains_hz: int, memory: Memory | None, on_a_pi: bool
    ) -> None:
        self._settings, self._on_a_pi = (size, mains_hz, memory), on_a_pi
        self._chosen: Camera = PiCamera(*self._settings)

    def _try(self, camera: Camera) -> None:
        self._chosen, self.kind = camera, camera.kind
        camera.open()
        self.name = camera.name

    def open(self) -> None:
        try:
            self._try(PiCamera(*self._settings))
        except NoModule:
            if not self._on_a_pi:
                raise NoneChosen("no camera has been chosen") from None
            if not (found := webcams()):
                raise
            self._try(usb.UsbCamera(next(iter(found)), *self._settings))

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
