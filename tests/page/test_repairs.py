import pytest
from playwright.sync_api import expect

from companion.rules.actions import Roll, Tile
from companion.table import commands
from tests.dice import rolled
from tests.page.player import playing
from tests.tapping import act, confirm, edit, finish_race, history, roll, see, send, start_game

MOST_TAPS = 6


@pytest.fixture
def player(serve, visit):
    return playing(serve, visit)[0]


def repair(player, *names):
    """From the door to Apply. Returns the preview's words."""
    player.caught_up()
    player.taps = 0
    player.tap("Something's wrong")
    for name in names:
        player.tap_in_sheet(name, exact=len(name) == 1)
    preview = player.page.locator(".differences").inner_text()
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert player.taps <= MOST_TAPS
    return preview


def turns(player):
    return [f"{action.player} {action.camel}" for action in history(player.table).actions]


@pytest.mark.parametrize("what", [["green ticket"], ["green die", "green 2"]])
def test_a_missed_turn_four_turns_later(player, what):
    roll(player.table, "blue 1", "red 1")
    for camel in ("red", "yellow", "blue"):
        act(player.table, "ticket", camel=camel)
    preview = repair(player, "We missed a turn", "Before “B rolls red 1”", *what)
    assert turns(player) == ["A blue", "B green", "C red", "A red", "B yellow", "C blue"]
    assert "4 later turns go to other players" in preview and "A plays next, not C" in preview


def test_a_missed_turn_that_another_device_taps_meanwhile_is_named_in_red(player):
    player.tap("Something's wrong")
    player.tap_in_sheet("We missed a turn")
    player.tap_in_sheet("Just now")
    act(player.table, "ticket", camel="blue")
    player.tap_in_sheet("blue ticket")
    expect(player.page.locator("li.trouble").first).to_contain_text("was tapped while")


def test_entries_from_before_another_devices_correction_are_warned_of(player):
    act(player.table, "ticket", camel="red")
    player.tap("Something's wrong")
    player.tap_in_sheet("The tickets are wrong")
    player.tap_in_sheet("blue 5")
    expect(player.page.get_by_role("button", name="Start again")).to_be_visible()
    edit(player.table, "replace", 0, action="ticket", camel="green")
    player.caught_up()
    player.tap_in_sheet("Preview")
    expect(player.page.locator("li.trouble", has_text="tap Start again")).to_be_visible()


def test_a_correction_of_the_game_before_is_not_named(player):
    act(player.table, "ticket", camel="red")
    edit(player.table, "delete", 0)
    start_game(player.table)
    act(player.table, "ticket", camel="red")
    assert "another correction" not in repair(player, "entered twice", "A takes the red 5")


def test_this_devices_own_undo_is_not_named(player):
    for camel in ("red", "red", "blue"):
        act(player.table, "ticket", camel=camel)
    player.changing_the_game(lambda: player.tap("Undo"))
    assert "another correction" not in repair(player, "entered twice", "B takes the red 3")


def test_a_turn_entered_twice(player):
    for camel in ("red", "red", "blue"):
        act(player.table, "ticket", camel=camel)
    repair(player, "entered twice", "B takes the red 3")
    assert turns(player) == ["A red", "B blue"]


def test_that_was_someone_else(player):
    act(player.table, "ticket", camel="red", player="C")
    roll(player.table, "blue 1")
    repair(player, "That was someone else", "C takes the red 5", "A")
    assert turns(player) == ["A red", "B blue"]


def test_that_was_a_two_and_the_tile_that_it_spoils_is_flagged_and_deleted(player):
    see(player.table, rolled("purple", 1))
    confirm(player.table)
    player.take_turn(Tile(5, 1))
    repair(player, "another die or ticket", "A rolls purple 1", "purple die", "purple 2")
    expect(player.page.locator(".provisional")).to_contain_text("repair one turn")
    expect(player.page.locator(".log .flagged")).to_contain_text("a camel stands on space 5")
    for name in ("Delete: B puts", "Apply"):
        player.tap_in_sheet(name)
    expect(player.page.locator(".provisional")).to_have_count(0)
    assert history(player.table).actions == (Roll("purple", 2, player="A", leg=1),)


