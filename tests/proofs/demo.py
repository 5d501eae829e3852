"""python -m tests.proofs.demo CAMELUP: that installed command plays a roll of the demo."""

import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests import browser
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
print("The installed demo plays.")
