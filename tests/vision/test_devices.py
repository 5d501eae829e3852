import os
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.dice import reading
from vision.cameras import usb, webcams
from vision.cameras.auto import AutoCamera, NoneChosen
from vision.cameras.exposure import ExposureLock, Limits
from vision.cameras.pi import PiCamera
from vision.cameras.twin import Room, TwinCamera
from vision.errors import CameraError
from vision.quality import Quality


class FakePicamera2:
    """A stand-in for each pixel format and fault; `tests/proofs/` runs the real library."""

    red, pixel_format, stalled, calls = (255, 0, 0, 255), "XBGR8888", False, None
    camera_properties = {"Model": "imx708_wide"}  # noqa: RUF012
    camera_controls = dict.fromkeys(("AeFlickerMode", "AeFlickerPeriod"))
    global_camera_info = staticmethod(lambda: [{}])

    def __init__(self, number):
        assert number == 0

    def __getattr__(self, name):
        return lambda *args, **options: self.calls.append((name, *args, *options.values()))

    def camera_configuration(self):
        return {"main": {"format": self.pixel_format}}

    def capture_arrays(self, _names, wait):
        if self.stalled:
            raise TimeoutError(wait)
        return [np.full((48, 64, len(self.red)), self.red, np.uint8)], {}


@pytest.fixture
def picamera2(monkeypatch):
    fake = type("Picamera2", (FakePicamera2,), {"calls": []})
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=fake))
    return fake


@pytest.mark.parametrize(
    ("pixel_format", "red"),
    [
        ("RGB888", (0, 0, 255)),
        ("BGR888", (255, 0, 0)),
        ("XRGB8888", (0, 0, 255, 9)),
        ("XBGR8888", (255, 0, 0, 9)),
    ],
)
def test_red_arrives_as_red_in_each_pixel_format(picamera2, pixel_format, red):
    picamera2.pixel_format, picamera2.red = pixel_format, red
    with PiCamera() as camera:
        assert camera.read().image[0, 0].tolist() == [0, 0, 255]


def test_a_stalled_pi_camera_is_flushed_before_it_is_closed(picamera2):
    picamera2.stalled = True
    with pytest.raises(CameraError, match="ribbon"), PiCamera() as camera:
        camera.read()
    assert picamera2.calls[-2:] == [("cancel_all_and_flush",), ("close",)]


def test_the_pi_camera_uses_its_whole_sensor_and_only_the_controls_it_has(picamera2):
    with PiCamera(mains_hz=60):
        assert {"output_size": (2304, 1296)} in picamera2.calls[0]
        controls = [call[1] for call in picamera2.calls if call[0] == "set_controls"]
    assert controls == [{"AeFlickerMode": 1, "AeFlickerPeriod": 8333}]


def test_exposure_is_held_against_a_hand_and_let_go_when_the_lamp_changes():
    lock = ExposureLock(50, -2, Limits())
    metadata = {"ExposureTime": 25000, "AnalogueGain": 3, "ColourGains": (2, 1.5)}
    light = [100] * 30 + [30] * 10 + [100] * 10 + [30] * 50
    steps = [(n / 10, lock.step(level, 0, metadata, n / 10)) for n, level in enumerate(light)]
    (_, held), (when, freed), (_, held_again) = [step for step in steps if step[1]]
    assert (held["ExposureTime"], held["AnalogueGain"]) == (30000, 2.5)
    assert held["ColourGains"] == (2, 1.5)
    assert (freed["AeEnable"], when > 7, held_again) == (True, True, held)


@pytest.mark.parametrize(
    ("mains_hz", "reported", "held"),
    [(50, 29994, 30000), (50, 9992, 10000), (60, 24987, 24999), (50, 4000, 4000)],
)
def test_an_exposure_a_line_short_of_whole_periods_keeps_them(mains_hz, reported, held):
    lock, metadata = ExposureLock(mains_hz, 0, Limits()), {"ExposureTime": reported}
    lock.step(100, 0, metadata, 0)
    assert lock.step(100, 0, metadata | {"AnalogueGain": 1}, 2)["ExposureTime"] == held


@pytest.mark.skipif(sys.platform != "linux", reason="it counts open files in /proc")
def test_retrying_a_busy_camera_leaks_no_file():
    camera = TwinCamera(Room(np.ones((48, 64, 3), np.float32), busy=True))
    before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
    for _ in range(20):
        with pytest.raises(CameraError, match="busy"), camera:
            pass
    assert len(os.listdir("/proc/self/fd")) <= before  # noqa: PTH208


