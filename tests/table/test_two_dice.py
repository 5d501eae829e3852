"""Two dice that fall together, of which the camera saw one first."""

import pytest

from companion.table import commands
from tests.dice import reading, rolled
from tests.table.test_intentions import LEG
from tests.table.test_waiting_rolls import restart_with, turns
from tests.tapping import finish_race, history, notice, press, roll, see, undo
from vision.watcher import Several


def with_another(first):
    return Several({first.number: first.die, 2: reading("red", 1)})


@pytest.mark.parametrize("ends", ["the leg", "the race"])
def test_the_first_is_to_be_undone_whatever_it_has_ended(table, ends):
    roll(table, *LEG) if ends == "the leg" else finish_race(table)
    last = history(table).last_roll
    undo(table)
    table.clock.now += 10
    see(table, first := rolled(last.camel, last.value))
    press(table)
    see(table, with_another(first))
    assert "Undo that roll" in notice(table)


def test_a_hold_for_a_roll_that_has_just_been_withdrawn_undoes_nothing(table):
    roll(table, "green 1")
    see(table, first := rolled("blue", 2), with_another(first))
    table.clock.now += 2.3
    table.submit(commands.Hold(table.state.version, undo=True), commands.Sender.BUTTON)
    assert turns(table) == [("A", "Roll")]


def test_two_that_fell_beside_a_waiting_roll_during_a_restart_are_mentioned(table):
    see(table, rolled("blue", 2))
    restart_with(table, "blue 2", "red 1", "green 3")
    assert (len(table.state.offers), notice(table).startswith("2 dice")) == (1, True)


def test_a_hold_to_throw_two_dice_away_undoes_nothing_until_it_is_repeated(table):
    roll(table, "green 1")
    see(table, with_another(rolled("blue", 2)))
    table.clock.now += 5
    for left in ([("A", "Roll")], []):
        table.submit(commands.Hold(None), commands.Sender.BUTTON)
        assert turns(table) == left
