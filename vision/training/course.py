"""The training loop, and the samples that each network is shown in each term of it."""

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
from vision.training import head_start, lessons, networks, samples, shards

Sample = tuple[Array, Array]
_REPORT_EVERY = 500  # steps


@dataclass(frozen=True)
class Course:
    network: Callable[[], torch.nn.Module]
    marks: Callable[[torch.nn.Module, Generator, Array, Array], tuple[lessons.Marks, Array]]
    pixels: int
    batch: int
    rate: float
    terms: list[dict[str, int]]  # each is one pass over this many shards of each kind


COURSES = {
    "finder": Course(
        networks.Finder, lessons.finder_marks, samples.SCENE_PIXELS, 24, 4e-3, [{"scenes": 10}] * 11
    ),
    "reader": Course(
        head_start.released_reader,
        partial(lessons.reader_marks, pixels=crops.READER_PIXELS),
        crops.READER_PIXELS,
        64,
        2e-3,
        [{"close-ups": count, "mined": 5} for count in (52, 52, 56, 56, 72, 72, 72, 88)],
    ),
    "judge": Course(
        networks.Judge,
        partial(lessons.reader_marks, pixels=crops.CROP_PIXELS),
        crops.CROP_PIXELS,
        64,
        1.6e-3,
        [
            *({"close-ups": count} for count in (12, 20, 28, 36, 44, 48, 52, 56)),
            *({"close-ups": count, "mined": 5} for count in (72, 88)),
        ],
    ),
}


def _batches(course: Course, rng: Generator, folder: Path, models: Path) -> Iterator[list[Sample]]:
    for term in course.terms:
        wanted = [(kind, number) for kind, count in term.items() for number in range(count)]
        pool = [sample for shard in wanted for sample in shards.load(folder, models, *shard)]
        order = rng.permutation(len(pool))
        for end in range(course.batch, len(pool) + 1, course.batch):
            yield [pool[index] for index in order[end - course.batch : end]]


def train(course: Course, folder: Path, models: Path, out: Path) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # the same sums in the same order every time
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    rng, network = np.random.default_rng(1), course.network().to(memory_format=torch.channels_last)
    steps = sum(sum(term.values()) * shards.SIZE // course.batch for term in course.terms)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, course.rate, total_steps=steps, pct_start=0.04, anneal_strategy="linear"
    )
    # A false alarm comes round again a few hundred steps later, until it no longer is one.
    alarms: deque[Sample] = deque(maxlen=600)
    sums: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(_batches(course, rng, folder, models), 1):
        if len(alarms) > 300:
            batch[:2] = alarms.popleft(), alarms.popleft()
        marks, wrong = course.marks(network, rng, *map(np.array, zip(*batch, strict=True)))
        alarms.extend(batch[index] for index in np.flatnonzero(wrong))
        optimiser.zero_grad()
        torch.stack(list(marks.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        schedule.step()
        sums.update({key: loss.item() / _REPORT_EVERY for key, loss in marks.items()})
        if step % _REPORT_EVERY == 0:
            means = ", ".join(f"{key} {mean:.4f}" for key, mean in sums.items())
            print(f"step {step} of {steps}, {time.monotonic() - began:.0f} s: {means}", flush=True)
            sums.clear()
            torch.save(network.state_dict(), folder / f"{out.name}.pt")
    networks.export(network, course.pixels, out)
