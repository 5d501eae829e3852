"""The finish, the recap, the review, the standings and the tutorial: in German, with long names."""

import io
import json
from datetime import datetime
from urllib.parse import unquote

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.messages import message
from companion.rules.actions import Roll, Ticket, Tile
from companion.rules.game import new_game
from companion.rules.history import History
from companion.running.calendar import Calendar
from companion.table import commands
from tests.browser import LAN_NAME
from tests.dice import rolled
from tests.games import position
from tests.page.screens import LONG_NAMES, Stager
from tests.page.test_drama import FREEZE, PATH
from tests.page.test_layout import SETTLED
from tests.tapping import finish_race, see, start_game, submit

# Every pair of these, by what they are, of which one lies over the other.
OVERLAPS = """([these, those]) => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .map((e) => [e.className, e.getBoundingClientRect()]);
  return boxes(these).flatMap(([one, a]) => boxes(those).flatMap(([other, b]) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1 ? [`${one} on ${other}`] : []));
}"""
CLIPPED = """(within) => [...document.querySelectorAll(`${within} .who`)]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4)
  .map((e) => e.textContent)"""
VIDEO = """() => {
  const video = document.querySelector("video");
  return { playing: !video.paused && video.currentTime > 0, heard: !video.muted };
}"""
CALLING = """Object.defineProperty(window, "speechSynthesis", {value: undefined});
localStorage.camelup = JSON.stringify({caller: true});"""
TV = (1920, 1080)


def one_roll_from_the_end(names=LONG_NAMES, **rules):
    board = position({16: "red green purple", 15: "yellow blue", 9: "black white"}, **rules)
    return History(new_game(board, names))


@pytest.fixture
def german(serve, visit):
    """Opens devices on one table, under a name such as a real Pi has."""
    service = serve(host_names=[LAN_NAME])

    def device(path="", size=(1024, 768), **options):
        return visit(service, path, size, locale="de", host=LAN_NAME, **options)

    return device


def test_at_the_finish_the_track_keeps_its_size_and_nothing_covers_a_camel(german):
    tablet, tv = (
        german(script=CALLING, reduced_motion="reduce"),
        german("tv", TV, reduced_motion="reduce"),
    )
    stager = Stager(tv, LONG_NAMES)
    stager.show(one_roll_from_the_end().then(Ticket("purple")), odds="shown")
    expect(tv.page.locator(".stake")).to_contain_text("Rennen")
    tablet.caught_up()
    sizes = [one.page.locator(".track").bounding_box() for one in (tablet, tv)]
    stager.play(Roll("red", 1))
    for one, size in zip((tablet, tv), sizes, strict=True):
        one.sees(".caption")
        one.sees("[data-camel=purple] .crown")
        expect(one.page.locator("h1.won")).to_contain_text(LONG_NAMES[0])
        one.page.evaluate(SETTLED)
        assert one.page.locator(".track").bounding_box() == pytest.approx(size, abs=1)
        assert one.page.evaluate(OVERLAPS, [".sky > *, .message", ".runner"]) == []
        assert one.page.evaluate(CLIPPED, "h1") == []
    tablet.press("finale.sums")
    expect(tablet.page.locator(".by-source tbody tr")).to_have_count(8)
    tablet.press("page.close")
    tablet.changing_the_game(lambda: tablet.press("table.undo"))
    tablet.sees(".message")
    tablet.sees(".caption")
    tablet.page.evaluate(SETTLED)
    assert tablet.page.evaluate(OVERLAPS, [".message", ".caption, header"]) == []


def test_the_recap_starts_by_itself_takes_about_half_a_minute_and_can_be_skipped(german):
    tablet, tv = german(), german("tv", TV)
    stager = Stager(tv, LONG_NAMES)
    stager.after(len(stager.whole.steps) - 1)
    stager.play(stager.whole.actions[-1])
    submit(tv.table, commands.TurnCards(at_once=True))
    tv.sees(".podium")
    expect(tablet.page.get_by_role("button", name="Highlights")).to_be_enabled()
    tv.page.wait_for_function(
        "() => [...document.querySelectorAll('.recap')].length && "
        "[...document.querySelectorAll('.runner')].some((e) => e.getAnimations().length > 0)"
    )
    tv.hurry_until(".awards > :first-child h3")
    assert 25_000 < sum(tv.page.evaluate("sceneTimes")) < 40_000
    assert sorted(tv.page.locator(".award .who").all_inner_texts()) == sorted(LONG_NAMES)
    tablet.press("recap.skip")
    for one in (tablet, tv):
        one.sees(".podium")
    expect(tv.page.locator(".tonight tbody tr")).to_have_count(8)


