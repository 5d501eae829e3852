"""python -m benchmarks.archive [GAMES]: what a thousand stored games cost the table's process."""

import io
import statistics
import sys
import tempfile
import time
import urllib.request
import zipfile
from dataclasses import replace
from pathlib import Path

from benchmarks.timing import milliseconds
from companion.rules.record import Record, record_lines
from tests.games import random_game
from tests.process import ask, serving, start_game

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def many_games(count: int) -> bytes:
    games, packed = [Record(random_game(seed)) for seed in range(20)], io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(count):
            dated = replace(games[n % 20], started=f"{2000 + n // 60}-01-01T20:{n % 60:02}")
            archive.writestr(f"{n:05}.jsonl", "\n".join(record_lines(dated)))
    return packed.getvalue()


def timed(address: str, path: str, body: bytes | None = None) -> tuple[float, bytes]:
    began = time.perf_counter()
    with _DIRECT.open(address + path, body, timeout=900) as answer:
        content: bytes = answer.read()
    return time.perf_counter() - began, content


def start_up(folder: Path) -> float:
    began = time.perf_counter()
    with serving(folder, "--camera", "none") as (_, address):
        ask(address, "api/state")
        return time.perf_counter() - began


def tap(address: str) -> float:
    seen = {"version": 0}

    def ticket() -> None:
        ask(address, "api/actions", {"action": "ticket", "camel": "red", **seen})

    def taken_back() -> None:
        state = ask(address, "api/state")
        state = (
            ask(address, "api/undo", {"version": state["version"]}) if state["can_undo"] else state
        )
        seen["version"] = state["version"]

    return milliseconds(ticket, 101, taken_back)


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with serving(folder, "--camera", "none") as (_, address):
            taken, _ = timed(address, "api/games", many_games(count))
            print(f"Importing {count} games: {taken:.1f} s")
            start_game(address)
            print(f"A tap: {tap(address):.1f} ms")
            print(f"Past games: {milliseconds(lambda: ask(address, 'api/games'), 41):.1f} ms")
        print(f"Start-up: {statistics.median(start_up(folder) for _ in range(7)):.2f} s")
        with serving(folder, "--camera", "none") as (_, address):
            taken, backup = timed(address, "api/backup.zip")
            print(f"A backup: {taken:.1f} s, {len(backup) / 1e6:.1f} MB")
        with serving(folder / "new", "--camera", "none") as (_, address):
            print(f"Restoring it: {timed(address, 'api/games', backup)[0]:.1f} s")
            assert ask(address, "api/games")["count"] == count + 1


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
