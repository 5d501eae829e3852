"""A move that is taken back will be tapped in again, and must go to the same player."""

import pytest

from companion.messages import english, sentence
from companion.rules.actions import Ticket
from companion.rules.record import parse_record, record_lines
from companion.table import commands
from companion.table.errors import OfferWaiting, Refused
from companion.table.state import TableState
from tests.conftest import opened
from tests.dice import reading, rolled
from tests.table.test_intentions import LEG, change, preview_of, said_of
from tests.table.test_waiting_rolls import computers_roll_behind_a_ticket, restart_with, turns
from tests.tapping import (
    PureTable,
    act,
    ask_for_a_roll,
    confirm,
    edit,
    finish_race,
    history,
    hold,
    notice,
    press,
    redo,
    repair,
    roll,
    see,
    send,
    start_game,
    submit,
    undo,
)
from vision.watcher import Gone, Several


def test_a_move_out_of_turn_that_is_undone_is_made_again_by_the_same_player(table):
    send(table, commands.LetAct, player="B")
    act(table, "ticket", camel="red")
    send(table, commands.Undo, pick=True)
    act(table, "ticket", camel="blue")
    assert turns(table) == [("B", "Ticket")]


def test_nobody_stays_picked_after_a_redo_or_a_second_undo(table):
    for _ in range(2):
        act(table, "ticket", camel="red", player="A")
    send(table, commands.Undo, pick=True)
    assert table.state.picked == "A"
    redo(table)
    assert table.state.picked is None
    send(table, commands.Undo, pick=True)
    send(table, commands.Undo, pick=True)
    assert (table.state.picked, table.state.acting) == (None, "A")


def test_the_last_roll_of_the_race_keeps_the_player_that_a_repair_gave_it(table):
    finish_race(table)
    last, index = history(table).actions[-1], len(history(table).steps) - 1
    other = table.state.game.after_player(last.player)
    edit(table, "replace", index, action="roll", camel=last.camel, value=last.value, player=other)
    edit(table, "delete", index)
    roll(table, f"{last.camel} {last.value}")
    assert history(table).actions[-1].player == other


def would_take_a_ticket(table):
    send(table, commands.CarryOn)
    submit(table, commands.ComputerMoves(table.state.version, Ticket("green")))


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_computer_whose_roll_was_undone_rolls_again_whatever_has_been_mended(is_restarted):
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    roll(table, "red 2")
    undo(table)
    undo(table)
    act(table, "ticket", camel="blue")
    if is_restarted:
        restart_with(table, "red 3")
        send(table, commands.Dismiss, offer=table.state.offers[0].number)
    would_take_a_ticket(table)
    roll(table, "red 3", "blue 1", "green 1")
    would_take_a_ticket(table)
    assert [kind for name, kind in turns(table) if name == "B"] == ["Roll", "Ticket"]


def test_a_computer_chooses_freely_once_its_earlier_ticket_has_been_undone_too():
    start_game(table := PureTable(), computers={"A": 1})
    would_take_a_ticket(table)
    roll(table, "blue 1", "green 1")
    ask_for_a_roll(table)
    roll(table, "red 2")
    for _ in range(4):
        undo(table)
    would_take_a_ticket(table)
    assert turns(table) == [("A", "Ticket")]


def test_a_computer_that_was_passed_over_is_still_owed_its_roll_after_a_restart():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, rolled("blue", 3))
    confirm(table, player="B")
    restart_with(table, "blue 3")
    see(table, rolled("green", 1))
    press(table)
    assert turns(table) == [("B", "Roll")] and "the computer asked for" in notice(table)


def test_a_computer_still_rolls_after_the_roll_before_it_is_undone_and_tapped_again():
    start_game(table := PureTable(), computers={"B": 1})
    roll(table, "blue 3")
    ask_for_a_roll(table)
    undo(table)
    roll(table, "blue 2")
    would_take_a_ticket(table)
    see(table, rolled("green", 1))
    press(table)
    assert turns(table) == [("A", "Roll"), ("B", "Roll")]


