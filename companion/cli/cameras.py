"""The camera that the settings name."""

from pathlib import Path

from calibration.tunings import Tunings
from companion.cli.settings import Settings
from vision.cameras import Camera
from vision.cameras.auto import AutoCamera
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.cameras.pi import PiCamera
from vision.cameras.usb import UsbCamera


def choose_camera(settings: Settings, remember: bool = True) -> Camera | None:
    """It starts from the stored exposure and focus, and stores better ones if it may `remember`."""
    name = settings.camera
    if name == "none":
        return None
    if name == "demo":
        return DemoCamera()
    how = (settings.camera_size, settings.mains_hz, Tunings(settings.data_folder, not remember))
    if name in ("auto", "pi"):
        return AutoCamera(*how) if name == "auto" else PiCamera(*how)
    if name.isdecimal() and len(name) <= 2:
        return UsbCamera(int(name), *how)
    with Film(Path(name), real_time=True) as film:  # a bad file is a mistake, not a passing fault
        return film
