"""python -m benchmarks.service: starting, stopping, memory and idle CPU of the whole process.

The first start has an empty numba cache. Linux only.
"""

import os
import random
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.error import HTTPError

from benchmarks.timing import milliseconds
from tests.process import ask, serving, start_game

_THINKING = 2.0  # seconds that the person takes over a turn


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """The memory of a process and its children, with what they share counted once (PSS)."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except (OSError, IndexError):  # it has just ended
        return 0
    children = " ".join(lists).split()
    return own / 1024 + sum(megabytes(int(c)) for c in children)


def measure(data: Path, cache: str, camera: str) -> str:
    began = time.perf_counter()
    with serving(data, "--camera", camera, NUMBA_CACHE_DIR=cache) as (process, address):
        ask(address, "api/state")
        answers, slowest, peak = time.perf_counter() - began, 0.0, 0.0
        start_game(address, odds="shown", hints=True)
        while not ask(address, "api/state")["odds"].get("sharp"):
            slowest = max(slowest, milliseconds(lambda: ask(address, "healthz"), 1))
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.02)
        odds, before = time.perf_counter() - began, cpu_seconds(process.pid)
        time.sleep(10)
        idle, resting = (cpu_seconds(process.pid) - before) / 10, megabytes(process.pid)
        process.terminate()
        stops = milliseconds(process.wait, 1) / 1000
    times = f"{answers:.1f} s | {odds:.1f} s | {slowest:.0f} ms"
    return f"{times} | {idle:.1%} | {peak:.0f}, {resting:.0f} MB | {stops:.1f} s |"


def play_and_review(data: Path, cache: str) -> str:
    """Three games of a player who only rolls against five strong computers, with hints on."""
    rng, peak, slowest, reviews = random.Random(0), 0.0, 0.0, []
    computers = dict.fromkeys("BCDEF", 3)
    with serving(data, "--camera", "demo", NUMBA_CACHE_DIR=cache) as (process, address):
        for _ in range(3):
            state = start_game(address, "ABCDEF", odds="shown", hints=True, computers=computers)
            while state["phase"] == "racing":
                with suppress(HTTPError):  # a computer got there first
                    slowest = max(slowest, milliseconds(partial(_move_on, address, state, rng), 1))
                time.sleep(0.1 if state["computer_is"] else _THINKING)
                peak, state = max(peak, megabytes(process.pid)), ask(address, "api/state")
            ask(address, "api/ceremony", {"at_once": True})
            review = partial(ask, address, f"api/games/{state['game_id']}/review")
            reviews.append(f"{milliseconds(review, 1) / 1000:.1f}")
            peak = max(peak, megabytes(process.pid))
    return f"peak {peak:.0f} MB, slowest tap {slowest:.0f} ms, reviews in {', '.join(reviews)} s"


def _move_on(address: str, state: dict, rng: random.Random) -> None:
    version = {"version": state["version"]}
    if state["computer_is"] in (None, "rolling"):
        camel = rng.choice(state["game"]["pyramid"]).replace("grey", "black")
        roll = {"action": "roll", "camel": camel, "value": rng.randint(1, 3)}
        ask(address, "api/actions", version | roll)
    else:
        ask(address, "api/computer", version)


if __name__ == "__main__":
    print("| start | answers | odds sharp | slowest answer | idle CPU | MB: peak, then | stops |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as compiled:
        for name, source in (
            ("first ever", "demo"),
            ("later", "demo"),
            ("later, no camera", "none"),
        ):
            print(f"| {name} |", measure(Path(folder), compiled, source))
        print("Playing:", play_and_review(Path(folder), compiled))
