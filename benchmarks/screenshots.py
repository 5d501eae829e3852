"""python -m benchmarks.screenshots FOLDER [PLAYERS]: a picture of every screen at each size."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import browser
from tests.page.player import Player
from tests.page.screens import walk
from tests.running import running
from vision.cameras.demo import DemoCamera

DEVICES = {"wide": (1024, 768, "light"), "tall": (768, 1024, "dark"), "phone": (390, 760, "light")}


def main(folder: Path, players: int) -> None:
    with sync_playwright() as playwright:
        chromium = browser.launch(playwright)
        for device, (width, height, theme) in DEVICES.items():
            camera = DemoCamera(seed=5)
            with tempfile.TemporaryDirectory() as data, running(Path(data), camera) as service:
                page = chromium.new_page(
                    viewport={"width": width, "height": height}, color_scheme=theme
                )
                page.on("pageerror", print)
                page.goto(service.address())
                for name, _ in walk(Player(page, service.table), camera, players):
                    page.wait_for_timeout(900)  # until the camels have arrived
                    page.screenshot(path=folder / f"{device}-{name}.png", full_page=True)
                page.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 6)
