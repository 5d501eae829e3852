"""Samples on disk, in seeded shards. A shard that is missing is drawn when it is asked for."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from vision.faces import Array
from vision.training import fonts, samples
from vision.training.photographs import Photographs

SIZE = 4000
_SEEDS = {"scenes": 1, "close-ups": 2, "mined": 3}
_photographs = cache(Photographs)


def _sampler(kind: str, number: int, models: Path) -> Callable[[], tuple[Array, Array]]:
    rng = np.random.default_rng([_SEEDS[kind], number])
    studio = samples.Studio(rng, fonts.typefaces(rng, fonts.TRAINING), _photographs())
    if kind == "mined":
        from vision.training.mining import false_alarms

        return partial(next, false_alarms(studio, models))
    return studio.scene if kind == "scenes" else studio.close_up


def draw(folder: Path, models: Path, kind: str, number: int) -> tuple[Path, Path]:
    """The files of a shard's pictures and labels. Mining needs the finder in `models`."""
    images, labels = (folder / f"{kind}-{number}-{part}.npy" for part in ("images", "labels"))
    if not labels.exists():
        cv2.setNumThreads(1)
        sample = _sampler(kind, number, models)
        drawn = zip(*(sample() for _ in range(SIZE)), strict=True)
        for path, arrays in zip((images, labels), drawn, strict=True):
            unfinished = path.with_suffix(f".{os.getpid()}.npy")
            np.save(unfinished, np.array(arrays))
            unfinished.rename(path)
    return images, labels


def load(folder: Path, models: Path, kind: str, number: int) -> list[tuple[Array, Array]]:
    images, labels = draw(folder, models, kind, number)
    return list(zip(np.asarray(np.load(images, mmap_mode="r")), np.load(labels), strict=True))
