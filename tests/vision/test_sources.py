import struct
import sys
import zlib
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image

from vision import pictures
from vision.cameras.exposure import ExposureLock
from vision.cameras.film import Film
from vision.cameras.pi import PiCamera
from vision.errors import CameraError, VisionError

NOISE = np.random.default_rng(0).integers(0, 255, (120, 160, 3), np.uint8)


def huge_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 9000, 9000, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (pictures.jpeg(NOISE)[:5000], "damaged"),
        (huge_png(), "64 megapixels"),
    ],
    ids=["empty", "truncated", "huge"],
)
def test_a_bad_picture_is_refused(tmp_path, content, cause):
    (tmp_path / "bad.jpg").write_bytes(content)
    with pytest.raises(VisionError, match=f"bad.jpg: .*{cause}"):
        pictures.load(tmp_path / "bad.jpg")


def test_a_phone_photos_rotation_tag_is_honoured(tmp_path):
    image, tags = Image.new("RGB", (60, 40)), Image.Exif()
    image.paste((255, 0, 0), (0, 0, 20, 40))
    tags[0x0112] = 6  # to be turned a quarter clockwise
    image.save(tmp_path / "phone.jpg", exif=tags)
    upright = pictures.load(tmp_path / "phone.jpg")
    assert (upright.shape, upright[5, 20, 2] > 200, upright[55, 20, 2] < 50) == (
        (60, 40, 3),
        True,
        True,
    )


def write_film(path, frames):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 15, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def test_a_film_keeps_its_own_clock_and_can_be_paused(tmp_path):
    with Film(write_film(tmp_path / "a.avi", [NOISE] * 4)) as film:
        times = [film.read().time]
        film.paused = True
        times.append(film.read().time)
        film.paused = False
        times += [frame.time for frame in iter(film.read, None)]
    assert times == pytest.approx(np.arange(5) / 15)


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_film_is_refused(tmp_path, share):
    path = write_film(tmp_path / "a.avi", [NOISE] * 90)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(CameraError, match="cut short"), Film(path) as film:
        list(iter(film.read, None))


class FakePicamera2:
    """A stand-in for each pixel format and fault; `tests/proofs/` runs the real library."""

    red, pixel_format, stalled, calls = (255, 0, 0, 255), "XBGR8888", False, None
    camera_properties = {"Model": "imx708_wide"}  # noqa: RUF012
    camera_controls = ("AeFlickerMode", "AeFlickerPeriod")
    global_camera_info = staticmethod(lambda: [{}])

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
    lock, metadata = (
        ExposureLock(50),
        {"ExposureTime": 25000, "AnalogueGain": 2, "ColourGains": (2, 1.5)},
    )
    light = [100] * 30 + [30] * 10 + [100] * 10 + [30] * 50
    steps = [
        (n / 10, lock.step(brightness, metadata, n / 10)) for n, brightness in enumerate(light)
    ]
    (_, held), (when, freed), (_, held_again) = [step for step in steps if step[1]]
    assert (held["ExposureTime"], held["AnalogueGain"], held["ColourGains"]) == (
        20000,
        2.5,
        (2, 1.5),
    )
    assert (freed["AeEnable"], when > 7, held_again) == (True, True, held)
