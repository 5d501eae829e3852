"""A roll that waits while the game is corrected, or while an earlier move is tapped late."""

import pytest

from companion.messages import sentence
from companion.rules.actions import Ticket
from companion.table import commands
from companion.table.errors import OfferWaiting, Refused, Stale
from companion.table.state import TableState
from tests.dice import reading, rolled
from tests.games import START
from tests.table.test_by_hand import said
from tests.table.test_intentions import LEG, change
from tests.tapping import (
    PureTable,
    act,
    ask_for_a_roll,
    confirm,
    edit,
    history,
    last_serial,
    notice,
    press,
    redo,
    repair,
    roll,
    see,
    send,
    set_up,
    start_game,
    submit,
    undo,
)
from vision.watcher import LAY_THERE, Gone, Landed, Several


def turns(table):
    return [(action.player, type(action).__name__) for action in history(table).actions]


def test_a_repair_names_the_roll_that_waits(table):
    see(table, rolled("blue", 3))
    moved = change(table, "camel", camel="blue", space=9)
    assert said(table, moved)["roll_waits"].lower().startswith("blue 3 is still waiting")


def test_a_repair_is_not_warned_of_a_die_that_is_out_already(table):
    roll(table, "blue 1")
    see(table, rolled("blue", 3))
    assert "roll_waits" not in said(table, change(table, "camel", camel="red", space=9))


def test_a_computers_roll_during_a_repair_is_named_since_people_make_it():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    moved = change(table, "camel", camel="blue", space=9)
    roll(table, "blue 3")
    assert "A rolls blue 3" in said(table, moved)["tapped_since"]


def test_a_press_does_not_confirm_a_fifth_die_that_was_added_as_a_missed_turn(table):
    roll(table, *LEG[:4])
    camel, value = LEG[4].split()
    see(table, rolled(camel, int(value)))
    edit(table, "insert", 4, action="roll", camel=camel, value=int(value))
    press(table)
    assert len(turns(table)) == 5
    assert "may be counted already" in notice(table)


def test_a_move_that_is_undone_under_a_roll_can_be_made_again_before_it(table):
    act(table, "ticket", camel="red")
    see(table, rolled("purple", 3))
    undo(table)
    press(table)
    assert turns(table) == []
    act(table, "ticket", camel="yellow", before_roll=True)
    confirm(table)
    assert turns(table) == [("A", "Ticket"), ("B", "Roll")]


def test_a_move_before_a_roll_is_not_the_named_rollers(table):
    see(table, rolled("purple", 3))
    send(table, commands.NameRoller, offer=table.state.offers[0].number, player="B")
    act(table, "ticket", camel="yellow", before_roll=True)
    press(table)
    assert turns(table) == [("A", "Ticket"), ("B", "Roll")]


def test_a_roll_that_passes_on_to_a_computer_is_in_doubt():
    start_game(table := PureTable(), computers={"B": 1})
    see(table, rolled("purple", 3))
    act(table, "ticket", camel="yellow", before_roll=True)
    press(table)
    assert turns(table) == [("A", "Ticket")]
    assert "had not asked" in notice(table)


def test_a_roll_that_the_camera_missed_goes_in_before_one_that_waits(table):
    see(table, rolled("purple", 3))
    with pytest.raises(OfferWaiting):
        roll(table, "red 1")
    act(table, "roll", camel="red", value=1, before_roll=True)
    press(table)
    assert [(one.player, one.camel) for one in history(table).actions] == [
        ("A", "red"),
        ("B", "purple"),
    ]


def test_a_player_out_of_turn_whose_roll_was_missed_does_not_get_the_next_one_too(table):
    send(table, commands.LetAct, player="B")
    see(table, rolled("purple", 3))
    act(table, "roll", camel="red", value=1, player="B", before_roll=True)
    press(table)
    assert turns(table) == [("B", "Roll"), ("C", "Roll")]


@pytest.mark.parametrize(("camel", "is_said"), [("red", True), ("purple", False)])
def test_a_die_that_another_replaces_does_not_vanish_in_silence(table, camel, is_said):
    see(table, rolled("purple", 3))
    confirm(table, camel=camel, value=1)
    assert ("purple 3 was not counted" in (notice(table) or "")) == is_said


