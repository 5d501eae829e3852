"""python -m benchmarks.load: a tap under floods and in a long game, undo's memory, a huge picture.

The table runs as a process of its own, with odds and hints shown. Linux only.
"""

import gc
import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PIL import Image

from benchmarks.service import cpu_seconds
from benchmarks.timing import milliseconds
from companion.archive.exports import as_jsonl
from companion.rules.actions import Match, Roll
from companion.rules.history import History
from companion.rules.record import Options, Record
from companion.table.commands import Resume
from tests.games import position_json, random_game
from tests.process import ask, serving
from tests.tapping import PureTable, edit, submit

START = random_game(1, edition=2, players=4, house_rules=()).start
TAPS = 10


def long_game(actions: int) -> Record:
    """Rolls that reach many positions, with the camels put back now and then."""
    history = History(START)
    for n in range(actions):
        board = history.game.position
        if (
            board.stacks[-1][0] > 13 and board.stacks[-1][1][0] in board.edition.racers
        ) or n % 9 == 8:
            history = history.then(Match(START.position))
        else:
            dice = sorted(board.pyramid - {"grey"})
            history = history.then(Roll(dice[n * n // 7 % len(dice)], 1 + n * n // 11 % 2))
    return Record(history, Options(odds="shown", hints=True))


def resume(address: str, record: Record) -> None:
    with urllib.request.urlopen(address + "api/games", as_jsonl(record).encode()) as answer:
        ask(address, f"api/games/{json.load(answer)['id']}/resume", {})
    wait_until_sharp(address)


def wait_until_sharp(address: str) -> None:
    while not ask(address, "api/state")["odds"].get("sharp"):
        time.sleep(0.1)


def tap(address: str) -> float:
    """Milliseconds for a ticket, which is then taken back."""
    version = ask(address, "api/state")["version"]
    ticket = {"action": "ticket", "camel": "red", "version": version}
    took = milliseconds(lambda: ask(address, "api/actions", ticket), 1)
    ask(address, "api/undo", {"version": version + 1})
    return took


def slowest_tap(address: str) -> str:
    return f"the slowest of {TAPS} taps took {max(tap(address) for _ in range(TAPS)):.0f} ms"


@contextmanager
def what_ifs(address: str, devices: int) -> Iterator[None]:
    done = threading.Event()

    def keep_asking() -> None:
        while not done.is_set():
            with suppress(urllib.error.HTTPError):
                ask(address, "api/what-if", position_json(START.position))
            done.wait(0.4)  # as the page does

    threads = [threading.Thread(target=keep_asking) for _ in range(devices)]
    for thread in threads:
        thread.start()
    yield
    done.set()
    for thread in threads:
        thread.join()


@contextmanager
def connections(address: str, count: int, request: bytes) -> Iterator[None]:
    port = int(address.rstrip("/").rpartition(":")[2])
    with ExitStack() as held:
        for _ in range(count):
            held.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(request)
        yield


def undo_bytes(record: Record) -> float:
    table = PureTable()
    submit(table, Resume(1, record))
    tracemalloc.start()
    sizes = []
    for n in range(41):
        edit(
            table,
            "replace",
            0,
            action="roll",
            camel=record.history.actions[0].camel,
            value=1 + n % 2,
        )
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return (sizes[-1] - sizes[20]) / 20


def huge_picture(folder: Path) -> str:
    Image.new("RGB", (8000, 8000), "tan").save(folder / "huge.jpg")
    script = (
        "import sys; from vision import pictures; pictures.load(sys.argv[1]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    peak = subprocess.check_output([sys.executable, "-c", script, folder / "huge.jpg"])
    return f"A 64-megapixel JPEG is read in {int(peak) / 1024:.0f} MB."


def main(folder: Path) -> None:
    with serving(folder, "--camera", "none") as (process, address):
        for actions in (100, 600, 1990):
            resume(address, long_game(actions))
            times, before = [], cpu_seconds(process.pid)
            for _ in range(TAPS):
                times.append(tap(address))
                wait_until_sharp(address)
            cpu = (cpu_seconds(process.pid) - before) / TAPS
            answer = sorted(times)[TAPS // 2]
            print(f"{actions} actions: a tap takes {answer:.0f} ms, and {cpu:.2f} s of CPU in all")
        resume(address, long_game(99))
        with what_ifs(address, 60):
            print("60 devices asking what-ifs:", slowest_tap(address))
        with connections(address, 405, b"POST /api/press HTT"):
            print("405 half-sent requests:", slowest_tap(address))
        with connections(address, 100, b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"):
            print("100 streams asked for and never read:", slowest_tap(address))
    print(f"Undo keeps {undo_bytes(long_game(1990)) / 1000:.1f} kB an edit at 1,990 actions.")
    print(huge_picture(folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        main(Path(place))
