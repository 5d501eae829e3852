import zipfile

from playwright.sync_api import expect

from companion.rules.actions import Roll, Ticket, Tile
from companion.table.commands import FreeSeat, LetAct, Rematch
from tests.dice import rolled
from tests.page.player import playing
from tests.running import wait_for
from tests.tapping import (
    act,
    delete,
    finish_race,
    history,
    roll,
    see,
    start_game,
    submit,
)
from vision.cameras.demo import DemoCamera


def test_a_wrong_reading_is_corrected_in_two_taps(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    expect(page.locator(".offer")).to_contain_text("A rolled")
    player.take_turn(Roll("black", 3))
    assert (player.taps, history(player.table).actions) == (
        2,
        (Roll("black", 3, player="A", leg=1),),
    )


def test_another_action_first_asks_about_the_forgotten_roll(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    expect(page.locator(".offer")).to_be_visible()
    player.tap("Take the red 5 ticket")
    expect(page.locator("#sheet h2")).to_have_text("Confirm A's blue 2?")
    player.tap("Yes, confirm it")
    expect(page.locator("h1")).to_have_text("C to play")
    assert player.table.state.game.player("B").tickets == (("red", 5),)


def test_a_tile_that_was_tapped_late_goes_in_before_the_next_players_roll(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    expect(page.locator(".offer")).to_contain_text("A rolled")
    player.tap("Cheer")
    player.tap_in_sheet("made this move first")
    player.tap_in_sheet("Space 9")
    expect(page.locator(".offer")).to_contain_text("B rolled")
    player.changing_the_game(lambda: player.tap("Confirm"))
    assert [action.player for action in history(player.table).actions] == ["A", "B"]


def test_another_roll_teaches_the_reader_nothing_and_the_ticket_still_counts(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    expect(page.locator(".offer")).to_be_visible()
    player.tap("Take the red 5 ticket")
    for name in ("It was another roll", "green", "green 3"):
        player.tap_in_sheet(name)
    expect(page.locator(".last")).to_have_text("B takes the red 5 ticket")
    assert player.table.profiles.corrections(2) == []


def test_the_problem_report_asks_for_the_pin_and_is_saved(serve, visit):
    player = visit(serve(host_pin="2468"))
    player.tap("Menu")
    player.tap_in_sheet("Save a problem report")
    player.page.get_by_label("PIN").fill("2468")
    with player.page.expect_download() as saved:
        player.tap("Unlock")
    assert zipfile.ZipFile(saved.value.path()).namelist() == ["report.json"]


def test_a_press_at_a_bare_tray_shows_the_camera_s_view_to_whoever_has_the_pin(serve, visit):
    service = serve(DemoCamera(seed=1), host_pin="2468")
    start_game(service.table)
    wait_for(service.table, lambda: not service.table.snapshots.latest.camera.problem)
    player, television = visit(service), visit(service, "tv")
    player.page.keyboard.press("Space")
    for page in player.page, television.page:
        expect(page.get_by_text("looked again and sees no die").first).to_be_visible()
    assert television.page.locator("img.photo").count() == 0
    player.tap("Show picture")
    player.page.get_by_label("PIN").fill("2468")
    player.tap("Unlock")
    view = player.page.get_by_alt_text("What the camera sees")
    expect(view).to_have_js_property("naturalWidth", 640)
    player.tap("What the camera sees")
    expect(player.page.locator("#sheet img")).to_have_js_property("naturalWidth", 640)
    player.press("page.close")
    player.tap("Nothing was confirmed")
    expect(view).to_have_count(0)


def test_an_abandoned_form_leaves_the_rematch_alone(serve, visit):
    player, page, _ = playing(serve, visit)
    player.press("menu.title")
    player.press("start.title")
    player.type_name("Zed")
    page.go_back()
    finish_race(player.table)
    player.press("finale.rematch")
    player.press("setup.change")
    expect(player.chairs()).to_have_text(["A", "B", "C"])


def test_a_phone_is_told_when_its_seat_is_freed(serve, visit):
    player, _, service = playing(serve, visit)
    phone = visit(service, "seat", (360, 640))
    phone.tap("A", exact=True)
    phone.sees(".controller")
    submit(player.table, FreeSeat("A"))
    expect(phone.page.get_by_role("alert")).to_contain_text("The seat of A was freed")


def test_a_forgotten_roll_stays_with_its_roller_when_another_player_is_picked(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    expect(page.locator(".offer")).to_be_visible()
    page.locator("[data-player=C] .named").click()
    player.tap_in_sheet("Yes, C plays now")
    expect(page.locator("h1")).to_have_text("C, out of turn")
    player.caught_up()
    player.tap("Take the red 5 ticket")
    player.tap_in_sheet("Yes, confirm it")
    expect(page.locator(".last")).to_have_text("C takes the red 5 ticket")
    assert [action.player for action in history(player.table).actions] == ["A", "C"]


def test_a_tick_in_the_menu_takes_effect(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Menu")
    page.get_by_label("Hide balances").click()
    expect(page.locator(".money").first).to_have_text("£?")


def test_the_space_bar_is_the_button_even_with_a_ticket_in_focus(serve, visit):
    player, page, _ = playing(serve, visit)
    player.take_turn(Ticket("red"))
    see(player.table, rolled("blue", 2))
    player.changing_the_game(lambda: page.keyboard.press("Space"))
    assert [type(action) for action in history(player.table).actions] == [Ticket, Roll]
    player.changing_the_game(lambda: page.keyboard.down("Space"))
    page.keyboard.up("Space")
    expect(page.locator(".message")).to_contain_text("Undone: B rolls blue 2")


def test_out_of_turn_is_asked_about_reaches_the_phone_and_marks_the_skipped(serve, visit):
    player, page, service = playing(serve, visit)
    phone = visit(service, "seat", (390, 760))
    phone.tap("B", exact=True)
    page.locator("[data-player=B] .named").click()
    player.tap_in_sheet("Yes, B plays now")
    expect(phone.page.locator("h1")).to_have_text("Your turn")
    phone.take_turn(Ticket("red"))
    expect(page.locator("[data-player=A]")).to_contain_text("skipped")
    expect(page.locator("h1")).to_have_text("C to play")


def test_a_slow_tap_stays_the_move_of_the_player_that_its_screen_showed(serve, visit):
    player, page, _ = playing(serve, visit)

    def held_back(route):
        submit(player.table, LetAct(player.table.state.version, "B"))
        route.continue_()

    page.route("**/api/actions", held_back)
    player.take_turn(Ticket("red"))
    assert player.table.state.game.player("A").tickets == (("red", 5),)


def test_a_race_without_players_in_the_demo(serve, visit):
    player = visit(serve(DemoCamera(seed=2)))
    player.tap("First: orange")
    for name in ("More choices", "Race and odds only", "Done"):
        player.tap(name)
    player.tap("On to the set-up roll")
    player.tap("Shake the pyramid")
    wait_for(player.table, lambda: not player.table.state.setup.unplaced)
    player.changing_the_game(lambda: player.tap("Start the race"))
    player.take_turn(Tile(9, -1))
    player.tap("Shake the pyramid")
    expect(player.page.locator("img.photo")).to_have_js_property("naturalWidth", 192)
    player.changing_the_game(lambda: player.page.locator(".offer .primary").click())
    expect(player.page.locator(".bar b").first).to_contain_text("%")
    assert (player.table.state.game.position.rolls_left, player.table.state.game.players) == (4, ())


def test_a_phone_plays_a_secret_card_and_names_stay_text(serve, visit):
    names = ["<b>x</b>", "=1+1", "Zoë 🐪"]
    player, page, service = playing(serve, visit, names, cards="phones")
    phone = visit(service, "seat", (390, 760))
    phone.tap(names[0])
    expect(phone.page.locator("h1")).to_have_text("Your turn")
    phone.tap("Winner card")
    phone.changing_the_game(lambda: phone.tap_in_sheet("purple"))
    expect(phone.page.locator(".own-card")).to_have_count(0)
    phone.tap("tap to look")
    expect(phone.page.locator(".own-card.purple")).to_have_text("to win")
    expect(page.locator(".last")).to_have_text("<b>x</b> plays a card on the winner pile")
    expect(page.locator(".player .who")).to_have_text(names)
    finish_race(player.table)
    player.tap("Turn the cards")
    expect(page.locator(".card")).to_have_class("card purple")
    expect(page.locator(".victory")).to_be_visible()


def test_the_pin_is_asked_for_and_the_undo_then_goes_through(serve, visit):
    service = serve(host_pin="2468")
    start_game(service.table)
    act(service.table, "ticket", camel="red")
    player = visit(service)
    player.tap("undo")
    player.page.get_by_label("PIN").fill("2468")
    player.changing_the_game(lambda: player.tap("Unlock"))
    assert history(service.table).steps == ()


def test_a_page_that_loses_touch_says_so_and_catches_up(serve, visit):
    player, page, _ = playing(serve, visit)
    page.context.set_offline(True)
    expect(page.locator(".stale")).to_contain_text("may be out of date")
    roll(player.table, "blue 1")
    page.context.set_offline(False)
    expect(page.locator(".stale")).to_have_count(0)
    assert page.locator("h1").inner_text().split() == ["B", "to", "play"]


def test_the_teach_in_on_the_page(serve, visit):
    camera = DemoCamera(seed=3)
    player = visit(serve(camera), "#camera")
    player.tap("Start the teach-in")
    page, camels = player.page, ("blue", "green", "red", "yellow", "purple", "white")
    for number, faces in enumerate(
        [*([(c, v) for c in camels] for v in (1, 2, 3)), [("black", 3)]], 1
    ):
        expect(page.locator("h2").first).to_contain_text(f"picture {number} of 4")
        while camera.busy:
            page.wait_for_timeout(50)
        player.tap("Lay them out for me")
        wait_for(
            player.table,
            lambda faces=faces: {d.face for d in player.table.state.lying.values()} == set(faces),
        )
        player.tap("Take the picture")
    expect(page.locator(".verdict")).to_have_text("Every face is told apart clearly.")
    box = page.locator(".view").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 10, box["y"] + box["height"] - 10)
    with page.expect_response("**/api/teach/area"):
        page.mouse.up()
    player.tap("Keep this teach-in")
    expect(page.locator("h1")).to_have_text("Camel Up companion")
    profile = player.table.profiles.profile(2)
    assert (len(profile.taught), round(profile.area[0], 2)) == (19, 0.25)


def test_the_camera_page_drops_no_roll_and_a_teach_in_is_announced_everywhere(serve, visit):
    service = serve(camera := DemoCamera(seed=3))
    start_game(service.table)
    tablet, phone, host = visit(service), visit(service, "seat"), visit(service, "#camera")
    expect(host.page.locator(".view")).to_be_visible()
    camera.throw(2, [("red", 2)])
    expect(tablet.page.locator(".offer strong")).to_have_text("Red 2")
    host.tap("Start the teach-in")
    for screen in (tablet, phone):
        expect(screen.page.locator(".teaching")).to_contain_text("the camera offers no rolls")
    host.tap("Back to the table")
    expect(tablet.page.locator(".teaching")).to_have_count(0)


def test_every_screen_names_the_same_roller_and_the_table_can_change_it(serve, visit):
    player, page, service = playing(serve, visit)
    phone = visit(service, "seat", (390, 760))
    phone.tap("C", exact=True)
    see(player.table, rolled("blue", 2))
    expect(phone.page.locator(".offer .primary")).to_be_disabled()
    player.tap("Someone else?")
    player.tap_in_sheet("C", exact=True)
    for screen in (page, phone.page):
        expect(screen.locator(".offer .who")).to_have_text("C rolled")
    phone.changing_the_game(lambda: phone.tap("Confirm", exact=True))
    assert history(player.table).actions == (Roll("blue", 2, player="C", leg=1),)


def test_a_phone_that_begins_a_correction_stops_the_countdown(serve, visit):
    player, _, service = playing(serve, visit, auto_confirm=True)
    phone = visit(service, "seat", (390, 760))
    phone.tap("A", exact=True)
    expect(phone.page.locator("h1")).to_have_text("Your turn")
    see(player.table, rolled("blue", 2))
    expect(phone.page.locator(".countdown")).to_be_attached()
    phone.tap("green die")
    wait_for(
        player.table,
        lambda: not player.table.state.offers or player.table.state.offers[0].questioned,
    )
    assert history(player.table).steps == ()


def test_a_second_set_up_roll_is_asked_about(serve, visit):
    player = visit(serve())
    player.name_players("ABC")
    wait_for(player.table, lambda: player.table.state.setup)
    see(player.table, rolled("blue", 1), rolled("blue", 3))
    expect(player.page.locator(".second-roll")).to_contain_text("blue on 3")
    player.tap("Use the new roll")
    expect(player.page.locator("[data-camel=blue]")).to_have_attribute("data-space", "3")


def test_all_games_are_downloaded_with_one_tap_and_imported_again(serve, visit):
    player, page, _ = playing(serve, visit)
    finish_race(player.table)
    start_game(player.table)
    page.goto(page.url + "#history")
    with page.expect_download() as saved:
        player.tap("Download all")
    delete(player.table, 1)
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.locator("p.gain")).to_have_text("Added 1 game. Already here: 1 game.")


def test_a_cancelled_pin_leaves_a_way_to_unlock_and_the_menu_locks_again(serve, visit):
    player = visit(serve(DemoCamera(seed=1), host_pin="2468"), "#camera")
    player.tap("Cancel")
    player.tap("Unlock")
    player.page.get_by_label("PIN").fill("2468")
    player.page.keyboard.press("Enter")
    expect(player.page.locator(".view")).to_be_visible()
    player.lock_the_camera_page()
    player.tap("Unlock")
    expect(player.page.get_by_label("PIN")).to_be_visible()


def test_the_start_screen_asks_for_names_goes_on_with_enter_and_leaves_odds_off(serve, visit):
    player = visit(serve())
    page = player.page
    for name in (
        "More choices",
        "Race and odds only",
        "The whole score",
        "Done",
        "On to the set-up roll",
    ):
        player.tap(name)
    expect(page.locator(".message.bad")).to_contain_text("Add 3 more players")
    page.get_by_label("A new name").focus()
    page.keyboard.type("Ann\nBo\nCy\nDi")
    assert not player.table.state.setup
    player.tap("On to the set-up roll")
    wait_for(player.table, lambda: player.table.state.setup)
    setup = player.table.state.setup
    assert (setup.names, setup.options.odds) == (("Ann", "Bo", "Cy", "Di"), "off")


def test_the_what_if_board_outlasts_a_reload(serve, visit):
    player = visit(serve(), "#what-if")
    player.tap("Space 9", exact=True)
    player.page.reload()
    expect(player.page.locator("[data-camel=blue]")).to_have_attribute("data-space", "9")


def test_a_phone_says_why_it_cannot_do_something(serve, visit):
    player, _, service = playing(serve, visit, cards="phones")
    roll(player.table, "blue 1")
    phone = visit(service, "seat", (390, 760))
    phone.tap("B", exact=True)
    see(player.table, rolled("blue", 3))
    expect(phone.page.locator(".offer")).to_be_visible()
    phone.tap("Take the red")
    expect(phone.page.locator(".message.bad")).to_contain_text("Sort it out on the tablet")
    submit(player.table, Rematch())
    expect(phone.page.locator("h1")).to_have_text("Welcome, B")
