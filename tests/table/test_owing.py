"""A move that is taken back will be tapped in again, and must go to the same player."""

import pytest

from companion.rules.actions import Ticket
from companion.table import commands
from tests.table.test_waiting_rolls import restart_with, turns
from tests.tapping import (
    PureTable,
    act,
    edit,
    finish_race,
    history,
    redo,
    roll,
    send,
    start_game,
    submit,
    undo,
)


def test_a_move_out_of_turn_that_is_undone_is_made_again_by_the_same_player(table):
    send(table, commands.LetAct, player="B")
    act(table, "ticket", camel="red")
    undo(table)
    act(table, "ticket", camel="blue")
    assert turns(table) == [("B", "Ticket")]


def test_nobody_stays_picked_after_a_redo_or_a_second_undo(table):
    for _ in range(2):
        act(table, "ticket", camel="red", player="A")
    undo(table)
    assert table.state.picked == "A"
    redo(table)
    assert table.state.picked is None
    undo(table)
    undo(table)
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
    submit(table, commands.ComputerMoves(table.state.version, None))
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
    submit(table, commands.ComputerMoves(table.state.version, None))
    roll(table, "red 2")
    for _ in range(4):
        undo(table)
    would_take_a_ticket(table)
    assert turns(table) == [("A", "Ticket")]
