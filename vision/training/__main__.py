"""Draw the samples for a network, then train it. Both steps are seeded."""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from vision import crops
from vision.training import fonts, lessons, networks, samples

SHARD = 4000
SEEDS = {"finder": 1, "reader": 2}
SHARDS = {"finder": 10, "reader": 64}
STEPS = {"finder": 14000, "reader": 24000}
BATCH = {"finder": 24, "reader": 64}


def draw_shard(name: str, folder: Path, number: int) -> None:
    path = folder / f"{name}-{number}.npz"
    if path.exists():
        return
    cv2.setNumThreads(1)
    rng = np.random.default_rng([SEEDS[name], number])
    studio = samples.Studio(rng, fonts.typefaces(rng, fonts.TRAINING))
    draw = studio.scene if name == "finder" else studio.close_up
    images, labels = zip(*(draw() for _ in range(SHARD)), strict=True)
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, images=np.array(images), labels=np.array(labels))
    unfinished.rename(path)


def train(name: str, folder: Path, out: Path, steps: int) -> None:
    torch.manual_seed(SEEDS[name])
    rng = np.random.default_rng(SEEDS[name])
    shards = [np.load(folder / f"{name}-{number}.npz") for number in range(SHARDS[name])]
    images = [image for shard in shards for image in shard["images"]]
    labels = np.concatenate([shard["labels"] for shard in shards])
    network: torch.nn.Module
    network, mark, size = {
        "finder": (networks.Finder(), lessons.finder_marks, samples.SCENE_PIXELS),
        "reader": (networks.Reader(), lessons.reader_marks, crops.CROP_PIXELS),
    }[name]
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.04)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.08, anneal_strategy="linear"
    )
    rounds = steps * BATCH[name] // len(images) + 1
    order = np.concatenate([rng.permutation(len(images)) for _ in range(rounds)])
    sums: Counter[str] = Counter()
    began = time.monotonic()
    for step in range(1, steps + 1):
        batch = order[(step - 1) * BATCH[name] : step * BATCH[name]]
        marks = mark(network, rng, np.array([images[i] for i in batch]), labels[batch])
        optimiser.zero_grad()
        torch.stack(list(marks.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        sums.update({key: loss.item() for key, loss in marks.items()})
        if step % 500 == 0 or step == steps:
            means = ", ".join(f"{key} {total / 500:.4f}" for key, total in sums.items())
            print(f"step {step}, {time.monotonic() - began:.0f} s: {means}", flush=True)
            sums.clear()
            torch.save(network.state_dict(), folder / f"{name}.pt")
    networks.export(network, size, out / f"{name}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("network", choices=SEEDS)
    parser.add_argument("folder", type=Path, help="where the samples are kept (5 GB a network)")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "models")
    parser.add_argument("--steps", type=int, help="fewer, for a trial")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(draw_shard, args.network, args.folder), range(SHARDS[args.network])))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # the same sums in the same order on every machine
    torch.set_flush_denormal(True)
    train(args.network, args.folder, args.out, args.steps or STEPS[args.network])


if __name__ == "__main__":
    main()
