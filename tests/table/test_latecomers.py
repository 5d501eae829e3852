"""People who came or went before the page was told."""

import pytest

from companion.messages import english
from companion.table.latecomers import guests_in_turn
from tests.table.test_intentions import change, preview_of
from tests.tapping import PureTable, act, edit, history, last_serial, repair, start_game

RACERS = ("red", "blue", "green", "yellow", "purple")


@pytest.fixture
def table():
    start_game(table := PureTable())
    return table


def take_tickets(table, count):
    for number in range(count):
        act(table, "ticket", camel=RACERS[number % 5])


def test_a_guest_is_offered_the_last_two_rounds_and_then_the_ones_before(table):
    take_tickets(table, 10)
    act(table, "join", player="Gus", after="A")
    assert guests_in_turn(history(table)) == {10: ["Gus"], 7: ["Gus"]}
    edit(table, "insert", 7, action="roll", camel="red", value=1, player="Gus")
    assert guests_in_turn(history(table)) == {7: ["Gus"], 4: ["Gus"]}


def test_someone_who_came_back_is_offered_no_turn_from_before_they_left(table):
    take_tickets(table, 3)
    act(table, "leave", player="B")
    take_tickets(table, 2)
    act(table, "join", player="B")
    assert guests_in_turn(history(table)) == {5: ["B"]}


def test_an_earlier_leaving_keeps_a_later_return_and_a_second_leaving(table):
    take_tickets(table, 3)
    for kind in ("leave", "join", "leave"):
        act(table, kind, player="B")
    edit(table, "insert", 1, True, action="leave", player="B")
    kinds = [f"{one.player} {type(one).__name__}" for one in history(table).actions]
    assert kinds == ["A Ticket", "B Leave", "C Ticket", "A Ticket", "B Join", "B Leave"]
    assert not history(table).provisional


def test_a_shifted_turn_just_after_a_guest_came_is_to_be_checked(table):
    take_tickets(table, 1)
    act(table, "join", player="Gus", after="B")
    for camel in ("blue", "green"):
        act(table, "ticket", camel=camel)
    missed = {"op": "insert", "action": {"action": "ticket", "camel": "yellow"}, "shift": True}
    lines = preview_of(table, turn=missed).difference_messages
    between = next(english(line) for line in lines if line.code == "warns.shift_between")
    assert between.startswith("Check the turns between them too") and "blue 5" in between


def test_someone_who_was_marked_away_too_soon_gets_their_last_turn(table):
    take_tickets(table, 1)
    act(table, "leave", player="B")
    for camel in ("blue", "green", "yellow"):
        act(table, "ticket", camel=camel)
    meant = {
        "op": "replace",
        "turn": history(table).actions[2].serial,
        "player": "B",
        "shift": True,
    }
    lines = preview_of(table, turn=meant).difference_messages
    assert "warns.may_have_left" not in {line.code for line in lines}
    repair(table, turn=meant)
    game = history(table).game
    held = {one.name: [camel for camel, _ in one.tickets] for one in game.players}
    assert held == {"A": ["red", "yellow"], "B": ["blue"], "C": ["green"]}
    assert game.present == ("A", "C") and not history(table).provisional


def test_a_guest_can_have_been_picked_as_a_partner_before_they_were_added():
    start_game(table := PureTable(), "ABCDE")
    take_tickets(table, 1)
    act(table, "join", player="Gus")
    edit(table, "insert", 0, True, action="partner", player="A", **{"with": "Gus"})
    assert history(table).game.player("Gus").partner == "A"


def test_a_guests_turn_before_balances_that_were_typed_without_them_is_warned_of(table):
    take_tickets(table, 1)
    first = last_serial(table)
    repair(table, change(table, "vouch", on=True))
    act(table, "join", player="Gus", after="A")
    ticket = {"action": "ticket", "camel": "blue", "player": "Gus"}
    lines = preview_of(table, turn={"op": "insert", "turn": first, "action": ticket})
    codes = {line.code for line in lines.difference_messages}
    assert {"warns.guest_not_set", "warns.vouched_later"} <= codes


def test_a_guests_late_card_gives_them_no_turns_from_before_they_were_added(table):
    take_tickets(table, 7)
    act(table, "join", player="Gus", after="A")
    edit(table, "insert", 0, action="finish", player="Gus", pile="winner", no_turn=True)
    edit(table, "delete", 3, True)
    assert [one.player for one in history(table).actions[3:]] == [*"ABCABC", "Gus"]
    assert history(table).game.present == ("A", "Gus", "B", "C")
    assert not history(table).provisional


def test_a_last_turn_before_going_away_leaves_the_absence_as_it_was(table):
    take_tickets(table, 1)
    act(table, "leave", player="B")
    take_tickets(table, 5)
    act(table, "join", player="B")
    edit(table, "replace", 2, True, action="ticket", camel="red", player="B")
    turns = [one.player for one in history(table).actions if type(one).__name__ == "Ticket"]
    assert "".join(turns) == "ABCACA" and "B" in history(table).game.present


def test_a_shift_that_stops_at_a_turn_out_of_order_says_so(table):
    take_tickets(table, 1)
    first = last_serial(table)
    act(table, "ticket", camel="blue", player="C")
    lines = preview_of(table, turn={"op": "delete", "turn": first, "shift": True})
    assert "warns.out_of_turn" in {line.code for line in lines.difference_messages}
