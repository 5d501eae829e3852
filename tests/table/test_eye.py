import threading

import numpy as np

from companion.table.eye import Eye
from tests.running import roll, start_game, wait_for
from vision.cameras import Camera, Frame
from vision.errors import CameraError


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
