"""The camera's loop: frames to the watcher, sightings to the table, and recovery from faults."""

import logging
import random
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from calibration import aiming
from companion.messages import Message, as_message, english, message
from companion.rules.editions import EDITIONS, VALUES
from companion.running.snapshots import STARTING, CameraStatus
from companion.running.table import Table
from companion.table import sightings
from companion.table.commands import Sender, StartDemo, UseDemo
from companion.table.errors import Refused
from vision import watcher as watching
from vision.cameras import Camera, Frame
from vision.cameras.auto import NoneChosen
from vision.cameras.demo import DemoCamera
from vision.cameras.film import Film
from vision.checkup import Checkup
from vision.die import Die
from vision.errors import CameraError, RecordingDamaged, VisionError
from vision.faces import Array
from vision.networks import Networks
from vision.reader import Reader
from vision.recorder import Recorder
from vision.watcher import LAY_THERE, Watcher

log = logging.getLogger(__name__)

_STALLED_AFTER, _WAIT_FOR_REST = 4.0, 1.0  # seconds
_HUNG_AFTER = 40.0  # longer than any driver's own time-outs
_MOST_WAITS = 8  # of 2 s each


def sighting(event: watching.Event, rendered: bool = False) -> sightings.Sighting:
    match event:
        case watching.Landed(number, die, picture):
            return sightings.DieCame(number, die, picture, die.caveat == LAY_THERE, rendered)
        case watching.Several(dice):
            return sightings.DiceCame(dice, any(d.caveat == LAY_THERE for d in dice.values()))
        case watching.Leaning(die):
            return sightings.DieLeans(die)
        case watching.Turned(number, die):
            return sightings.DieTurned(number, die)
        case watching.Gone(number):
            return sightings.DiceGone((number,))


