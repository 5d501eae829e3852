from playwright.sync_api import expect

from companion.table.commands import Press, Sender
from tests.page.player import playing
from tests.tapping import finish_race, hold, roll, start_game


def test_a_deleted_game_is_brought_back_from_the_bin(serve, visit):
    player, page, _ = playing(serve, visit)
    finish_race(player.table)
    start_game(player.table, "XYZ")
    page.goto(page.url + "#history")
    player.tap("Delete")
    player.tap_in_sheet("Delete")
    expect(page.locator(".games li")).to_have_count(1)
    player.tap("Bring back")
    expect(page.locator(".games li")).to_have_count(2)
    expect(page.locator(".bin")).to_have_count(0)


def test_a_running_game_is_not_replaced_without_asking(serve, visit):
    player, page, service = playing(serve, visit)
    finish_race(player.table)
    hold(player.table)
    page.goto(service.address() + "#history")
    player.tap("Bring back")
    expect(page.locator("[role=dialog]")).to_contain_text("The version on the table now goes")
    player.tap_in_sheet("Cancel")
    start_game(player.table, "XYZ")
    page.goto(service.address() + "#game/1")
    player.press("review.resume")
    expect(page.locator("[role=dialog]")).to_contain_text("That game is not finished")
    assert player.table.state.game.names == tuple("XYZ")
    player.press("review.resume")
    expect(page.locator("h1")).to_have_text("C to play")
    assert player.table.state.game.names == tuple("ABC")


def test_a_tablet_waits_for_the_button_and_then_saves_the_backup(serve, visit, monkeypatch):
    monkeypatch.setattr("companion.web.games.is_local", lambda: False)
    player, page, service = playing(serve, visit, hide_money=True)
    roll(player.table, "red 1")
    page.goto(service.address() + "#history")
    player.press("history.backup")
    expect(page.locator("[role=dialog]")).to_contain_text("press the table's button")
    with page.expect_download() as saved:
        player.table.submit(Press(None), Sender.BUTTON)
    expect(page.locator("[role=dialog]")).to_have_count(0)
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.locator(".files [role=status]")).to_have_text("Already here: 1 game.")


def test_any_screen_of_past_games_shows_how_far_an_import_has_got(serve, visit):
    service = serve()
    page = visit(service, "#history").page
    service.table.snapshots.publish(importing=40)
    expect(page.locator("progress")).to_have_attribute("value", "40")