def test_one_request_for_a_roll_does_not_cover_the_computers_next_turn():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, *(rolled(camel, 1) for camel in ("blue", "green", "red", "yellow")))
    for _ in range(3):
        press(table)
    ask_for_a_roll(table)
    press(table)
    assert len(turns(table)) == 3 and "had not asked" in notice(table)


@pytest.mark.parametrize("index", [2, 4])
def test_a_missed_die_that_ends_the_leg_before_a_later_move_is_doubted_when_it_is_tidied(
    table, index
):
    roll(table, *LEG[:4])
    if index == 4:
        act(table, "ticket", camel="red")
    camel, value = LEG[4].split()
    edit(table, "insert", index, True, action="roll", camel=camel, value=int(value))
    table.clock.now += 7
    see(table, rolled(camel, int(value)))
    press(table)
    assert not table.state.game.position.dice_out and table.state.offers


def test_a_computer_that_is_given_its_roll_by_a_repair_is_owed_none():
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    undo(table)
    assert sentence(table.state.to_put_right[-1]).startswith("If you have rolled for B")
    roll(table, "blue 3")
    edit(table, "replace", 0, action="roll", camel="blue", value=3, player="B")
    assert not table.state.owed_a_roll


def test_a_roll_that_waits_behind_an_undone_move_says_to_enter_that_first():
    table = computers_roll_behind_a_ticket("red")
    send(table, commands.Undo, pick=True)
    press(table)
    assert "A's move was undone" in notice(table)
    act(table, "ticket", before_roll=True, camel="green")
    press(table)
    assert "undone" not in notice(table)
    confirm(table)
    assert (turns(table), table.state.acting) == ([("A", "Ticket"), ("B", "Roll")], "C")


def test_a_computer_whose_roll_is_confirmed_ahead_of_an_undone_move_does_not_play_twice():
    table = computers_roll_behind_a_ticket("red")
    undo(table)
    confirm(table)
    act(table, "ticket", camel="blue")
    assert (turns(table), table.state.computer_is) == ([("B", "Roll"), ("A", "Ticket")], "held")


def test_a_computers_die_that_lands_after_an_undo_leaves_the_undone_player_next():
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    undo(table)
    see(table, rolled("green", 1))
    confirm(table, player="B")
    assert table.state.acting == "A"


def test_nobody_plays_twice_when_a_second_computer_follows_a_late_roll():
    start_game(table := PureTable(), "ABCD", computers={"A": 1, "C": 1})
    ask_for_a_roll(table)
    act(table, "ticket", camel="red", player="B")
    see(table, rolled("green", 1))
    confirm(table, player="A")
    assert (table.state.acting, table.state.computer_is) == ("C", "pausing")


def test_someone_whose_roll_waits_is_not_marked_away(table):
    see(table, rolled("green", 1))
    with pytest.raises(OfferWaiting, match="waiting as A's roll"):
        act(table, "leave", player="A")


def test_a_repair_that_makes_up_a_lost_turn_says_that_the_computer_has_played():
    start_game(table := PureTable(), computers={"C": 1})
    roll(table, "blue 1", "green 1")
    would_take_a_ticket(table)
    edit(table, "delete", 1)
    edit(table, "insert", 2, action="ticket", camel="red", player="B")
    assert "notice.computer_again" in [said.code for said in table.state.to_put_right]


def test_a_restart_still_says_that_the_computer_has_played(tmp_path):
    with opened(tmp_path) as table:
        start_game(table, computers={"C": 1})
        roll(table, "blue 1", "green 1")
        would_take_a_ticket(table)
        edit(table, "delete", 1)
        act(table, "ticket", camel="red", player="B")
    with opened(tmp_path) as table:
        assert notice(table).startswith("C has played already in this round. If A is next")


def test_a_computer_whose_roll_is_given_to_the_next_player_is_owed_one_and_nobody_plays_twice():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    roll(table, "blue 3")
    edit(table, "replace", 0, action="roll", camel="blue", value=3, player="B")
    see(table, rolled("green", 1))
    press(table)
    assert "the computer asked for" in notice(table)
    confirm(table, player="A")
    undo(table)
    redo(table)
    assert table.state.acting == "C"


