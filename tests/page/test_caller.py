"""The caller, heard through a stand-in for the browser's speech that records what it is given."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.messages import PARAMETER, catalogue
from companion.rules.actions import Finish, Ticket
from companion.running import computers
from companion.table import commands
from tests.dice import rolled
from tests.page.player import Player
from tests.running import running, wait_for
from tests.tapping import (
    act,
    choose,
    confirm,
    edit,
    finish_race,
    roll,
    see,
    start_game,
    submit,
    undo,
)

NEARLY_HOME = {"16": ["blue"], "3": ["red", "green", "yellow", "purple"], "9": ["black", "white"]}
VOICES = [
    {"voiceURI": "cloud", "lang": "en-GB", "localService": False, "default": True},
    {"voiceURI": "com.apple.speech.synthesis.voice.Bubbles", "lang": "en-US", "localService": True},
    {"voiceURI": "local", "lang": "en-US", "localService": True},
    {"voiceURI": "lokal", "lang": "de_DE", "localService": True},
]
# It never finishes a line, so `queue` is all that would still be heard.
RECORDER = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const speech = {
  said: [], queue: [], fails: false,
  getVoices: () => VOICES.map((voice) => ({ default: false, ...voice })),
  speak(line) {
    if (!line.text) return;
    this.said.push(line.text);
    this.queue.push(line);
    if (this.fails) setTimeout(() => line.onerror({ error: "network" }));
  },
  cancel() { for (const line of this.queue.splice(0)) line.onerror({ error: "canceled" }); },
};
Object.defineProperty(window, "speechSynthesis", { value: speech });
"""


def recorder(voices=VOICES):
    return RECORDER.replace("VOICES", json.dumps(voices))


def calling(serve, visit, players="ABC", voices=VOICES, locale="en", **options):
    """The caller is chosen on New game, as a host would."""
    service = serve()
    player = visit(service, script=recorder(voices), locale=locale)
    player.press("start.more")
    player.page.get_by_label(player.words["caller.choose"]).click()
    wait_for(service.table, lambda: service.table.state.caller)
    start_game(service.table, players, **options)
    player.caught_up()
    return player, service


def queue(player):
    player.caught_up()
    return player.page.evaluate("speechSynthesis.queue.map((line) => line.text)")


def said(player):
    player.caught_up()
    return player.page.evaluate("speechSynthesis.said")


def any_of(code, **params):
    """A pattern for each of the ways in which the English caller may say this."""
    entry = catalogue()[code]
    lines = [entry] if isinstance(entry, str) else entry
    filled = (PARAMETER.sub(lambda found: str(params[found[1]]), line) for line in lines)
    return f"(?i:{'|'.join(map(re.escape, filled))})"


def assert_says(player, *patterns):
    lines = queue(player)
    assert len(lines) == len(patterns), lines
    assert all(map(re.fullmatch, patterns, lines)), lines


def hears(player, line):
    player.page.wait_for_function("(line) => speechSynthesis.said.includes(line)", arg=line)


def test_it_says_the_reading_the_move_the_fee_and_who_is_next(serve, visit):
    player, _ = calling(serve, visit)
    table = player.table
    assert_says(player, any_of("call.off"), any_of("call.next", player="A"))
    act(table, "tile", space=4, effect=-1)
    assert_says(player, "A puts the booing tile on 4.", any_of("call.next", player="B"))
    see(table, rolled("green", 2))
    hears(player, "Green two.")
    assert queue(player) == ["Green two."]
    confirm(table)
    assert_says(
        player,
        "The crowd boos!",
        any_of("call.goes", camel="green", space=3),
        "Underneath yellow.",
        any_of("call.fee", player="A"),
        any_of("call.next", player="C"),
    )
    assert player.page.evaluate("speechSynthesis.queue[0].voice.voiceURI") == "local"
    expect(player.page.locator(".caption")).to_have_count(0)


def test_it_says_what_to_do_for_a_computer_but_not_its_card(serve, visit, monkeypatch):
    monkeypatch.setattr(computers, "PAUSES", (600, 600, 600))
    player, _ = calling(serve, visit, "ABCD", computers={"B": 1, "C": 2, "D": 3})
    table = player.table
    act(table, "ticket", camel="red")
    assert len(queue(player)) == 1  # nobody is called to play
    for action, line in (
        (Ticket("blue"), "Give B the blue 5 ticket."),
        (Finish("winner", "green"), any_of("call.card", player="C", pile="winner")),
        (None, any_of("call.shake", player="D")),
    ):
        submit(table, commands.ComputerMoves(table.state.version, action))
        last = "speechSynthesis.queue.slice(-1)[0]?.text"
        whole = f"^(?:{line.replace('(?i:', '(?:')})$"
        player.page.wait_for_function(f"(line) => RegExp(line, 'i').test({last})", arg=whole)
    assert not any("green" in line.lower() for line in said(player))


