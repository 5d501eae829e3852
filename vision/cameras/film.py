"""A video file as a camera."""

from pathlib import Path

import cv2

from vision.cameras import Camera, Frame
from vision.cameras.pace import Pace
from vision.errors import CameraError, RecordingDamaged

MOST_PIXELS = 4096 * 2304
MOST_HOURS = 6


class Film(Camera):
    """While `paused`, the last picture is repeated and the clock runs on."""

    kind = "film"

    def __init__(self, path: Path, real_time: bool = False) -> None:
        self.path, self.paused = path, False
        self._pace = Pace() if real_time else None
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        if not self.path.is_file():
            raise CameraError(f"{self.path}: no such file")
        # The absolute path keeps FFmpeg from taking the name for an address.
        if not self._capture.open(str(self.path.resolve()), cv2.CAP_FFMPEG):
            raise CameraError(f"{self.path}: not a video that can be read, or it is cut short")
        get = self._capture.get
        rate, self._length = get(cv2.CAP_PROP_FPS), int(get(cv2.CAP_PROP_FRAME_COUNT))
        self._interval = 1 / (rate if 0.5 <= rate <= 1000 else 30)
        if get(cv2.CAP_PROP_FRAME_WIDTH) * get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise CameraError(f"{self.path}: the video is larger than 4K")
        if self._length * self._interval > MOST_HOURS * 3600:
            raise CameraError(f"{self.path}: the video is longer than {MOST_HOURS} hours")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self._last: Frame | None = None
        self._count, self._position = 0, 0.0

    def read(self) -> Frame | None:
        if self._pace:
            self._pace.wait(self._interval)
        if self.paused and self._last:
            self._last = Frame(self._last.image, self._last.time + self._interval)
            return self._last
        delivered, image = self._capture.read()
        if not delivered:
            self._check_whole()
            return None
        # Phones record at a varying rate, so a frame's own time counts where it has one.
        position = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        step = position - self._position if position > self._position else self._interval
        self._position += step if self._last else 0
        self._last = Frame(image, self._last.time + step if self._last else 0.0)
        self._count += 1
        return self._last

    def _check_whole(self) -> None:
        # Some containers only estimate their length, hence the allowance.
        short = self._count < 0.97 * self._length - 3
        if not self._count or (short and self._position < 0.97 * self._length * self._interval - 1):
            raise RecordingDamaged(
                f"{self.path}: the video is damaged or cut short at frame {self._count}"
            )

    def close(self) -> None:
        self._capture.release()
