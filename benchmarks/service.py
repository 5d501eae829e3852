"""python -m benchmarks.service: starting, stopping, memory and idle CPU of the whole process.

The first start has an empty numba cache. Linux only.
"""

import os
import tempfile
import time
from pathlib import Path

from benchmarks.timing import milliseconds
from tests.process import ask, serving, start_game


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