def test_it_asks_when_it_is_unsure_and_says_what_a_correction_leaves(serve, visit):
    player, _ = calling(serve, visit)
    seen = rolled("red", 3)
    see(player.table, replace(seen, die=replace(seen.die, is_die=0.6)))
    hears(player, "Red three?")
    confirm(player.table, value=1)
    assert queue(player)[0] == "Red one."
    undo(player.table)
    orders = (
        "Move red to 1, on top of blue.",
        "Put the red die back .*",
        "A gives back a pyramid .*",
    )
    assert_says(player, r"Undone: A rolls red 1\.", *orders, any_of("call.next", player="A"))


def test_it_never_lags_and_never_says_the_same_line_twice_running(serve, visit):
    player, _ = calling(serve, visit)
    for camel in ("red", "red", "blue", "green", "yellow"):
        act(player.table, "ticket", camel=camel)
        player.caught_up()
    ticket = any_of("call.ticket", player="B", camel="yellow")
    assert_says(player, ticket, any_of("call.next", player="C"))
    turns = [re.sub(r"\b[ABC]\b", "", line) for line in said(player)[2::2]]
    assert len(turns) == 6 and all(map(str.__ne__, turns, turns[1:]))


@pytest.mark.parametrize("odds", ["shown", "off"])
def test_it_calls_the_payouts_and_an_upset_only_where_odds_are_shown(serve, visit, odds):
    player, _ = calling(serve, visit, odds=odds)
    table = player.table
    if odds == "shown":
        expect(player.page.locator(".bar.blue").first).to_have_text("8%", timeout=120_000)
    act(table, "ticket", camel="blue")
    act(table, "ticket", camel="purple")
    act(table, "ticket", camel="green")
    roll(table, "red 1", "green 1", "purple 1", "black 1", "blue 3")
    upset = [any_of("call.upset", camel="blue", chance="8%")] * (odds == "shown")
    lines = queue(player)
    assert re.fullmatch(any_of("call.leg", first="blue", second="red"), lines[2]), lines
    assert all(map(re.fullmatch, upset, lines[3:]))
    assert lines[3 + len(upset) : -1] == [
        "A takes 7 pounds.",
        "B takes a pound.",
        "Only blue 3 could have won it for blue!",
    ]


def test_it_says_nothing_again_after_a_reconnect_or_a_reload(serve, visit):
    player, _ = calling(serve, visit)
    roll(player.table, "blue 1")
    page, before = player.page, said(player)
    page.context.set_offline(True)
    player.sees(".stale")
    roll(player.table, "red 1")
    page.context.set_offline(False)
    assert (said(player), queue(player)) == (before, [])
    page.reload()
    page.locator("h1").click()
    assert said(player) == []
    roll(player.table, "green 3")
    assert queue(player)[0] == "Green three."


def test_the_caller_takes_its_part_again_after_a_restart(visit, tmp_path):
    with running(tmp_path) as service:
        start_game(service.table)
        player, port = visit(service, script=recorder()), service.port
        player.tap("Menu")
        player.page.get_by_label("Call the race").click()
        wait_for(service.table, lambda: service.table.state.caller)
    with running(tmp_path, port=port) as service:
        wait_for(service.table, lambda: service.table.state.caller)
        assert said(Player(player.page, service.table)) == ["I'll call the race."]


def test_only_one_device_speaks(serve, visit):
    tablet, service = calling(serve, visit)
    phone, first = visit(service, "seat", script=recorder()), service.table.state.caller
    phone.tap("A", exact=True)
    phone.tap("Menu")
    expect(phone.page.locator("#sheet")).to_contain_text("Another device is calling it now.")
    phone.page.get_by_label("Call the race").click()
    wait_for(service.table, lambda: service.table.state.caller != first)
    before = said(tablet)
    roll(service.table, "blue 1")
    assert (queue(phone)[0], said(tablet)) == ("Blue one.", before)
    tablet.tap("Menu")
    expect(tablet.page.get_by_label("Call the race")).not_to_be_checked()
    phone.page.goto("about:blank")
    wait_for(service.table, lambda: service.table.state.caller == first)


