"""python -m benchmarks.real_rolls [FOLDER]: real footage, from camera to page and button.

The service plays each clip of FOLDER/clips, and a film of each real 1 in FOLDER/numerals: the
bare tray, then the photograph. A press of the mock button must confirm a sure roll and no other.
"""

import csv
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Browser, expect, sync_playwright

from tests import browser, tapping
from tests.page.player import Player
from tests.running import Finger, running, wait_for
from tests.vision.test_sources import write_film
from vision.cameras.film import Film
from vision.faces import Array


def rows(folder: Path) -> list[dict[str, str]]:
    return list(csv.DictReader((folder / "truth.csv").read_text().splitlines()))


def bare_tray(photographs: list[Array]) -> Array:
    """What most of a series show at each place, with any die that they share painted out."""
    usual = np.median(photographs, 0).astype(np.uint8)
    around = np.median(usual, (0, 1))
    plain = np.abs(usual - around).max(2) < 12
    return np.full_like(usual, around) if plain.mean() > 0.75 else usual


def films(folder: Path, scratch: Path) -> Iterator[tuple[str, Path, str]]:
    """A kind, a film, and the roll in it."""
    for row in rows(folder / "clips"):
        if row["roll"] not in ("none", "doubt"):
            yield "clips", folder / "clips" / row["file"], row["roll"].replace("-", " ")
    series = defaultdict(list)
    for row in rows(folder / "numerals"):
        image = cv2.imread(str(folder / "numerals" / row["file"]))
        series[row["file"].rpartition("-")[0], image.shape].append((row, image))
    for (name, _), stills in series.items():
        tray = bare_tray([image for _, image in stills])
        for row, image in stills:
            if row["values"] == "1":
                write_film(path := scratch / f"{row['file']}.avi", [tray] * 10 + [image] * 30)
                yield name, path, f"{name.partition('-')[0]} 1"


def play(chromium: Browser, path: Path, wanted: str) -> str:
    film = Film(path, real_time=True)
    film.paused = True
    with tempfile.TemporaryDirectory() as data, running(Path(data), film) as service:
        table, page = service.table, chromium.new_page(viewport={"width": 1024, "height": 768})
        tapping.start_game(table)
        page.goto(service.address())
        player, offer = Player(page, table), page.locator(".offer")
        player.tap("Play the film")
        expect(offer.locator("strong")).to_have_text(wanted, ignore_case=True, timeout=20_000)
        sure = not offer.locator(".trouble").count()
        Finger().press()
        if not sure:
            wait_for(table, lambda: table.state.notice)
            assert not tapping.history(table).actions
            player.tap("Yes, that's it")
        wait_for(table, lambda: tapping.history(table).actions)
        (roll,) = tapping.history(table).actions
        assert (f"{roll.camel} {roll.value}", table.state.offers) == (wanted, ())
        page.close()
    return "confirmed by the button" if sure else "asked about, and confirmed by a tap"


def main(folder: str = "../shared") -> None:
    counts = Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        chromium = browser.launch(playwright)
        for kind, path, wanted in films(Path(folder), Path(scratch)):
            counts[kind, play(chromium, path, wanted)] += 1
    for (kind, outcome), count in counts.items():
        print(f"{kind}: {count} {outcome}")


if __name__ == "__main__":
    main(*sys.argv[1:])
