from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from vision.drawing import canvas, clutter, marks, solids
from vision.drawing.dice import Design
from vision.drawing.table import Placed, demo_table
from vision.faces import CAMELS
from vision.fitted import FITTED, MODELS, digest
from vision.profile import Profile, example
from vision.reader import Reader


def photo(dice, edition=2, **changes):
    return replace(demo_table(edition), **changes).photograph(np.random.default_rng(0), dice)


def faces(networks, image, edition=2, **profile):
    return [die.face for die in Reader(Profile(edition, **profile), networks=networks).read(image)]


def test_the_networks_are_small():
    assert sum(path.stat().st_size for path in MODELS.iterdir()) < 8_000_000


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("value", [1, 2, 3])
def test_every_rendered_face_is_read(networks, edition, value):
    dice = [
        Placed(c, value, 70 + 82 * n, 120 + 240 * (n % 2), n + value)
        for n, c in enumerate(CAMELS[edition])
    ]
    assert faces(networks, photo(dice, edition), edition) == [die[:2] for die in dice]


@pytest.mark.parametrize("edge", [32, 160])
def test_small_and_large_dice_are_read(networks, edge):
    assert faces(networks, photo([Placed("green", 3, 300, 250, 2)], edge=edge)) == [("green", 3)]


def test_touching_dice_are_told_apart(networks):
    dice = [Placed(camel, 1 + n % 3, 200 + 60 * n, 240) for n, camel in enumerate(CAMELS[1])]
    assert faces(networks, photo(dice, 1), 1) == [die[:2] for die in dice]


def test_pips_are_read_and_a_five_is_never_sure(networks):
    design = Design(demo_table(1).design.mould, {n: marks.pips(n, 0.09, 0.24) for n in range(1, 7)})
    image = photo(
        [Placed("orange", 3, 200, 240, 1), Placed("white", 5, 420, 240, 1)], 1, design=design
    )
    three, five = Reader(Profile(1), networks=networks).read(image)
    assert (three.face, three.sure, five.sure) == (("orange", 3), True, False)


def test_the_fitted_constants_belong_to_the_shipped_networks():
    assert digest(MODELS) == FITTED.network


def test_solid_things_in_the_dices_colours_are_not_dice(networks):
    table, rng, invented = demo_table(2), np.random.default_rng(0), []
    for _ in range(5):
        surface = table.lay_out([])
        for x, y in product(range(90, 640, 150), range(90, 480, 150)):
            sprite = solids.any_solid(rng, marks.pen_typeface(rng))
            canvas.cast_shadow(surface, sprite, x, y, table.edge)
            canvas.place(surface, solids.painted(rng, sprite), x, y, table.edge)
        invented += Reader(Profile(2), networks=networks).read(
            table.optics.photograph(rng, surface)
        )
    assert len(invented) <= 1 and not any(die.sure for die in invented)


@pytest.mark.parametrize("thing", [clutter.hand, clutter.coin, clutter.ticket, clutter.piece])
def test_other_things_are_not_dice(networks, thing):
    table = demo_table(2)
    for seed in range(5):
        rng, surface = np.random.default_rng(seed), table.lay_out([])
        thing(rng, surface, marks.pen_typeface(rng), 320, 240, table.edge)
        assert faces(networks, table.optics.photograph(rng, surface)) == []


def test_dice_outside_the_landing_area_are_ignored(networks):
    image = photo([Placed("red", 1, 100, 240), Placed("blue", 2, 400, 240)])
    assert faces(networks, image, area=(0.4, 0, 1, 1)) == [("blue", 2)]


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (1920, 1080)])
def test_a_blank_picture_of_any_shape_has_no_dice(networks, size):
    assert faces(networks, cv2.resize(photo([]), size)) == []


@pytest.mark.parametrize("truth", [("purple", 2), ("blue", 3)])
@pytest.mark.parametrize("times", [1, 2])
def test_a_corrected_face_is_asked_about_and_two_lessons_change_it(networks, truth, times):
    (misread,) = Reader(Profile(2), networks=networks).read(photo([Placed("blue", 2, 200, 200, 1)]))
    wiser = Reader(Profile(2), [example(misread, *truth) for _ in range(times)], networks)
    for spin in range(6):
        again, other = wiser.read(
            photo([Placed("blue", 2, 150 + 30 * spin, 300, spin), Placed("red", 2, 480, 200)])
        )
        assert (again.face, again.sure) == (truth if times == 2 else ("blue", 2), False)
        assert (other.face, other.sure) == (("red", 2), True)
