"""Run by virtual_camera.sh. The shims stand in for a display, sensor modes and DMA memory."""

import mmap
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import MagicMock

import cv2
import numpy as np

from vision.cameras.pi import PiCamera
from vision.drawing.table import Placed, demo_table
from vision.errors import CameraError
from vision.profile import Profile
from vision.reader import Reader

CONFIGURATION = """
"Virtual0":
  supported_formats:
  - {width: 640, height: 480, frame_rates: [30]}
  frames: {path: /tmp/red.jpg}
  location: "Back"
  model: "Virtual Video Device"
"""


def install_shims():
    sys.modules["kms"] = sys.modules["pykms"] = MagicMock()
    import libcamera
    import picamera2.picamera2 as real
    from picamera2.allocators import Allocator

    class InMemory(Allocator):
        def allocate(self, configuration, _use_case):
            self.frames, self.maps = {}, {}
            for stream in configuration:
                self.frames[stream.stream] = [
                    self._buffer(stream) for _ in range(stream.buffer_count)
                ]

        def _buffer(self, stream):
            plane = libcamera.FrameBuffer.Plane()
            handle = os.memfd_create("frame")
            os.ftruncate(handle, stream.frame_size)
            plane.fd, plane.offset, plane.length = handle, 0, stream.frame_size
            buffer = libcamera.FrameBuffer([plane])
            self.maps[buffer] = mmap.mmap(handle, stream.frame_size)
            return buffer

        def buffers(self, stream):
            return self.frames[stream]

        class sync:
            def __init__(self, allocator, buffer, _write):
                self.memory = allocator.maps[buffer]

            def __enter__(self):
                return self.memory

            def __exit__(self, *_):
                pass

    real.DmaAllocator = InMemory
    real.Picamera2._get_raw_modes = lambda _: [{"format": "SBGGR10", "size": (640, 480)}]


@contextmanager
def refused(words):
    try:
        yield
    except CameraError as error:
        assert words in str(error), error
        print("refused:", error)
    else:
        raise AssertionError(f"expected a refusal with {words!r}")


def reads_red(camera):
    frames = [camera.read() for _ in range(60)]  # long enough for the exposure to be locked
    (die,) = Reader(Profile(2)).read(frames[-1].image)
    print(f"{camera.pixel_format}: {die.camel} {die.value}, confidence {die.confidence:.3f}")
    assert (die.face, die.sure) == (("red", 2), True)


def main():
    image = demo_table(2).photograph(np.random.default_rng(0), [Placed("red", 2, 320, 240, 1)])
    cv2.imwrite("/tmp/red.jpg", image)
    Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml").write_text(CONFIGURATION)
    install_shims()
    camera = PiCamera()
    with camera:
        reads_red(camera)
        with refused("busy"), PiCamera():
            pass
        held = [camera._camera.capture_request() for _ in range(4)]  # no buffer left: a stall
        with refused("stopped sending"):
            camera.read()
    del held
    with camera:
        reads_red(camera)
    print("picamera2 holds.")


if __name__ == "__main__":
    main()
