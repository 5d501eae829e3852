"""Train the three networks, then fit the constants that go with them. All is seeded."""

import argparse
from pathlib import Path

from vision.fitted import MODELS

FILES = {"finder": "finder.onnx", "reader": "reader.onnx", "judge": "judge.onnx.gz"}
STAGES = (*FILES, "fit")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the samples are kept (12 GB)")
    parser.add_argument("--only", choices=STAGES, help="one stage, with the others' results as is")
    parser.add_argument("--out", type=Path, default=MODELS)
    args = parser.parse_args()
    for folder in (args.folder, args.out):
        folder.mkdir(parents=True, exist_ok=True)
    for stage in [args.only] if args.only else STAGES:
        if stage == "fit":
            from vision.training.fit import fit

            fit(args.out)
        else:
            from vision.training.course import COURSES, train

            train(COURSES[stage], args.folder, args.out, args.out / FILES[stage])


if __name__ == "__main__":
    main()
