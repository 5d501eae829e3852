"""The teach-in as the page drives it: the live picture, advice, and keeping the result."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

from calibration import aiming
from calibration.teach_in import Shot, TeachIn
from calibration.verdict import Verdict
from companion.running.camera import CameraLoop
from companion.running.table import Table
from companion.table.commands import KeepTeaching, Sender, StopTeaching
from companion.table.errors import Refused, Unknown
from vision.candidates import Area
from vision.die import Die
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.reader import Reader
from vision.remarks import Remark


@dataclass(frozen=True)
class Look:
    """What the camera sees now, and how far the teach-in has got."""

    image: Array
    profile: Profile
    dice: list[Die]
    advice: dict[str, Remark | None]
    corrections: int
    step: int
    steps: int
    instruction: Remark
    shots: tuple[Shot, ...]
    verdict: Verdict | None
    worse: bool


class Teacher:
    """It teaches the edition that is on the table, unless the other is asked for.

    Rolls are paused from the start of a teach-in to its end, and not by merely looking.
    """

    def __init__(self, table: Table, camera: CameraLoop) -> None:
        self._table, self._camera = table, camera
        self._lock = threading.RLock()
        self._begin_again(table.state.edition)

    def _begin_again(self, edition: int) -> None:
        self._teach_in, self._on_the_table = TeachIn(edition), self._table.state.edition
        self._begun = False

    @property
    def _under_way(self) -> TeachIn:
        if self._on_the_table != self._table.state.edition:
            self._begin_again(self._table.state.edition)
        return self._teach_in

    @property
    def _profile(self) -> Profile:
        return self._table.profiles.profile(self._under_way.edition)

    def image(self) -> Array:
        image = self._camera.image
        if image is None:
            raise Refused("refused.no_picture")
        return image

    @cached_property
    def _networks(self) -> Networks:
        return Networks()

    def look(self, resume: bool = False) -> Look:
        """The page that began a teach-in may `resume` it, if it lapsed while that was hidden."""
        with self._lock:
            image, profile, teach_in = self.image(), self._profile, self._under_way
            self._table.submit(KeepTeaching(begin=resume and self._begun), Sender.CAMERA)
            dice = self._camera.read_as_in_play(image, teach_in.edition, self._networks)
            outside = not dice and bool(Reader(profile, networks=self._networks).outside(image))
            _, verdict, worse = teach_in.result(profile) if teach_in.done else (None, None, False)
            return Look(
                image,
                profile,
                dice,
                aiming.advice(image, dice, outside),
                len(self._table.profiles.corrections(teach_in.edition)),
                teach_in.step,
                len(teach_in.steps),
                teach_in.instruction,
                tuple(teach_in.shots),
                verdict,
                worse,
            )

    def take(self) -> None:
        with self._lock:
            image, teach_in = self.image(), self._under_way
            reader = Reader(self._untaught(), networks=self._networks)
            colours = teach_in.colours
            teach_in.take(image, reader.read(image, colours), len(reader.outside(image, colours)))
            self._table.submit(KeepTeaching(), Sender.CAMERA)

    def lay_out(self) -> None:
        """In the demo, where nobody can touch the dice, show the faces that this step wants."""
        with self._lock:
            teach_in = self._under_way
            if not teach_in.done:
                self._camera.throw(teach_in.edition, teach_in.steps[teach_in.step])

    def shot(self, index: int) -> bytes:
        shots = self._teach_in.shots
        if index >= len(shots):
            raise Unknown("refused.no_such_picture")
        return shots[index].picture

    def swap(self, one: str, other: str) -> None:
        with self._lock:
            self._under_way.swap(one, other)

    def start(self, edition: int) -> None:
        with self._lock:
            self._begin_again(edition)
            self._begun = True
            self._table.submit(KeepTeaching(), Sender.CAMERA)

    def stop(self) -> None:
        with self._lock:
            self._begin_again(self._under_way.edition)
            self._table.submit(StopTeaching(), Sender.CAMERA)

    def keep(self, even_if_worse: bool) -> None:
        with self._lock:
            profile, _, worse = self._under_way.result(self._profile)
            if worse and not even_if_worse:
                raise Refused("refused.worse_profile")
            self._table.profiles.teach(profile)
            self.stop()

    def _untaught(self) -> Profile:
        profile = self._profile
        return Profile(profile.edition, area=profile.area, swapped=profile.swapped)

    def forget(self) -> None:
        with self._lock:
            self._table.profiles.teach(self._untaught())

    def mark_area(self, area: Area) -> None:
        """The area belongs to the camera, so both editions get it."""
        profiles = self._table.profiles
        for edition in CAMELS:
            profiles.keep(replace(profiles.profile(edition), area=area))
