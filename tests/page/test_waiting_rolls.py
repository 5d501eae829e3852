"""A tap and a roll that nobody has confirmed: which came first, and whose is each?"""

from functools import partial

import pytest
from playwright.sync_api import expect

from companion.table import commands
from tests.dice import rolled
from tests.page.player import playing
from tests.page.test_unmeant import holding_back
from tests.running import wait_for
from tests.tapping import act, choose, confirm, history, roll, see, send, undo
from vision.watcher import Gone

TAP_ONCE_GONE = """(button, gone) => new MutationObserver((_, watch) => {
  if (document.querySelector(gone)) return;
  watch.disconnect();
  button.click();
}).observe(document.body, { childList: true, subtree: true })"""
HEAR_AFTER_A_BREAK = """import("/static/js/core/live.js").then(({ live, accept }) => {
  const now = live.state;
  const state = { ...now, offers: [], revision: now.revision - 1 };
  Object.assign(live, { state, fresh: false, offered: { number: -1, at: 0 } });
  accept(now);
})"""


@pytest.fixture
def player(serve, visit):
    return playing(serve, visit)[0]


def turns(player):
    return [(action.player, type(action).__name__) for action in history(player.table).actions]


def forgetting_the_roll(player):
    player.sees(".offer")
    player.page.evaluate("import('/static/js/core/live.js').then((m) => m.live.offered.at -= 9000)")
    player.page.wait_for_timeout(400)  # a tap on the heels of a change is refused


def test_a_die_that_is_tapped_in_can_follow_a_roll_that_nobody_confirmed(player):
    see(player.table, rolled("blue", 2))
    forgetting_the_roll(player)
    player.tap("red die")
    for name in ("red 1", "Two: blue 2, then red 1"):
        player.tap_in_sheet(name)
    player.sees("text=C to play")
    made = [(one.player, one.camel) for one in history(player.table).actions]
    assert made == [("A", "blue"), ("B", "red")]


@pytest.mark.parametrize(("is_picked_first", "roller"), [(True, "C"), (False, "A")])
def test_a_missed_roll_is_its_rollers_whenever_the_pick_was_made(player, is_picked_first, roller):
    steps = [
        lambda: send(player.table, commands.LetAct, player="C"),
        lambda: see(player.table, rolled("green", 1)),
    ]
    for step in steps if is_picked_first else reversed(steps):
        step()
    forgetting_the_roll(player)
    player.tap("blue die")
    player.tap_in_sheet("blue 2")
    player.changing_the_game(lambda: player.tap_in_sheet(f"Two: blue 2 by {roller}"))
    assert turns(player) == [(roller, "Roll")]
    assert player.table.state.picked == (None if is_picked_first else "C")


def test_a_legs_last_die_that_was_missed_does_not_swallow_the_next_legs_first(player):
    roll(player.table, "green 3", "red 1", "blue 1", "purple 1")
    see(player.table, rolled("yellow", 1))
    forgetting_the_roll(player)
    player.tap("yellow die")
    player.tap_in_sheet("yellow 2")
    player.changing_the_game(lambda: player.tap_in_sheet("Two: yellow 2 by B"))
    assert (player.table.state.game.leg, player.table.state.offers[0].roller) == (2, "C")


def seeing_the_last_die_during_its_tap(player):
    roll(player.table, "green 3", "red 1", "blue 1", "purple 1")
    player.caught_up()
    held = holding_back(player.page, "/api/actions")
    player.tap("yellow die")
    player.tap_in_sheet("yellow 1")
    see(player.table, last := rolled("yellow", 1))
    player.sees(".offer")
    return held, last


def test_a_last_die_that_the_camera_sees_while_its_tap_is_on_its_way_counts_once(player):
    held, _ = seeing_the_last_die_during_its_tap(player)
    player.changing_the_game(held[0].continue_)
    assert (len(turns(player)), player.table.state.offers) == (5, ())


def test_a_misread_last_die_behind_a_forgotten_press_counts_once(player):
    roll(player.table, "green 3", "red 1", "blue 1")
    see(player.table, rolled("purple", 1), rolled("yellow", 1))
    forgetting_the_roll(player)
    player.tap("yellow die")
    for name in ("yellow 2", "Two: purple 1, then yellow 2", "One: only yellow 2"):
        player.tap_in_sheet(name)
    player.sees("text=C to play")
    assert (len(turns(player)), player.table.state.offers) == (5, ())


def test_a_die_that_is_tapped_behind_a_legs_last_two_rolls_overwrites_neither(player):
    roll(player.table, "green 3", "red 1", "blue 1")
    see(player.table, rolled("purple", 3), rolled("yellow", 1))
    forgetting_the_roll(player)
    player.tap("purple die")
    player.tap_in_sheet("purple 2")
    player.sees("text=One roll, or two?")


@pytest.mark.parametrize("name", ["green die", "Cheering"])
def test_a_first_tap_on_the_heels_of_a_confirmed_roll_opens_nothing(player, name):
    see(player.table, rolled("blue", 2))
    player.sees(".offer")
    player.page.get_by_role("button", name=name).evaluate(TAP_ONCE_GONE, ".offer")
    confirm(player.table)
    player.sees("text=moved on just before that tap")
    expect(player.page.locator("[role=dialog]")).to_have_count(0)