def test_a_ticket_is_handed_over_on_the_settlement(player):
    act(player.table, "ticket", camel="green")
    roll(player.table, "green 3", "red 1", "blue 1", "purple 1", "black 1")
    preview = repair(player, "The tickets are wrong", "C", "green 5 ticket: A", "Preview")
    assert "C has £10, not £5" in preview
    expect(player.page.locator(".players h2")).to_have_text("Leg 1 pays")
    assert player.money() == {"A": 4, "B": 5, "C": 10}


def test_a_leg_that_was_paid_with_coins_does_not_pay_again(player):
    act(player.table, "ticket", camel="purple")
    roll(player.table, "red 1")
    repair(player, "Set everything", "we have paid it", "Preview")
    game = player.table.state.game
    assert (game.leg, game.player("A").tickets, game.position.dice_out) == (2, (), 0)


def test_the_match_survives_a_stray_tap_and_an_action_and_a_moved_tile_keeps_its_owner(player):
    page, table = player.page, player.table
    act(table, "tile", space=6, effect=-1, player="C")
    player.caught_up()
    player.tap("Something's wrong")
    for name in ("Set everything", "red", "Space 9", "Booing", "Space 11", "Space 6"):
        player.tap_in_sheet(name)
    page.get_by_role("spinbutton", name="B").fill("14")
    page.mouse.click(3, 3)
    act(table, "ticket", camel="blue")
    expect(page.get_by_role("button", name="blue 5 ticket: A")).to_be_visible()
    for name in ("Close", "Something's wrong", "Set everything", "Keep my entries", "Preview"):
        player.tap(name)
    expect(page.locator(".differences")).to_contain_text("C's booing tile lies on 11")
    act(table, "ticket", camel="green")
    player.caught_up()
    player.tap_in_sheet("Apply")
    expect(page.locator("#sheet .problem")).to_contain_text("check this again")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    game = table.state.game
    assert (game.position.unit("red")[0], game.money["B"]) == (9, 14)
    assert [player.tickets for player in game.players] == [(("blue", 5),), (("green", 5),), ()]


def test_a_die_seen_twice_asks_for_the_missing_one(player):
    roll(player.table, "blue 1", "red 1", "green 1", "yellow 1")
    see(player.table, rolled("blue", 3))
    player.tap("Sort it out")
    for name in ("Just now", "purple die", "purple 1", "Apply"):
        player.tap_in_sheet(name)
    expect(player.page.locator(".players h2")).to_have_text("Leg 1 pays")
    player.changing_the_game(lambda: player.tap("Yes, that's it"))
    assert history(player.table).actions[-1] == Roll("blue", 3, player="C", leg=2)


def test_a_draft_that_was_left_keeps_its_own_changes_and_takes_in_later_rolls(player):
    for name in ("Something's wrong", "Set everything", "Space 6", "Close"):
        player.tap(name)
    roll(player.table, "green 3")
    repair(player, "Set everything", "Keep my entries", "Preview")
    game = player.table.state.game
    spaces = [game.position.unit(camel)[0] for camel in ("blue", "red", "green")]
    assert (spaces, game.player("A").pyramid_tickets) == ([6, 1, 5], 1)


def test_tickets_that_are_being_entered_survive_a_roll_and_going_back(player):
    for name in (
        "Something's wrong",
        "The tickets are wrong",
        "blue 5 ticket",
        "Back",
        "The tickets",
    ):
        player.tap(name)
    expect(player.page.get_by_role("button", name="blue 5 ticket: A")).to_be_visible()
    roll(player.table, "green 3")
    player.tap_in_sheet("Preview")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    first = player.table.state.game.player("A")
    assert (first.tickets, first.pyramid_tickets) == ((("blue", 5),), 1)


def test_a_turn_repair_is_previewed_afresh_when_someone_moves(player):
    for camel in ("red", "red"):
        act(player.table, "ticket", camel=camel)
    for name in ("Something's wrong", "entered twice", "B takes the red 3"):
        player.tap(name)
    player.sees(".differences")
    roll(player.table, "blue 1")
    player.tap_in_sheet("Apply")
    expect(player.page.locator(".differences")).to_contain_text("One later turn")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert turns(player) == ["A red", "B blue"]


