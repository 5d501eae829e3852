import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.page.screens import walk
from vision.cameras.demo import DemoCamera

SCROLLING = """() =>
  [...document.querySelectorAll("html, main, .panel, .now, .seats, dialog[open]")]
  .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map((e) => `${e.tagName}.${e.className} ${e.scrollWidth}x${e.scrollHeight}`)"""
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("button, a, select, label, input:not(label *)")]
  .filter((e) => e.offsetParent && Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => e.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(
    ("size", "theme"),
    [((1024, 768), "light"), ((1024, 700), "dark"), ((768, 1024), "dark"), ((390, 760), "light")],
)
def test_every_screen_fits_can_be_touched_and_is_accessible(serve, visit, size, theme):
    camera = DemoCamera(seed=5)
    player = visit(serve(camera), size=size, color_scheme=theme, reduced_motion="reduce")
    page, faults = player.page, []
    for name, one_screen in walk(player, camera):
        found = page.evaluate(SMALL_TARGETS)
        if one_screen and size[0] > 640:
            found += page.evaluate(SCROLLING)
        if page.evaluate("document.documentElement.scrollWidth") > size[0]:
            found.append("scrolls sideways")
        for violation in Axe().run(page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                found.append(f"{violation['id']}: {violation['nodes'][0]['html'][:120]}")
        faults += [f"{name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
