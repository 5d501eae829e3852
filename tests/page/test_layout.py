"""Every screen, with eight long names, in the languages whose words are longest."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.page.screens import LONG_NAMES, WALKS
from vision.cameras.demo import DemoCamera

SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SCROLLING = """() =>
  [...document.querySelectorAll("html, main, .panel, .now, .seats, .controls, .dialog")]
  .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map((e) => `scrolls: ${e.tagName}.${e.className} ${e.scrollWidth}x${e.scrollHeight}`)"""
SPILLING = """() =>
  [...document.querySelectorAll("button, .button, .bar, .own-card, .tile, .card, h1, h2")]
  .filter((e) => e.offsetParent && e.scrollWidth > e.clientWidth + 1)
  .map((e) => `spills: ${e.tagName}.${e.className} ${e.textContent}`)"""
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("button, a, select, label, input:not(label *)")]
  .filter((e) => e.offsetParent && Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => `small: ${e.outerHTML.slice(0, 80)}`)"""
# Each rider must stand most of a camel above the one below, and all must be on the track.
SQUASHED = """() => [...document.querySelectorAll(".runner")].flatMap((runner) => {
  const [box, track] = [runner, runner.closest(".track")].map((e) => e.getBoundingClientRect());
  const { space, height } = runner.dataset;
  const below = runner.parentNode.querySelector(
    `[data-space="${space}"][data-height="${height - 1}"]`)?.getBoundingClientRect();
  const squashed = below && below.bottom - box.bottom < 0.55 * box.height;
  const tiny = Math.min(innerWidth, innerHeight) > 640 && height < 5 && box.height < 30;
  return squashed || tiny || box.top < track.top ? [`squashed: ${runner.dataset.camel}`] : [];
})"""
TELEVISION = """() => {
  const found = [...document.querySelectorAll("button, a, input, select")].map((e) => e.outerHTML);
  const texts = document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: e } = texts.currentNode;
    const size = parseFloat(getComputedStyle(e).fontSize);
    if (data.trim() && e.offsetParent && size < 28) found.push(`${size}px: ${e.className} ${data}`);
  }
  return found;
}"""


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [
        f"{one['id']}: {one['nodes'][0]['html'][:120]}"
        for one in found
        if one["impact"] in ("serious", "critical")
    ]


DEVICES = [
    ("", (1024, 768), "fr", "light"),
    ("", (962, 601), "de", "dark"),
    ("", (768, 1024), "de", "dark"),
    ("", (390, 760), "es", "light"),
    ("seat", (360, 640), "de", "light"),
    ("seat", (360, 640), "fr", "dark"),
    ("seat", (390, 844), "es", "dark"),
    ("seat", (844, 390), "en", "light"),
    ("tv", (1920, 1080), "de", "dark"),
    ("tv", (1920, 1080), "fr", "light"),
    ("tv", (1024, 768), "es", "light"),
    ("tv", (768, 1024), "de", "light"),
]
# axe is slow, so it sees each screen in each theme once, on the first device that shows it.
AUDITED = {(path, theme): size for path, size, _, theme in reversed(DEVICES)}


@pytest.mark.parametrize(
    ("path", "size", "language", "theme"),
    DEVICES,
    ids=lambda value: "x".join(map(str, value)) if isinstance(value, tuple) else value or "table",
)
def test_every_screen_fits_can_be_touched_and_is_accessible(
    serve, visit, path, size, language, theme
):
    camera = DemoCamera(seed=5)
    device = {"color_scheme": theme, "reduced_motion": "reduce", "locale": language}
    player = visit(serve(camera), path, size, **device)
    page, faults = player.page, []
    for name, one_screen in WALKS[path](player, camera, LONG_NAMES):
        page.evaluate(SETTLED)
        checks = [SMALL_TARGETS, SPILLING, SQUASHED]
        checks += [SCROLLING] * (one_screen and (size[0] > 640 or path == "seat"))
        if size[1] < 600 and page.locator(".dialog").count():
            checks = [SMALL_TARGETS, SPILLING]  # on a phone lying on its side, sheets may scroll
        checks += [TELEVISION] * (size == (1920, 1080))
        found = [fault for check in checks for fault in page.evaluate(check)]
        if page.evaluate("document.documentElement.scrollWidth") > size[0]:
            found.append("scrolls sideways")
        if AUDITED[path, theme] == size:
            found += serious_violations(page)
        faults += [f"{name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_tables_page_grows_with_its_screen(serve, visit):
    service = serve()
    sizes = [
        visit(service, size=size).page.locator(".primary.big").bounding_box()["height"]
        for size in ((1024, 690), (1920, 1080))
    ]
    assert sizes[1] / sizes[0] == pytest.approx(1.5, abs=0.02)
