import pytest
from playwright.sync_api import expect

from tests.page.player import playing
from tests.page.screens import NAMES, WALKS
from tests.tapping import act, history
from vision.cameras.demo import DemoCamera

WITH_FIGURES = {"offer", "settlement", "odds", "crowded", "payouts", "reveal", "final", "my-turn"}
# Numbers in sentences and headings, on dice and on the track's stones speak for themselves,
# and a phone's payout opens the whole account.
UNEXPLAINED = """() => {
  const root = document.querySelector(".dialog") ?? document.querySelector("main");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const plain = `[data-explain], p, h2, h3, .face, .space, .reading, .pick, .dots > small, .deed,
    .own .bank`;
  const found = [];
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (/\\d/.test(data) && !parentElement.closest(plain)) found.push(parentElement.outerHTML);
  }
  return found;
}"""


@pytest.mark.parametrize("path", ["", "seat"])
def test_every_figure_of_the_game_has_an_explanation(serve, visit, path):
    camera = DemoCamera(seed=5)
    player = visit(serve(camera), path, reduced_motion="reduce")
    screens = (name for name, _ in WALKS[path](player, camera, NAMES) if name in WITH_FIGURES)
    assert [found for _ in screens for found in player.page.evaluate(UNEXPLAINED)] == []


def test_a_tap_on_a_figure_explains_it_and_the_next_tap_still_counts(serve, visit):
    player, page, _ = playing(serve, visit)
    act(player.table, "ticket", camel="purple")
    player.caught_up()
    page.locator("[data-player=A] .money").click()
    expect(page.locator(".tip")).to_have_text(
        "A has £3. If the leg ends as the camels stand now, A takes £5."
    )
    player.changing_the_game(lambda: player.tap("Take the red"))
    expect(page.locator(".tip")).to_have_count(0)


def test_the_help_gives_five_choices_and_explains_figures_on_buttons_without_a_move(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Your five choices")
    expect(page.locator(".five-choices li")).to_have_count(5)
    expect(page.locator(".five-choices li").last).to_contain_text("six or more players")
    player.tap("What do the numbers mean?")
    expect(page.locator("html.tapped")).to_have_count(0)
    box = page.locator(".ticket.red .coin").bounding_box()
    page.mouse.click(box["x"] + 10, box["y"] + 10)
    expect(page.locator(".tip")).to_contain_text("This ticket pays £5 if red is first")
    player.tap("Done")
    expect(page.locator(".veil, .tip")).to_have_count(0)
    assert history(player.table).steps == ()
