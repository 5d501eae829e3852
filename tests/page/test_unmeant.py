"""Nothing is recorded that nobody meant, and no screen goes dead."""

import re

import pytest
from gpiozero import Device
from playwright.sync_api import expect

from companion.table import commands, watching
from tests.dice import rolled
from tests.page.player import playing
from tests.running import wait_for
from tests.tapping import act, confirm, finish_race, history, roll, see, send, start_game, undo
from vision.cameras.demo import DemoCamera

STALL = """addEventListener("click", () => setTimeout(() => {
  for (const until = performance.now() + 700; performance.now() < until; );
}), { once: true })"""
LEG = ("green 3", "red 1", "blue 1", "purple 1", "black 1")


def middle(page, name):
    box = page.get_by_role("button", name=name).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_at(page, spot, when):
    """The finger's own time, which a stalled page cannot change."""
    device = page.context.new_cdp_session(page)
    for kind in ("mousePressed", "mouseReleased"):
        where = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
        device.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": when, **where})


@pytest.mark.parametrize(
    ("first", "name"), [(None, "Take the red"), ("green die", "green 2"), ("Booing", "Space 9")]
)
def test_a_double_tap_is_one_move_on_a_stalled_page(serve, visit, first, name):
    player, page, _ = playing(serve, visit)
    if first:
        player.tap(first)
        page.wait_for_timeout(700)
    spot, now = middle(page, name), page.evaluate("Date.now() / 1000")
    page.evaluate(STALL)
    player.changing_the_game(lambda: tap_at(page, spot, now))
    page.wait_for_timeout(300)
    tap_at(page, spot, now + 0.25)
    page.wait_for_timeout(300)
    assert (len(history(player.table).steps), page.locator("[role=dialog]").count()) == (1, 0)
    expect(page.locator(".message.bad")).to_have_count(0)


@pytest.mark.parametrize("size", [(768, 1024), (1024, 768)])
@pytest.mark.parametrize("die", ["blue", "red", "purple"])
def test_a_dies_faces_open_clear_of_the_finger(serve, visit, size, die):
    player, page, _ = playing(serve, visit)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.mouse.click(*(spot := middle(page, f"{die} die")))
    box = page.locator(".dialog").bounding_box()
    beside = not box["x"] <= spot[0] <= box["x"] + box["width"]
    assert beside or not box["y"] - 29 < spot[1] < box["y"] + box["height"] + 29
    player.changing_the_game(lambda: page.mouse.click(*middle(page, f"{die} 1")))


def test_a_figure_in_a_players_row_only_explains(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, *LEG)
    page.locator("[data-player=B] .bank").click()
    player.sees(".tip")
    assert (player.table.state.picked, page.locator("[role=dialog]").count()) == (None, 0)


@pytest.mark.parametrize(
    "dispute",
    [
        lambda player: Device.pin_factory.pin(17).drive_low(),
        lambda player: player.page.keyboard.down("Space"),
        lambda player: player.tap("red die"),
        lambda player: player.tap("Something's wrong"),
    ],
    ids=["button", "space bar", "die that is out", "door"],
)
def test_any_sign_of_dispute_stops_the_countdown(serve, visit, dispute, monkeypatch):
    monkeypatch.setattr("companion.table.button.COUNTDOWN", 600)
    player, _, _ = playing(serve, visit, auto_confirm=True)
    roll(table := player.table, "red 1")
    see(table, rolled("blue", 2))
    player.sees(".countdown")
    dispute(player)
    wait_for(table, lambda: table.state.offers[0].deadline is None, 10)


def test_the_space_bar_works_under_the_payouts(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, *LEG, "red 1")
    player.tap("Payouts")
    see(player.table, rolled("blue", 2))
    player.changing_the_game(lambda: page.keyboard.press("Space"))
    assert len(history(player.table).steps) == 7


