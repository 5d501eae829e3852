"""python -m tests.proofs.demo CAMELUP: that installed command plays a roll and makes a card."""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests import browser
from tests.cards import imaged
from tests.process import serving, start_game

expect.set_options(timeout=90_000)  # the solver has yet to be compiled

with (
    tempfile.TemporaryDirectory() as data,
    serving(data, "--camera", "demo", program=[sys.argv[1]]) as (_, address),
    sync_playwright() as playwright,
):
    start_game(address, odds="shown")
    page = browser.launch(playwright).new_page()
    page.goto(address)
    page.get_by_role("button", name="Shake the pyramid").click()
    page.locator(".offer .primary").click()
    expect(page.locator("h1")).to_have_text("B to play")
    expect(page.locator(".bar").first).to_contain_text("%")
    card = imaged(Path(data, "bootfs"))
    subprocess.run([sys.argv[1], "card", card], check=True, capture_output=True, cwd=data)
    assert (card / "camelup/install.sh").read_text() == Path("systemd/install.sh").read_text()
print("The installed command plays the demo, and prepares a card.")