def test_a_draft_outlasts_a_reload_and_a_typed_balance_takes_in_a_payout(player):
    page = player.page
    for name in ("Something's wrong", "Set everything"):
        player.tap(name)
    page.get_by_role("spinbutton", name="A").fill("14")
    player.sees("text=Start again")
    player.tap("Close")
    roll(player.table, "green 3", "red 1", "blue 1", "purple 1", "black 1")
    page.reload()
    for name in ("Something's wrong", "Set everything", "Keep my entries"):
        player.tap(name)
    expect(page.get_by_role("spinbutton", name="A")).to_have_value("16")
    player.tap_in_sheet("Preview")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert player.money() == {"A": 16, "B": 5, "C": 4}


def test_a_card_that_was_never_tapped_is_entered_after_the_race(player):
    act(player.table, "finish", pile="winner")
    finish_race(player.table)
    before = history(player.table).game
    repair(player, "finish card was never", "B Winner card", "Before")
    game = history(player.table).game
    assert ([card.player for card in game.cards], game.legs) == (["B", "A"], before.legs)


def test_a_card_that_was_never_tapped_may_come_before_its_players_card_on_a_phone(player):
    send(player.table, commands.TakeSeat, "a phone", name="A")
    act(player.table, "finish", phone="a phone", pile="loser", camel="blue")
    repair(player, "finish card was never", "A Winner card", "Before")
    assert [card.pile for card in player.table.state.game.cards] == ["winner", "loser"]


def test_a_card_that_was_never_tapped_may_be_of_a_seat_that_the_computer_now_plays(player):
    act(player.table, "hand_over", player="C", level=1)
    repair(player, "finish card was never", "C Winner card", "Before")
    assert [card.player for card in player.table.state.game.cards] == ["C"]


def test_a_partner_can_be_corrected_after_the_sixth_player_has_left(player):
    for name in "DEF":
        act(player.table, "join", player=name)
    act(player.table, "partner", **{"with": "B"})
    act(player.table, "leave", player="F")
    repair(player, "another die or ticket", "with B", "Partner", "C")
    assert player.table.state.game.player("A").partner == "C"


def test_a_die_seen_twice_may_be_blamed_on_an_earlier_wrong_colour(player):
    roll(player.table, "blue 1")
    see(player.table, rolled("blue", 3))
    for name in ("Sort it out", "was another colour", "purple die", "purple 1", "Apply"):
        player.tap(name)
    expect(player.page.locator("[role=dialog]")).to_have_count(0)
    player.changing_the_game(lambda: player.tap("Yes, that's it"))
    assert turns(player) == ["A purple", "B blue"]


