import json
import threading

import numpy as np
import pytest

from calibration.profiles import Profiles
from companion.messages import english
from companion.running.camera import CameraLoop
from companion.running.teaching import Teacher
from companion.table.commands import Sender, UseDemo
from companion.web.views.state import Presenter
from tests.running import running, wait_for
from tests.tapping import (
    confirm,
    history,
    hold,
    notice,
    press,
    roll,
    see,
    start_game,
)
from tests.vision.test_faults import picture, set_up_roll
from tests.vision.test_sources import write_film
from vision.cameras import Camera, Frame
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.drawing.table import demo_table
from vision.errors import CameraError, Objection
from vision.watcher import Landed


def problem(table):
    found = table.snapshots.latest.camera.problem
    return found and english(found)


class LooseCable(Camera):
    kind, plugged_in, time = "usb", True, 0.0

    def open(self):
        if not self.plugged_in:
            raise CameraError("it is unplugged")

    def read(self):
        self.open()
        self.time += 0.1
        return Frame(np.zeros((120, 160, 3), np.uint8), self.time)

    def close(self):
        pass


def test_a_camera_that_stays_away_is_tried_less_often_but_the_demo_starts_at_once(table):
    camera, stop, waits, tries = LooseCable(), threading.Event(), [], []
    loop = CameraLoop(table, camera)

    def refuse():
        tries.append(sum(waits))
        raise CameraError("it is unplugged")

    def wait(seconds):
        waits.append(seconds)
        if sum(waits) == 50:
            loop.use_demo(UseDemo(), Sender.HOST)
            loop.camera.open = stop.set

    camera.open, stop.wait = refuse, wait
    loop.run(stop)
    assert (tries, sum(waits)) == ([0, 2, 6, 14, 30, 46], 50)


@pytest.mark.parametrize("is_covered", [True, False])
def test_check_now_fails_a_dark_picture_before_any_die_has_been_seen(
    tmp_path, monkeypatch, is_covered
):
    monkeypatch.setattr("companion.cli.doctor._all_but_devices", lambda *_: ())
    with running(tmp_path, LooseCable() if is_covered else DemoCamera()) as service:
        wait_for(service.table, lambda: not problem(service.table))
        failed = [one["detail"] for one in service._diagnose() if one["result"] == "FAILED"]
    assert failed == ["the picture is too dark"] * is_covered


def test_a_swapped_camera_is_named_on_the_page_and_remembered(table, tmp_path):
    loop, camera = CameraLoop(table, None), LooseCable()
    for n, faces in enumerate([[]] + [set_up_roll(2)] * 5):
        loop._see(camera, Frame(picture(demo_table(2), faces, "colour order"), n / 10))
    state = json.loads(Presenter(False).json(table.snapshots.latest))
    assert state["warnings"] == ["The camera swaps red and blue. The reader swaps them back."]
    assert Profiles(tmp_path).profile(2).swapped


def test_the_camera_page_shows_the_reading_of_play(table, networks):
    start_game(table)
    loop = CameraLoop(table, None)
    loop.image = picture(demo_table(2), [("blue", 2)])
    (die,) = loop.read_as_in_play(loop.image, 2, networks)
    see(table, Landed(1, die, b"picture"))
    confirm(table, camel="green")
    (shown,) = Teacher(table, loop).look().dice
    assert (die.sure, shown.camel, shown.sure) == (True, "blue", False)


class Watched:
    """The camera's loop, shown rendered frames by hand."""

    def __init__(self, table):
        self.loop, self._time = CameraLoop(table, LooseCable()), 0.0
        self.show([])

    def show(self, faces, frames=6):
        self.loop.image = picture(demo_table(2), faces)
        for _ in range(frames):
            self._time += 0.1
            self.loop._see(self.loop.camera, Frame(self.loop.image, self._time))


@pytest.mark.parametrize("before", [(), ("red 1", "blue 1", "green 1", "purple 1")])
def test_marking_an_area_around_a_confirmed_die_offers_nothing(table, before):
    start_game(table)
    roll(table, *before)
    watched = Watched(table)
    watched.show([("yellow", 2)])
    press(table)
    for area in (0, 0, 0.5, 0.5), (0.5, 0.5, 1, 1), (0, 0, 1, 1):
        Teacher(table, watched.loop).mark_area(area)
        watched.show([("yellow", 2)])
        assert (table.state.offers, notice(table)) == ((), None)
    press(table)
    watched.show([("yellow", 2)])
    assert (len(history(table).steps), table.state.offers) == (len(before) + 1, ())


def test_a_washed_out_picture_is_named_before_any_die_is_seen(table):
    loop, camera = CameraLoop(table, None), LooseCable()
    for time, level, named in (0, 255, []), (2, 255, []), (4, 255, ["exposure"]), (5, 99, []):
        loop._see(camera, Frame(np.full((120, 160, 3), level, np.uint8), time))
        assert list(table.snapshots.latest.camera.faults) == named


