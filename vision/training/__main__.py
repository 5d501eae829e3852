"""Train the three shipped networks further, then fit the constants that go with them."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from vision.fitted import MODELS
from vision.training import course, shards
from vision.training.fit import fit


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the samples are kept (6 GB)")
    parser.add_argument("--only-fit", action="store_true", help="leave the networks as they are")
    parser.add_argument("--out", type=Path, default=MODELS)
    args = parser.parse_args()
    for folder in (args.folder, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    if not args.only_fit:
        wanted = {shard for each in course.COURSES.values() for shard in course.shards_of(each)}
        with ProcessPoolExecutor() as pool:
            list(pool.map(partial(shards.draw, args.folder), sorted(wanted)))
            list(pool.map(partial(course.train, args.folder, args.out), course.COURSES))
    fit(args.out)


if __name__ == "__main__":
    main()
