"""xvfb-run python -m tests.proofs.webkit [FOLDER]: a leg, a download and an import in WebKit.

That is Safari's engine, though a current one. It needs Debian's webkit2gtk-driver, xvfb and xauth,
and `pip install selenium`. Screenshots go to FOLDER.
"""

import base64
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from companion.table.commands import EmptyBin
from tests.running import running, wait_for
from tests.tapping import delete, start_game, submit
from vision.cameras.demo import DemoCamera

DOUBLE_TAP = 0.7  # seconds in which the page ignores a second tap on one spot
# This browser saves no file without asking a person, so the proof takes what it is handed.
WATCH = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
const create = URL.createObjectURL;
URL.createObjectURL = (file) => create(window.handed = file);
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => (window.saved = [this.download, reader.result.split(",")[1]]);
  reader.readAsDataURL(handed);
};
"""


def launch():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver")
    return webdriver.WebKitGTK(options=options, service=service)


def text(element):
    return element.get_property("textContent")


class Tablet:
    def __init__(self, driver, pictures):
        self.driver, self.pictures = driver, pictures

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, 60).until(lambda _: condition())
        except TimeoutException:
            self.photograph("stuck")
            raise

    def find(self, selector, words=""):
        found = lambda: self.driver.find_elements(By.CSS_SELECTOR, selector)  # noqa: E731
        return self.until(lambda: next((e for e in found() if words in text(e)), None))

    def tap(self, selector, words=""):
        time.sleep(DOUBLE_TAP)
        self.until(self.find(selector, words).is_enabled)
        self.find(selector, words).click()

    def photograph(self, name):
        if self.pictures:
            time.sleep(1.5)  # until the camels have arrived
            self.driver.save_screenshot(self.pictures / f"webkit-{name}.png")


def play_a_leg(tablet, table):
    for name in ("Ann", "Bo", "Cy"):
        tablet.find(".new-name input").send_keys(name, Keys.ENTER)
    tablet.tap("button", "Shown")
    tablet.tap("button", "More choices")
    tablet.tap("label", "Call the race aloud")
    tablet.tap("button", "Done")
    tablet.tap("button", "On to the set-up roll")
    for left in (2, 1, 0):  # the racers together, and then the grey die twice
        tablet.tap("button", "Shake the pyramid")
        wait_for(table, lambda left=left: len(table.state.setup.unplaced) == left)
    tablet.tap("button", "Start the race")
    tablet.tap(".ticket.red")
    tablet.tap("button.cheer")
    tablet.tap("[aria-label='Space 6']")
    for _ in range(5):
        tablet.tap("button", "Shake the pyramid")
        tablet.tap(".offer .primary")
    tablet.find(".players h2", "Leg 1 pays")
    tablet.find(".bar", "%")
    shown = {
        name: text(tablet.find(f"[data-player={name}] .money")) for name in ("Ann", "Bo", "Cy")
    }
    assert shown == {name: f"£{money}" for name, money in table.state.game.money.items()}, shown
    tablet.photograph("leg")
    tablet.tap("button", "Payouts")
    tablet.find(".payouts")
    tablet.tap(".close")


def download_and_import(tablet, table, folder):
    played = table.state.live.history
    tablet.tap("[aria-label=Menu]")
    tablet.tap("a", "Past games")
    tablet.tap("button", "Download all")
    name, content = tablet.until(lambda: tablet.driver.execute_script("return window.saved"))
    (folder / name).write_bytes(base64.b64decode(content))
    assert len(zipfile.ZipFile(folder / name).namelist()) == 1
    start_game(table)
    delete(table, 1)
    submit(table, EmptyBin((1,)))
    tablet.find("input[type=file]").send_keys(str(folder / name))
    tablet.find("p.gain", "Added 1 game.")
    assert table.snapshots.latest.record(3).history.actions == played.actions


def main(pictures):
    with tempfile.TemporaryDirectory() as data, launch() as driver:
        with running(Path(data), DemoCamera(seed=5)) as service:
            driver.set_window_rect(0, 0, 1024, 806)
            driver.get(service.address())
            driver.execute_script(WATCH)
            tablet = Tablet(driver, pictures)
            play_a_leg(tablet, service.table)
            download_and_import(tablet, service.table, Path(data))
            assert driver.execute_script("return faults") == []
            driver.get(service.address() + "tv")
            tablet.find("h1", "A to play")
            tablet.photograph("tv")
        print(f"WebKit {driver.capabilities['browserVersion']} plays, downloads and imports.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
