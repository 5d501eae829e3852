"""Keeps slow requests from crowding out taps."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from companion.table.errors import Busy

_PATIENCE = 3.0  # seconds


class Lane:
    """Work of one kind runs one piece at a time. A few more may wait; the rest are refused."""

    def __init__(self, places: int) -> None:
        self._places, self._running = threading.BoundedSemaphore(places), threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy("refused.busy")
        try:
            if not self._running.acquire(timeout=_PATIENCE):
                raise Busy("refused.busy")
            try:
                yield
            finally:
                self._running.release()
        finally:
            self._places.release()
