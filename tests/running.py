"""A whole table running in this process, with gpiozero's mock pins."""

import threading
import time
from contextlib import contextmanager

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.cli.service import Service
from companion.cli.settings import Settings


def wait_for(table, condition, seconds=60):
    table.snapshots.wait_for(lambda _: condition(), seconds)
    assert condition(), "the table never got there"


@contextmanager
def running(folder, camera=None, port=0, **settings):
    Device.pin_factory = MockFactory()
    done = threading.Event()

    def tend():
        while not done.wait(0.05):
            service.tend()

    chosen = Settings(port=port, host="127.0.0.1", data=str(folder), **settings)
    with Service(chosen, lambda _: camera) as service:
        threading.Thread(target=tend, daemon=True).start()
        wait_for(service.table, lambda: not service.table.snapshots.latest.button_problem)
        try:
            yield service
        finally:
            done.set()


class Finger:
    """Presses the mock button as a person would: with a bounce, and never twice in an instant."""

    def __init__(self):
        self._pin, self._last = Device.pin_factory.pin(17), 0.0

    def press(self):
        time.sleep(max(0, self._last + 0.45 - time.monotonic()))
        for _ in range(3):
            self._pin.drive_low()
            self._pin.drive_high()
        self._last = time.monotonic()
