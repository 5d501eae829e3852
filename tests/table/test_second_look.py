"""A press with no roll on offer, and things that only may be dice."""

from dataclasses import replace

import pytest

from companion.table import commands
from companion.table.events import LookWanted
from companion.table.sightings import DiceCame, DieCame, LookedAgain
from tests.dice import reading
from tests.tapping import (
    act,
    confirm,
    history,
    notice,
    press,
    roll,
    set_up,
    start_game,
    submit,
    undo,
)
from vision.remarks import remark


def came(number, camel, is_die=1.0, **more):
    return DieCame(number, replace(reading(camel, 2), is_die=is_die), b"die", **more)


def answer(table, *dice, obstacle=None):
    submit(table, LookedAgain(table.state.look_wanted, dice, obstacle, b"view"))


def offered(table):
    return [offer.die.camel for offer in table.state.offers]


def test_what_a_second_look_finds_in_the_pyramid_takes_a_tap(table):
    roll(table, "red 1")
    press(table)
    assert (type(table.state.events[-1]), notice(table)) == (LookWanted, None)
    answer(table, came(1, "red"), came(2, "blue"), came(3, "green"))
    press(table)
    assert (offered(table), len(history(table).steps)) == (["blue"], 1)
    assert "only on a second look" in notice(table)
    confirm(table)
    assert history(table).actions[-1].camel == "blue"


@pytest.mark.parametrize(
    ("dice", "obstacle", "words"),
    [
        ([], None, "sees no die"),
        ([came(1, "red")], None, "only dice that are already out"),
        ([came(1, "red")], remark("look.dark"), "too dark"),
    ],
)
def test_with_no_die_the_notice_says_why_and_has_the_picture(table, dice, obstacle, words):
    roll(table, "red 1")
    press(table)
    answer(table, *dice, obstacle=obstacle)
    assert words in notice(table)
    assert (offered(table), table.state.notice_picture) == ([], b"view")


@pytest.mark.parametrize(("camel", "words"), [("blue", "outside the marked"), ("red", "no die")])
def test_a_die_outside_the_area_is_named_unless_it_is_out_already(table, camel, words):
    roll(table, "red 1")
    press(table)
    submit(
        table, LookedAgain(table.state.look_wanted, picture=b"view", outside=[reading(camel, 1)])
    )
    assert words in notice(table)


@pytest.mark.parametrize("meanwhile", ["offer", "move", "teach-in"])
def test_an_answer_that_comes_too_late_is_dropped(table, meanwhile):
    press(table)
    late = LookedAgain(table.state.look_wanted, [came(2, "blue")], None, b"view")
    if meanwhile == "move":
        act(table, "ticket", camel="red")
    else:
        submit(table, came(2, "blue") if meanwhile == "offer" else commands.KeepTeaching())
    before = table.state.offers
    submit(table, late)
    assert (table.state.offers, notice(table), table.state.look_wanted) == (before, None, None)


def test_a_die_that_was_counted_as_another_is_found_again_only_after_an_undo(table):
    submit(table, came(1, "blue"))
    confirm(table, camel="green")
    press(table)
    answer(table, came(1, "blue"))
    assert offered(table) == []
    undo(table)
    press(table)
    answer(table, came(1, "blue"))
    assert offered(table) == ["blue"]


def test_one_new_die_among_those_that_lay_there_is_looked_for_and_not_rolled_again(table):
    roll(table, "red 1")
    submit(table, DiceCame({1: reading("red", 1), 2: reading("blue", 2)}, lay_there=True))
    assert notice(table) is None
    answer(table, came(1, "red"), came(2, "blue"))
    assert offered(table) == ["blue"]


def test_a_faint_thing_is_offered_only_in_a_colour_of_the_pyramid(table):
    roll(table, "red 1")
    for number, camel in enumerate(("red", "blue", "blue")):
        submit(table, came(number, camel, 0.1))
    assert (offered(table), notice(table)) == (["blue"], None)


def test_a_faint_die_is_offered_behind_the_roll_that_ends_its_leg(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 1")
    submit(table, came(1, "blue"))
    submit(table, came(2, "red", 0.1))
    assert offered(table) == ["blue", "red"]


def test_a_faint_thing_moves_no_camel_that_the_set_up_has_placed(table):
    set_up(table)
    submit(table, commands.Place("red", 1))
    submit(table, came(1, "red", 0.1))
    submit(table, came(2, "blue", 0.1))
    placed = [(one.camel, one.space, one.sure) for one in table.state.setup.placed]
    assert (placed, table.state.setup.second_roll) == ([("red", 1, True), ("blue", 2, False)], ())


def test_dice_that_are_out_and_lay_there_when_the_view_began_are_left_alone(table):
    start_game(table)
    roll(table, "red 1", "blue 2")
    submit(table, came(1, "red", lay_there=True))
    submit(table, DiceCame({2: reading("red", 1), 3: reading("blue", 2)}, lay_there=True))
    assert (offered(table), notice(table)) == ([], None)


def test_a_second_look_says_when_it_may_have_found_the_die_that_was_tapped_in(table):
    roll(table, "green 3", "red 1", "yellow 1", "purple 1", "blue 2")
    press(table)
    answer(table, came(1, "blue"))
    press(table)
    assert "the die that was just tapped in" in notice(table)
