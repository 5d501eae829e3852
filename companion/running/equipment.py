"""The camera, LED and buzzer: as the settings file has them, unless the page has chosen."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from calibration.tunings import Tunings
from companion.running.camera import CameraLoop
from companion.running.table import Table
from companion.table.commands import ChooseSettings, Sender, UseDemo
from companion.table.errors import Forbidden, Refused, Unknown
from companion.table.settings import Chosen, Fitted
from vision.cameras import Camera
from vision.cameras.auto import AutoCamera
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.cameras.pi import PiCamera
from vision.cameras.usb import UsbCamera
from vision.cameras.webcams import webcams
from vision.errors import CameraError

WEBCAM = "webcam:"  # and its name


class CameraChoice(Struct, frozen=True):
    name: str
    kind: Literal["pi", "webcam", "demo", "none"]
    in_use: bool


def make_camera(fitted: Fitted, remember: bool = True) -> Camera | None:
    """It starts from the stored exposure and focus, and stores better ones if it may `remember`."""
    name = fitted.camera
    if name in ("none", "demo"):
        return DemoCamera() if name == "demo" else None
    how = (fitted.camera_size, fitted.mains_hz, Tunings(Path(fitted.data), not remember))
    if name in ("auto", "pi"):
        return AutoCamera(*how, fitted.on_a_pi) if name == "auto" else PiCamera(*how)
    if name.startswith(WEBCAM):
        return UsbCamera(name.removeprefix(WEBCAM), *how)
    if name.isdecimal() and len(name) <= 2:
        return UsbCamera(int(name), *how)
    with Film(Path(name), real_time=True) as film:  # a bad file is a mistake, not a passing fault
        return film


class Equipment:
    """Any thread may ask. `fitted` is what is in effect."""

    def __init__(self, table: Table, camera: CameraLoop, fitted: Fitted) -> None:
        self._table, self._camera, self.fitted = table, camera, fitted
        self.presses = 0  # of the real button

    @property
    def picture_is_private(self) -> bool:
        """A laptop's webcam may well be looking at its owner."""
        return self._camera.has_seen_a_webcam and not self.fitted.on_a_pi

    def cameras(self) -> list[CameraChoice]:
        camera, found = self._camera.camera, []
        kind, name = (camera.kind, camera.name) if camera else ("none", None)
        with suppress(CameraError, RuntimeError):
            PiCamera().number()
            found.append(CameraChoice("pi", "pi", kind == "pi"))
        found += [CameraChoice(WEBCAM + one, "webcam", name == f"usb {one}") for one in webcams()]
        demo, none = CameraChoice("demo", "demo", kind == "demo"), kind == "none"
        return [*found, demo, CameraChoice("none", "none", none)]

    def choose_camera(self, name: str, sender: Sender, is_local: bool) -> None:
        """The demo stands in for one game, so it is not remembered."""
        if name not in [choice.name for choice in self.cameras()]:
            raise Unknown("refused.camera_gone")
        if name.startswith(WEBCAM) and not (self.fitted.on_a_pi or is_local):
            raise Forbidden("refused.webcam_from_here")
        self._table.submit(UseDemo(name == "demo"), sender)
        if name != "demo":
            self._table.submit(ChooseSettings(Chosen(camera=name)), sender)
            self.fitted = self.fitted._replace(camera=name)
            self._camera.use(make_camera(self.fitted))

    def change(self, changes: Chosen, sender: Sender, unproven: str | None) -> bool:
        """False while the button has yet to answer for an `unproven` device."""
        before, wanted = self.fitted, self.fitted.under(changes)
        pins = [pin for pin in (wanted.button_pin, wanted.led_pin, wanted.buzzer_pin) if pin]
        if len(set(pins)) < len(pins) or 1 in pins:
            raise Refused("refused.pin_in_use")
        after = self._table.submit(ChooseSettings(changes, unproven), sender)
        if unproven is not None and after.state.press_wanted:
            return False
        self.fitted = wanted
        own = self._camera.camera
        if wanted.mains_hz != before.mains_hz and own and own.kind in ("pi", "usb"):
            self._camera.use(make_camera(wanted))
        return True
