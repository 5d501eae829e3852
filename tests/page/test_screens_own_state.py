"""What a screen or a sheet remembers lasts as long as it does, and no longer."""

from playwright.sync_api import expect

from companion.table.commands import CancelSetup, Rematch
from tests.page.player import playing
from tests.tapping import finish_race, roll, start_game, submit


def test_a_look_at_the_camera_loses_no_names(serve, visit):
    player, page, _ = playing(serve, visit)
    for code in ("menu.title", "start.title"):
        player.press(code)
    player.type_name("Dee")
    for code in ("menu.title", "camera.title"):
        player.press(code)
    player.sees("main.camera")
    page.go_back()
    expect(player.chairs()).to_have_text(["A", "B", "C", "Dee"])


def test_a_sheet_goes_with_its_game_or_its_page(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, "red 1")
    for code in ("door.open", "door.twice"):
        player.press(code)
    player.sees("ol.turns")
    start_game(player.table, "XYZ")
    expect(page.locator("[role=dialog]")).to_have_count(0)
    for code in ("menu.title", "what_if.title", "menu.title"):
        player.press(code)
    page.go_back()
    expect(page.locator("[role=dialog]")).to_have_count(0)


def test_a_half_made_repair_outlasts_a_set_up_that_is_cancelled(serve, visit):
    player, page, _ = playing(serve, visit)
    for code in ("door.open", "door.match"):
        player.press(code)
    page.locator(".balances input").first.fill("17")
    submit(player.table, Rematch())
    player.sees("main.setup")
    submit(player.table, CancelSetup())
    for code in ("door.open", "door.match"):
        player.press(code)
    expect(page.locator(".balances input").first).to_have_value("17")


def test_a_games_page_says_that_it_is_gone_and_follows_it_to_its_end(serve, visit):
    player, page, service = playing(serve, visit)
    page.goto(service.address() + "#game/7")
    expect(page.locator("main")).to_have_text("There is no game 7.")
    page.goto(service.address() + "#game/1")
    expect(page.locator("main")).to_contain_text("can be reviewed once it is over")
    finish_race(player.table)
    player.sees(".verdicts")