def test_a_phone_shares_the_result_over_plain_http_and_reaches_its_own_review(german):
    phone = german("seat", (360, 640), timezone_id="Asia/Tokyo")
    page, stager, own = phone.page, Stager(phone, LONG_NAMES), LONG_NAMES[2]
    assert page.evaluate("[isSecureContext, 'share' in navigator]") == [False, False]
    stager.after(3)
    phone.tap(own)
    phone.sees(".controller")
    stager.show(stager.whole)
    phone.press("share.title")
    with page.expect_download() as saved:
        phone.press("share.save")
    picture = Image.open(io.BytesIO(saved.value.path().read_bytes())).convert("RGB")
    assert picture.size == (1080, 1576) and len(picture.getcolors(10**6)) > 500
    expect(page.locator(".poster")).to_have_js_property("naturalWidth", 1080)
    link = page.get_by_role("link", name="BG Stats").get_attribute("href")
    address, _, data = link.partition("?data=")
    play = json.loads(unquote(data))
    assert address == "https://app.bgstatsapp.com/createPlay.html" and "+" not in data
    assert {one["name"]: one["score"] for one in play["players"]} == stager.whole.game.money
    started = datetime.fromisoformat(phone.table.state.live.record.started)
    assert (started - datetime.fromisoformat(play["playDate"])).total_seconds() == 9 * 3600
    phone.press("page.close")
    phone.press("seat.review")
    expect(page.locator(".verdicts > :first-child h3")).to_have_text(own)
    expect(page.locator(".accuracy")).to_have_count(1)

    tablet = german("#game/2")
    tablet.sees(".verdicts")
    tablet.sees(".moment.shown")
    expect(tablet.page.locator(".grade")).to_have_count(0)
    tablet.press("review.show_grades")
    expect(tablet.page.locator(".accuracy")).to_have_count(1)


def test_a_pi_without_a_date_takes_the_tablets_and_a_group_looks_itself_up(german):
    tablet = german()
    page, table = tablet.page, tablet.table
    table.calendar = Calendar(lambda: False)
    for day, names in ((1, LONG_NAMES), (8, LONG_NAMES[:3])):
        page.clock.set_fixed_time(datetime(2040, 5, day, 20))
        with page.expect_response("**/api/clock"):
            page.reload()
        start_game(table, names)
        finish_race(table)
    assert table.state.live.record.started.startswith("2040-05-08T20:0")
    tablet.caught_up()
    tablet.press("history.standings")
    rows = page.locator(".standings tbody tr")
    expect(rows).to_have_count(3)
    expect(page.locator(".fairness")).to_have_count(0)
    tablet.press("history.all_time")
    expect(rows).to_have_count(8)
    tablet.sees(".records a")
    tablet.tap(LONG_NAMES[4])
    expect(page.locator(".games li")).to_have_count(1)


def test_the_tutorial_takes_a_minute_and_gives_way_to_the_game(german):
    tablet, tv, phone = german(), german("tv", TV, script=FREEZE), german("seat", (360, 640))
    start_game(tv.table, LONG_NAMES)
    phone.tap(LONG_NAMES[1])
    for one in (phone, tablet):
        one.caught_up()
        one.press("help.title")
        one.press("tutorial.open")
        one.sees(".lesson")
    phone.hurry_until(".sample")
    tablet.press("tutorial.on_television")
    tv.sees(".lesson")
    tv.page.evaluate(SETTLED)
    tv.hurry_until(".things .face")
    tv.page.evaluate(SETTLED)
    assert tv.page.evaluate(PATH, ["red", [0, 299]]) == [[5, 0], [6, 0]]
    tv.hurry_until(".sample.sand")
    assert sum(tv.page.evaluate("sceneTimes")) == pytest.approx(60_000)
    tablet.changing_the_game(lambda: tablet.page.locator("button.ticket").first.click())
    tv.sees(".in-play")
    expect(phone.page.locator(".lesson")).to_have_count(0)
    phone.press("help.title")
    phone.press("tutorial.open")
    phone.sees(".sample")
    tablet.press("help.title")
    tablet.press("tutorial.open")
    tablet.sees(".lesson")
    see(tv.table, rolled("red", 2))
    expect(tablet.page.locator(".lesson")).to_have_count(0)


