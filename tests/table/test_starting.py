import pytest

from companion.table import commands
from companion.table.errors import Refused
from companion.table.state import TableState
from tests.dice import reading, rolled
from tests.games import START
from tests.tapping import finish_race, notice, roll, see, set_up, start_game, submit, undo
from vision.watcher import LAY_THERE, Several

ROLL = {"blue": 1, "green": 3, "red": 3, "yellow": 2, "purple": 1}


def together(values):
    return Several({n: reading(*face) for n, face in enumerate(values.items())})


def test_the_set_up_roll_places_the_camels(table):
    set_up(table, starter=1)
    see(table, together(ROLL), rolled("white", 2), rolled("white", 2))
    submit(table, commands.Place("blue", 1))
    submit(table, commands.Start())
    assert dict(table.state.game.position.stacks) == {
        1: ("purple", "blue"), 2: ("yellow",), 3: ("green", "red"), 15: ("white", "black"),
    }  # fmt: skip
    assert table.state.game.names == ("B", "C", "A")


def test_a_die_that_lay_there_or_was_read_for_another_edition_is_no_set_up_roll(table):
    set_up(table, "AB", edition=1)
    see(table, rolled("green", 3), rolled("blue", 3, edition=1, caveat=LAY_THERE))
    assert (table.state.setup.placed, "lying there already" in notice(table)) == ((), True)
    see(table, rolled("blue", 1, edition=1))
    assert (table.state.setup.spaces, notice(table)) == ({"blue": 1}, None)


@pytest.mark.parametrize("use", [True, False])
def test_a_second_set_up_roll_is_held_until_a_player_decides(table, use):
    set_up(table)
    again = ROLL | {"blue": 2, "red": 1}
    see(table, together(ROLL), rolled("blue", 2), together(again))
    assert (table.state.setup.spaces, len(table.state.setup.second_roll)) == (ROLL, 5)
    submit(table, commands.AnswerSecondRoll(use))
    assert (table.state.setup.spaces, table.state.setup.second_roll) == (again if use else ROLL, ())


def test_changing_a_name_keeps_the_camels_and_changing_the_edition_does_not(table):
    set_up(table)
    see(table, together(ROLL))
    set_up(table, "ABD")
    assert table.state.setup.spaces == ROLL
    set_up(table, "ABD", edition=1)
    assert table.state.setup.spaces == {}


def test_the_demo_is_refused_in_a_race_and_ends_when_a_real_race_comes_back(table):
    with pytest.raises(Refused, match="a race is under way"):
        submit(table, commands.UseDemo())
    set_up(table)
    submit(table, commands.UseDemo())
    submit(table, commands.CancelSetup())
    assert (table.state.demo, "demo has ended" in notice(table)) == (None, True)
    finish_race(table)
    submit(table, commands.UseDemo())
    undo(table)
    assert not table.state.demo


def test_the_demo_lasts_through_its_own_games_until_a_stored_one_is_resumed(table):
    real = table.state.live
    set_up(table)
    submit(table, commands.UseDemo())
    start_game(table)
    roll(table, "blue 1")
    assert table.state.demo
    submit(table, commands.Resume(real.id, real.record))
    assert not table.state.demo


def test_a_restart_keeps_the_demo_for_its_own_games_and_no_other(table):
    def after_a_restart():
        return TableState.restored(table.state.facts, table.state.live, 0).demo

    submit(table, commands.StartDemo(["A", "B", "C"], START, stand_in=True))
    assert after_a_restart()
    set_up(table)
    assert (table.state.demo, after_a_restart()) == (None, None)
    submit(table, commands.CancelSetup())
    submit(table, commands.Rematch())
    assert after_a_restart()