def test_a_hold_of_the_space_bar_that_is_let_go_too_soon_confirms_nothing(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    player.caught_up()
    sent = []
    page.on("request", lambda request: sent.append(request.url.rsplit("/")[-1]))
    page.keyboard.press("Space", delay=1400)
    player.changing_the_game(lambda: page.keyboard.press("Space"))
    assert sent.count("press") == 1


def test_a_held_space_bar_types_nothing_into_the_pin(serve, visit):
    start_game((service := serve(host_pin="1234")).table)
    roll(service.table, "red 1")
    page = visit(service).page
    page.keyboard.down("Space")
    expect(page.locator("[type=password]")).to_be_focused()
    page.keyboard.down("Space")
    expect(page.locator("[type=password]")).to_have_value("")


def test_a_teach_in_goes_on_when_its_hidden_page_comes_back(serve, visit, monkeypatch):
    monkeypatch.setattr(watching, "TEACHING_LAPSES", 1)
    player = visit(serve(DemoCamera(seed=3)), "#camera")
    page, table = player.page, player.table
    player.tap("Start the teach-in")
    wait_for(table, lambda: table.state.teaching)
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    wait_for(table, lambda: not table.state.teaching)
    monkeypatch.undo()
    page.evaluate("delete document.hidden")
    wait_for(table, lambda: table.state.teaching, 10)
    player.tap("Stop")
    page.wait_for_timeout(800)
    assert not table.state.teaching


def test_the_camera_page_outlasts_a_failed_picture_and_follows_the_lock(serve, visit):
    player = visit(serve(DemoCamera(seed=3), host_pin="1234"), "#camera")
    page = player.page
    page.route("**/api/camera.jpg", lambda route: route.abort(), times=1)

    def unlock():
        page.locator("[type=password]").fill("1234")
        page.keyboard.press("Enter")
        player.sees(".view img[src^=blob]")

    unlock()
    player.lock_the_camera_page()
    expect(page.locator(".view")).to_have_count(0)
    player.tap("Unlock")
    unlock()


def test_a_name_cannot_turn_the_sentence_around_it(serve, visit):
    player, page, _ = playing(serve, visit, ["\u202eAna", "B", "C"])
    act(player.table, "ticket", camel="red")
    expect(page.locator(".last .move")).to_have_text("\u2068Ana\u2069 takes the red 5 ticket")


def test_the_what_if_board_is_kept_and_knows_which_tickets_are_gone(serve, visit):
    player, page, _ = playing(serve, visit, odds="shown", hints=True)
    act(player.table, "ticket", camel="purple")
    player.caught_up()
    for name in ("Menu", "What-if board"):
        player.tap(name)
    with page.expect_response(lambda r: "what-if" in r.url and '"9"' in r.request.post_data) as got:
        player.tap("Space 9")
    assert list(got.value.json()["tickets"]["purple"]) == ["3", "2"]
    for name in ("Menu", "Past games", "Menu", "What-if board"):
        player.tap(name)
    expect(page.get_by_role("img", name="space 9")).to_be_visible()


def test_the_demo_says_so(serve, visit):
    player = visit(serve(DemoCamera(seed=3)))
    player.tap("Try a game against the computer")
    expect(player.page.locator(".leg.demo")).to_have_text("Demo")


def test_a_move_that_a_stray_die_held_up_does_not_go_to_the_next_player(serve, visit):
    player, page, _ = playing(serve, visit)
    table = player.table
    see(table, rolled("red", 1))
    expect(page.locator(".offer")).to_be_visible()

    def overtaken(route):
        act(table, "ticket", camel="purple", before_roll=True)
        route.continue_()

    page.route("**/api/offer/dismiss", overtaken)
    player.tap("Take the purple 5 ticket")
    player.tap_in_sheet("Not a roll")
    player.sees("text=did not count")
    assert [action.player for action in history(table).actions] == ["A"]


@pytest.mark.parametrize(
    ("answer", "waiting"), [("Two: red 1 by A, then blue 2", ["B"]), ("One: only red 1", [])]
)
@pytest.mark.parametrize("is_undone", [False, True])
def test_a_die_that_is_tapped_in_swallows_no_other_roll(serve, visit, is_undone, answer, waiting):
    player, _, _ = playing(serve, visit)
    if is_undone:
        roll(player.table, "red 3")
        see(player.table, rolled("blue", 2))
        undo(player.table)
        player.caught_up()
    player.tap("red die")
    if not is_undone:
        see(player.table, rolled("blue", 2))
        player.sees(".offer")
    player.tap_in_sheet("red 1")
    player.changing_the_game(lambda: player.tap_in_sheet(answer))
    assert [(one.player, one.camel) for one in history(player.table).actions] == [("A", "red")]
    assert [offer.roller for offer in player.table.state.offers] == waiting


def test_a_move_that_would_be_a_computers_is_not_dropped_in_silence(serve, visit):
    player, _, _ = playing(serve, visit)
    act(player.table, "hand_over", player="B", level=1)
    see(player.table, rolled("blue", 2))
    player.sees(".offer")
    player.caught_up()
    player.tap("Take the red 5")
    player.tap_in_sheet("Yes, confirm it")
    player.sees("text=the move that you tapped did not count")


def test_an_overtaken_roll_is_asked_about_though_it_was_in_doubt_already(serve, visit):
    player, _, _ = playing(serve, visit)
    roll(player.table, "red 1", "blue 1", "purple 1", "black 1", "green 3")
    see(player.table, rolled("green", 2))
    assert player.table.state.offers[0].has_caveat("doubt.tapped_in")
    undo(player.table)
    player.caught_up()
    player.tap("yellow die")
    player.tap_in_sheet("yellow 1")
    player.tap_in_sheet("Two: yellow 1 by B, then green 2")


def test_a_tap_that_was_aimed_at_skip_names_no_card(serve, visit):
    player, page, _ = playing(serve, visit)
    start_game(table := player.table, cards="phones")
    send(table, commands.TakeSeat, "a phone", name="A")
    act(table, "finish", phone="a phone", pile="winner", camel="blue")
    act(table, "finish", pile="winner")
    finish_race(table)
    player.caught_up()
    page.evaluate("""new MutationObserver((_, watch) => {
      const [first, second] = document.querySelectorAll(".reveal button");
      if (second) watch.disconnect(), first.click();
    }).observe(document.body, { childList: true, subtree: true })""")
    player.tap("Turn the cards")
    player.sees("text=did not count")
    assert table.state.game.cards[1].camel is None


def test_holding_enter_is_one_move(serve, visit):
    player, page, _ = playing(serve, visit)
    page.get_by_role("button", name="Take the blue 5").focus()
    for _ in range(12):
        page.keyboard.down("Enter")
        page.wait_for_timeout(100)
    assert len(history(player.table).actions) == 1


def test_a_look_that_meets_the_lock_opens_no_pin_box(serve, visit):
    player = visit(serve(DemoCamera(seed=3), host_pin="1234"), "#camera")
    page = player.page
    page.locator("[type=password]").fill("1234")
    page.keyboard.press("Enter")
    player.sees(".view")
    page.route("**/api/lock", lambda route: route.fulfill(json={"locked": False, "pin": True}))
    page.context.clear_cookies()
    player.sees("main button:text-is('Unlock')")
    expect(page.locator("[type=password]")).to_have_count(0)


def test_a_player_whose_roll_waits_is_not_said_to_be_skipped(serve, visit):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    player.sees(".offer")
    page.locator("[data-player=C] button").first.click()
    expect(page.locator("#sheet")).to_contain_text("This is for the move after it")


def test_a_tap_aimed_at_a_sheet_that_another_move_has_closed_makes_no_move(serve, visit):
    player, page, _ = playing(serve, visit)
    ticket = middle(page, "Take the green")
    player.tap("blue die")
    page.wait_for_timeout(700)
    roll(player.table, "blue 2")
    player.caught_up()
    page.mouse.click(*ticket)
    expect(page.locator("[role=dialog]")).to_have_count(0)
    page.wait_for_timeout(300)
    assert len(history(player.table).steps) == 1


def test_a_sheet_does_not_pass_to_a_player_whom_another_device_picks(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Cheer")
    player.sees(".spaces")
    send(player.table, commands.LetAct, player="B")
    expect(page.locator(".spaces")).to_have_count(0)


def test_a_tap_on_the_heels_of_another_devices_pick_is_not_that_players_move(serve, visit):
    player, page, _ = playing(serve, visit)
    page.evaluate("""new MutationObserver((_, watching) => {
      if (!document.querySelector("h1").textContent.includes("C")) return;
      watching.disconnect();
      document.querySelector("button.ticket.purple").click();
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    send(player.table, commands.LetAct, player="C")
    expect(page.locator(".message.bad")).to_contain_text("did not count")
    assert not history(player.table).steps


def test_a_late_answer_uncovers_no_move_under_the_button_that_was_tapped(serve, visit):
    player, page, _ = playing(serve, visit)
    correcting_a_red_ticket(player)
    player.tap_in_sheet("blue ticket")
    held, apply = holding_back(page, "/api/repair"), page.get_by_role("button", name="Apply")
    box = apply.bounding_box()
    apply.click()
    expect(apply).to_be_disabled()
    page.wait_for_timeout(800)
    page.evaluate(
        """([x, y]) => new MutationObserver(() => {
          if (document.querySelector(".dialog")) return;
          window.beneath ??= document.elementFromPoint(x, y).tagName;
        }).observe(document.body, { subtree: true, childList: true })""",
        [box["x"] + box["width"] - 5, box["y"] + 5],
    )
    held[0].continue_()
    expect(page.locator("[role=dialog]")).to_have_count(0)
    assert page.evaluate("window.beneath") == "BODY"


@pytest.mark.parametrize("with_roll", [False, True])
@pytest.mark.parametrize("by_key", [False, True])
def test_a_hold_that_is_overtaken_undoes_nothing(serve, visit, by_key, with_roll):
    player, page, _ = playing(serve, visit)
    act(table := player.table, "ticket", camel="red")
    if with_roll:
        see(table, rolled("blue", 2))
        player.sees(".offer")
    player.caught_up()
    page.keyboard.down("Space") if by_key else Device.pin_factory.pin(17).drive_low()
    page.wait_for_timeout(400)
    if with_roll:
        send(table, commands.Dismiss, offer=table.state.offers[0].number)
    else:
        act(table, "ticket", camel="blue")
    player.sees(f"text={'hold did nothing' if with_roll else 'did not count'}")
    assert len(history(table).steps) == (1 if with_roll else 2)


def holding_back(page, path):
    """The first request waits for `held[0].continue_()`."""
    held = []
    page.route(f"**{path}", lambda route: held.append(route), times=1)
    return held


def correcting_a_red_ticket(player):
    act(player.table, "ticket", camel="red")
    player.caught_up()
    player.tap("Something's wrong")
    for name in ("another die or ticket", "A takes the red 5"):
        player.tap_in_sheet(name)


def test_a_slow_apply_is_not_taken_for_another_devices_correction(serve, visit):
    player, page, _ = playing(serve, visit)
    correcting_a_red_ticket(player)
    player.tap_in_sheet("blue ticket")
    page.route("**/api/repair", lambda route: route.fetch())  # and the answer never comes
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    expect(page.locator(".differences li").first).to_be_visible()
    expect(page.locator(".differences li.trouble")).to_have_count(0)


def test_a_late_answer_closes_no_other_sheet(serve, visit):
    player, page, _ = playing(serve, visit)
    correcting_a_red_ticket(player)
    player.tap_in_sheet("blue ticket")
    held = holding_back(page, "/api/repair")
    player.tap_in_sheet("Apply")
    player.tap_in_sheet("Close")
    player.tap("Menu")
    player.changing_the_game(lambda: held[0].continue_())
    expect(page.locator("#sheet h2").first).to_have_text("Menu")


@pytest.mark.parametrize("first", ["blue", "yellow"])
def test_the_preview_is_of_the_last_tap_though_an_earlier_one_is_slow(serve, visit, first):
    player, page, _ = playing(serve, visit)
    correcting_a_red_ticket(player)
    held = holding_back(page, "/api/repair/preview")
    player.tap_in_sheet(f"{first} ticket")
    player.tap_in_sheet("yellow ticket")
    player.sees(".differences")
    with page.expect_response("**/api/repair/preview"):
        held[0].continue_()
    page.wait_for_timeout(200)
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert history(player.table).actions[0].camel == "yellow"


def test_a_move_while_the_turn_is_being_given_back_goes_to_nobody(serve, visit):
    player, page, _ = playing(serve, visit)
    send(player.table, commands.LetAct, player="C")
    expect(page.locator("h1")).to_have_text("C, out of turn")
    player.caught_up()
    holding_back(page, "/api/acting")
    page.locator("[data-player=A] .named").click()
    player.tap("Take the blue")
    expect(page.locator(".message.bad")).to_contain_text("did not count")
    assert not history(player.table).steps


def test_a_wait_that_arrives_after_the_roll_was_confirmed_says_so(serve, visit, monkeypatch):
    monkeypatch.setattr("companion.table.button.COUNTDOWN", 600)
    player, page, _ = playing(serve, visit, auto_confirm=True)
    see(player.table, rolled("blue", 2))
    player.sees(".countdown")
    held = holding_back(page, "/api/offer/question")
    player.tap("Wait")
    player.changing_the_game(lambda: confirm(player.table))
    held[0].continue_()
    expect(page.get_by_text("no longer on offer")).to_be_visible()


def test_a_slow_roll_for_a_computer_is_not_given_to_someone_who_was_picked_meanwhile(
    serve, visit, monkeypatch
):
    monkeypatch.setattr("companion.engine.player.choose", lambda *_, **__: None)
    player, page, _ = playing(serve, visit, computers={"A": 1})
    send(player.table, commands.CarryOn)
    wait_for(player.table, lambda: player.table.state.computer_is == "rolling", 20)
    player.caught_up()
    held = holding_back(page, "/api/actions")
    player.tap("blue die")
    with page.expect_request("**/api/actions"):
        player.tap_in_sheet("blue 2")
    send(player.table, commands.LetAct, player="B")
    page.wait_for_timeout(100)
    with page.expect_response("**/api/actions"):
        held[0].continue_()
    assert [action.player for action in history(player.table).actions] == ["A"]


def enter_at(page, when):
    device = page.context.new_cdp_session(page)
    key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "timestamp": when}
    device.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **key})
    device.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})


def test_a_second_enter_in_the_pin_box_clicks_nothing_behind_it(serve, visit):
    start_game((service := serve(host_pin="1234")).table)
    roll(service.table, "red 1", "blue 1")
    page = (player := visit(service)).page
    player.caught_up()
    player.tap("Undo")
    page.locator("[type=password]").fill("1234")
    page.wait_for_timeout(700)
    when = page.evaluate("Date.now()") / 1000
    player.changing_the_game(lambda: enter_at(page, when))
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_focused()
    page.evaluate("addEventListener('click', () => (window.clicked = true))")
    enter_at(page, when + 0.4)
    assert not page.evaluate("window.clicked")


def test_a_second_tap_while_a_card_is_slow_to_go_takes_no_other(serve, visit):
    player, page, _ = playing(serve, visit)
    for _ in range(2):
        act(player.table, "finish", pile="winner", player="A")
    player.caught_up()
    player.tap("Something's wrong")
    player.press("door.match")
    remove = page.get_by_role("button", name=re.compile("^Remove A"))
    expect(remove).to_have_count(2)
    held = holding_back(page, "/api/repair/draft")
    for _ in range(2):
        remove.first.click()
    held[0].continue_()
    expect(remove).to_have_count(1)


def test_a_change_that_keeps_the_version_is_not_seen_by_the_wait_for_the_one_before(serve, visit):
    _, page, _ = playing(serve, visit)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.evaluate(
        """async () => {
          window.core = await import("/static/js/core/live.js");
          window.hear = (more, acting) => {
            const old = core.state();
            core.accept({...old, version: old.version + more, revision: old.revision + 1, acting});
          };
        }"""
    )
    for heard in ("hear(1, 'B')", "hear(0, 'C')"):
        page.evaluate(heard)
        page.clock.run_for(200)
    is_seen = "core.versionSeen() === core.state().version"
    assert not page.evaluate(is_seen)
    page.clock.run_for(100)
    assert page.evaluate(is_seen)


def test_a_tap_just_after_another_devices_undo_does_not_count_and_says_so(serve, visit):
    player, page, _ = playing(serve, visit)
    act(player.table, "ticket", camel="red")
    player.caught_up()
    stop_the_clock(page)

    def hear():
        version = player.table.state.version
        page.wait_for_function(f"() => core.state().version === {version}", polling=20)
        page.clock.run_for(700)

    undo(player.table)
    hear()
    with page.expect_response("**/api/actions") as sent:
        page.get_by_role("button", name="Take the blue 5").dispatch_event("click")
    assert sent.value.status == 409
    page.wait_for_function("() => core.live.error", polling=20)
    act(player.table, "ticket", camel="green")
    hear()
    assert page.evaluate("core.live.error")


def test_the_pages_undo_picks_whoever_had_played_out_of_turn(serve, visit):
    player, _, _ = playing(serve, visit)
    act(player.table, "ticket", camel="red", player="C")
    player.changing_the_game(lambda: player.press("table.undo"))
    assert player.table.state.picked == "C"


def test_a_second_tap_just_after_a_slow_answer_is_not_the_next_players_move(serve, visit):
    player, page, _ = playing(serve, visit)
    held = holding_back(page, "/api/actions")
    box = page.get_by_role("button", name="Take the blue 5").bounding_box()
    spot = box["x"] + 20, box["y"] + 20
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.mouse.click(*spot)
    page.clock.run_for(1200)
    with page.expect_response("**/api/actions") as answer:
        held[0].continue_()
    answer.value.finished()
    page.wait_for_timeout(200)
    page.clock.run_for(400)
    player.caught_up()
    page.mouse.click(*spot)
    page.wait_for_timeout(500)
    assert len(history(player.table).steps) == 1


def test_a_move_does_not_overtake_one_that_is_still_on_its_way(serve, visit):
    player, page, _ = playing(serve, visit)
    held = holding_back(page, "/api/actions")
    for camel in ("blue", "yellow"):
        player.tap(f"Take the {camel} 5")
    player.sees("text=still on its way")
    player.changing_the_game(held[0].continue_)
    assert [(one.player, one.camel) for one in history(player.table).actions] == [("A", "blue")]


def stop_the_clock(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.evaluate("import('/static/js/core/live.js').then((module) => { window.core = module })")


def test_a_tap_on_the_tickets_sheet_spares_a_ticket_that_has_just_been_taken(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Something's wrong")
    player.tap_in_sheet("The tickets are wrong")
    slip = page.locator(".slips .red").first
    top = slip.bounding_box()["y"]
    roll(player.table, "blue 1")
    player.sees(".slips .sand")
    assert slip.bounding_box()["y"] == top
    stop_the_clock(page)
    act(player.table, "ticket", camel="red")
    expect(slip).to_contain_text("B")
    slip.dispatch_event("click")
    player.sees("text=moved on just before that tap")
    page.clock.run_for(1500)
    page.clock.resume()
    slip.click()
    expect(slip).to_contain_text("A")


def test_a_die_that_showed_a_missed_roll_is_asked_for_afterwards(serve, visit):
    player, _, _ = playing(serve, visit)
    roll(player.table, "red 1")
    player.caught_up()
    for name in ("red die", "was another colour", "blue die", "blue 1"):
        player.tap(name)
    player.changing_the_game(lambda: player.tap("Apply"))
    player.sees("text=Now tap in the red die")
