"""The camera's loop: frames to the watcher, its events to the table, and recovery from faults."""

import logging
import random
import threading
import time
from contextlib import suppress

from companion.rules.editions import GREY, VALUES
from companion.rules.fields import Json
from companion.table.errors import Refused
from companion.table.table import Table
from vision.cameras import Camera, Frame
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.checkup import Checkup
from vision.die import Die
from vision.errors import CameraError, VisionError
from vision.faces import Array
from vision.networks import Networks
from vision.reader import Reader
from vision.recorder import Recorder
from vision.watcher import Gone, Watcher

log = logging.getLogger(__name__)

_STALLED_AFTER = 4.0  # seconds
_MOST_WAITS = 8  # of 2 s each; the watchdog must hear from this loop every 25 s


class Eye:
    def __init__(self, table: Table, camera: Camera | None, retry_after: float = 2.0) -> None:
        self.camera = camera
        self.image: Array | None = None
        self.recorder = Recorder()
        self.beat = time.monotonic()  # when the loop last came round
        self._table, self._retry_after = table, retry_after
        self._networks: Networks | None = None
        self._watcher: Watcher | None = None
        self._faults: dict[str, str] = {}
        self._waits = 1
        self._report("starting" if camera else "no camera is in use")

    def _report(self, problem: str | None) -> None:
        camera = self.camera
        kind = camera.kind if camera else "none"
        status: Json = {"ok": not problem, "problem": problem, "kind": kind}
        if isinstance(camera, Film):
            status["paused"] = camera.paused
        if not problem and self._faults:
            status["faults"] = self._faults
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
            self._back_off(camera, stop)

    def _back_off(self, camera: Camera | None, stop: threading.Event) -> None:
        """Wait longer after each failure, but not once another camera has been chosen."""
        for _ in range(self._waits):
            if camera is not self.camera or stop.wait(self._retry_after):
                break
        self._waits = min(2 * self._waits, _MOST_WAITS)

    def _watch(self, camera: Camera, stop: threading.Event) -> None:
        with camera:
            while camera is self.camera and not stop.is_set():
                frame, self.beat = camera.read(), time.monotonic()
                if frame is None:
                    self._report("the film has ended")
                    stop.wait(self._retry_after)
                    continue
                self.image, self._waits = frame.image, 1
                self._see(camera, frame)

    def _see(self, camera: Camera, frame: Frame) -> None:
        watcher = self._current_watcher()
        events = watcher.see(*frame)
        if events:
            self._note_faults(watcher)
        self._report(None)
        for event in events:
            self._table.see(event)
        if watcher.resting:
            camera.adapt(watcher.resting)
        self.recorder.add(frame, camera.metadata, events, watcher.stirring)

    def _note_faults(self, watcher: Watcher) -> None:
        self._faults = watcher.checkup.faults
        edition, swapped = watcher.reader.profile.edition, watcher.checkup.balance.swapped
        if swapped != watcher.reader.profile.swapped:
            with suppress(VisionError):  # it holds for this evening all the same
                self._table.shelf.note_colour_order(edition, swapped)

    def _reader(self, edition: int, networks: Networks) -> Reader:
        shelf = self._table.shelf
        return Reader(shelf.profile(edition), shelf.corrections(edition), networks)

    def _current_watcher(self) -> Watcher:
        self._networks = self._networks or Networks()
        reader, watcher = self._reader(self._table.edition, self._networks), self._watcher
        old, new = watcher.reader.profile if watcher else None, reader.profile
        if not watcher or not old or (old.edition, old.area) != (new.edition, new.area):
            for number in list(self._table.offers.lying):
                self._table.see(Gone(number))
            watcher = self._watcher = Watcher(reader)
            self._faults = {}
        elif old.teach_in != new.teach_in:
            watcher.checkup, self._faults = Checkup(new.swapped), {}
        watcher.reader = reader
        return watcher

    def read_as_in_play(self, image: Array, edition: int, networks: Networks) -> list[Die]:
        """For another thread, which brings networks of its own."""
        reader, watcher, game = self._reader(edition, networks), self._watcher, self._table.game
        if not watcher or watcher.reader.profile.edition != edition:
            return reader.read(image)
        dice = map(watcher.checkup.qualify, reader.read(image, watcher.checkup.balance))
        return [die.among(game.position.pyramid) if game else die for die in dice]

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
