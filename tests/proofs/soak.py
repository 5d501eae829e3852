"""python -m tests.proofs.soak [GAMES]: games through the camera pipeline.

Odds and hints are on, and pages connect and vanish. Threads, open files and memory must stay flat.
Play at least five games. Linux only.
"""

import random
import socket
import struct
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from companion.rules.actions import Roll
from companion.rules.notation import action_json
from companion.rules.record import Options, Record
from tests.games import random_game
from tests.process import ask
from tests.running import running, wait_for
from tests.tapping import (
    put_on_table,
)
from vision.cameras.demo import DemoCamera


class Hurried(DemoCamera):
    """As fast as it can be read while something happens, and resting otherwise."""

    def read(self):
        if not self.busy:
            time.sleep(0.005)
        return super().read()


def usage():
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    megabytes = (int(status[key].split()[0]) / 1024 for key in ("VmRSS", "VmHWM"))
    return int(status["Threads"]), len(list(Path("/proc/self/fd").iterdir())), *megabytes


def visit(port, pages, rng):
    """One more page; an old one goes, half the time without a goodbye."""
    page = socket.create_connection(("127.0.0.1", port))
    page.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    pages.append(page)
    if len(pages) > 6:
        if rng.random() < 0.5:
            pages[0].setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        pages.pop(0).close()


def play(service, camera, script, pages, counts):
    table, rng = service.table, random.Random(len(script.steps))
    record = Record(script.with_actions([]), Options(odds="shown", hints=True))
    put_on_table(table, record)
    for action in script.actions:
        request = action_json(action) | {"version": table.state.version}
        if not isinstance(action, Roll):
            ask(service.address(), "api/actions", request)
            continue
        camera.throw(script.start.edition.number, [(action.camel, action.value)])
        wait_for(table, lambda: table.state.offers)
        offer = table.state.offers[0]
        die = offer.reading(table.state.game.position)
        counts["rolls", die.sure, die.face == (action.camel, action.value)] += 1
        ask(service.address(), "api/offer/confirm", request | {"offer": offer.number})
        visit(service.port, pages, rng)
    assert table.state.game.position == script.game.position
    camera.throw(script.start.edition.number, [])
    wait_for(table, lambda: not table.state.lying)


def main(games):
    camera, pages, counts, samples = Hurried(seed=1, real_time=False), [], Counter(), []
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), camera) as service:
        for game in range(games):
            play(service, camera, random_game(game), pages, counts)
            samples.append(usage())
            if game % 10 == 9:
                print(
                    "game {}: {} threads, {} files, {:.0f} MB, peak {:.0f} MB".format(
                        game + 1, *samples[-1]
                    ),
                    flush=True,
                )
    print(
        f"{counts.total()} rolls, {counts['rolls', True, True]} right and sure, "
        f"{counts['rolls', True, False]} sure and wrong"
    )
    fifth = max(1, games // 5)
    early, late = (
        [max(column) for column in zip(*part, strict=True)]
        for part in (samples[fifth : 2 * fifth], samples[-fifth:])
    )
    assert late[0] <= early[0] and late[1] <= early[1] + 5 and late[2] <= early[2] + 10, (
        early,
        late,
    )
    assert late[3] < 300 and not counts["rolls", True, False]


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
