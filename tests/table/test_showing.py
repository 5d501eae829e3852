"""The recap and the tutorial on the shared screens, and how long a game took."""

import pytest

from companion.rules.errors import CamelUpError
from companion.rules.record import parse_record, record_lines
from companion.table import commands
from tests.dice import rolled
from tests.tapping import (
    PureTable,
    act,
    edit,
    finish_race,
    roll,
    see,
    send,
    start_game,
    submit,
    undo,
    wait,
)


@pytest.fixture
def table():
    start_game(table := PureTable())
    return table


def shown(table):
    return table.state.show and table.state.show.kind


def test_the_recap_follows_the_podium_which_follows_the_last_card(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    with pytest.raises(CamelUpError):
        submit(table, commands.ChooseShow("recap"))
    send(table, commands.Reveal, card=0, camel="red")
    seen = [shown(table)]
    for seconds in (2, 7, 2, 44, 2):
        wait(table, seconds)
        seen.append(shown(table))
    assert seen == [None, "podium", "podium", "recap", "recap", None]


@pytest.mark.parametrize(
    "interrupt",
    [undo, lambda t: submit(t, commands.ChooseShow()), lambda t: submit(t, commands.Rematch())],
    ids=["undo", "skip", "rematch"],
)
def test_the_recap_gives_way(table, interrupt):
    finish_race(table)
    wait(table, 9)
    interrupt(table)
    wait(table, 9)
    assert shown(table) is None


def test_money_that_may_be_wrong_gets_no_recap(table):
    roll(table, "green 3", "red 1", "blue 1", "purple 1", "black 1", "red 1")
    edit(table, "delete", 0)
    finish_race(table)
    assert shown(table) is None


def test_a_cancelled_rematch_does_not_play_the_recap_again(table):
    finish_race(table)
    submit(table, commands.Rematch())
    submit(table, commands.CancelSetup())
    assert shown(table) is None


@pytest.mark.parametrize(
    "play", [lambda t: act(t, "ticket", camel="red"), lambda t: see(t, rolled("red", 2))]
)
def test_a_move_or_a_die_ends_the_tutorial_and_is_not_held_up(table, play):
    version = table.state.version
    submit(table, commands.ChooseShow("tutorial"))
    assert (shown(table), table.state.version) == ("tutorial", version)
    play(table)
    assert shown(table) is None and (table.state.offers or table.state.version > version)


def test_a_game_is_timed_without_its_breaks_or_what_follows_the_race(table):
    for seconds, face in ((40, "red 1"), (7 * 24 * 3600, "blue 1"), (20, "green 1")):
        wait(table, seconds)
        roll(table, face)
    finish_race(table)
    wait(table, 300)
    edit(table, "replace", 0, action="roll", camel="red", value=1, player="B")
    record = parse_record("\n".join(record_lines(table.state.live.record)))
    assert record.seconds == 40 + 600 + 20
