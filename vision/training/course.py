"""The training loop, and the samples that each network is shown."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

from vision import crops
from vision.faces import Array
from vision.fitted import MODELS
from vision.training import marking, networks, samples, shards

Sample = tuple[Array, Array]
_REPORT_EVERY = 500  # steps


@dataclass(frozen=True)
class Course:
    network: Callable[[], torch.nn.Module]
    marks: Callable[[torch.nn.Module, Generator, Array, Array], tuple[marking.Marks, Array]]
    pixels: int
    batch: int
    rate: float  # the largest step, as a share of a layer's usual weight
    shards: dict[str, int]  # how many of each kind
    passes: int


_CLOSE_UPS = {"close-ups": 44, "mined": 4}
COURSES = {
    "judge.onnx.gz": Course(
        networks.Judge,
        partial(marking.reader_marks, pixels=crops.CROP_PIXELS),
        crops.CROP_PIXELS,
        batch=64,
        rate=3e-3,
        shards=_CLOSE_UPS,
        passes=2,
    ),
    "reader.onnx": Course(
        networks.Reader,
        partial(marking.reader_marks, pixels=crops.READER_PIXELS),
        crops.READER_PIXELS,
        batch=64,
        rate=3e-3,
        shards=_CLOSE_UPS,
        passes=3,
    ),
    "finder.onnx": Course(
        networks.Finder,
        marking.finder_marks,
        samples.SCENE_PIXELS,
        batch=24,
        rate=2e-3,
        shards={"scenes": 4},
        passes=3,
    ),
}


def shards_of(course: Course) -> list[tuple[str, int]]:
    return [(kind, number) for kind, count in course.shards.items() for number in range(count)]


def _batches(course: Course, rng: Generator, folder: Path) -> Iterator[list[Sample]]:
    pool = [sample for shard in shards_of(course) for sample in shards.load(folder, *shard)]
    for _ in range(course.passes):
        order = rng.permutation(len(pool))
        for end in range(course.batch, len(pool) + 1, course.batch):
            yield [pool[index] for index in order[end - course.batch : end]]


def train(folder: Path, out: Path, file: str) -> None:
    """Go on from the shipped network of this name."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # the same sums in the same order every time
    torch.set_flush_denormal(True)
    course, rng = COURSES[file], np.random.default_rng(1)
    network = networks.load(course.network(), MODELS / file).to(memory_format=torch.channels_last)
    steps = course.passes * (sum(course.shards.values()) * shards.SIZE // course.batch)
    layers = [weights for weights in network.parameters() if weights.requires_grad]
    rates = [course.rate * float(weights.detach().square().mean().sqrt()) for weights in layers]
    optimiser = torch.optim.Adam([{"params": [weights]} for weights in layers], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, total_steps=steps, pct_start=0.04, anneal_strategy="linear"
    )
    # A false alarm or a miss comes round again a few hundred steps later, until it is learnt.
    mistakes: deque[Sample] = deque(maxlen=600)
    sums: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(_batches(course, rng, folder), 1):
        if len(mistakes) > 300:
            batch[:3] = (mistakes.popleft() for _ in range(3))
        marks, wrong = course.marks(network, rng, *map(np.array, zip(*batch, strict=True)))
        mistakes.extend(batch[index] for index in np.flatnonzero(wrong))
        optimiser.zero_grad()
        torch.stack(list(marks.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        schedule.step()
        sums.update({key: loss.item() / _REPORT_EVERY for key, loss in marks.items()})
        if step % _REPORT_EVERY == 0:
            means = ", ".join(f"{key} {mean:.4f}" for key, mean in sums.items())
            print(f"{file}, {step}/{steps}, {time.monotonic() - began:.0f} s: {means}", flush=True)
            sums.clear()
    networks.export(network, course.pixels, out / file)