def test_a_last_die_that_is_corrected_may_have_been_the_next_legs_first(table):
    roll(table, *LEG[:4])
    see(table, rolled("yellow", 1))
    confirm(table, value=2)
    assert "yellow 1 was not counted" in notice(table)


def test_a_missed_turn_is_not_given_to_another_player_than_was_asked_about(table):
    act(table, "ticket", camel="red")
    ticket = {"action": "ticket", "camel": "blue"}
    meant = {"op": "insert", "turn": last_serial(table), "player": "B", "action": ticket}
    undo(table)
    act(table, "ticket", camel="green")
    with pytest.raises(Refused, match="no longer a turn of B"):
        repair(table, turn=meant)
    repair(table, turn=meant | {"turn": last_serial(table)})
    assert turns(table) == [("A", "Ticket"), ("B", "Ticket")]


def test_a_late_move_out_of_turn_leaves_a_roll_with_its_roller(table):
    act(table, "ticket", camel="green", player="B")
    see(table, rolled("blue", 2))
    act(table, "ticket", camel="red", player="A", before_roll=True)
    confirm(table)
    assert turns(table) == [("B", "Ticket"), ("A", "Ticket"), ("C", "Roll")]


def test_a_late_guest_takes_no_roll_that_was_waiting(table):
    see(table, rolled("red", 1), rolled("blue", 2))
    act(table, "join", player="Dan", after="A")
    press(table)
    press(table)
    assert "someone else's" in notice(table)
    confirm(table)
    assert turns(table)[1:] == [("A", "Roll"), ("B", "Roll")]


def test_a_die_that_was_out_already_is_not_sure_after_an_undo(table):
    roll(table, "blue 1")
    see(table, rolled("blue", 2))
    undo(table)
    press(table)
    assert turns(table) == []


def test_a_fifth_die_that_was_added_as_a_missed_turn_is_doubted_when_it_is_seen_late(table):
    roll(table, *LEG[:4])
    camel, value = LEG[4].split()
    edit(table, "insert", 4, action="roll", camel=camel, value=int(value))
    see(table, rolled(camel, int(value)))
    assert table.state.offers[0].has_caveat("doubt.tapped_in")


def waiting(table):
    return [(offer.roller, offer.die.camel) for offer in table.state.offers]


def test_a_missed_last_die_takes_away_no_roll_of_the_next_leg(table):
    roll(table, "green 3", "red 1", "blue 1", "purple 1")
    see(table, rolled("yellow", 1), rolled("blue", 2))
    edit(table, "insert", 4, action="roll", camel="yellow", value=1)
    assert waiting(table) == [("C", "yellow"), ("A", "blue")]
    confirm(table)
    confirm(table)
    assert (table.state.game.position.dice_out, table.state.tidying) == (2, False)


def test_dice_that_are_taken_for_tidying_are_named(table):
    roll(table, "green 3", "red 1", "blue 1", "purple 1")
    see(table, rolled("yellow", 1), rolled("blue", 2))
    confirm(table)
    assert (waiting(table), notice(table).endswith("blue 2.")) == ([], True)


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_roll_still_waits_when_the_race_turns_out_not_to_be_over(table, is_undone):
    repair(table, change(table, "camel", camel="purple", space=14))
    see(table, rolled("purple", 3), rolled("green", 1))
    press(table)
    assert table.state.game.over
    if is_undone:
        undo(table)
        act(table, "roll", camel="purple", value=2, before_roll=True)
    else:
        edit(table, "replace", 1, action="roll", camel="purple", value=2)
    assert waiting(table) == [("B", "green")]


def test_a_roll_that_the_end_cut_off_is_not_offered_in_the_next_game(table):
    repair(table, change(table, "camel", camel="purple", space=14))
    see(table, rolled("purple", 3), rolled("green", 1))
    press(table)
    start_game(table)
    assert waiting(table) == []


