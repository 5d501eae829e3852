import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from vision import pictures
from vision.cameras.film import Film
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


def test_a_large_jpeg_is_never_decoded_at_its_full_size(tmp_path, monkeypatch):
    Image.new("RGB", (8200, 600), "red").save(tmp_path / "wide.jpg")
    widths, resize = [], Image.Image.resize
    monkeypatch.setattr(
        Image.Image, "resize", lambda i, *a, **k: widths.append(i.width) or resize(i, *a, **k)
    )
    assert (pictures.load(tmp_path / "wide.jpg").shape[1], widths) == (2048, [2050])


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