def test_a_computer_that_is_held_can_play_before_a_roll_that_waits(player):
    act(player.table, "hand_over", player="A", level=1)
    act(player.table, "ticket", camel="red", player="C")
    undo(player.table)
    see(player.table, rolled("blue", 2))
    player.sees(".offer button:text('Let')")


def test_a_move_that_is_tapped_behind_a_die_that_is_out_is_said_not_to_count(player):
    roll(player.table, "green 1")
    see(player.table, rolled("green", 2))
    player.sees(".offer")
    player.caught_up()
    player.tap("Take the red 5")
    player.sees("#sheet .problem:has-text('did not count')")


def test_a_roll_between_a_tiles_two_taps_waits_for_the_tile(player):
    choose(player.table, auto_confirm=True)
    player.tap("Cheering")
    player.sees("#sheet .spaces")
    see(player.table, rolled("yellow", 2))
    player.page.wait_for_timeout(3500)  # longer than the countdown
    player.tap_in_sheet("Space 9")
    player.changing_the_game(lambda: player.tap_in_sheet("A made this move first"))
    assert (turns(player), player.table.state.offers[0].roller) == ([("A", "Tile")], "B")


def test_a_correction_for_the_second_roll_that_waits_does_not_replace_the_first(serve, visit):
    player, _, _ = playing(serve, visit)
    see(player.table, rolled("blue", 2), rolled("green", 3))
    player.sees(".answers-to-roll")
    player.tap("green die")
    player.tap_in_sheet("green 1")
    player.tap_in_sheet("Two: blue 2, then green 1")
    wait_for(player.table, lambda: not player.table.state.offers, 10)
    assert [(one.camel, one.value) for one in history(player.table).actions] == [
        ("blue", 2),
        ("green", 1),
    ]


def test_a_move_that_a_roll_held_up_does_not_go_to_someone_who_was_picked_meanwhile(player):
    see(player.table, rolled("blue", 2))
    forgetting_the_roll(player)
    player.tap("Take the red")
    held = holding_back(player.page, "/api/offer/confirm")
    with player.page.expect_request("**/api/offer/confirm"):
        player.tap_in_sheet("Yes, confirm it")
    send(player.table, commands.LetAct, player="C")
    player.sees("text=C, out of turn")
    held[0].continue_()
    player.sees("text=did not count")
    assert len(turns(player)) == 1


def test_a_late_refusal_does_not_correct_the_next_legs_roll(player):
    held, last = seeing_the_last_die_during_its_tap(player)
    refusal = held[0].fetch()
    player.changing_the_game(lambda: confirm(player.table))
    see(player.table, Gone(last.number), rolled("yellow", 3))
    player.sees(".offer")
    held[0].fulfill(response=refusal)
    player.sees("text=did not count")
    assert (len(turns(player)), len(player.table.state.offers)) == (5, 1)


def test_a_roll_that_is_tapped_after_an_undo_does_not_replace_the_next_legs(player):
    roll(player.table, "green 3", "red 1", "purple 1", "blue 2")
    see(player.table, last := rolled("yellow", 1))
    confirm(player.table)
    see(player.table, Gone(last.number), rolled("blue", 3))
    for _ in range(2):
        player.changing_the_game(lambda: undo(player.table))
    forgetting_the_roll(player)
    for die, face, answer in (
        ("blue die", "blue 1", "Two: blue 1 by A"),
        ("yellow die", "yellow 1", "Two: yellow 1 by B"),
    ):
        player.page.wait_for_timeout(400)
        player.tap(die)
        player.tap_in_sheet(face)
        player.changing_the_game(partial(player.tap_in_sheet, answer))
    (offer,) = player.table.state.offers
    assert (player.table.state.game.leg, offer.roller, offer.die.value) == (2, "C", 3)


def test_a_roll_that_came_while_the_page_was_cut_off_is_not_taken_to_be_new(player):
    see(player.table, rolled("green", 1))
    player.sees(".offer")
    player.page.evaluate(HEAR_AFTER_A_BREAK)
    player.page.wait_for_timeout(400)
    player.tap("red die")
    player.tap_in_sheet("red 3")
    player.sees("text=One roll, or two?")


@pytest.mark.parametrize("answer", ["Confirm", "Not a roll"])
def test_a_late_answer_to_one_roll_is_not_taken_for_the_roll_behind_it(player, answer):
    page, table = player.page, player.table
    see(table, rolled("blue", 2), rolled("green", 1))
    player.sees(".offer .faint")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    first, second = (offer.number for offer in table.state.offers)
    confirm(table) if answer == "Confirm" else send(table, commands.Dismiss, offer=first)
    page.wait_for_timeout(300)
    page.clock.run_for(600)
    player.sees(f"[data-offer='{second}']")
    page.get_by_role("button", name=answer).dispatch_event("click")
    page.wait_for_timeout(500)
    assert [offer.number for offer in table.state.offers] == [second]


def test_a_move_behind_a_roll_out_of_turn_goes_to_nobody_unasked(player):
    send(player.table, commands.LetAct, player="B")
    see(player.table, rolled("blue", 2))
    player.sees(".offer")
    player.caught_up()
    player.tap("Take the red 5")
    player.changing_the_game(lambda: player.press("offer.confirm_it"))
    player.sees("text=again if it is C's")
    assert [action.player for action in history(player.table).actions] == ["B"]
