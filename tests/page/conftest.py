from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from companion.messages import catalogue
from tests import browser as chromium
from tests.page.player import SCENE_TIMERS, Player
from tests.running import running

HERE, WHOLE_GAME = Path(__file__).parent, "test_whole_game.py"
LANGUAGE = "document.documentElement.lang"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick run has the whole game, which starts first, and no other test of the page."""
    for item in items:
        if item.path.parent == HERE and item.path.name != WHOLE_GAME:
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: item.path.name != WHOLE_GAME)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as services:
        yield lambda camera=None, **settings: services.enter_context(
            running(tmp_path, camera, **settings)
        )


@pytest.fixture
def visit(browser, serve):
    """Opens a page on a device of its own. A script error on any of them fails the test."""
    contexts, errors = [], []

    def open_page(service, path="", size=(1024, 768), script="", locale="en", host=None, **options):
        """`script` runs before the page's own."""
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, locale=locale, **options))
        contexts[-1].add_init_script(SCENE_TIMERS + script)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(service.address().replace("127.0.0.1", host or "127.0.0.1") + path)
        page.wait_for_selector(".screen")
        player = Player(page, service.table, catalogue(page.evaluate(LANGUAGE)))
        player.caught_up()
        return player

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