def test_every_turn_is_listed_and_a_long_preview_opens_at_its_top(player):
    player.page.set_viewport_size({"width": 1024, "height": 420})
    for _ in range(6):
        roll(player.table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1")
    for name in ("Something's wrong", "entered twice"):
        player.tap(name)
    expect(player.page.locator(".turns li")).to_have_count(30)
    player.page.locator(".turns button").last.click()
    player.sees(".differences")
    box = player.page.locator(".dialog")
    assert box.evaluate("e => [e.scrollHeight > e.clientHeight, e.scrollTop]") == [True, 0]


def test_a_balance_that_is_typed_and_erased_is_left_alone(player):
    for name in ("Something's wrong", "Set everything", "Space 6"):
        player.tap(name)
    for typed in ("14", "1", ""):
        player.page.get_by_role("spinbutton", name="A").fill(typed)
    player.tap_in_sheet("Preview")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert player.table.state.game.money["A"] == 3


def test_a_balance_that_has_been_cleared_for_typing_stays_clear_when_someone_moves(player):
    for name in ("Something's wrong", "Set everything"):
        player.tap(name)
    balance = player.page.get_by_role("spinbutton", name="A")
    balance.fill("")
    act(player.table, "ticket", camel="blue")
    player.caught_up()
    balance.press_sequentially("7")
    expect(balance).to_have_value("7")


def test_an_entry_that_was_left_is_not_applied_with_a_later_repair_unasked(player):
    for name in ("Something's wrong", "The tickets are wrong", "blue 5 ticket", "Close"):
        player.tap(name)
    act(player.table, "ticket", camel="blue")
    repair(player, "The tickets are wrong", "Start again", "red 5 ticket", "Preview")
    assert sorted(player.table.state.game.player("A").tickets) == [("blue", 5), ("red", 5)]


def to_a_preview_that_shifts(player):
    for camel in ("red", "red", "blue"):
        act(player.table, "ticket", camel=camel)
    for name in ("Something's wrong", "entered twice", "B takes the red 3"):
        player.tap(name)
    player.sees(".differences")


def test_apply_waits_for_the_preview_of_a_changed_choice(player):
    to_a_preview_that_shifts(player)
    player.page.route("**/api/repair/preview", lambda _: None)
    player.page.locator("#sheet .tick").click()
    expect(player.page.get_by_role("button", name="Apply")).to_be_disabled()
    expect(player.page.locator("#sheet .tick input")).not_to_be_checked()


def test_a_repair_whose_answer_was_lost_is_not_offered_again(player):
    to_a_preview_that_shifts(player)
    player.page.route("**/api/repair", lambda route: (route.fetch(), route.abort()), times=1)
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    player.sees("#sheet .problem")
    player.tap_in_sheet("Apply")
    player.sees("text=most likely went through")
    expect(player.page.locator(".differences")).to_have_count(0)


def test_no_move_can_be_tapped_while_the_choice_of_its_player_is_on_its_way(player):
    player.page.route("**/api/acting", lambda _: None)
    player.page.locator("[data-player=B] .named").click()
    player.tap_in_sheet("Yes, B plays now")
    player.page.wait_for_timeout(400)
    expect(player.page.get_by_role("button", name="Yes, B plays now")).to_be_visible()


def test_the_preview_names_a_correction_from_another_device_but_not_its_own(player):
    for camel in ("red", "red", "blue", "blue"):
        act(player.table, "ticket", camel=camel)
    repair(player, "entered twice", "A takes the blue 3")
    player.tap("Something's wrong")
    player.tap_in_sheet("entered twice")
    edit(player.table, "delete", 1, True)
    player.caught_up()
    player.tap_in_sheet("A takes the red 5")
    named = player.page.locator(".differences .trouble", has_text="another correction")
    expect(named).to_have_count(1)
    expect(named).to_contain_text("B takes the red 3")


def test_set_everything_keeps_to_its_leg_when_that_ends_meanwhile(player):
    act(player.table, "ticket", camel="blue")
    roll(player.table, "purple 3", "red 1", "blue 1", "green 1")
    player.caught_up()
    player.tap("Something's wrong")
    player.tap_in_sheet("Set everything")
    player.tap_in_sheet("blue 5 ticket: A")
    roll(player.table, "yellow 1")
    player.sees("#sheet button:text('Leg 1, just paid')")
    player.tap_in_sheet("purple 5 ticket")
    player.sees("#sheet button[aria-label*='purple 5 ticket: '][aria-label*=A]")
    player.tap_in_sheet("Preview")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    game = player.table.state.game
    assert (game.money["A"], game.player("A").tickets, game.turn) == (3 + 1 + 5, (), "A")


def test_a_missed_turn_that_another_device_has_added_is_warned_of_many_moves_later(player):
    act(player.table, "ticket", camel="red")
    player.caught_up()
    player.tap("Something's wrong")
    player.tap_in_sheet("We missed a turn")
    player.tap_in_sheet("Before “A takes the red 5")
    edit(player.table, "insert", 0, True, action="ticket", camel="blue")
    for space in (9, 11, 9, 11, 9, 11, 9, 11, 9):
        act(player.table, "tile", space=space, effect=1, player="C")
    player.caught_up()
    player.tap_in_sheet("blue ticket")
    expect(player.page.locator("li.trouble", has_text="is still needed")).to_be_visible()


def test_a_doubled_turn_is_not_removed_unwarned_from_a_list_that_is_out_of_date(player):
    for camel in ("red", "red"):
        act(player.table, "ticket", camel=camel)
    player.caught_up()
    player.tap("Something's wrong")
    player.tap_in_sheet("entered twice")
    player.sees("ol.turns")
    edit(player.table, "delete", 1)
    player.tap_in_sheet("A takes the red 5")
    expect(player.page.locator("li.trouble", has_text="is still needed")).to_be_visible()


def test_a_guests_untapped_turn_is_added_and_moves_no_other(player):
    for camel in ("red", "blue", "green"):
        act(player.table, "ticket", camel=camel)
    act(player.table, "join", player="Gus", after="A")
    repair(player, "We missed a turn", "Gus's turn", "yellow die", "yellow 2")
    played = [(one.player, type(one).__name__) for one in history(player.table).actions]
    assert played[:3] == [("A", "Ticket"), ("Gus", "Join"), ("Gus", "Roll")]
    assert played[3:] == [("B", "Ticket"), ("C", "Ticket")]


def test_someone_who_was_marked_away_late_gives_their_turns_back(player):
    for camel in ("red", "blue", "green", "yellow", "purple"):
        act(player.table, "ticket", camel=camel)
    act(player.table, "leave", player="B")
    preview = repair(player, "That was someone else", "B takes the blue 5", "B had left by then")
    assert "“B takes the blue 5 ticket” then becomes a turn of C" in preview
    assert "".join(action.player for action in history(player.table).actions) == "ABCACA"
    assert not history(player.table).provisional


def test_the_last_roll_is_taken_back_without_a_repair_that_came_after_it(player):
    act(player.table, "ticket", camel="red")
    finish_race(player.table)
    edit(player.table, "replace", 0, action="ticket", camel="green")
    count = len(turns(player))
    repair(player, "Take back the last roll")
    assert (turns(player)[0], len(turns(player))) == ("A green", count - 1)
    assert player.table.state.racing


def test_a_repair_that_never_arrived_is_offered_again_after_a_move(player):
    to_a_preview_that_shifts(player)
    player.page.route("**/api/repair", lambda route: route.abort(), times=1)
    player.tap_in_sheet("Apply")
    player.sees("#sheet .problem")
    player.changing_the_game(lambda: act(player.table, "ticket", camel="green"))
    player.tap_in_sheet("Apply")
    player.sees("text=check this again")
    player.changing_the_game(lambda: player.tap_in_sheet("Apply"))
    assert turns(player) == ["A red", "B blue", "C green"]


def test_the_tickets_sheet_does_not_slip_to_another_leg_when_one_ends(player):
    leg = ("blue 1", "green 1", "red 1", "yellow 1", "purple 1")
    roll(player.table, *leg, *leg[:4])
    player.caught_up()
    for name in ("Something's wrong", "The tickets are wrong", "Leg 1, just paid"):
        player.tap(name)
    roll(player.table, leg[4])
    expect(player.page.locator("#sheet .trouble")).to_contain_text("no longer reaches leg 1")
    expect(player.page.locator("#sheet button.die")).to_have_count(0)


def test_a_balance_typed_after_the_leg_has_ended_under_the_open_sheet_is_questioned(player):
    roll(player.table, "blue 1", "green 1", "red 1", "yellow 1")
    send(player.table, commands.LetAct, player="A")
    player.caught_up()
    player.tap("Something's wrong")
    player.press("door.match")
    player.sees(".compare")
    roll(player.table, "purple 1")
    send(player.table, commands.LetAct, player="C")
    player.sees("#sheet :text('Leg 1, just paid')")
    player.page.locator(".balances input").first.fill("9")
    player.press("repair.preview")
    for warning in ("Leg 1 ended while you were entering this", "C is still picked"):
        player.sees(f".differences .trouble:has-text('{warning}')")


def test_a_turn_that_was_missed_just_now_is_the_picked_players(player):
    send(player.table, commands.LetAct, player="C")
    player.sees("h1:has-text('out of turn')")
    repair(player, "We missed a turn", "Just now", "blue ticket")
    assert turns(player) == ["C blue"]