class Webcam:
    """Like many, it reports its manual exposure even while its automatics use another."""

    def __init__(self):
        self.settings = {cv2.CAP_PROP_EXPOSURE: 30, cv2.CAP_PROP_FOCUS: 35}
        self.opened, self.frames = None, 0

    def open(self, *how):
        self.opened = how
        return True

    def isOpened(self):
        return bool(self.opened)

    def release(self):
        self.opened = None

    def get(self, name):
        return self.settings[name]

    def set(self, name, value):
        self.settings[name] = value
        return True

    def read(self):
        self.frames += 1
        automatic = self.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        light = 0.2 * (1 if automatic else self.settings[cv2.CAP_PROP_EXPOSURE] / 200)
        return True, np.full((48, 64, 3), 255 * light ** (1 / 2.2), np.uint8)


def plugged(index, name, vid):
    return SimpleNamespace(index=index, name=name, vid=vid)


@pytest.fixture
def webcam(monkeypatch):
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda: device)
    monkeypatch.setattr(sys, "platform", "linux")
    device.listed = [plugged(0, "pispbe-output", None), plugged(8, "Logi", 0x46D)]
    monkeypatch.setattr(webcams, "enumerate_cameras", lambda _: device.listed)
    return device


def test_a_webcam_is_held_as_bright_as_it_was_and_handed_back_automatic(webcam):
    modes = (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTOFOCUS)
    with usb.UsbCamera(1, clock=lambda: webcam.frames / 30) as camera:
        assert (webcam.opened, webcam.get(cv2.CAP_PROP_BUFFERSIZE)) == ((1, cv2.CAP_V4L2), 2)
        for n in range(200):
            if not camera.read().adjusting and n > 100:
                camera.adapt([reading("red", 1)])
        assert [webcam.get(mode) for mode in modes] == [1, 0]
        assert webcam.get(cv2.CAP_PROP_EXPOSURE) == pytest.approx(200, rel=0.1)
        camera.adapt([reading("red", 1, quality=Quality(peak=255, clipped=1))])
        assert webcam.get(cv2.CAP_PROP_EXPOSURE) < 100
    assert [webcam.get(mode) for mode in modes] == [3, 1]


def test_auto_takes_a_webcam_on_a_pi_and_never_on_a_laptop(picamera2, webcam):
    picamera2.global_camera_info = lambda: [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0"}]
    with pytest.raises(NoneChosen), AutoCamera((640, 480), 50, None, on_a_pi=False):
        pass
    assert cv2.CAP_PROP_BUFFERSIZE not in webcam.settings
    with AutoCamera((640, 480), 50, None, on_a_pi=True) as camera:
        assert (camera.kind, webcam.opened[0], camera.read().image.shape) == ("usb", 8, (48, 64, 3))
    with pytest.raises(CameraError, match="only a webcam"), PiCamera():
        pass
    assert picamera2.calls == []


def test_a_webcam_is_found_again_by_its_name_and_no_other_takes_its_place(webcam):
    with (camera := usb.UsbCamera(8)):
        pass
    webcam.listed = [plugged(8, "Lid", 1)]
    with pytest.raises(CameraError, match="Logi is unplugged"), camera:
        pass
    webcam.listed += [plugged(9, "Logi", 0x46D), plugged(11, "Logi", 0x46D)]
    with camera:
        assert (webcam.opened[0], camera.name) == (9, "usb Logi")
    assert list(webcams.webcams()) == ["Lid", "Logi", "Logi (2)"]


@pytest.mark.parametrize(("size", "compressed"), [((640, 480), False), ((1280, 720), True)])
def test_a_large_picture_is_asked_for_as_mjpeg(webcam, size, compressed):
    with usb.UsbCamera(8, size):
        wanted = cv2.VideoWriter_fourcc(*"MJPG") if compressed else None
        assert webcam.settings.get(cv2.CAP_PROP_FOURCC) == wanted


def test_a_picamera2_that_is_too_new_for_its_libcamera_is_named(picamera2, monkeypatch):
    monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(controls=object()))
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.3.26")
    with pytest.raises(CameraError, match=r"picamera2 0\.3\.26 needs libcamera"), PiCamera():
        pass
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.3.25")
    with PiCamera() as camera:
        assert camera.read()


def test_refocusing_looks_at_the_whole_picture_until_a_die_has_been_seen():
    with TwinCamera(Room(np.full((480, 640, 3), 0.3, np.float32))) as camera:
        asked, camera._set = [], lambda controls: asked.extend(controls.get("AfWindows", []))
        camera.refocus()
        camera.read()
        camera._focus._sweeping, camera._last_die = False, reading("red", 1).spot
        camera.refocus()
        camera.read()
    (whole, die), crop = asked, camera.metadata["ScalerCrop"]
    assert (whole[2:], die[2] < whole[2] / 2) == (tuple(crop[2:]), True)
