"""The television, the phones, and browsers that are old or too old."""

import re

import pytest
from playwright.sync_api import expect

from companion.messages import catalogue
from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.table.commands import KeepTeaching
from tests.page.player import playing
from tests.tapping import act, choose, history, roll, start_game, submit

# What Safari 15.0 lacks, and a script might reach for. `.ci/safari.mjs` checks the rest.
SAFARI_15 = """
for (const [owner, names] of [
  [Array.prototype, ["at", "findLast", "findLastIndex", "toSorted", "toReversed"]],
  [String.prototype, ["at"]],
  [HTMLDialogElement.prototype, ["showModal", "close"]],
  [HTMLElement.prototype, ["inert"]],
  [window, ["structuredClone", "BroadcastChannel"]],
]) for (const name of names) delete owner[name];
"""


def test_the_television_follows_the_game_and_keeps_its_secrets(serve, visit):
    service = serve()
    page = visit(service, "tv", (1920, 1080)).page
    expect(page.locator(".join .qr")).to_have_js_property("complete", True)
    expect(page.locator(".address")).to_have_text(f"127.0.0.1:{service.port}/seat")
    start_game(service.table, hide_money=True)
    roll(service.table, "green 3")
    expect(page.locator("h1")).to_have_text("B to play")
    expect(page.locator(".told")).to_have_text("A rolled Green 3")
    expect(page.locator(".caption")).to_contain_text("Green three.")
    expect(page.locator(".money")).to_have_text(["£?"] * 3)
    expect(page.locator(".bar")).to_have_count(0)
    choose(service.table, odds="shown")
    expect(page.locator(".bar")).to_have_text([re.compile("%")] * 10, timeout=120_000)


def test_a_phone_makes_every_move_and_shows_its_own_tickets_and_money(serve, visit):
    service = serve()
    start_game(service.table, "ABCDEF", hide_money=True)
    phone = visit(service, "seat", (360, 640))
    phone.tap("A", exact=True)
    moves = [Ticket("red"), Tile(7, -1), Finish("loser"), Partner("D"), Roll("blue", 1)]
    for move, camel in zip(moves, ("blue", "green", "yellow", "purple", "red"), strict=True):
        phone.sees(".my-turn")
        phone.take_turn(move)
        expect(phone.page.locator(".my-turn, .controls button:enabled")).to_have_count(0)
        act(service.table, "ticket", camel=camel, player="F")
    assert [type(action) for action in history(service.table).actions[::2]] == [*map(type, moves)]
    expect(phone.page.locator(".own .chip.red")).to_have_text("5")
    expect(phone.page.locator(".own .chip")).to_have_count(4)
    expect(phone.page.locator(".own .money")).to_have_text("£3")


def test_hints_for_one_seat_reach_only_that_phone_and_the_table_knows(serve, visit):
    tablet, page, service = playing(serve, visit)
    helped, other = (visit(service, "seat", (390, 844)) for _ in "AB")
    helped.tap("A", exact=True)
    other.tap("B", exact=True)
    tablet.tap("Menu")
    page.get_by_label("Hints on one player's phone").select_option("A")
    tablet.tap("Close")
    expect(helped.page.locator(".hint")).to_contain_text("Hint: ", timeout=120_000)
    expect(page.locator("[data-player=A]")).to_contain_text("gets hints")
    expect(other.page.locator(".message")).to_contain_text("A now gets hints")
    for screen in (page, other.page):
        expect(screen.locator(".hint, .worth, .bar")).to_have_count(0)


def test_no_notice_covers_a_name_on_take_your_seat(serve, visit):
    service = serve()
    start_game(service.table)
    submit(service.table, KeepTeaching())
    page = visit(service, "seat", (360, 640)).page
    notice, heading = (page.locator(one).bounding_box() for one in (".message", "h1"))
    assert notice["y"] + notice["height"] <= heading["y"]


def test_a_turn_and_a_repair_need_nothing_that_safari_15_lacks(serve, visit):
    service = serve()
    start_game(service.table)
    player = visit(service, script=SAFARI_15)
    player.take_turn(Roll("blue", 2))
    for name in ("Something's wrong", "entered twice", "A rolls blue 2"):
        player.tap(name)
    player.changing_the_game(lambda: player.tap("Apply"))
    assert history(service.table).steps == ()


def test_a_sheet_keeps_the_keyboard_and_gives_it_back(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Your five choices")
    for _ in range(5):
        page.keyboard.press("Tab")
        expect(page.locator("#sheet :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("button.help")).to_be_focused()


@pytest.mark.parametrize(
    "device",
    [{"java_script_enabled": False}, {"script": "CSS.supports = () => false"}],
    ids=["no scripts", "Safari 14"],
)
def test_an_older_browser_is_told_so_in_plain_html(serve, browser, device):
    script = device.pop("script", "")
    with browser.new_context(locale="fr", **device) as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(serve().address())
        expect(page.get_by_text(catalogue("fr")["page.too_old"])).to_be_visible()
        expect(page.locator(".screen")).to_have_count(0)