def test_the_teach_in_and_the_advice_say_that_dice_are_outside_the_area(table):
    watched = Watched(table)
    watched.show([(camel, 1) for camel in ("blue", "green", "red", "yellow", "purple", "white")])
    teacher = Teacher(table, watched.loop)
    teacher.mark_area((0, 0.8, 1, 1))
    assert teacher.look().advice["size"].code == "fault.outside"
    teacher.mark_area((0, 0, 1, 0.5))
    with pytest.raises(Objection) as refusal:
        teacher.take()
    assert english(refusal.value.remark) == "3 dice are outside the marked area; put them inside"


def test_a_press_brings_back_a_dismissed_die_but_waits_for_one_that_still_rolls(table):
    start_game(table)
    watched = Watched(table)
    watched.show([("blue", 2)])
    hold(table)
    press(table)
    watched.show([("blue", 2)], 1)
    assert [one.code for offer in table.state.offers for one in offer.caveats] == [
        "doubt.second_look"
    ]
    confirm(table)
    watched.show([("blue", 2), ("red", 1)], 1)
    press(table)
    watched.show([("blue", 2), ("red", 1)])
    assert [(offer.die.camel, offer.caveats) for offer in table.state.offers] == [("red", ())]


def test_a_press_is_answered_even_without_a_camera(table):
    start_game(table)
    press(table)
    CameraLoop(table, None).check()
    assert ("tap the die that came" in notice(table), table.state.notice_picture) == (True, None)


def test_play_goes_on_without_the_camera_and_it_comes_back_by_itself(table):
    camera, stop = LooseCable(), threading.Event()
    thread = threading.Thread(target=CameraLoop(table, camera, retry_after=0.01).run, args=(stop,))
    thread.start()
    try:
        start_game(table)
        wait_for(table, lambda: not problem(table))
        camera.plugged_in = False
        wait_for(table, lambda: problem(table) == "it is unplugged")
        roll(table, "blue 1")
        camera.plugged_in = True
        wait_for(table, lambda: not problem(table))
    finally:
        stop.set()
        thread.join()
    assert len(history(table).steps) == 1


def test_a_film_that_is_cut_short_is_played_once(table, tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (90, 60, 80, 3), np.uint8)
    write_film(path := tmp_path / "film.avi", list(noise))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    film, stop, waits, openings = Film(path), threading.Event(), [], []
    film.open = lambda: (openings.append(1), Film.open(film))
    stop.wait = lambda _: waits.append(1) or (len(waits) == 20 and stop.set())
    CameraLoop(table, film).run(stop)
    assert (len(openings), "cut short" in problem(table)) == (1, True)


def test_the_demo_is_offered_for_a_missing_pi_camera_except_in_a_race(table):
    def offered():
        return json.loads(Presenter(False).json(table.snapshots.latest))["demo"]

    camera, stop = LooseCable(), threading.Event()
    camera.kind, camera.plugged_in, stop.wait = "pi", False, lambda _: stop.set()
    CameraLoop(table, camera).run(stop)
    assert offered() == "offered"
    start_game(table)
    assert offered() is None


def test_after_a_break_a_die_that_has_moved_is_never_a_sure_roll(table):
    start_game(table)
    watched = Watched(table)
    watched.show([("yellow", 2)])
    press(table)
    watched.loop._watcher.interrupt()
    watched.show([("yellow", 2)])
    assert table.state.offers == ()
    watched.loop._watcher.interrupt()
    watched.show([("yellow", 2), ("red", 1)])
    assert [offer.die.sure for offer in table.state.offers] == [False]


def test_each_camera_has_its_own_landing_area_and_the_first_keeps_what_was_stored(table, tmp_path):
    loop, areas = CameraLoop(table, None), []
    teacher, frame = Teacher(table, loop), Frame(picture(demo_table(2), []), 0)
    teacher.mark_area((0, 0, 0.5, 1))
    for name in (None, "usb Logi", "pi imx708", None, "usb Logi", "pi imx708"):
        camera = LooseCable()
        camera.name = name
        loop._see(camera, frame)
        areas.append(Profiles(tmp_path).profile(1).area[2])
        if name == "pi imx708":
            teacher.mark_area((0, 0, 0.75, 1))
    assert areas == [0.5, 0.5, 1, 1, 0.5, 0.75]


def test_a_camera_that_hangs_is_given_up_without_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.running.camera._HUNG_AFTER", 3)
    camera, woken = LooseCable(), threading.Event()
    camera.open = woken.wait
    with running(tmp_path, camera) as service:
        table = service.table
        wait_for(table, lambda: "has hung" in problem(table))
        monkeypatch.setattr("companion.running.camera._HUNG_AFTER", 60)
        start_game(table)
        roll(table, "blue 1")
        service.camera.use(LooseCable())
        wait_for(table, lambda: not problem(table))
        assert service.tend()
        woken.set()


def test_after_the_watchdog_has_struck_the_camera_is_left_off_once(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    (tmp_path / "frozen").touch()
    with running(tmp_path / "data", LooseCable()) as service:
        assert (service.camera.camera, "has hung" in problem(service.table)) == (None, True)
    with running(tmp_path / "data", LooseCable()) as service:
        wait_for(service.table, lambda: not problem(service.table))
