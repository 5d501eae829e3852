"""Real photographs with no dice in them, from Debian's packages. docs/reader.md credits them."""

import zlib
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.canvas import GAMMA
from vision.drawing.cube import SPRITE_PIXELS
from vision.faces import Array

_SHARE = Path("/usr/share")
_SCENES = {
    "backgrounds": "*.jpg",
    "palapeli": "*.jpg",
    "doc/opencv-doc/examples/data": "*.[jp][pn]g",
    "doc/opencv-doc/opencv4": "*.jpg",
}
_CUT_OUTS = {"tuxpaint/stamps": "*.png"}
_LONGEST_SIDE = 1100


def _files(patterns: dict[str, str], held_out: bool) -> list[Path]:
    """One file in five is held out of training, by its name."""
    found = []
    for folder, pattern in patterns.items():
        paths = sorted((_SHARE / folder).rglob(pattern))
        if not paths:
            raise FileNotFoundError(f"no pictures in {_SHARE / folder}; see docs/reader.md")
        found += [p for p in paths if "dice" not in p.name and "alphabets" not in p.parts]
    return [path for path in found if (zlib.crc32(path.name.encode()) % 5 == 0) == held_out]


def _fitted(image: Array, side: int) -> Array:
    scale = side / max(image.shape[:2])
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _linear(image: Array) -> Array:
    return cv2.pow(image.astype(np.float32) / 255, GAMMA)


class Photographs:
    def __init__(self, held_out: bool = False) -> None:
        scenes = (cv2.imread(str(path)) for path in _files(_SCENES, held_out))
        self.scenes = [
            _fitted(image, min(_LONGEST_SIDE, max(image.shape)))
            for image in scenes
            if image is not None and min(image.shape[:2]) >= 200
        ]
        stamps = (cv2.imread(str(p), cv2.IMREAD_UNCHANGED) for p in _files(_CUT_OUTS, held_out))
        self._cut_outs = [
            _fitted(image, SPRITE_PIXELS - 4)
            for image in stamps
            if image is not None and image.shape[2:] == (4,) and image.dtype == np.uint8
        ]

    def surface(self, rng: Generator, size: int) -> Array:
        """A square from one of the scenes, as a table top."""
        scene = self.scenes[rng.integers(len(self.scenes))]
        side = int(min(scene.shape[:2]) * rng.uniform(0.35, 1))
        top, left = (rng.integers(length - side + 1) for length in scene.shape[:2])
        return _linear(_fitted(scene[top : top + side, left : left + side], size))

    def cut_out(self, rng: Generator) -> Array:
        """One thing with no background, as `canvas.place` takes it, perhaps in other colours."""
        image = np.rot90(self._cut_outs[rng.integers(len(self._cut_outs))], int(rng.integers(4)))
        channels = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
        cover = image[..., 3:].astype(np.float32) / 255
        return np.dstack([_linear(image[..., channels]) * cover, cover])