def test_of_two_tabs_only_the_newer_speaks(serve, visit):
    first, service = calling(serve, visit)
    second, old = Player(first.page.context.new_page(), service.table), service.table.state.caller
    second.page.goto(service.address())
    wait_for(service.table, lambda: service.table.state.caller != old)
    second.page.locator("h1").click()
    second.caught_up()
    roll(service.table, "blue 1")
    assert [queue(tab)[:1] for tab in (first, second)] == [[], ["Blue one."]]


def test_it_names_the_die_that_still_waits_and_then_the_next_player(serve, visit):
    player, _ = calling(serve, visit)
    see(player.table, rolled("green", 2), rolled("red", 1))
    expect(player.page.locator(".offer")).to_contain_text("red 1")
    confirm(player.table)
    assert (queue(player)[-1], said(player).count("Red one.")) == ("Red one.", 1)
    player.tap("Not a roll")
    hears(
        player,
        "Dismissed red 1. Nothing was recorded. "
        "If it was a roll, tap it in before anyone plays on.",
    )
    assert re.fullmatch(any_of("call.next", player="B"), queue(player)[-1])


def test_a_secret_is_said_only_as_its_card_is_turned(serve, visit):
    player, _ = calling(serve, visit, cards="phones")
    table = player.table
    submit(table, commands.TakeSeat("A"), "a-phone")
    choose(table, hide_money=True)
    act(table, "finish", "a-phone", pile="loser", camel="purple")
    assert_says(
        player, any_of("call.card", player="A", pile="loser"), any_of("call.next", player="B")
    )
    assert not re.search("purple|phone", " ".join(said(player)), re.IGNORECASE)
    finish_race(table)
    assert any("wins the race!" in line for line in queue(player))
    assert not any("A had" in line or "£" in line for line in said(player))
    player.tap("Turn the cards")
    player.sees(".podium")
    assert queue(player)[0].startswith("A had purple as the loser")
    assert f"with £{max(table.state.game.money.values())}!" in queue(player)[1]


def test_it_speaks_the_devices_language(serve, visit):
    player, _ = calling(serve, visit, locale="de-AT")
    roll(player.table, "green 2")
    assert queue(player)[0].startswith("Grün zwei")
    assert player.page.evaluate("speechSynthesis.queue[0].voice.voiceURI") == "lokal"


@pytest.mark.parametrize("voices", [[], VOICES[3:], VOICES[:1]], ids=["none", "foreign", "failing"])
def test_without_a_voice_the_lines_are_captions(serve, visit, voices):
    player, _ = calling(serve, visit, voices=voices)
    player.page.evaluate("speechSynthesis.fails = true")
    act(player.table, "tile", space=9, effect=1)
    wanted = f"^A puts the cheering tile on 9. ({any_of('call.next', player='B')[4:-1]})$"
    expect(player.page.locator(".caption")).to_have_text(re.compile(wanted))


def test_a_line_waits_a_moment_after_one_that_was_cut_short(serve, visit):
    player, service = calling(serve, visit)
    player.page.evaluate(
        """() => {
          window.times = [];
          speechSynthesis.speaking = true;
          for (const name of ["cancel", "speak"]) {
            const own = speechSynthesis[name].bind(speechSynthesis);
            speechSynthesis[name] = (line) => [times.push(performance.now()), own(line)];
          }
        }"""
    )
    roll(service.table, "red 1")
    player.page.wait_for_function("() => speechSynthesis.said.includes('Red one.')")
    cancelled, spoken, *_ = player.page.evaluate("times")
    assert spoken - cancelled > 190


def test_until_its_first_tap_the_caller_writes_and_asks_for_one(serve, visit):
    player, service = calling(serve, visit)
    player.page.reload()
    player.caught_up()
    player.page.wait_for_timeout(300)
    roll(service.table, "red 1")
    expect(player.page.locator(".caption")).to_contain_text(re.compile("Red one.*Tap to hear"))
    player.page.locator("h1").click()
    roll(service.table, "blue 1")
    assert queue(player)[0] == "Blue one."


def test_a_television_leaves_out_nobodys_pay_at_the_finish(serve, visit):
    service = serve()
    start_game(service.table)
    act(service.table, "finish", pile="winner")
    edit(service.table, "insert", 1, action="match", stacks=NEARLY_HOME, player="A")
    act(service.table, "ticket", camel="blue")
    page = visit(service, "tv").page
    roll(service.table, "blue 1")
    expect(page.locator(".caption")).to_contain_text("wins the race")
    assert "B takes" not in page.locator(".caption").inner_text()
    expect(page.locator(".caption")).to_contain_text("A takes 5 pounds. B takes a pound.")
