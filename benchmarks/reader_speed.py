"""python -m benchmarks.reader_speed: the camera pipeline's time for one frame, on one core."""

from dataclasses import replace
from functools import partial
from itertools import count

import cv2
import numpy as np

from benchmarks.timing import milliseconds, use_one_core
from vision.cameras import Frame
from vision.drawing.table import Placed, demo_table
from vision.faces import CAMELS
from vision.profile import Profile
from vision.reader import Reader
from vision.recorder import Recorder
from vision.watcher import Watcher


def measure(width: int, height: int) -> str:
    rng, reader = np.random.default_rng(0), Reader(Profile(2))
    table = replace(demo_table(2, (width, height)), edge=58 * height / 480)
    dice = [Placed(c, 2, width * (n + 1) / 7, height / 2, n) for n, c in enumerate(CAMELS[2][:5])]
    frames = [table.photograph(rng, dice[2:3]) for _ in range(4)]  # alike but for their noise
    watcher, recorder, clock = Watcher(reader), Recorder(), count()

    def next_frame() -> None:
        tick = next(clock)
        frame = Frame(frames[tick % len(frames)], tick / 15)
        recorder.add(frame, {}, watcher.see(*frame), watcher.stirring)

    milliseconds(next_frame, 15)
    assert len(reader.read(frames[0])) == 1
    still = milliseconds(next_frame, 300)
    one, five = (
        milliseconds(partial(reader.read, image), 50)
        for image in (frames[0], table.photograph(rng, dice))
    )
    return f"| {width} by {height} | {still:.2f} | {one:.1f} | {five:.1f} |"


if __name__ == "__main__":
    use_one_core()
    cv2.setNumThreads(1)
    print(
        "| picture | nothing changes, ms | reading one die, ms | reading five, ms |"
        "\n|---|---|---|---|"
    )
    print(measure(640, 480), measure(1920, 1080), sep="\n")