def test_a_player_out_of_turn_who_drops_two_dice_rolls_again(table):
    send(table, commands.LetAct, player="C")
    see(table, first := rolled("red", 1))
    see(table, Several({first.number: first.die, 999: reading("blue", 2)}), rolled("green", 3))
    assert waiting(table) == [("C", "green")]


@pytest.mark.parametrize("computers", [{}, {"A": 1}])
def test_the_roll_behind_a_stray_die_is_the_picked_players(computers):
    start_game(table := PureTable(), computers=computers)
    send(table, commands.LetAct, player="C")
    see(table, rolled("red", 1), rolled("green", 3))
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    confirm(table)
    assert (turns(table), table.state.picked) == ([("C", "Roll")], None)


def test_a_player_out_of_turn_stays_picked_while_others_come_and_go(table):
    send(table, commands.LetAct, player="C")
    act(table, "join", player="Dan")
    assert table.state.acting == "C"
    act(table, "leave", player="C")
    assert table.state.acting == "Dan"


def test_a_pick_outlasts_a_correction_that_leaves_the_turn_alone(table):
    act(table, "ticket", camel="red")
    send(table, commands.LetAct, player="C")
    edit(table, "replace", 0, action="ticket", camel="blue")
    assert table.state.acting == "C"
    undo(table)
    undo(table)
    assert table.state.acting == "A"


def test_a_pick_that_comes_just_after_its_die_stops_the_countdown():
    start_game(table := PureTable(), auto_confirm=True)
    see(table, rolled("red", 1))
    send(table, commands.LetAct, player="C")
    assert table.state.offers[0].deadline is None


def test_a_computer_that_has_rolled_does_not_choose_again_after_a_late_move():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, rolled("blue", 2))
    act(table, "ticket", camel="red", player="C", before_roll=True)
    assert (table.state.computer_is, waiting(table)) == ("rolling", [("A", "blue")])


def test_a_last_die_that_is_tapped_late_is_not_the_one_that_opens_the_next_leg(table):
    roll(table, "green 3", "red 1", "blue 1", "purple 1")
    see(table, rolled("yellow", 1), rolled("blue", 2))
    act(table, "roll", camel="yellow", value=2, before_roll=True)
    assert waiting(table) == [("C", "yellow"), ("A", "blue")]


def test_a_last_die_that_was_thrown_again_does_not_open_the_next_leg_unasked(table):
    roll(table, *LEG[:4])
    see(table, leaning := rolled("yellow", 1), Gone(leaning.number), rolled("yellow", 2))
    confirm(table, value=2)
    press(table)
    assert (len(turns(table)), "a die of that leg" in notice(table)) == (5, True)


def test_a_last_die_that_was_mistapped_and_corrected_is_no_roll_when_it_is_seen(table):
    roll(table, *LEG[:4], "yellow 1")
    edit(table, "replace", 4, action="roll", camel="yellow", value=2)
    see(table, rolled("yellow", 2))
    assert (waiting(table), table.state.tidying) == ([], True)


def test_tidying_is_no_roll_after_a_misread_last_die_was_dismissed_and_tapped_in(table):
    roll(table, *LEG[:4])
    see(table, misread := rolled("red", 1))
    send(table, commands.Dismiss, offer=misread.number)
    roll(table, "yellow 1")
    see(table, rolled("green", 1))
    assert waiting(table) == []
    see(table, Gone(misread.number), rolled("blue", 1))
    assert waiting(table) == [("C", "blue")]


def test_no_die_is_sure_after_a_last_one_that_the_camera_missed_until_one_is_confirmed(table):
    roll(table, *LEG)
    see(table, put_back := rolled("green", 1), rolled("red", 2))
    send(table, commands.Dismiss, offer=put_back.number)
    press(table)
    assert (len(turns(table)), "being put back" in notice(table)) == (5, True)
    confirm(table)
    see(table, rolled("blue", 1))
    press(table)
    assert len(turns(table)) == 7


def test_a_roll_that_moves_up_to_a_computer_is_in_doubt():
    start_game(table := PureTable(), computers={"A": 1})
    see(table, rolled("red", 1), rolled("green", 3))
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    press(table)
    assert (turns(table), "had not asked" in notice(table)) == ([], True)


