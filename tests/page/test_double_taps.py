"""Two quick taps on any control that changes the game are one tap, whatever then lies there."""

import re

import pytest
from playwright.sync_api import expect

from companion.table import commands
from tests.dice import rolled
from tests.games import START
from tests.tapping import act, finish_race, roll, see, set_up, start_game, submit, undo
from vision.watcher import Gone

GAPS = (60, 300, 500)  # ms


def two_rolls_wait(table):
    see(table, *map(Gone, table.state.lying))
    see(table, rolled("blue", 1), rolled("red", 1))


def one_card_left(table):
    act(table, "finish", pile="winner")
    finish_race(table)


def two_undone(table):
    roll(table, "blue 1", "red 1")
    undo(table)
    undo(table)


def camels_placed(table):
    set_up(table, "ABCDEF")
    for camel, space in START.items():
        submit(table, commands.Place(camel, space))


def two_rolled(table):
    roll(table, "blue 1", "red 1")


# What comes first, the taps that lead there, the control, and how many versions it should make.
CONTROLS = [
    (None, [], "Take the red", 1),
    (None, [], "blue die", 0),
    (None, [], "grey die", 0),
    (None, ["green die"], "green 2", 1),
    (None, [], "Cheering", 0),
    (None, ["Booing"], "Space 9", 1),
    (None, [], "Winner card", 1),
    (None, ["^Partner"], "^D$", 1),
    (two_rolls_wait, [], "^Confirm$", 1),
    (two_rolls_wait, [], "Not a roll", 0),
    (two_rolled, [], "Undo", 1),
    (two_undone, [], "Redo", 1),
    (two_rolled, ["Something's wrong", "entered twice", "B rolls"], "Apply", 1),
    (one_card_left, [], "The card is green", 1),
    (camels_placed, [], "Start the race", 1),
]


def double_tap(player, name, gap):
    sheet = player.page.locator("[role=dialog]")
    control = (sheet if sheet.count() else player.page).get_by_role("button", name=re.compile(name))
    expect(player.page.locator("html.tapped")).to_have_count(0)
    control.first.scroll_into_view_if_needed()
    box = control.first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Timed in the page, where a busy test runner cannot stretch the gap.
    player.page.evaluate(
        """async ([x, y, gap]) => {
          const tap = (clientX, clientY) => {
            const event = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
            const under = document.elementsFromPoint(clientX, clientY);
            const control = under.map((one) => one.closest("button")).find(Boolean);
            (control ?? under[0]).dispatchEvent(new MouseEvent("click", event));
          };
          tap(x, y);
          await new Promise((resume) => setTimeout(resume, gap));
          tap(x + 5, y - 5);
          await new Promise((resume) => setTimeout(resume, 120));
        }""",
        [x, y, gap],
    )
    player.caught_up()


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024)], ids=["wide", "upright"])
def test_a_double_tap_is_one_tap_on_every_control(serve, visit, size):
    service = serve()
    table, player = service.table, visit(service, size=size, reduced_motion="reduce")
    for prepare, way, name, versions in CONTROLS:
        for gap in GAPS:
            start_game(table, "ABCDEF")
            if prepare:
                prepare(table)
            player.page.keyboard.press("Escape")
            player.caught_up()
            for step in way:
                player.tap(re.compile(step))
            before = table.state
            double_tap(player, name, gap)
            after, where = table.state, f"{name}, {gap} ms apart"
            assert (after.version - before.version, after.setup) == (versions, None), where
            assert len(before.offers) - len(after.offers) == bool(before.offers), where
            assert not player.page.locator(".message.bad, .problem").count(), where
            opens_a_sheet = not versions and not before.offers
            assert player.page.locator("[role=dialog]").count() == opens_a_sheet, where


def test_a_double_tap_on_a_phone_takes_one_seat_and_plays_one_card(serve, visit):
    service = serve()
    for gap in GAPS:
        start_game(service.table, "ABC", cards="phones")
        submit(service.table, commands.FreeSeat("A"))
        phone = visit(service, "seat", (390, 760))
        double_tap(phone, "^A$", gap)
        expect(phone.page.locator("h1")).to_have_text("Your turn")
        phone.tap("Winner card")
        double_tap(phone, "purple", gap)
        assert len(service.table.state.live.history.steps) == 1
        assert not phone.page.locator(".message.bad, .problem").count()


def test_a_real_double_tap_on_a_tick_ticks_it_once(serve, visit):
    service = serve()
    start_game(service.table)
    player = visit(service, has_touch=True)
    player.tap("Menu")
    player.page.get_by_text("Hide balances").dblclick(delay=40)
    expect(player.page.locator(".money").first).to_have_text("£?")
    assert service.table.state.notice.message.code == "notice.money_hidden"


def test_quick_taps_on_neighbours_all_count(serve, visit):
    service = serve()
    start_game(service.table)
    player = visit(service)
    for name in ("Something's wrong", "The tickets are wrong"):
        player.tap(name)
    expect(player.page.locator("html.tapped")).to_have_count(0)
    for box in [slip.bounding_box() for slip in player.page.locator(".slips button").all()[:3]]:
        player.page.mouse.click(box["x"] + 20, box["y"] + 24)
    expect(player.page.get_by_role("button", name="ticket: A")).to_have_count(3)