def test_nothing_is_tidied_once_a_repair_has_made_the_last_die_the_next_legs_first(table):
    roll(table, *LEG[:4])
    see(table, rolled("white", 1))
    confirm(table)
    camel, value = LEG[4].split()
    edit(table, "insert", 4, True, action="roll", camel=camel, value=int(value))
    assert table.state.game.position.dice_out == 1 and not table.state.tidying


@pytest.mark.parametrize("op", ["replace", "delete"])
def test_undoing_a_repair_of_whose_turn_it_was_picks_nobody(table, op):
    roll(table, "blue 1", "green 1")
    if op == "replace":
        edit(table, op, 1, action="roll", camel="green", value=1, player="C")
    else:
        edit(table, op, 0, True)
    send(table, commands.Undo, pick=True)
    assert (table.state.picked, table.state.acting) == (None, "C")


def test_a_hold_for_a_stray_die_that_has_just_gone_spares_the_roll_behind_it(table):
    see(table, rolled("blue", 1), rolled("green", 1))
    send(table, commands.Dismiss, offer=table.state.offers[0].number)
    table.clock.now += 2.3
    table.submit(commands.Hold(None, table.state.offers[0].number), commands.Sender.BUTTON)
    assert len(table.state.offers) == 1


def test_undoing_the_end_of_the_race_says_that_dice_since_were_not_counted(table):
    finish_race(table)
    see(table, rolled("white", 1))
    undo(table)
    assert table.state.to_put_right[-1].code == "warns.race_on"


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_computer_does_not_play_twice_when_someone_takes_a_turn_that_they_had_lost(is_removed):
    start_game(table := PureTable(), computers={"C": 1})
    roll(table, "blue 1", "green 1")
    would_take_a_ticket(table)
    if is_removed:
        edit(table, "delete", 1)
    act(table, "ticket", camel="red", player="B")
    assert (table.state.computer_is, "If A is next" in notice(table)) == ("held", True)


@pytest.mark.parametrize(("seconds", "rolls"), [(0.4, 0), (2, 1)])
def test_a_die_that_is_seen_just_after_a_computer_asks_was_not_shaken_for_it(seconds, rolls):
    start_game(table := PureTable(), computers={"A": 1})
    table.submit(commands.ComputerMoves(table.state.version, None), commands.Sender.COMPUTER)
    table.clock.now += seconds
    see(table, rolled("blue", 3))
    press(table)
    assert len(turns(table)) == rolls


def test_a_die_that_drops_between_legs_while_a_computer_thinks_needs_a_look():
    start_game(table := PureTable(), "ABCDEF", computers={"F": 1})
    for camel, value in map(str.split, LEG):
        see(table, rolled(camel, int(value)))
        confirm(table)
    see(table, *map(Gone, table.state.lying), rolled("blue", 3))
    would_take_a_ticket(table)
    press(table)
    assert len(turns(table)) == 6 and "put back" in notice(table)


def test_a_computer_whose_missed_roll_was_added_is_not_owed_the_one_that_was_taken_for_it():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    roll(table, "blue 3")
    edit(table, "insert", 0, action="roll", camel="red", value=1)
    edit(table, "replace", 1, action="roll", camel="blue", value=3, player="B")
    assert not table.state.owed_a_roll


def test_a_computers_unseen_die_can_be_tapped_in_before_a_persons_that_waits():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    see(table, rolled("blue", 3))
    send(table, commands.NameRoller, offer=table.state.offers[0].number, player="B")
    act(table, "roll", before_roll=True, camel="green", value=1, player="A")
    confirm(table)
    assert turns(table) == [("A", "Roll"), ("B", "Roll")]


