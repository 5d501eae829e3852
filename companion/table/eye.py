"""The camera's loop: frames to the watcher, its events to the table, and recovery from faults."""

import logging
import random
import threading
import time

from companion.rules.editions import GREY, VALUES
from companion.table.errors import Refused
from companion.table.table import Table
from vision.cameras import Camera
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.errors import CameraError
from vision.faces import Array
from vision.networks import Networks
from vision.reader import Reader
from vision.watcher import Gone, Watcher

log = logging.getLogger(__name__)

_STALLED_AFTER = 4.0  # seconds


class Eye:
    def __init__(self, table: Table, camera: Camera | None, retry_after: float = 2.0) -> None:
        self.camera = camera
        self.image: Array | None = None
        self.beat = time.monotonic()  # when the loop last came round
        self._table, self._retry_after = table, retry_after
        self._networks: Networks | None = None
        self._watcher: Watcher | None = None
        self._report("starting" if camera else "no camera is in use")

    def _report(self, problem: str | None) -> None:
        camera = self.camera
        status = {"ok": not problem, "problem": problem, "kind": camera.kind if camera else "none"}
        if isinstance(camera, Film):
            status["paused"] = camera.paused
        if problem:
            self.image = None
            if problem != "starting" and status != self._table.devices.get("camera"):
                log.warning("camera: %s", problem)
        self._table.report("camera", status)

    def check(self) -> None:
        """Say so while a camera keeps the loop waiting. Call it from another thread."""
        if self.image is not None and time.monotonic() - self.beat > _STALLED_AFTER:
            self._report("the camera has stalled")

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            camera, self.beat = self.camera, time.monotonic()
            try:
                if camera:
                    self._watch(camera, stop)
                    continue
            except CameraError as error:
                self._report(str(error))
            except Exception:  # play goes on by hand whatever a driver throws
                log.exception("the camera loop failed")
                self._report("the camera failed; see the log")
            stop.wait(self._retry_after)

    def _watch(self, camera: Camera, stop: threading.Event) -> None:
        with camera:
            while camera is self.camera and not stop.is_set():
                frame, self.beat = camera.read(), time.monotonic()
                if frame is None:
                    self._report("the film has ended")
                    stop.wait(self._retry_after)
                    continue
                self.image = frame.image
                self._report(None)
                for event in self._current_watcher().see(*frame):
                    self._table.see(event)

    def _current_watcher(self) -> Watcher:
        shelf, edition = self._table.shelf, self._table.edition
        self._networks = self._networks or Networks()
        reader = Reader(shelf.profile(edition), shelf.corrections(edition), self._networks)
        watcher = self._watcher
        old = watcher.reader.profile if watcher else None
        if not watcher or not old or (old.edition, old.area) != (edition, reader.profile.area):
            for number in list(self._table.offers.lying):
                self._table.see(Gone(number))
            watcher = self._watcher = Watcher(reader)
        watcher.reader = reader
        return watcher

    def use_demo(self) -> None:
        if self.image is not None:
            raise Refused("a camera is working, so the demo is not needed")
        self.camera, self._watcher = DemoCamera(), None

    def pause(self, paused: bool) -> None:
        if not isinstance(self.camera, Film):
            raise Refused("only a film can be paused")
        self.camera.paused = paused

    def shake(self) -> None:
        """Roll the demo's dice: what the set-up still needs, or one from the pyramid."""
        camera, table = self.camera, self._table
        if not isinstance(camera, DemoCamera):
            raise Refused("only the demo table has a pyramid to shake")
        with table.changed:
            if table.setup:
                edition = table.setup.edition
                dice = [c for c in table.setup.unplaced if c in edition.racers] or [GREY] * bool(
                    edition.crazy
                )
            elif table.game and not table.game.over and not table.offers.waiting:
                edition, dice = (
                    table.game.edition,
                    [random.choice(sorted(table.game.position.pyramid))],
                )
            else:
                raise Refused("there is no die to roll now")
        if not camera.busy:
            camels = [random.choice(edition.crazy) if die == GREY else die for die in dice]
            camera.throw(edition.number, [(camel, random.choice(VALUES)) for camel in camels])
