"""python -m benchmarks.page: how quickly the page follows the button, alone and in a crowd."""

import socket
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import milliseconds, percentile
from companion.cli.service import Service
from companion.running.odds import HEAD_START
from tests import browser
from tests.dice import rolled
from tests.page.player import Player
from tests.process import ask
from tests.running import Finger, running
from tests.tapping import (
    choose,
    see,
    start_game,
    undo,
)
from vision.cameras.demo import DemoCamera

PAGES, PRESSES = 12, 40
# Notes when the name of the player to act changes.
WATCH = """() => {
  window.changes = [];
  new MutationObserver(() => changes.push(Date.now()))
    .observe(document.querySelector("h1"), { characterData: true, subtree: true });
}"""


def open_page(chromium: Browser, service: Service) -> Player:
    player = Player(
        chromium.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce"),
        service.table,
    )
    player.page.goto(service.address())
    player.page.wait_for_selector("main.table")
    return player


def press_to_page(service: Service, players: list[Player]) -> str:
    """From the button's release. The solver is set to work just before each press."""
    table, finger, delays = service.table, Finger(), []
    for player in players:
        player.page.evaluate(WATCH)
    for _ in range(PRESSES):
        see(table, rolled("blue", 2))
        time.sleep(0.6)
        choose(table)
        time.sleep(HEAD_START)  # so that the solver is at work when the press comes
        finger.press()
        released = time.time() * 1000
        time.sleep(0.5)
        for player in players:
            player.caught_up()
            delays.append(player.page.evaluate("changes[0]") - released)
        undo(table)
        for player in players:
            player.caught_up()
            player.page.evaluate("changes.length = 0")
    return (
        f"median {statistics.median(delays):.0f} ms, 95% within {percentile(delays, 0.95):.0f} ms"
    )


def subscribe(service: Service) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", service.port), 10)
    stream.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    return stream


@contextmanager
def other_devices(service: Service, count: int) -> Iterator[None]:
    """Pages as the server knows them: they take every event, and are drawn somewhere else."""
    done = threading.Event()

    def listen() -> None:
        while not done.is_set():
            with subscribe(service) as stream:
                while not done.is_set() and stream.recv(65536)[-5:] not in (b"", b"0\r\n\r\n"):
                    pass

    with ThreadPoolExecutor(count) as pool:
        listeners = [pool.submit(listen) for _ in range(count)]
        try:
            yield
        finally:
            done.set()
    for listener in listeners:
        listener.result()


def crowd(service: Service) -> str:
    sockets = [subscribe(service) for _ in range(120)]
    statuses = Counter(one.recv(12)[-3:].decode() for one in sockets)
    tap = milliseconds(lambda: ask(service.address(), "api/options", {}), 21)
    for one in sockets:
        one.close()
    return (
        f"{statuses['200']} streamed, {statuses['429']} told to poll; a tap then takes {tap:.0f} ms"
    )


def opening(player: Player) -> float:
    def reload() -> None:
        player.page.reload()
        player.page.wait_for_selector("main.table")

    return milliseconds(reload, 15)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), DemoCamera()) as service,
        sync_playwright() as playwright,
    ):
        chromium = browser.launch(playwright)
        start_game(service.table, odds="shown", hints=True)
        players = [open_page(chromium, service)]
        with other_devices(service, PAGES - 1):
            print(f"Press to page, {PAGES} pages, one drawn here:", press_to_page(service, players))
        players += [open_page(chromium, service) for _ in range(PAGES - 1)]
        print(f"Press to page, {PAGES} pages, all drawn here:", press_to_page(service, players))
        for player in players[1:]:
            player.page.close()
        time.sleep(5)  # for the closed pages' processes to end
        print(f"The page opens in {opening(players[0]):.0f} ms.")
        print("120 connections:", crowd(service))


if __name__ == "__main__":
    main()