def test_a_hold_that_began_as_an_undo_dismisses_no_roll(table):
    act(table, "ticket", camel="red")
    see(table, rolled("green", 2))
    with pytest.raises(Stale, match="a roll came"):
        send(table, commands.Hold, undo=True)


def roll_the_last_die(table):
    camel, value = LEG[4].split()
    see(table, rolled(camel, int(value)))
    confirm(table)


@pytest.mark.parametrize("later_tickets", [(), ("red",)])
def test_tidying_is_no_roll_after_a_missed_turn_has_ended_the_leg(table, later_tickets):
    roll(table, *LEG[:3])
    roll_the_last_die(table)
    for colour in later_tickets:
        act(table, "ticket", camel=colour)
    camel, value = LEG[3].split()
    edit(table, "insert", 3, True, action="roll", camel=camel, value=int(value))
    see(table, rolled("red", 3))
    assert (table.state.game.leg, table.state.offers) == (2, ())


def test_tidying_is_no_roll_after_the_legs_last_die_was_undone_and_redone(table):
    roll(table, *LEG[:4])
    roll_the_last_die(table)
    undo(table)
    redo(table)
    see(table, rolled("red", 3))
    assert (table.state.game.leg, table.state.offers) == (2, ())


def restart_with(table, *faces):
    state = table.state
    table.state = TableState.restored(state.facts, state.live, state.version)
    split = (face.split() for face in faces)
    dice = {n: reading(c, int(value), caveat=LAY_THERE) for n, (c, value) in enumerate(split)}
    see(table, Several(dice) if len(dice) > 1 else Landed(0, dice[0], b""))


@pytest.mark.parametrize("lying", [LEG[::-1], LEG[4:]])
def test_tidying_is_no_roll_after_a_restart(table, lying):
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    restart_with(table, *lying)
    see(table, rolled("red", 3))
    assert table.state.offers == ()
    see(table, Gone(0), rolled("red", 3))
    assert len(table.state.offers) == 1


def test_a_roll_out_of_turn_keeps_its_roller_over_a_restart(table):
    send(table, commands.LetAct, player="C")
    see(table, rolled("blue", 2))
    restart_with(table, "blue 2")
    assert waiting(table) == [("C", "blue")]


def test_a_new_legs_first_die_is_offered_after_a_restart(table):
    roll(table, *LEG)
    restart_with(table, LEG[0])
    assert len(table.state.offers) == 1


def test_a_repair_that_ends_a_leg_says_what_to_put_back(table):
    act(table, "tile", space=11, effect=1)
    roll(table, *LEG[:4])
    camel, value = LEG[4].split()
    edit(table, "insert", 2, True, action="roll", camel=camel, value=int(value))
    (order,) = table.state.to_put_right
    assert sentence(order) == "Put back the dice, all tickets and the tile on 11."


@pytest.mark.parametrize("lying", [["red 1"], ["red 1", "blue 3"], ["blue 2"]])
def test_rolls_that_waited_keep_their_order_over_a_restart_whatever_lies_there(table, lying):
    see(table, rolled("blue", 3), rolled("red", 1))
    for _ in range(2):
        restart_with(table, *lying)
    press(table)
    assert "before the restart" in notice(table)
    confirm(table)
    confirm(table)
    assert [(one.player, one.camel) for one in history(table).actions] == [
        ("A", "blue"),
        ("B", "red"),
    ]
    assert table.state.offers == ()


def test_a_computer_that_asked_for_a_roll_does_not_choose_again_after_a_restart():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    restart_with(table, "blue 3")
    assert table.state.computer_is == "rolling" and len(table.state.offers) == 1


def test_the_first_die_after_a_restart_between_legs_may_be_one_that_is_put_back(table):
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    table.state = TableState.restored(table.state.facts, table.state.live, table.state.version)
    see(table, rolled("blue", 2))
    press(table)
    assert "being put back" in notice(table)


