"""The teach-in as the page drives it: the live picture, advice, and keeping the result."""

import threading
from dataclasses import replace
from functools import cached_property

from calibration import aiming, storage
from calibration.teach_in import TeachIn
from companion.rules.errors import Malformed
from companion.rules.fields import Json
from companion.table.errors import Refused, Unknown
from companion.table.eye import Eye
from companion.table.table import Table
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.reader import Reader

_QUIET_FOR = 3.0  # seconds without offers after the teach-in page last looked


class Teaching:
    """It teaches the edition that is on the table, unless the other is asked for."""

    def __init__(self, table: Table, eye: Eye) -> None:
        self._table, self._eye = table, eye
        self._lock = threading.RLock()
        self._teach_in, self._on_the_table = TeachIn(table.edition), table.edition

    @property
    def _lesson(self) -> TeachIn:
        if self._on_the_table != self._table.edition:
            self.restart(self._table.edition)
        return self._teach_in

    @property
    def _profile(self) -> Profile:
        return self._table.shelf.profile(self._lesson.edition)

    def image(self) -> Array:
        image = self._eye.image
        if image is None:
            raise Refused("the camera has no picture")
        return image

    @cached_property
    def _networks(self) -> Networks:
        return Networks()

    def look(self) -> Json:
        self._table.teaching(_QUIET_FOR)
        with self._lock:
            image, profile, lesson = self.image(), self._profile, self._lesson
            dice = self._eye.read_as_in_play(image, lesson.edition, self._networks)
            height, width = image.shape[:2]
            seen: Json = {
                "edition": lesson.edition,
                "taught": bool(profile.taught),
                "area": profile.area,
                "advice": aiming.advice(image, dice),
                "dice": [
                    {"camel": d.camel, "value": d.value, "sure": d.sure}
                    | {"x": d.spot.x / width, "y": d.spot.y / height, "edge": d.spot.edge / width}
                    for d in dice
                ],
                "step": lesson.step,
                "steps": len(lesson.steps),
                "instruction": lesson.instruction,
                "shots": [
                    {"camel": s.camel, "value": s.value, "x": s.die.spot.x} for s in lesson.shots
                ],
                "corrections": len(self._table.shelf.corrections(lesson.edition)),
            }
            if lesson.done:
                _, verdict, worse = lesson.result(profile)
                seen |= {"verdict": verdict.summary, "worse": worse}
            return seen

    def take(self) -> None:
        with self._lock:
            image, lesson = self.image(), self._lesson
            reader = Reader(self._untaught(), networks=self._networks)
            lesson.take(image, reader.read(image, lesson.colours))

    def shot(self, index: int) -> bytes:
        with self._lock:
            if index >= len(self._lesson.shots):
                raise Unknown("there is no such picture")
            return self._lesson.shots[index].picture

    def swap(self, one: str, other: str) -> None:
        with self._lock:
            self._lesson.swap(one, other)

    def restart(self, edition: int) -> None:
        with self._lock:
            self._teach_in, self._on_the_table = TeachIn(edition), self._table.edition

    def keep(self, even_if_worse: bool) -> None:
        with self._lock:
            profile, _, worse = self._lesson.result(self._profile)
            if worse and not even_if_worse:
                raise Refused("the present profile reads these dice better, so it was kept")
            self._table.shelf.teach(profile)
            self.restart(profile.edition)

    def _untaught(self) -> Profile:
        profile = self._profile
        return Profile(profile.edition, area=profile.area, swapped=profile.swapped)

    def untaught(self) -> None:
        self._table.shelf.teach(self._untaught())

    def mark_area(self, area: object) -> None:
        """The area belongs to the camera, so both editions get it."""
        try:
            marked = storage.parse_area(area)
        except ValueError as error:
            raise Malformed(str(error)) from None
        for edition in CAMELS:
            self._table.shelf.keep(replace(self._table.shelf.profile(edition), area=marked))

    def refocus(self) -> None:
        if not self._eye.camera:
            raise Refused("no camera is in use")
        self._eye.camera.refocus()
