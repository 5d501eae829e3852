import json
from dataclasses import replace

import numpy as np
import pytest

from calibration.profiles import Profiles
from companion.running.table import Table
from tests.dice import rolled
from tests.tapping import (
    confirm,
    edit,
    history,
    redo,
    roll,
    see,
    start_game,
    undo,
)
from tests.vision.test_reader import photo
from vision import pictures
from vision.drawing.table import Placed
from vision.faces import CAMELS
from vision.profile import Profile, example
from vision.reader import Reader
from vision.watcher import Landed


@pytest.fixture
def read(table, networks):
    """What the reader would make of a rendered die after a restart."""

    def read(camel, value):
        profiles = Profiles(table.folder)
        reader = Reader(profiles.profile(2), profiles.corrections(2), networks)
        (die,) = reader.read(photo([Placed(camel, value, 320, 240, 1)]))
        return die

    start_game(table)
    return read


def offer(table, die, **changes):
    event = replace(rolled("blue", 2), die=die)
    see(table, event)
    confirm(table, **changes)


def lessons(table):
    stored = Profiles(table.folder).corrections(2)
    assert len(stored) == len(table.profiles.corrections(2))
    return [(known.camel, known.value) for known in stored]


def test_only_a_correction_is_learnt(table, read):
    offer(table, read("blue", 2))
    assert lessons(table) == []
    offer(table, read("red", 2), camel="purple", value=3)
    assert lessons(table) == [("purple", 3)]


def test_a_lesson_goes_with_its_action_and_comes_back_with_it(table, read):
    offer(table, read("blue", 2), camel="green")
    undo(table)
    assert [(die.camel, die.sure) for die in (read("blue", v) for v in (1, 2, 3))] == [
        ("blue", True)
    ] * 3
    redo(table)
    assert lessons(table) == [("green", 2)]


def test_a_lesson_goes_with_an_undo_after_a_restart(table, read):
    offer(table, read("blue", 2), camel="green")
    undo(Table(table.store, Profiles(table.folder)))
    assert Profiles(table.folder).corrections(2) == []


def test_a_lesson_outlasts_other_edits_but_not_one_of_its_own_roll(table, read):
    roll(table, "red 1")
    offer(table, read("blue", 2), camel="green")
    edit(table, "delete", 0)
    assert lessons(table) == [("green", 2)]
    edit(table, "replace", 0, action="roll", camel="blue", value=2)
    assert lessons(table) == []


def test_the_same_roll_by_hand_does_not_bring_a_lesson_back(table, read):
    offer(table, read("blue", 2), camel="green")
    undo(table)
    roll(table, "green 2", "red 1")
    undo(table)
    assert lessons(table) == []


def test_another_roll_teaches_nothing(table, read):
    offer(table, read("blue", 2), camel="green", misread=False)
    assert (history(table).actions[0].camel, lessons(table)) == ("green", [])


def test_one_lesson_asks_once_about_its_own_face_and_a_yes_ends_it(table, read):
    offer(table, read("blue", 2), camel="green")
    one, two = read("blue", 1), read("blue", 2)
    assert (one.face, one.sure, two.face, two.sure) == (("blue", 1), True, ("blue", 2), False)
    offer(table, two)
    assert (lessons(table), read("blue", 2).sure) == ([], True)


def test_two_lessons_are_offered_until_the_die_is_corrected_back(table, read):
    offer(table, read("blue", 2), camel="green")
    roll(table, "blue 1", "red 1", "yellow 1", "purple 1")
    offer(table, read("blue", 2), camel="green")
    die = read("blue", 3)
    assert (die.face, die.sure) == (("green", 3), False)
    offer(table, die, camel="blue")
    assert lessons(table) == []


@pytest.mark.parametrize("how", ["teach", "keep"], ids=["on the page", "by calibrate"])
def test_a_teach_in_supersedes_lessons(table, read, how):
    offer(table, read("blue", 2), camel="green")
    taught = [example(read(camel, 1), camel, 1) for camel in CAMELS[2]]
    getattr(table.profiles, how)(Profile(2, taught, np.zeros(3)))
    assert (lessons(table), read("blue", 2).sure) == ([], True)
    offer(table, read("red", 2), value=3)
    assert lessons(table) == [("red", 3)]


def test_a_released_correction_of_a_value_works_with_these_weights(table, read, tmp_path):
    die = read("blue", 2)
    picture = pictures.close_up(photo([Placed("blue", 2, 320, 240, 1)]), *die.spot)
    see(table, Landed(1, die, pictures.jpeg(picture)))
    confirm(table, value=3)
    path = tmp_path / "corrections/000001.json"
    data = json.loads(path.read_text()) | {"features": [0.1, -0.1] * 48}
    newer = ("network", "game", "leg", "teach_in")
    path.write_text(json.dumps({key: data[key] for key in data if key not in newer}))
    assert read("blue", 2).doubt.code == "doubt.corrected"
    assert read("blue", 1).sure
