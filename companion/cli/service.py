"""The running table: its parts and their threads, started and stopped together."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Self

import cv2
from waitress import wasyncore
from waitress.server import create_server

from calibration.shelf import Shelf
from companion.cli import doctor
from companion.cli.settings import Settings
from companion.hardware import system
from companion.hardware.button import Button, Gesture
from companion.hardware.signals import Mood, Signals
from companion.rules.errors import Malformed
from companion.rules.fields import Json
from companion.table.eye import Eye
from companion.table.oracle import Oracle
from companion.table.state import State
from companion.table.store import Store
from companion.table.table import Table
from companion.table.teaching import Teaching
from companion.web import stream
from companion.web.app import create_app
from companion.web.context import MOST_BYTES, Parts
from vision.cameras import Camera

log = logging.getLogger(__name__)

_CAMERA_HUNG_AFTER = 25.0  # seconds; longer than any driver's own time-out
_MOST_CONNECTIONS = 400


class Service:
    """A context manager. While it is open, call `tend` several times a second."""

    def __init__(self, settings: Settings, camera: Camera | None) -> None:
        self._settings, self._camera = settings, camera
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        settings = self._settings
        cv2.setNumThreads(1)  # the other cores belong to the solver and the page
        with ExitStack() as opened:
            store = opened.enter_context(Store(settings.data_folder))
            self.table = table = Table(store, Shelf(settings.data_folder, settings.profile))
            self.eye, oracle = Eye(table, self._camera), Oracle(table)
            state = State(table, oracle, {"can_shut_down": settings.allow_shutdown})
            power_off = system.power_off if settings.allow_shutdown else None
            teaching = Teaching(table, self.eye)
            parts = Parts(
                table, state, oracle, self.eye, teaching, self.address, power_off, self._diagnose
            )
            self._listen(create_app(parts, settings.host_pin, settings.host_names))
            self._signals = Signals(settings.led_pin, settings.buzzer_pin)
            opened.callback(self._signals.close)
            opened.callback(self._stop_threads)
            self._report_button("starting" if settings.button_pin else "no button is in use")
            self._start("web", self._serve)
            self._start("camera", self.eye.run)
            self._start("solver", oracle.run)
            if settings.button_pin:
                self._start(
                    "button", Button(settings.button_pin, self._on_gesture, self._report_button).run
                )
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _listen(self, app: Any) -> None:
        host, port = self._settings.host, self._settings.port
        self._sockets: dict[int, Any] = {}
        try:
            self._server: Any = create_server(
                app,
                map=self._sockets,
                host=host,
                port=port,
                threads=stream.THREADS,
                connection_limit=_MOST_CONNECTIONS,
                channel_request_lookahead=1,  # lets a stream notice that its page has gone
                channel_timeout=30,
                outbuf_high_watermark=262144,
                max_request_body_size=10 * MOST_BYTES,
                clear_untrusted_proxy_headers=True,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Malformed(f"cannot listen on {host}, port {port}: {cause}") from None
        self.port = int(getattr(self._server, "effective_port", port))

    def _serve(self, stop: threading.Event) -> None:
        while not stop.is_set():
            wasyncore.loop(timeout=0.2, map=self._sockets, use_poll=True, count=1)
        self._server.task_dispatcher.shutdown(timeout=0.2)
        wasyncore.close_all(self._sockets)

    def address(self) -> str:
        return system.page_address(self._settings.host, self.port)

    def _diagnose(self) -> list[Json]:
        with self.table.changed:
            health = dict(self.table.devices)
        return [found._asdict() for found in doctor.of_running_table(self._settings, health)]

    def _start(self, name: str, loop: Callable[[threading.Event], None]) -> None:
        self._threads.append(
            threading.Thread(target=loop, args=(self._stop,), name=name, daemon=True)
        )
        self._threads[-1].start()

    def _stop_threads(self) -> None:
        with self.table.changing():
            self._stop.set()
            self.table.closed = True
        deadline = time.monotonic() + 1.0
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    @property
    def stopped(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads)

    def _on_gesture(self, gesture: Gesture) -> None:
        (self.table.press if gesture == "press" else self.table.hold)()

    def _report_button(self, problem: str | None) -> None:
        self.table.report("button", {"ok": not problem, "problem": problem})

    def tend(self) -> bool:
        """Do the timed work, and say whether every loop is still going round."""
        table = self.table
        table.tick()
        self.eye.check()
        with table.changed:
            mood: Mood = (
                "ready" if not table.offers.first else "unsure" if table.why_not() else "offer"
            )
        self._signals.show(mood, table.rolls_confirmed)
        camera_loops = time.monotonic() - self.eye.beat < _CAMERA_HUNG_AFTER
        return camera_loops and all(thread.is_alive() for thread in self._threads)
