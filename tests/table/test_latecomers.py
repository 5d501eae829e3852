"""People who came or went before the page was told."""

import pytest

from companion.messages import english
from companion.table.latecomers import guests_in_turn
from tests.table.test_intentions import preview_of
from tests.tapping import PureTable, act, edit, history, start_game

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
