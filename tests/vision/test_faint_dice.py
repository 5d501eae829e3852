"""Dice that the networks hardly believe in: offered as a question, or found after a press."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.test_watcher import BLUE, RED, Scene
from vision.profile import Profile
from vision.reader import Reader
from vision.watcher import Landed, Several, Turned


class Sceptic(Reader):
    """It gives each red die this chance of being a die, as for a plastic that it never met."""

    chance = 0.1

    def _die(self, candidate, image):
        die = super()._die(candidate, image)
        return replace(die, is_die=min(die.is_die, self.chance)) if die.camel == "red" else die


@pytest.fixture
def scene(networks):
    scene = Scene(networks)
    scene.watcher.reader = Sceptic(Profile(2), networks=networks)
    return scene


def looked(scene):
    look = scene.watcher.second_look()
    return [one.die.face for one in look.dice], look.obstacle and look.obstacle.code


def test_a_faint_die_is_ignored_in_a_still_and_asked_about_once_in_play(scene):
    assert scene.watcher.reader.read(scene.table.photograph(np.random.default_rng(0), [RED])) == []
    scene.show([RED], 2)
    scene.show([RED], 1, hand=(400, 260))
    scene.show([RED._replace(x=425)])
    (rolled,) = scene.seen(Landed)
    assert (rolled.die.face, rolled.die.doubt.code) == (("red", 3), "doubt.die")


@pytest.mark.parametrize("edge", [36, 90])
def test_a_faint_thing_of_another_size_than_the_dice_is_not_offered(scene, edge):
    scene.show([BLUE])
    scene.show([])
    scene.table = replace(scene.table, edge=edge)
    scene.show([RED])
    assert scene.rolls == [("blue", 2)]


def test_a_faint_thing_spoils_no_roll_that_comes_with_it(scene):
    scene.show([BLUE._replace(x=150), RED])
    dice = [(event.die.camel, event.die.sure) for event in scene.seen(Landed)]
    assert (dice, scene.seen(Several)) == ([("blue", True), ("red", False)], [])


def test_a_faint_thing_that_was_taken_away_swallows_no_roll_of_its_colour(scene):
    scene.show([RED])
    scene.show([], 0.3, hand=(400, 260))
    scene.watcher.reader.chance = 1
    scene.show([RED._replace(value=1, x=150)])
    assert (scene.rolls, scene.seen(Turned)) == ([("red", 3), ("red", 1)], [])


def test_a_second_look_finds_what_was_too_faint_to_offer_and_gives_the_latest_first(scene):
    scene.watcher.reader.chance = 0.0005
    scene.show([BLUE._replace(x=150)])
    scene.show([BLUE._replace(x=150), RED])
    assert looked(scene) == looked(scene) == ([("red", 3), ("blue", 2)], None)
    scene.show([BLUE._replace(x=150), RED])
    assert scene.rolls == [("blue", 2)]


def test_a_second_look_at_nothing_says_what_is_in_the_way(scene):
    assert looked(scene) == ([], None)
    scene.show([], hand=(320, 100))
    assert looked(scene) == ([], "look.covered")
    scene.show([], exposure=0.01)
    assert looked(scene) == ([], "look.dark")
    scene.watcher.reader.profile = Profile(2, area=(0.6, 0, 1, 1))
    scene.show([BLUE])
    look = scene.watcher.second_look()
    assert (look.dice, [die.face for die in look.outside]) == ([], [("blue", 2)])