class CameraLoop:
    """`run` has a thread of its own; the other public methods are for any thread."""

    def __init__(self, table: Table, camera: Camera | None, retry_after: float = 2.0) -> None:
        self.image: Array | None = None
        self.recorder = Recorder()
        self.beat = time.monotonic()  # when the loop last came round
        self._table, self._own_camera, self._retry_after = table, camera, retry_after
        self.has_seen_a_webcam = False
        self._watched: tuple[Camera, str | None] | None = None
        self._hung: Camera | None = None
        self._runner: object = None
        self._watcher: Watcher | None = None
        self._faults: dict[str, Message] = {}
        self._waits = 1
        self._asked_at: float | None = None  # when a press was noticed, on the frames' clock
        self._report(camera, STARTING if camera else message("device.no_camera"))

    @cached_property
    def _demo(self) -> DemoCamera:
        return DemoCamera()

    @cached_property
    def _networks(self) -> Networks:
        return Networks()

    @property
    def camera(self) -> Camera | None:
        own = None if self._own_camera is self._hung else self._own_camera
        return self._demo if self._table.state.demo else own

    def use(self, camera: Camera | None) -> None:
        self._own_camera, self._waits = camera, 1

    def give_up(self) -> None:
        """On this camera, until it is chosen again."""
        self._hung, self._runner, self.beat = self._own_camera, None, time.monotonic()
        self._report_none()

    def _report_none(self) -> None:
        self._report(None, message("device.hung" if self._own_camera else "device.no_camera"))

    def _report(self, camera: Camera | None, problem: Message | None) -> None:
        paused = camera.paused if isinstance(camera, Film) else None
        kind = camera.kind if camera else "none"
        status = CameraStatus(kind, problem, paused, {} if problem else self._faults)
        if problem:
            self.image = None
        if status != self._table.snapshots.latest.camera:
            if problem and problem.code not in (STARTING.code, "device.not_chosen"):
                log.warning("camera: %s", english(problem))
            self._table.snapshots.publish(camera=status)

    def check(self) -> bool:
        """Say so while a camera keeps the loop waiting, and answer a press if there is none.

        False if it has been given up: its thread is then lost, and `run` needs another.
        """
        if (waited := time.monotonic() - self.beat) > _HUNG_AFTER:
            self.give_up()
            return False
        if self.image is not None and waited > _STALLED_AFTER:
            self._report(self.camera, message("device.stalled"))
        if self.image is None and (wanted := self._table.state.look_wanted):
            self._table.submit(sightings.LookedAgain(wanted), Sender.CAMERA)
        return True

    def run(self, stop: threading.Event) -> None:
        runner = self._runner = object()
        while not stop.is_set() and self._runner is runner:
            camera, self.beat = self.camera, time.monotonic()
            try:
                if camera:
                    self._watch(camera, stop)
                    continue
                self._report_none()
            except NoneChosen:
                self._report(camera, message("device.not_chosen"))
            except CameraError as error:
                if camera is self.camera:
                    self._report(camera, message("device.detail", detail=str(error)))
            except Exception:  # play goes on by hand whatever a driver throws
                log.exception("the camera loop failed")
                self._report(camera, message("device.failed"))
            self._back_off(camera, stop)

    def _back_off(self, camera: Camera | None, stop: threading.Event) -> None:
        """Wait longer after each failure, but not once another camera has been chosen."""
        for _ in range(self._waits):
            if camera is not self.camera or stop.wait(self._retry_after):
                break
        self._waits = min(2 * self._waits, _MOST_WAITS)

    def _watch(self, camera: Camera, stop: threading.Event) -> None:
        ended: Message | None = None  # a film is played once, whether or not it is whole
        with camera:
            self.has_seen_a_webcam |= camera.kind == "usb"
            if self._watcher:
                self._watcher.interrupt()
            while camera is self.camera and not stop.is_set():
                try:
                    frame = None if ended else camera.read()
                except RecordingDamaged as error:
                    frame, ended = None, message("device.detail", detail=str(error))
                if camera is not self.camera:
                    return
                self.beat = time.monotonic()
                if frame is None:
                    ended = ended or message("device.film_ended")
                    self._report(camera, ended)
                    stop.wait(self._retry_after)
                else:
                    self.image, self._waits = frame.image, 1
                    self._see(camera, frame)

    def _see(self, camera: Camera, frame: Frame) -> None:
        watcher = self._watcher_for(camera)
        washed_out, events = watcher.checkup.washed_out, watcher.see(*frame)
        if events or washed_out != watcher.checkup.washed_out:
            self._note_faults(watcher)
        self._report(camera, None)
        for event in events if camera is self.camera else ():
            self._table.submit(sighting(event, camera.kind == "demo"), Sender.CAMERA)
        self._answer_a_press(watcher, frame.time, camera.kind == "demo")
        if watcher.resting:
            camera.adapt(watcher.resting)
        self.recorder.add(frame, camera.metadata, events, watcher.stirring)

    def _answer_a_press(self, watcher: Watcher, now: float, rendered: bool) -> None:
        """It waits a little for a die that is still rolling, which needs no second look."""
        if not (wanted := self._table.state.look_wanted):
            self._asked_at = None
            return
        self._asked_at = min(now, now if self._asked_at is None else self._asked_at)
        if watcher.is_settled(now) or now - self._asked_at >= _WAIT_FOR_REST:
            answer = sightings.LookedAgain(wanted)
            if look := watcher.second_look():
                dice = [
                    sightings.DieCame(one.number, one.die, one.picture, False, rendered)
                    for one in look.dice
                ]
                answer = sightings.LookedAgain(
                    wanted, dice, look.obstacle, look.picture, look.outside
                )
            self._table.submit(answer, Sender.CAMERA)

    def _note_faults(self, watcher: Watcher) -> None:
        self._faults = {name: as_message(fault) for name, fault in watcher.checkup.faults.items()}
        edition, swapped = watcher.reader.profile.edition, watcher.checkup.balance.swapped
        if swapped != watcher.reader.profile.swapped:
            with suppress(VisionError):  # it holds for this evening all the same
                self._table.profiles.note_colour_order(edition, swapped)

    def _reader(self, edition: int, networks: Networks) -> Reader:
        profiles = self._table.profiles
        return Reader(profiles.profile(edition), profiles.corrections(edition), networks)

    def _watcher_for(self, camera: Camera) -> Watcher:
        source = camera, camera.name
        if source != self._watched:
            with suppress(VisionError):  # the last camera's view is then used
                self._table.profiles.use_camera(camera.name or camera.kind, bool(camera.name))
        reader, watcher = self._reader(self._table.state.edition, self._networks), self._watcher
        old, new = watcher.reader.profile if watcher else None, reader.profile
        if not watcher or not old or (old.edition, self._watched) != (new.edition, source):
            self._table.submit(sightings.DiceGone(tuple(self._table.state.lying)), Sender.CAMERA)
            watcher = self._watcher = Watcher(reader)
            self._watched, self._faults = source, {}
        elif old.teach_in != new.teach_in:
            watcher.checkup, self._faults = Checkup(new.swapped), {}
        watcher.reader = reader
        return watcher

    def read_as_in_play(self, image: Array, edition: int, networks: Networks) -> list[Die]:
        """For another thread, which brings networks of its own."""
        reader, watcher = self._reader(edition, networks), self._watcher
        if not watcher or watcher.reader.profile.edition != edition:
            return reader.read(image)
        dice = map(watcher.checkup.qualify, reader.read(image, watcher.checkup.known))
        game = self._table.state.game
        return [die.among(game.position.pyramid) if game else die for die in dice]

    def exposure_fault(self) -> Message | None:
        """Of the picture as it is now. In play, most faults wait for a die to show them."""
        if (image := self.image) is None:
            return None
        dice = self.read_as_in_play(image, self._table.state.edition, Networks())
        fault = aiming.advice(image, dice)["exposure"]
        return as_message(fault) if fault else None

    def use_demo(self, command: UseDemo, sender: Sender) -> None:
        if command.on and self.image is not None:
            raise Refused("refused.demo_not_needed")
        self._table.submit(command, sender)

    def demo_game(self, players: list[str]) -> StartDemo:
        """The command for a game against computers, with its set-up rolled."""
        if not self._table.snapshots.latest.camera.leaves_room_for_demo:
            raise Refused("refused.demo_not_needed")
        edition = EDITIONS[2]
        camels = random.sample(edition.camels, len(edition.camels))
        placed = {camel: edition.starting_space(camel, random.choice(VALUES)) for camel in camels}
        return StartDemo(players, placed, not isinstance(self._own_camera, DemoCamera))

    def pause(self, paused: bool) -> None:
        if not isinstance(camera := self.camera, Film):
            raise Refused("refused.not_film")
        camera.paused = paused

    def refocus(self) -> None:
        if not (camera := self.camera):
            raise Refused("device.no_camera")
        camera.refocus()

    def throw(self, edition: int, faces: Sequence[tuple[str, int]]) -> None:
        if not isinstance(camera := self.camera, DemoCamera):
            raise Refused("refused.not_demo")
        if not camera.busy:
            camera.throw(edition, faces, self._table.profiles.profile(edition).area)

    def shake(self) -> None:
        """Roll the demo's dice: what the set-up still needs, or one from the pyramid."""
        state = self._table.state
        if state.setup:
            edition, dice = state.setup.edition, state.setup.dice_to_roll
        elif state.game and state.racing and not state.offers:
            edition, dice = state.game.edition, [random.choice(sorted(state.game.position.pyramid))]
        else:
            raise Refused("refused.nothing_to_shake")
        faces = [(random.choice(edition.camels_of(die)), random.choice(VALUES)) for die in dice]
        self.throw(edition.number, faces)
