from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.cameras.demo import DemoCamera
from vision.drawing import clutter, marks
from vision.drawing.table import Placed, demo_table
from vision.profile import Profile
from vision.reader import Reader
from vision.watcher import Gone, Landed, Leaning, Several, Turned, Watcher

BLUE = Placed("blue", 2, 300, 240, 1)
RED = Placed("red", 3, 400, 260, 2)


class Scene:
    """Shows a watcher a rendered table at 15 frames a second."""

    def __init__(self, networks):
        self.table, self.time, self.events = demo_table(2), 0.0, []
        self.watcher = Watcher(Reader(Profile(2), networks=networks))
        self.show([], 0.2)

    def show(self, dice, seconds=0.7, hand=None, shift=0, **optics):
        canvas, rng = self.table.lay_out(dice), np.random.default_rng(0)
        if hand:
            clutter.hand(np.random.default_rng(3), canvas, {}, *hand, 2.2 * self.table.edge)
        image = replace(self.table.optics, **optics).photograph(rng, np.roll(canvas, shift, (0, 1)))
        for _ in range(max(1, round(seconds * 15))):
            self.time += 1 / 15
            self.events += [(self.time, event) for event in self.watcher.see(image, self.time)]

    def seen(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    @property
    def rolls(self):
        return [event.die.face for event in self.seen(Landed)]


@pytest.fixture
def scene(networks):
    return Scene(networks)


def test_a_die_is_offered_once_and_soon_after_it_rests(scene):
    for n in range(5):
        scene.show([BLUE._replace(value=1 + n % 3, x=100 + 35 * n, spin=n * 0.7)], 0)
    rested = scene.time + 1 / 15
    scene.show([BLUE], 3)
    ((time, event),) = scene.events
    assert (event.die.face, event.die.sure) == (("blue", 2), True)
    assert time - rested < 0.35


def test_covering_a_die_is_no_new_roll(scene):
    scene.show([BLUE])
    scene.show([BLUE], 4, hand=(300, 240))
    scene.show([BLUE])
    assert (scene.rolls, scene.seen(Gone)) == ([("blue", 2)], [])


def test_a_fingertip_from_the_side_of_the_picture_covers_a_die_too(scene):
    die = BLUE._replace(x=60, y=420)
    scene.show([die])
    image = scene.table.photograph(np.random.default_rng(0), [die])
    cv2.line(image, (0, 479), (60, 420), (150, 170, 230), 100)
    scene.events += [(0, e) for n in range(15) for e in scene.watcher.see(image, 1 + n / 15)]
    scene.time = 2
    scene.show([die])
    assert (scene.rolls, scene.seen(Gone)) == ([("blue", 2)], [])


def test_nudging_a_die_is_no_new_roll(scene):
    scene.show([BLUE])
    for n in range(1, 7):
        scene.show([BLUE._replace(x=300 + 12 * n, spin=1 + n / 10)], 0)
    scene.show([BLUE._replace(x=380, spin=1.7)])
    assert scene.rolls == [("blue", 2)]


def test_turning_a_die_over_is_no_new_roll(scene):
    scene.show([BLUE])
    scene.show([], 0.6, hand=(300, 240))
    scene.show([BLUE._replace(value=3, x=310)])
    assert (scene.rolls, [event.die.value for event in scene.seen(Turned)]) == ([("blue", 2)], [3])


def test_a_switched_lamp_or_a_bumped_camera_is_no_new_roll(scene):
    scene.show([BLUE])
    scene.show([BLUE], exposure=0.3, warmth=0.3)
    scene.show([BLUE], shift=25)
    scene.show([BLUE, RED], shift=25)
    assert scene.rolls == [("blue", 2), ("red", 3)]


def test_the_same_face_in_the_same_place_is_a_new_roll_once_the_die_has_been_away(scene):
    scene.show([BLUE])
    scene.show([], 0.3, hand=(300, 240))
    scene.show([], 0.5)
    scene.show([BLUE])
    assert scene.rolls == [("blue", 2)] * 2


def test_dice_picked_up_after_a_bump_are_gone_in_time_to_be_rolled_again(scene):
    scene.show([BLUE])
    scene.show([BLUE, RED])
    scene.show([BLUE, RED], shift=8, exposure=0.5)
    scene.show([RED], 0.2, hand=(230, 240), shift=8, exposure=0.5)
    scene.show([], 0.6, shift=8, exposure=0.5)
    scene.show([RED._replace(value=1, x=150)], shift=8, exposure=0.5)
    assert scene.rolls == [("blue", 2), ("red", 3), ("red", 1)]


def test_a_die_of_the_tables_own_colour_is_seen_to_come_and_go(scene):
    cloth = scene.table.paints["yellow"][0] * np.ones_like(scene.table.surface)
    scene.table = replace(scene.table, surface=cloth)
    for dice in ([], [BLUE._replace(camel="yellow")]) * 2:
        scene.show(dice, exposure=0.25)
    assert scene.rolls == [("yellow", 2)] * 2


def test_noise_in_a_colour_that_the_table_lacks_is_not_motion(scene):
    image = replace(scene.table, surface=scene.table.surface * np.float32([4, 1, 0]))
    frames = [image.photograph(np.random.default_rng(0), [RED]) for _ in range(2)]
    frames[1][..., 2] += frames[1][..., 2] < 20
    events = [e for n in range(10) for e in scene.watcher.see(frames[n % 2], 1 + n / 15)]
    assert [event.die.face for event in events] == [("red", 3)]


def test_two_dice_at_once_are_no_roll(scene):
    scene.show([BLUE, RED])
    assert (scene.rolls, len(scene.seen(Several)[0].dice)) == ([], 2)


def test_a_die_waits_for_another_that_is_still_tumbling(scene):
    for n in range(7):
        scene.show([BLUE, RED._replace(x=580 - 25 * n, spin=n)], 0)
    scene.show([BLUE, RED])
    assert (scene.rolls, len(scene.seen(Several))) == ([], 1)


def test_a_die_that_is_covered_while_something_else_still_moves_is_offered(scene):
    coin = np.random.default_rng(0)
    for n in range(10):
        surface = demo_table(2).surface.copy()
        clutter.coin(coin, surface, marks.pen_typeface(coin), 560 - 20 * (n % 2), 90, 58)
        scene.table = replace(scene.table, surface=surface)
        scene.show([BLUE], 0)
    scene.show([BLUE], 1, hand=(300, 200))
    assert scene.rolls == [("blue", 2)]
    scene.show([BLUE])
    assert scene.rolls == [("blue", 2)]


def test_a_die_under_a_moving_shadow_is_at_rest(scene):
    canvas = scene.table.lay_out([BLUE])
    for n in range(8):
        shadow = np.clip(0.7 + 0.3 * np.sin(np.arange(640) / 150 + n), 0, 1).astype(np.float32)
        image = scene.table.optics.photograph(np.random.default_rng(n), canvas * shadow[:, None])
        scene.events += [(n, event) for event in scene.watcher.see(image, 1 + n / 15)]
    assert scene.rolls == [("blue", 2)]


def test_a_leaning_die_is_no_roll_until_it_lies_flat(scene):
    for die in (BLUE, RED, BLUE._replace(camel="green", x=150)):
        scene.show([die])
        scene.show([])
    scene.show([BLUE._replace(lean=0.55)], 2)
    assert (len(scene.rolls), len(scene.seen(Leaning))) == (3, 1)
    scene.show([BLUE._replace(x=315)])
    assert scene.rolls[3:] == [("blue", 2)]


def test_a_die_that_lay_there_from_the_start_is_not_sure(scene):
    scene.watcher = Watcher(scene.watcher.reader)
    scene.show([BLUE])
    assert scene.seen(Landed)[0].die.doubt.code == "doubt.lay_there"


def test_a_die_is_read_once_and_a_passing_hand_not_at_all(scene, networks, monkeypatch):
    judged, judge = [], networks.judge
    monkeypatch.setattr(networks, "judge", lambda crop: judged.append(1) or judge(crop))
    scene.show([BLUE], 2)
    for x in range(100, 600, 50):
        scene.show([BLUE], 0, hand=(x, 240))
    scene.show([BLUE], exposure=0.6)
    assert (scene.rolls, len(judged)) == ([("blue", 2)], 1)


def test_a_die_beside_a_hand_that_never_rests_is_offered_as_soon(scene):
    for n in range(4):
        scene.show([BLUE], 0, hand=(190 + 15 * (n % 2), 300))
    assert scene.rolls == [("blue", 2)]


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (320, 240)])
def test_a_die_stays_the_same_die_in_a_picture_of_another_size(scene, size):
    scene.show([BLUE])
    for dice in [BLUE], [BLUE, RED], []:
        image = scene.table.photograph(np.random.default_rng(0), dice)
        top = (480 - 640 * size[1] // size[0]) // 2
        image = cv2.resize(image[top : 480 - top], size)
        for _ in range(10):
            scene.time += 1 / 15
            scene.events += [(0, event) for event in scene.watcher.see(image, scene.time)]
    assert [type(event) for _, event in scene.events] == [Landed, Landed, Gone, Gone]
    assert scene.rolls == [("blue", 2), ("red", 3)]


def test_a_die_stays_the_same_die_inside_a_new_landing_area_and_is_gone_outside_it(scene):
    scene.show([BLUE])
    scene.show([BLUE, RED])
    scene.watcher.reader.profile = Profile(2, area=(0.1, 0.1, 0.55, 0.9))
    scene.show([BLUE, RED])
    assert [event for _, event in scene.events[2:]] == [Gone(scene.seen(Landed)[1].number)]


@pytest.mark.parametrize("area", [(0.5, 0.5, 1, 1), (0, 0.1, 0.25, 0.9), (0.1, 0.4, 0.9, 0.6)])
def test_the_demo_lays_its_dice_inside_the_landing_area(networks, area):
    faces = [(camel, 1) for camel in ("blue", "green", "purple", "red", "white", "yellow")]
    with DemoCamera(seed=1, real_time=False) as camera:
        camera.throw(2, faces, area)
        while camera.busy:
            image = camera.read().image
    dice = Reader(Profile(2, area=area), networks=networks).read(image)
    assert sorted(die.face for die in dice) == faces


def test_the_demo_is_read_through_the_real_pipeline(networks):
    watcher, events = Watcher(Reader(Profile(2), networks=networks)), []
    racers = [(camel, 1) for camel in ("blue", "green", "red", "yellow", "purple")]
    singles = [("blue", 3), ("blue", 3), ("black", 1), ("white", 2), ("yellow", 3)]
    with DemoCamera(seed=5, real_time=False) as camera:
        for faces in (racers, *([face] for face in singles)):
            camera.throw(2, faces)
        while camera.busy:
            events += watcher.see(*camera.read())
    assert [event.die.face for event in events if isinstance(event, Landed)] == singles