def test_a_second_die_that_comes_after_the_press_says_to_undo_the_first(table):
    see(table, first := rolled("blue", 3))
    press(table)
    see(table, Several({first.number: first.die, 2: reading("red", 1)}))
    assert "Undo that roll" in notice(table)


def test_a_press_for_a_roll_that_a_screen_has_just_confirmed_takes_no_other(table):
    see(table, rolled("blue", 3), rolled("red", 1))
    confirm(table)
    submit(table, commands.Press(None))
    assert turns(table) == [("A", "Roll")]


def test_a_computer_that_asked_for_a_roll_still_gets_it_after_a_repair():
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    see(table, rolled("blue", 3))
    edit(table, "replace", 0, action="ticket", camel="green")
    assert table.state.computer_is == "rolling"
    confirm(table)
    assert turns(table) == [("A", "Ticket"), ("B", "Roll")]


def test_a_roll_that_passes_to_a_computer_behind_a_claimed_one_is_doubted():
    start_game(table := PureTable(), "ABCD", computers={"C": 1})
    see(table, rolled("blue", 3), rolled("green", 2))
    send(table, commands.NameRoller, offer=table.state.offers[0].number, player="B")
    press(table)
    ask_for_a_roll(table)
    press(table)
    assert turns(table) == [("B", "Roll")] and "had not asked" in notice(table)


@pytest.mark.parametrize("named_first", [False, True])
def test_a_roll_behind_one_that_a_person_claims_from_the_computer_may_be_the_computers(named_first):
    start_game(table := PureTable(), computers={"A": 1})
    see(table, rolled("blue", 3))
    ask_for_a_roll(table)
    if not named_first:
        see(table, rolled("green", 2))
    send(table, commands.NameRoller, offer=table.state.offers[0].number, player="B")
    confirm(table)
    if named_first:
        see(table, rolled("green", 2))
    press(table)
    assert turns(table) == [("B", "Roll")] and "the computer asked for" in notice(table)
    confirm(table, player="A")
    assert not table.state.owed_a_roll


def test_throwing_a_roll_away_starts_no_countdown_for_the_next():
    start_game(table := PureTable(), auto_confirm=True)
    see(table, rolled("blue", 3), rolled("green", 2))
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    assert table.state.offers[0].deadline is None


def test_a_guests_coming_can_be_undone_while_their_roll_waits(table):
    act(table, "join", player="Gus")
    send(table, commands.LetAct, player="Gus")
    see(table, rolled("blue", 3))
    undo(table)
    (offer,) = table.state.offers
    assert offer.roller == "A" and offer.doubt(table.state.game.position)


def test_no_countdown_runs_while_the_cameras_page_is_looking():
    start_game(table := PureTable(), auto_confirm=True)
    see(table, rolled("blue", 3))
    submit(table, commands.KeepTeaching(begin=False))
    assert table.state.offers[0].deadline is None and not table.state.teaching


def test_a_die_beside_those_of_the_set_up_is_doubted():
    set_up(table := PureTable(), "ABC")
    see(table, rolled("red", 1))
    for camel, space in START.items():
        submit(table, commands.Place(camel, space))
    submit(table, commands.Start())
    see(table, rolled("blue", 1))
    press(table)
    assert "being put back" in notice(table)


def test_a_die_that_fell_during_a_restart_waits_behind_the_roll_from_before(table):
    see(table, rolled("blue", 3))
    restart_with(table, "red 1", "blue 3")
    assert [(one.roller, one.die.camel) for one in table.state.offers] == [
        ("A", "blue"),
        ("B", "red"),
    ]


def computers_roll_behind_a_ticket(camel):
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel=camel)
    ask_for_a_roll(table)
    see(table, rolled("blue", 3))
    return table


def test_a_computers_waiting_roll_stays_its_move_through_an_undo():
    table = computers_roll_behind_a_ticket("blue")
    undo(table)
    act(table, "ticket", before_roll=True, camel="yellow")
    assert table.state.computer_is == "rolling"
    confirm(table)
    assert turns(table) == [("A", "Ticket"), ("B", "Roll")]


