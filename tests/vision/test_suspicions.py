"""What cannot be seen is never sure, and what has been ruled out costs no tap."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.dice import reading
from tests.vision.test_faults import FAULTS, evening, picture, set_up_roll
from vision.drawing.canvas import paint
from vision.drawing.table import Placed, demo_table
from vision.faces import CAMELS
from vision.profile import Profile
from vision.reader import Reader
from vision.suspicions import FADED


def on(edition, colour):
    table = demo_table(edition)
    return replace(table, surface=paint(*colour) * np.ones_like(table.surface))


def sure_faces(networks, edition, image):
    return [die.face for die in Reader(Profile(edition), networks=networks).read(image) if die.sure]


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("saturation", [0.2, 0])
def test_no_lone_die_is_a_sure_white_or_grey_one_for_lack_of_colour(networks, edition, saturation):
    table = demo_table(edition)
    table = replace(table, optics=replace(table.optics, saturation=saturation**1.2))
    for camel in CAMELS[edition][:5]:
        assert sure_faces(networks, edition, picture(table, [(camel, 2)])) in ([], [(camel, 2)])


def test_a_white_die_on_cream_paper_is_sure_once_another_die_has_shown_colour(networks):
    table = on(1, (45, 0.12, 0.8))
    table = replace(
        table, paints=table.paints | {"white": (paint(45, 0.14, 0.92), paint(0, 0, 0.1))}
    )
    throws = [[("white", 1)], [("blue", 2)], [("white", 3)]]
    watcher, ((first,), _, (second,)) = evening(networks, 1, throws, table=table)
    assert (first.face, first.doubt.code) == (("white", 1), "doubt.faded")
    assert (second.face, second.doubt, watcher.checkup.faults) == (("white", 3), None, {})


def test_the_pyramid_makes_no_sure_yellow_die_of_a_grey_one_that_is_out_already():
    die = reading("white", 2, 0.55, "yellow", suspicion=FADED).among({"yellow", "red"})
    assert (die.camel, die.sure) == ("yellow", False)


@pytest.mark.parametrize("cloth", [(38, 0.5, 0.8), (135, 0.75, 0.4), (0, 0, 0.8)])
def test_a_lone_yellow_die_in_pink_light_is_no_sure_orange_one(networks, cloth):
    table = on(1, cloth)
    table = replace(
        table, paints=table.paints | {"yellow": (paint(45, 0.8, 0.75), paint(0, 0, 0.1))}
    )
    image = picture(table, [("yellow", 2)], "colour cast")
    assert sure_faces(networks, 1, image) in ([], [("yellow", 2)])


def test_an_orange_die_on_a_red_cloth_is_sure_after_the_set_up_roll(networks):
    throws = [set_up_roll(1), [("orange", 2)]]
    _, (_, (die,)) = evening(networks, 1, throws, table=on(1, (350, 0.6, 0.5)))
    assert (die.face, die.sure) == (("orange", 2), True)


def test_a_white_die_names_a_pink_cast_without_a_set_up_roll(networks):
    watcher, _ = evening(networks, 1, [[("white", 2)], [("blue", 1)]], "colour cast")
    assert watcher.checkup.faults["colour cast"].params == {"tint": "pink"}


@pytest.mark.parametrize("hue", [22, 26, 30])
def test_a_burnt_out_orange_die_is_no_sure_yellow_one(networks, hue):
    table = on(1, (0, 0, 0.3))
    table = replace(table, paints={"orange": (paint(hue, 0.8, 1), paint(0, 0, 0.1))})
    image = FAULTS["exposure"](picture(table, [("orange", 3)]))
    assert sure_faces(networks, 1, image) in ([], [("orange", 3)])


def test_a_red_die_that_glare_has_dulled_is_no_sure_grey_one(networks):
    table = on(2, (38, 0.8, 0.75))
    table = replace(table, paints={"red": (paint(4, 0.34, 0.45), paint(30, 0.03, 0.85))})
    for value in (1, 2, 3):
        assert sure_faces(networks, 2, picture(table, [("red", value)])) in ([], [("red", value)])


def test_a_camera_that_is_upside_down_takes_no_side_for_the_top(networks):
    table = demo_table(2)
    table = replace(table, view=replace(table.view, tilt=0.6))
    for spin in np.arange(4) * np.pi / 2:
        dice = [Placed("yellow", 2, 250, 50, spin), Placed("blue", 3, 390, 50, spin)]
        image = cv2.flip(table.photograph(np.random.default_rng(0), dice), -1)
        assert set(sure_faces(networks, 2, image)) <= {("yellow", 2), ("blue", 3)}