@pytest.mark.parametrize(("seconds", "is_sure"), [(0.15, False), (2, True)])
def test_a_die_that_is_seen_just_after_an_undo_was_thrown_for_the_turn_before_it(
    table, seconds, is_sure
):
    act(table, "ticket", camel="red")
    undo(table)
    table.clock.now += seconds
    see(table, rolled("blue", 3))
    press(table)
    assert turns(table) == [("A", "Roll")] * is_sure


@pytest.mark.parametrize("first", [press, confirm])
def test_a_doubled_press_does_not_let_a_computer_play_twice(first):
    start_game(table := PureTable(), computers={"C": 1})
    roll(table, "blue 1", "green 1")
    would_take_a_ticket(table)
    edit(table, "delete", 1)
    send(table, commands.LetAct, player="B")
    see(table, rolled("red", 1))
    first(table)
    table.clock.now += 0.7
    send(table, commands.Press)
    assert table.state.computer_is == "held"
    press(table)
    assert table.state.computer_is == "hurried"


def test_the_turns_after_a_computers_missed_roll_move_along():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    roll(table, "blue 3")
    act(table, "ticket", camel="red")
    edit(table, "insert", 0, True, action="roll", camel="red", value=1)
    assert turns(table) == [("A", "Roll"), ("B", "Roll"), ("C", "Ticket")]
    assert not table.state.owed_a_roll


def passed_over(table):
    """The computer, C, has asked for a roll, but A's die came first."""
    roll(table, "blue 1", "red 1")
    see(table, rolled("green", 1))
    ask_for_a_roll(table)
    confirm(table, player="A")


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_computer_that_was_passed_over_can_have_its_die_tapped_in(is_undone):
    start_game(table := PureTable(), computers={"C": 1})
    passed_over(table)
    if is_undone:
        act(table, "roll", camel="yellow", value=2, player="C")
        send(table, commands.Undo, pick=True)
    assert table.state.late_rollers == {"C"}
    act(table, "roll", camel="yellow", value=3, player="C")
    assert (table.state.acting, table.state.late_rollers) == ("B", set())
    with pytest.raises(Refused, match="makes its own moves"):
        act(table, "roll", camel="purple", value=3, player="C")


def test_a_computers_late_roll_is_not_taken_for_its_turn_in_the_next_round():
    start_game(table := PureTable(), computers={"C": 1})
    passed_over(table)
    act(table, "roll", camel="yellow", value=3, player="C")
    act(table, "ticket", camel="red")
    assert (table.state.acting, table.state.computer_is) == ("C", "pausing")


@pytest.mark.parametrize("was_waiting", [False, True])
def test_the_roll_after_a_dismissed_die_may_not_be_that_players(table, was_waiting):
    see(table, rolled("green", 2), *[rolled("red", 1)] * was_waiting)
    hold(table)
    if not was_waiting:
        see(table, rolled("red", 1))
    press(table)
    assert (turns(table), "must be tapped in first" in notice(table)) == ([], True)


def test_repairs_and_records_know_who_was_due_after_a_computers_late_roll():
    start_game(table := PureTable(), "ABCD", computers={"A": 1})
    ask_for_a_roll(table)
    act(table, "ticket", camel="red", player="B")
    act(table, "roll", camel="red", value=2, player="A")
    roll(table, "green 1")
    edit(table, "insert", 2, True, action="roll", camel="yellow", value=1)
    assert turns(table) == [("B", "Ticket"), ("A", "Roll"), ("C", "Roll"), ("D", "Roll")]
    record = table.state.live.record
    assert parse_record("\n".join(record_lines(record))).history == record.history
    edit(table, "delete", 0)  # its roll is in turn now, so it passes the turn on
    assert history(table).steps[0].after.turn == "B"


def test_a_preview_knows_who_is_next_when_it_makes_a_computers_move_a_late_one():
    start_game(table := PureTable(), "ABCD", computers={"B": 1})
    roll(table, "blue 1")
    would_take_a_ticket(table)
    edit(table, "insert", 0, action="ticket", camel="red")
    meant = {"op": "replace", "turn": history(table).actions[1].serial, "player": "C"}
    assert preview_of(table, turn=meant).turn == "D"
    repair(table, turn=meant)
    assert (table.state.game.turn, table.state.picked) == ("D", None)


