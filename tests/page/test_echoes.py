"""One move that two people tap in, each on their own device."""

import re

import pytest
from playwright.sync_api import expect

from companion.rules.actions import Ticket
from companion.table import commands
from tests.dice import rolled
from tests.page.player import playing
from tests.page.test_unmeant import stop_the_clock
from tests.running import wait_for
from tests.table.test_intentions import LEG
from tests.tapping import act, confirm, edit, finish_race, history, redo, roll, see, send, undo


@pytest.mark.parametrize(
    ("wait", "answer", "takers"), [(500, "only A", "A"), (500, "B as well", "AB"), (7000, "", "AB")]
)
def test_a_move_that_another_device_has_just_entered_is_asked_about(
    serve, visit, wait, answer, takers
):
    player, page, _ = playing(serve, visit)
    stop_the_clock(page)
    act(player.table, "ticket", camel="red")
    page.wait_for_function("() => core.state().acting === 'B'", polling=20)
    page.clock.run_for(wait)
    page.get_by_role("button", name="Take the red 3").dispatch_event("click")
    page.clock.resume()
    if answer:
        player.tap_in_sheet(re.compile(answer.replace(" ", ".+")))
    expect(page.locator("[role=dialog]")).to_have_count(0)
    wait_for(player.table, lambda: len(history(player.table).steps) >= len(takers))
    assert "".join(one.player for one in history(player.table).actions) == takers


@pytest.mark.parametrize(
    "how", ["before another move", "before a computer's", "by a repair", "undone"]
)
def test_it_is_asked_about_for_as_long_as_it_stands(serve, visit, how, monkeypatch):
    monkeypatch.setattr("companion.engine.player.choose", lambda *_: Ticket("red"))
    player, page, _ = playing(serve, visit, computers={"B": 1} if "computer" in how else {})
    table = player.table
    stop_the_clock(page)
    if how == "by a repair":
        edit(table, "insert", 0, action="ticket", camel="red")
    elif "computer" in how:
        act(table, "ticket", camel="red")
        send(table, commands.CarryOn)
        wait_for(table, lambda: table.state.game.turn == "C")
    else:
        act(table, "ticket", camel="red")
        undo(table) if how == "undone" else act(table, "ticket", camel="blue")
    page.wait_for_function(f"() => core.state().version === {table.state.version}", polling=20)
    page.clock.run_for(1500)
    page.get_by_role("button", name="Take the red").dispatch_event("click")
    page.clock.resume()
    if how == "undone":
        wait_for(table, lambda: history(table).steps)
    else:
        player.sees("text=One move, or two?")


def test_a_phone_does_not_open_a_leg_with_the_roll_that_has_just_ended_one(serve, visit):
    _, _, service = playing(serve, visit)
    phone = visit(service, "seat", (390, 844))
    phone.tap("C", exact=True)
    roll(service.table, *LEG)
    phone.caught_up()
    phone.tap("grey die")
    expect(phone.page.locator("[role=dialog]")).to_contain_text(re.compile("counts as .?C"))
    phone.tap_in_sheet("black 1")
    phone.sees("text=One move, or two?")
    assert len(history(service.table).steps) == len(LEG)


def test_a_card_that_two_devices_name_does_not_name_the_next(serve, visit):
    player, _, _ = playing(serve, visit)
    table = player.table
    for _ in "AB":
        act(table, "finish", pile="winner")
    finish_race(table)
    player.caught_up()
    send(table, commands.Reveal, card=0, camel="purple")
    player.caught_up()
    player.tap("The card is purple")
    player.tap_in_sheet(re.compile("only.+A"))
    assert [card.camel for card in table.state.game.cards] == ["purple", None]
    player.changing_the_game(lambda: player.tap("The card is red"))


def test_a_slip_that_another_device_has_undone_is_not_undone_again_unasked(serve, visit):
    player, _, _ = playing(serve, visit)
    roll(player.table, *LEG[:3])
    player.caught_up()
    undo(player.table)
    roll(player.table, "blue 2")
    player.caught_up()
    player.tap("Undo")
    player.sees("text=Someone else has just made a correction")
    assert len(history(player.table).steps) == 3
    player.changing_the_game(lambda: player.tap_in_sheet("Undo anyway"))
    player.changing_the_game(lambda: player.tap("Undo"))
    assert len(history(player.table).steps) == 1


@pytest.mark.parametrize("how", ["corrected", "redone", "reloaded"])
def test_it_is_asked_about_however_it_came_to_stand(serve, visit, how):
    player, page, _ = playing(serve, visit)
    table = player.table
    act(table, "ticket", camel="blue" if how == "corrected" else "red")
    if how == "corrected":
        edit(table, "replace", 0, action="ticket", camel="red")
    elif how == "redone":
        undo(table)
        redo(table)
    else:
        page.reload()
    player.caught_up()
    player.tap("Take the red 3")
    player.sees("text=One move, or two?")


def test_a_missed_turn_names_a_move_that_was_tapped_while_the_first_sheet_was_open(serve, visit):
    player, page, _ = playing(serve, visit)
    player.tap("Something's wrong")
    act(player.table, "ticket", camel="red")
    player.caught_up()
    for name in ("We missed a turn", "Back", "We missed a turn", "Just now", "red ticket"):
        player.tap_in_sheet(name)
    expect(page.locator("li.trouble", has_text="takes the red 5")).to_be_visible()


def test_a_die_that_is_tapped_while_the_legs_last_lies_there_may_be_a_correction(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, *LEG[:4])
    see(player.table, rolled("yellow", 1))
    confirm(player.table)
    player.caught_up()
    page.wait_for_timeout(1100)  # any sooner, the tap is refused outright
    for name in ("yellow die", "yellow 3"):
        player.tap(name)
    player.sees("text=still in the tray")
    assert len(history(player.table).steps) == 5
    player.changing_the_game(lambda: player.tap_in_sheet("It is a new roll"))


def test_a_roll_that_another_device_has_entered_is_named_when_its_die_is_tapped(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, "red 2")
    player.caught_up()
    player.tap("red die")
    expect(page.locator("[role=dialog]")).to_contain_text(re.compile("already has.+A.+red 2"))


def test_undo_asks_if_the_roll_has_been_thrown_away_already(serve, visit):
    player, page, _ = playing(serve, visit)
    roll(player.table, "green 1")
    see(player.table, rolled("yellow", 2))
    player.table.submit(commands.Hold(None), commands.Sender.BUTTON)
    player.sees("text=Nothing was recorded")
    page.wait_for_timeout(1300)  # any sooner, the tap is refused outright
    player.tap("Undo")
    player.sees("text=would undo the move before it")
    assert len(history(player.table).steps) == 1


@pytest.mark.parametrize(("value", "is_asked"), [(2, True), (3, False)])
def test_a_die_that_is_tapped_just_after_the_press_may_be_a_correction(
    serve, visit, value, is_asked
):
    player, page, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2))
    confirm(player.table)
    player.caught_up()
    page.wait_for_timeout(1100)  # any sooner, the tap is refused outright
    for name in ("green die", f"green {value}"):
        player.tap(name)
    if is_asked:
        player.sees("text=has just been confirmed")
        assert len(history(player.table).steps) == 1
        player.tap_in_sheet("It is a new roll")
    wait_for(player.table, lambda: len(history(player.table).steps) == 2)
