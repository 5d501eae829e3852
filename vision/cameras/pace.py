"""Makes a source that could run faster deliver its frames in real time."""

import time


class Pace:
    def __init__(self) -> None:
        self._due = 0.0

    def wait(self, interval: float) -> None:
        now = time.monotonic()
        self._due = max(self._due + interval, now)
        time.sleep(self._due - now)
