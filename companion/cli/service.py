"""The running table: its parts and their threads, started and stopped together."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Self

import cv2

from calibration.profiles import Profiles
from companion.cli import doctor
from companion.cli.settings import Settings
from companion.hardware import system
from companion.hardware.button import Button, Gesture
from companion.hardware.memory import Thrift
from companion.hardware.signals import Mood, Signals
from companion.messages import english, message
from companion.running.analysis import Analysis
from companion.running.calendar import Calendar
from companion.running.camera import CameraLoop
from companion.running.computers import ComputerLoop
from companion.running.equipment import Equipment, make_camera
from companion.running.odds import OddsLoop
from companion.running.past_games import PastGames
from companion.running.snapshots import STARTING
from companion.running.table import Table
from companion.running.teaching import Teacher
from companion.storage.store import Store
from companion.table import commands
from companion.table.button import why_not
from companion.table.commands import Sender
from companion.table.events import Rolled
from companion.table.settings import Fitted
from companion.web.app import create_app
from companion.web.context import Parts
from companion.web.english import with_english
from companion.web.server import Server
from companion.web.views.health import health_view
from companion.web.views.state import Presenter
from vision.cameras import Camera


class Service:
    """A context manager. While it is open, call `tend` several times a second."""

    def __init__(
        self,
        settings: Settings,
        camera_for: Callable[[Fitted], Camera | None] = make_camera,
        camera_is_flagged: bool = False,
    ) -> None:
        self._settings, self._camera_for, self._is_flagged = settings, camera_for, camera_is_flagged
        self._lost_a_thread = False
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self._thrift = Thrift()
        self._last_roll = 0  # the number of its event
        self._hold = commands.Hold(None)  # what the button will mean, if it stays down

    def __enter__(self) -> Self:
        settings = self._settings
        cv2.setNumThreads(1)  # the other cores belong to the solver and the page
        sys.setswitchinterval(
            0.0005
        )  # a write waits this long for a busy thread at each system call
        with ExitStack() as opened:
            store = opened.enter_context(Store(settings.data_folder))
            profiles = Profiles(settings.data_folder, settings.profile_file)
            calendar = Calendar(system.clock_is_synchronised)
            self.table = table = Table(store, profiles, calendar=calendar)
            fitted = settings.fitted(table.state.settings, self._is_flagged)
            self.camera, odds = (
                CameraLoop(table, self._camera_for(fitted)),
                OddsLoop(table.snapshots),
            )
            self.equipment = Equipment(table, self.camera, fitted)
            if system.was_frozen():
                self.camera.give_up()
            parts = Parts(
                table=table,
                presenter=Presenter(settings.allow_shutdown),
                analysis=Analysis(table.snapshots, odds),
                camera=self.camera,
                teacher=Teacher(table, self.camera),
                past_games=PastGames(table),
                equipment=self.equipment,
                address=self.address,
                power_off=system.power_off if settings.allow_shutdown else None,
                diagnose=self._diagnose,
            )
            app = create_app(parts, settings.host_pin, settings.host_names)
            server = Server(app, settings.host, settings.port)
            self.port = server.port
            self._signals = Signals(fitted.led_pin, fitted.buzzer_pin)
            opened.callback(lambda: self._signals.close())
            opened.callback(self._stop_threads)
            if settings.button_pin:
                table.snapshots.publish(button_problem=STARTING)
                button = Button(
                    settings.button_pin,
                    self._on_down,
                    self._on_gesture,
                    self._report_button,
                    self.forget_pin,
                )
                self._start("button", button.run)
            self._start("web", server.run)
            self._start("camera", self.camera.run)
            self._start("solver", odds.run)
            self._start("engine", ComputerLoop(table, odds.ready, self.camera.shake).run)
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def address(self) -> str:
        return system.page_address(self._settings.host, self.port)

    def _diagnose(self) -> list[dict[str, Any]]:
        health = with_english(health_view(self.table.snapshots.latest))
        if fault := self.camera.exposure_fault():
            health["camera"].setdefault("faults", {}).setdefault("exposure", english(fault))
        parts = doctor.of_running_table(self._settings, self.equipment.fitted, health)
        return [found._asdict() for found in (*parts, *doctor.of_signals(self._signals.problems))]

    def _start(self, name: str, loop: Callable[[threading.Event], None]) -> None:
        self._threads.append(
            threading.Thread(target=loop, args=(self._stop,), name=name, daemon=True)
        )
        self._threads[-1].start()

    def _stop_threads(self) -> None:
        self._stop.set()
        self.table.snapshots.publish(closed=True)
        deadline = time.monotonic() + 1.0
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        self.table.close()

    @property
    def stopped(self) -> bool:
        return not self._lost_a_thread and not any(one.is_alive() for one in self._threads)

    def forget_pin(self) -> None:
        self.table.submit(commands.ForgetPin(), Sender.BUTTON)

    def _on_down(self) -> None:
        self.equipment.presses += 1
        state = self.table.submit(commands.Touch(), Sender.BUTTON).state
        offer = state.offers[0].number if state.offers else None
        self._hold = commands.Hold(state.version, offer, undo=offer is None)

    def _on_gesture(self, gesture: Gesture) -> None:
        self.table.submit(commands.Press(None) if gesture == "press" else self._hold, Sender.BUTTON)

    def _report_button(self, detail: str | None) -> None:
        problem = message("device.detail", detail=detail) if detail else None
        if problem != self.table.snapshots.latest.button_problem:
            self.table.snapshots.publish(button_problem=problem)

    def tend(self) -> bool:
        """Do the timed work, and say whether every loop is still going round."""
        state = self.table.submit(commands.Tick(), Sender.CLOCK).state
        if not self.camera.check():
            self._threads = [thread for thread in self._threads if thread.name != "camera"]
            self._start("camera", self.camera.run)
            self._lost_a_thread = True
        fitted = self.equipment.fitted
        if self._signals.pins != (fitted.led_pin, fitted.buzzer_pin):
            self._signals.close()
            self._signals = Signals(fitted.led_pin, fitted.buzzer_pin)
        self._thrift.give_back()
        mood: Mood = "ready" if not state.offers else "unsure" if why_not(state) else "offer"
        rolls = [event.number for event in state.events if isinstance(event, Rolled)]
        self._last_roll = max([self._last_roll, *rolls])
        self._signals.show(mood, self._last_roll)
        return all(thread.is_alive() for thread in self._threads)
