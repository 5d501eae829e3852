"""python -m benchmarks.readme_film docs/roll.gif: the README's film of one roll.

The die is rendered, and is read by the real reader. Each frame of the camels' journey is taken
with the page's animations held still, so the film is smooth on a slow machine too.
"""

import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from companion.rules.actions import Roll, Ticket, Tile
from companion.rules.game import new_game
from companion.rules.history import History
from companion.rules.record import Options, Record
from tests import browser
from tests.games import position
from tests.page.player import Player
from tests.page.test_drama import FREEZE
from tests.running import Finger, running
from tests.tapping import put_on_table
from vision.cameras.demo import DemoCamera

FRAME, JOURNEY = 50, 1300  # ms
MUTE = "Object.defineProperty(window, 'speechSynthesis', {value: undefined});"
CALLING = "localStorage.camelup = JSON.stringify({caller: true});"
SEEK = """(time) => document.getAnimations().forEach((one) => {
  one.pause();
  one.currentTime = time;
})"""


def game() -> Record:
    board = position(
        {4: "purple", 5: "green", 6: "blue yellow", 3: "red", 14: "black", 15: "white"}
    )
    start = new_game(board, ["Amira", "Chen", "Femi", "Greta"])
    actions = [Ticket("green"), Roll("white", 2), Ticket("blue"), Roll("yellow", 2), Roll("red", 1)]
    actions += [Ticket("purple"), Roll("purple", 1), Tile(11, 1)]
    history = History(start).with_actions(actions)
    return Record(history, Options(odds="shown"))


def frames(page: Page, length: int, then_hold: int) -> Iterator[tuple[Image.Image, int]]:
    for time in range(0, length + 1, FRAME):
        page.evaluate(SEEK, time if time < length else 10_000)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        yield picture, FRAME if time < length else then_hold


def film() -> list[tuple[Image.Image, int]]:
    camera = DemoCamera(seed=5)
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), camera) as service,
        sync_playwright() as playwright,
    ):
        put_on_table(service.table, game())
        page = browser.launch(playwright).new_page(viewport={"width": 1024, "height": 720})
        page.add_init_script(FREEZE + MUTE + CALLING)
        page.clock.install()
        page.goto(service.address())
        player = Player(page, service.table)
        expect(page.locator(".bar").last).to_contain_text("%", timeout=120_000)
        taken = list(frames(page, 0, 1200))
        camera.throw(2, [("blue", 2)])
        expect(page.locator("img.photo")).to_have_js_property("naturalWidth", 192)
        taken += frames(page, 350, 1500)
        player.changing_the_game(Finger().press)
        expect(page.locator(".bar").last).to_contain_text("%")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.2)  # the caption stays
        return [*taken, *frames(page, JOURNEY, 3500)]


def main(path: Path) -> None:
    pictures, times = zip(*film(), strict=True)
    width, height = pictures[0].size
    sample = Image.new("RGB", (width, 3 * height))
    for row, picture in enumerate((pictures[0], pictures[8], pictures[-1])):
        sample.paste(picture, (0, row * height))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