def test_a_missed_roll_of_the_round_before_is_not_the_one_that_a_computer_waits_for():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    act(table, "ticket", camel="red", player="B")
    act(table, "ticket", camel="blue")
    ask_for_a_roll(table)
    edit(table, "insert", 0, True, action="roll", camel="red", value=2)
    assert (table.state.computer_is, table.state.owed_a_roll) == ("rolling", {"A"})


def test_a_computer_is_still_owed_its_roll_when_its_earlier_ones_are_put_right():
    start_game(table := PureTable(), computers={"C": 1})
    for _ in range(2):
        act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    roll(table, "blue 1", "green 2")
    act(table, "ticket", camel="yellow")
    ask_for_a_roll(table)
    edit(table, "delete", 1, True)
    edit(table, "replace", 1, action="roll", camel="blue", value=1, player="B")
    edit(table, "replace", 2, action="roll", camel="green", value=2, player="C")
    assert table.state.owed_a_roll == {"C"}


def test_a_computer_whose_roll_is_set_by_hand_is_owed_none():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    die = change(table, "die", die="red", inside=False)
    repair(table, die, change(table, "pyramid", leg=1, place=0, player="A"))
    assert not table.state.owed_a_roll


def test_a_computer_does_not_play_over_a_roll_that_is_to_be_undone():
    start_game(table := PureTable(), computers={"B": 1})
    see(table, first := rolled("blue", 3))
    press(table)
    see(table, Several({first.number: first.die, 2: reading("red", 1)}))
    assert table.state.computer_is == "held"


def test_a_doubled_press_for_the_last_roll_turns_no_secret_card():
    start_game(table := PureTable(), cards="phones")
    submit(table, commands.TakeSeat("A"), phone="a")
    act(table, "finish", "a", pile="winner", camel="red")
    finish_race(table)
    last = history(table).last_roll
    undo(table)
    see(table, rolled(last.camel, last.value))
    confirm(table)
    table.clock.now += 0.6
    ended = table.state
    send(table, commands.Press)
    assert table.state is ended
    press(table)
    assert table.state.live.record.turned != ended.live.record.turned


def test_a_hold_for_a_slip_that_a_page_has_just_undone_undoes_nothing_more(table):
    roll(table, *LEG[:3])
    undo(table)
    table.clock.now += 4
    left = []
    for _ in range(3):
        table.submit(commands.Hold(None), commands.Sender.BUTTON)
        left.append(len(turns(table)))
    assert left == [2, 1, 0]


def test_a_preview_names_the_turns_that_a_computers_move_keeps_from_moving_along():
    start_game(table := PureTable(), computers={"C": 1})
    roll(table, "blue 1", "purple 2")
    would_take_a_ticket(table)
    roll(table, "red 2")
    stray = {"op": "delete", "turn": history(table).actions[1].serial, "shift": True}
    said = map(english, preview_of(table, turn=stray).difference_messages)
    assert "Check who really made these: A rolls red 2." in said


@pytest.mark.parametrize("is_same_colour", [False, True])
def test_a_die_that_fell_after_a_false_finish_is_offered_when_that_is_undone(table, is_same_colour):
    finish_race(table)
    other = min(table.state.game.position.pyramid - {"grey"})
    camel = history(table).last_roll.camel if is_same_colour else other
    see(table, die := rolled(camel, 1), Gone(die.number))
    undo(table)
    press(table)
    assert [offer.number for offer in table.state.offers] == [die.number]
    assert "after the page had ended the race" in notice(table)


def test_a_press_for_a_roll_that_a_screen_has_just_confirmed_hurries_no_computer():
    start_game(table := PureTable(), computers={"B": 1})
    see(table, rolled("blue", 3))
    confirm(table)
    table.clock.now += 0.3
    send(table, commands.Press)
    assert table.state.computer_is == "pausing"


