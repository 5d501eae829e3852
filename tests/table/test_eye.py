import json
import threading

import numpy as np

from calibration.shelf import Shelf
from companion.table.eye import Eye
from companion.table.oracle import Oracle
from companion.table.state import State
from companion.table.teaching import Teaching
from tests.running import roll, start_game, wait_for
from tests.vision.test_faults import picture, set_up_roll
from vision.cameras import Camera, Frame
from vision.drawing.table import demo_table
from vision.errors import CameraError
from vision.watcher import Rolled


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
    eye = Eye(table, camera)

    def refuse():
        tries.append(sum(waits))
        raise CameraError("it is unplugged")

    def wait(seconds):
        waits.append(seconds)
        if sum(waits) == 50:
            eye.use_demo()
            eye.camera.open = stop.set

    camera.open, stop.wait = refuse, wait
    eye.run(stop)
    assert (tries, sum(waits)) == ([0, 2, 6, 14, 30, 46], 50)


def test_a_swapped_camera_is_named_on_the_page_and_remembered(table, tmp_path):
    eye, camera = Eye(table, None), LooseCable()
    for n, faces in enumerate([[]] + [set_up_roll(2)] * 5):
        eye._see(camera, Frame(picture(demo_table(2), faces, "colour order"), n / 10))
    state = json.loads(State(table, Oracle(table), {}).text()[1])
    assert state["warnings"] == ["The camera swaps red and blue. The reader swaps them back."]
    assert Shelf(tmp_path).profile(2).swapped


def test_the_camera_page_shows_the_reading_of_play(table, networks):
    start_game(table)
    eye = Eye(table, None)
    eye.image = picture(demo_table(2), [("blue", 2)])
    (die,) = eye.read_as_in_play(eye.image, 2, networks)
    table.see(Rolled(1, die, b""))
    table.confirm(1, table.ledger.version, {"camel": "green"})
    (shown,) = Teaching(table, eye).look()["dice"]
    assert (die.sure, shown["camel"], shown["sure"]) == (True, "blue", False)


def test_play_goes_on_without_the_camera_and_it_comes_back_by_itself(table):
    camera, stop = LooseCable(), threading.Event()
    thread = threading.Thread(target=Eye(table, camera, retry_after=0.01).run, args=(stop,))
    thread.start()
    try:
        start_game(table)
        wait_for(table, lambda: table.devices["camera"]["ok"])
        camera.plugged_in = False
        wait_for(table, lambda: table.devices["camera"]["problem"] == "it is unplugged")
        roll(table, "blue 1")
        camera.plugged_in = True
        wait_for(table, lambda: table.devices["camera"]["ok"])
    finally:
        stop.set()
        thread.join()
    assert len(table.history.steps) == 1