def test_the_shared_screens_stay_awake_in_a_race_and_a_phone_if_asked(german):
    tablet, tv, phone = german(), german("tv", TV), german("seat", (360, 640))

    def becomes(one, **wanted):
        one.page.wait_for_function(
            f"(wanted) => Object.entries(wanted).every(([k, v]) => ({VIDEO})()[k] === v)",
            arg=wanted,
        )

    assert tablet.page.evaluate("'wakeLock' in navigator") is False
    becomes(tablet, playing=False)
    start_game(tv.table, LONG_NAMES)
    becomes(tv, playing=True)
    assert tv.page.locator("video").bounding_box() == {
        "x": 0,
        "y": 0,
        "width": 1920,
        "height": 1080,
    }
    tablet.press("menu.title")
    becomes(tablet, playing=True, heard=True)
    tablet.page.evaluate("document.querySelector('video').currentTime = 20")
    tablet.page.wait_for_function("() => document.querySelector('video').currentTime < 10")
    sound = "(v) => [v.loop, v.webkitAudioDecodedByteCount > 0]"
    assert tablet.page.locator("video").evaluate(sound) == [False, True]
    phone.tap(LONG_NAMES[1])
    phone.press("menu.title")
    becomes(phone, playing=False)
    phone.page.get_by_label(phone.words["menu.awake"]).check()
    becomes(phone, playing=True, heard=True)
    finish_race(tv.table)
    submit(tv.table, commands.ChooseShow())
    becomes(tv, playing=False)


def test_low_screens_show_the_cards_and_the_winner_without_scrolling(german):
    tablet = german(reduced_motion="reduce")
    page, stager = tablet.page, Stager(tablet, LONG_NAMES)
    stager.after(stager.leg_ends[2] - 1, odds="shown", hints=True)
    tablet.sees(".hint")
    for width, height in ((1280, 609), (962, 601)):
        page.set_viewport_size({"width": width, "height": height})
        for button in page.locator(".other-moves button").all():
            expect(button).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 960, "height": 540})
    stager.show(stager.whole)
    for part in ("h1.won", ".podium .place-1 .who", ".podium .place-1 .money"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_names_tiles_and_the_menu_can_be_read(german):
    tv = german("tv", TV, reduced_motion="reduce")
    stager, names = Stager(tv, LONG_NAMES), ["Grandmother", "Bartholomew", "Maximiliane"]
    history = one_roll_from_the_end(names, house_rules=["tile_on_camels"]).then(Tile(15, -1))
    for camel in ("red", "blue", "green", "yellow") * 2:
        history = history.then(Ticket(camel, player=names[0]))
    stager.show(history, odds="shown")
    tv.page.evaluate(SETTLED)
    assert tv.page.evaluate(CLIPPED, ".players") == []
    tv.sees(".tile b")
    assert tv.page.evaluate(OVERLAPS, [".tile b", ".runner"]) == []
    stager.show(one_roll_from_the_end(LONG_NAMES[:7]).then(Roll("red", 1)))
    tablet = german(reduced_motion="reduce")
    for one in (tv, tablet):
        expect(one.page.locator(".place-2 .who")).to_have_text(LONG_NAMES[1:7])
        one.page.evaluate(SETTLED)
        assert one.page.evaluate(CLIPPED, ".podium") == []
    tv.table.snapshots.publish(button_problem=message("device.detail", detail="GPIO 17 is busy"))
    tablet.press("menu.title")
    expect(tablet.page.locator("#sheet")).to_contain_text("Leertaste")
    expect(tablet.page.locator("#sheet")).not_to_contain_text("GPIO")