def test_a_hold_for_a_misread_die_that_a_screen_has_just_corrected_undoes_nothing(table):
    see(table, rolled("blue", 2))
    confirm(table, value=3)
    table.clock.now += 2.3
    table.submit(commands.Hold(None), commands.Sender.BUTTON)
    assert turns(table) == [("A", "Roll")]


def test_a_seat_that_a_person_has_played_meanwhile_is_owed_no_roll():
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    act(table, "hand_over", player="A")
    roll(table, "blue 1")
    act(table, "hand_over", player="A", level=1)
    assert not table.state.owed_a_roll


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_die_shaken_for_a_computer_after_an_undo_says_whose_move_comes_first(is_restarted):
    start_game(table := PureTable(), computers={"B": 1})
    act(table, "ticket", camel="red")
    ask_for_a_roll(table)
    undo(table)
    if is_restarted:
        table.state = TableState.restored(table.state.facts, table.state.live, table.state.version)
    table.clock.now += 3
    see(table, rolled("yellow", 1))
    assert "A's move was undone" in english(table.state.offers[0].doubt(table.state.game.position))


@pytest.mark.parametrize(("roller", "acting"), [("A", "C"), ("C", "A")])
def test_whoever_was_picked_still_is_if_the_die_was_the_computers(roller, acting):
    start_game(table := PureTable(), computers={"A": 1})
    ask_for_a_roll(table)
    send(table, commands.LetAct, player="C")
    see(table, rolled("yellow", 1))
    for name in ("A", roller):
        send(table, commands.NameRoller, offer=table.state.offers[0].number, player=name)
    confirm(table)
    assert (turns(table), table.state.acting) == ([(roller, "Roll")], acting)


def test_a_computers_move_leaves_the_notice_of_a_roll_that_was_not_counted():
    start_game(table := PureTable(), computers={"B": 1})
    see(table, rolled("blue", 2))
    confirm(table, camel="red", value=1)
    submit(table, commands.ComputerMoves(table.state.version, Ticket("green")))
    assert "blue 2 was not counted" in notice(table)
    act(table, "ticket", camel="red")
    assert not table.state.notice


def test_a_phones_card_that_has_no_effect_is_deleted_without_a_warning():
    start_game(table := PureTable(), cards="phones")
    send(table, commands.TakeSeat, "a phone", name="B")
    finish_race(table)
    last = history(table).last_roll
    undo(table)
    act(table, "roll", camel="black", value=1, player="A")
    index = len(history(table).steps) - 1
    act(table, "finish", phone="a phone", pile="winner", camel="red")
    edit(table, "replace", index, action="roll", camel=last.camel, value=last.value)
    deletion = {"op": "delete", "turn": history(table).actions[-1].serial}
    assert "not on the real pile" not in said_of(table, **deletion)


@pytest.mark.parametrize(("value", "wait", "rolls"), [(3, 1, 1), (2, 1, 2), (3, 7, 2)])
def test_a_die_that_was_tapped_in_is_doubted_if_it_is_then_seen_in_another_colour(
    table, value, wait, rolls
):
    roll(table, "green 3")
    table.clock.now += wait
    see(table, rolled("yellow", value))
    press(table)
    assert len(turns(table)) == rolls


def test_the_next_die_is_doubted_although_the_dismissed_one_has_been_lifted_out(table):
    see(table, misread := rolled("blue", 1))
    hold(table)
    see(table, Gone(misread.number), rolled("green", 2))
    press(table)
    assert (turns(table), "was dismissed" in notice(table)) == ([], True)


@pytest.mark.parametrize(("space", "is_warned"), [(5, True), (9, False)])
def test_a_roll_that_is_given_to_a_skipped_player_may_have_come_before_a_tile(
    table, space, is_warned
):
    act(table, "ticket", camel="red")
    act(table, "tile", player="C", space=space, effect=1)
    roll(table, "purple 2")
    said = said_of(table, op="replace", turn=history(table).actions[-1].serial, player="B")
    assert ("still counts after" in said) == is_warned