def test_a_legs_last_die_that_is_dropped_beside_the_others_is_doubted(table):
    for camel, value in map(str.split, LEG):
        see(table, last := rolled(camel, int(value)))
        press(table)
    see(table, Gone(last.number), rolled("red", 3))
    press(table)
    assert len(turns(table)) == 5 and "being put back" in notice(table)


def test_the_next_legs_roll_is_not_taken_for_the_die_that_waited_over_a_restart(table):
    roll(table, *LEG[:4])
    see(table, rolled("yellow", 1))
    restart_with(table, "yellow 3")
    assert [offer.die.value for offer in table.state.offers] == [1, 3]


def test_a_roll_from_before_the_computer_asked_stays_doubted_when_two_dice_fall():
    start_game(table := PureTable(), computers={"A": 1})
    see(table, rolled("green", 1))
    ask_for_a_roll(table)
    see(table, Several({1: reading("red", 1), 2: reading("blue", 1)}))
    press(table)
    assert not turns(table) and "had not asked" in notice(table)


def test_a_die_that_lands_just_after_an_undo_may_be_the_computers():
    start_game(table := PureTable(), computers={"B": 1})
    roll(table, "blue 3")
    ask_for_a_roll(table)
    undo(table)
    see(table, rolled("green", 1))
    press(table)
    assert not turns(table) and "the computer asked for" in notice(table)


def test_a_waiting_roll_passes_on_when_the_computers_own_is_added():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, rolled("green", 1))
    edit(table, "insert", 0, True, action="roll", camel="red", value=1)
    assert table.state.offers[0].roller == "B"


def test_the_computers_chore_does_not_hide_that_a_roll_was_replaced():
    start_game(table := PureTable(), computers={"A": 1})
    see(table, rolled("green", 1))
    submit(table, commands.ComputerMoves(table.state.version, Ticket("red")))
    confirm(table, camel="red", value=3)
    assert "was not counted" in notice(table) and "moved before this roll" in notice(table)


def test_dice_may_still_be_on_their_way_back_after_a_restart_with_a_stray_one_waiting(table):
    roll(table, *LEG)
    see(table, rolled("red", 1))
    table.state = TableState.restored(table.state.facts, table.state.live, table.state.version)
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    see(table, rolled("red", 3))
    press(table)
    assert "being put back" in notice(table)


def test_one_doubt_hides_no_other():
    start_game(table := PureTable(), computers={"B": 1})
    roll(table, "blue 3")
    see(table, rolled("green", 1, chance=0.6, rival="red"))
    edit(table, "replace", 0, action="roll", camel="blue", value=2)
    press(table)
    for doubt in ("had not asked", "game was changed", "colour is hard to make out"):
        assert doubt in notice(table)


@pytest.mark.parametrize("is_undone", [False, True])
def test_what_to_move_for_a_computer_outlasts_a_restart_but_not_an_undo(is_undone):
    start_game(table := PureTable(), computers={"A": 1})
    see(table, rolled("green", 1))
    submit(table, commands.ComputerMoves(table.state.version, Ticket("red")))
    if is_undone:
        undo(table)
    restart_with(table, "green 1")
    confirm(table)
    assert ("Give A the red 5" in (notice(table) or "")) is not is_undone


@pytest.mark.parametrize("is_behind", [False, True])
def test_nobody_plays_twice_when_a_computer_gets_its_roll_after_the_next_players(is_behind):
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, rolled("blue", 3))
    confirm(table, player="B")
    see(table, rolled("green", 2), *[rolled("red", 1)] * is_behind)
    confirm(table, player="A")
    assert table.state.acting == "C"


@pytest.mark.parametrize(("seconds", "moves"), [(2.5, 1), (3.5, 0)])
def test_a_hold_meant_for_a_roll_that_a_page_has_just_thrown_away_undoes_nothing(
    table, seconds, moves
):
    roll(table, "blue 3")
    see(table, rolled("green", 1))
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    table.clock.now += seconds
    table.submit(commands.Hold(table.state.version, undo=True), commands.Sender.BUTTON)
    assert len(turns(table)) == moves
