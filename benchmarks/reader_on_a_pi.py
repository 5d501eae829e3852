"""python -m benchmarks.reader_on_a_pi [FOLDER]: filmed games on a model of a slower processor.

Each frame is charged so many times the CPU time that it took here, and the frames that come
meanwhile are lost, as they are to the service. Each rig in FOLDER has game.mp4, game.csv with its
rolls, game.jsonl and the pictures for a teach-in. Decoding the film is not charged.
"""

import csv
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from benchmarks.timing import percentile, use_one_core
from calibration import folder
from companion.rules.record import parse_record
from vision.cameras.film import Film
from vision.die import Die
from vision.profile import Profile
from vision.reader import Reader
from vision.recorder import Recorder
from vision.watcher import Landed, Watcher

SLOWER_BY = (1, 8, 20)


def offers(
    path: Path, profile: Profile, slower: int, costs: list[float]
) -> Iterator[tuple[float, Die]]:
    """Each roll, with the time at which its reading is finished."""
    watcher, recorder, busy_until = Watcher(Reader(profile)), Recorder(), 0.0
    with Film(path) as film:
        while frame := film.read():
            if frame.time < busy_until:
                continue
            began = time.thread_time()
            events = watcher.see(*frame)
            offered = frame.time + slower * (time.thread_time() - began)
            recorder.add(frame, {}, events, watcher.stirring)
            costs.append(time.thread_time() - began)
            busy_until = frame.time + slower * costs[-1]
            yield from ((offered, event.die) for event in events if isinstance(event, Landed))


def measure(rigs: dict[Path, Profile], slower: int) -> str:
    counts, delays, costs = Counter[str](), [], list[float]()
    for rig, profile in rigs.items():
        offered = list(offers(rig / "game.mp4", profile, slower, costs))
        for roll in csv.DictReader((rig / "game.csv").read_text().splitlines()):
            rest, until = float(roll["at_rest"]), float(roll["until"])
            own = [offer for offer in offered if rest - 0.3 <= offer[0] <= until + 1][:1]
            right = [o for o in own if o[1].face == (roll["camel"], int(roll["value"]))]
            counts.update(rolls=1, right=len(right), sure=sum(die.sure for _, die in right))
            delays += [when - rest for when, _ in right]
            offered = [offer for offer in offered if offer not in right]
        counts["others"] += len(offered)
    figures = [slower, *(counts[name] for name in ("rolls", "right", "sure", "others"))]
    figures += [f"{percentile(delays, share):.2f}" for share in (0.95, 1)]
    figures += [f"{1000 * percentile(costs, share):.1f}" for share in (0.5, 0.9, 0.99)]
    return "| " + " | ".join(map(str, figures)) + " |"


def main(place: str = "../shared/dice") -> None:
    rigs = {}
    for film in sorted(Path(place).glob("*/game.mp4")):
        record = parse_record((film.parent / "game.jsonl").read_text())
        rigs[film.parent] = folder.teach(film.parent, record.history.start.edition.number)
    print(
        "| slower by | rolls | offered rightly | and sure | other offers | 95% within, s "
        "| slowest, s | a frame here: median, ms | 90% | 99% |"
    )
    for slower in SLOWER_BY:
        print(measure(rigs, slower), flush=True)


if __name__ == "__main__":
    use_one_core()
    cv2.setNumThreads(1)
    main(*sys.argv[1:])
