"""Samples on disk, in seeded shards. A shard that is there already is not drawn again."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from vision.faces import Array
from vision.fitted import FITTED
from vision.training import fonts, samples
from vision.training.mining import false_alarms
from vision.training.photographs import Photographs

SIZE = 4000
_SEEDS = {"scenes": 1, "close-ups": 2, "mined": 3}
_photographs = cache(Photographs)


def _sampler(kind: str, number: int) -> Callable[[], tuple[Array, Array]]:
    # Seeded by the weights that training starts from, so that each round sees new pictures.
    rng = np.random.default_rng([int(FITTED.network, 16), _SEEDS[kind], number])
    studio = samples.Studio(rng, fonts.typefaces(rng, fonts.TRAINING), _photographs())
    if kind == "mined":
        return partial(next, false_alarms(studio))
    return studio.scene if kind == "scenes" else studio.close_up


def _files(folder: Path, kind: str, number: int) -> tuple[Path, Path]:
    name = f"{FITTED.network}-{kind}-{number}"
    return folder / f"{name}-images.npy", folder / f"{name}-labels.npy"


def draw(folder: Path, shard: tuple[str, int]) -> None:
    files = _files(folder, *shard)
    if not files[-1].exists():
        cv2.setNumThreads(1)
        sample = _sampler(*shard)
        drawn = zip(*(sample() for _ in range(SIZE)), strict=True)
        for path, arrays in zip(files, drawn, strict=True):
            unfinished = path.with_suffix(".unfinished.npy")
            np.save(unfinished, np.array(arrays))
            unfinished.rename(path)


def load(folder: Path, kind: str, number: int) -> list[tuple[Array, Array]]:
    images, labels = _files(folder, kind, number)
    return list(zip(np.asarray(np.load(images, mmap_mode="r")), np.load(labels), strict=True))
