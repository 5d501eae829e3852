"""python -m benchmarks.screenshots FOLDER: a picture of every screen, on each kind of device."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from companion.messages import catalogue
from tests import browser
from tests.page.player import SCENE_TIMERS, Player
from tests.page.screens import LONG_NAMES, NAMES, WALKS
from tests.running import running
from vision.cameras.demo import DemoCamera

# The page's path, and the screen's size.
DEVICES = {
    "wide": ("", 1024, 768),
    "low": ("", 1024, 690),
    "laptop": ("", 1280, 609),
    "budget": ("", 962, 601),
    "squat": ("", 960, 540),
    "tall": ("", 768, 1024),
    "monitor": ("", 1920, 1080),
    "pocket": ("", 390, 844),
    "tv": ("tv", 1920, 1080),
    "propped": ("tv", 768, 1024),
    "phone": ("seat", 390, 844),
    "small": ("seat", 360, 640),
}


def photograph(chromium: Browser, device: str, given: argparse.Namespace) -> None:
    path, width, height = DEVICES[device]
    camera, names = DemoCamera(seed=5), LONG_NAMES if given.crowd else NAMES[: given.players]
    with tempfile.TemporaryDirectory() as data, running(Path(data), camera) as service:
        page = chromium.new_page(
            viewport={"width": width, "height": height},
            color_scheme=given.theme,
            locale=given.language,
            reduced_motion="reduce",
        )
        page.on("pageerror", print)
        page.add_init_script(SCENE_TIMERS)
        page.goto(service.address() + path)
        player = Player(page, service.table, catalogue(given.language))
        player.caught_up()
        for name, _ in WALKS[path](player, camera, names):
            page.wait_for_timeout(200)
            page.screenshot(path=given.folder / f"{device}-{name}.png")
        page.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("devices", nargs="*", default=list(DEVICES), help=", ".join(DEVICES))
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--crowd", action="store_true", help="eight players with long names")
    parser.add_argument("--language", default="en")
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        launched = browser.launch(playwright)
        for chosen in arguments.devices:
            photograph(launched, chosen, arguments)
