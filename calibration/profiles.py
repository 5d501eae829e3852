"""The profiles, corrections and camera tunings in a data folder."""

import io
import logging
import re
import threading
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from calibration import documents, storage
from calibration.corrections import Corrections
from calibration.tunings import Tunings
from calibration.views import View, Views
from companion.files import read_if_there, set_aside
from vision.errors import Objection, VisionError
from vision.faces import CAMELS
from vision.profile import Example, Profile
from vision.remarks import Remark, remark

log = logging.getLogger(__name__)

CORRECTION_FILE = re.compile(r"[0-9]{6}\.(json|jpg)")
ANY_FILE = re.compile(rf"profile-[12]\.json|(camera|views)\.json|{CORRECTION_FILE.pattern}")


class Profiles:
    """Safe to share between threads. `problems` lists the files that could not be used."""

    def __init__(self, folder: Path, chosen_profile: Path | None = None) -> None:
        self.problems: list[Remark] = []
        self._newer: set[Path] = set()
        self._lock, self._tunings = threading.RLock(), folder / Tunings.FILE
        self._views = folder / Views.FILE
        self._paths = {edition: folder / f"profile-{edition}.json" for edition in CAMELS}
        self._profiles = {edition: self._stored_profile(edition) for edition in CAMELS}
        if chosen_profile:
            profile = storage.load(chosen_profile)
            self._paths[profile.edition], self._profiles[profile.edition] = chosen_profile, profile
        self.lessons = Corrections(folder / "corrections", self._drop_correction)

    def _stored_profile(self, edition: int) -> Profile:
        path = self._paths[edition]
        try:
            profile = storage.load(path) if path.exists() else Profile(edition)
            if profile.edition != edition:
                raise documents.Damaged(f"{path}: a profile for the other edition")
        except VisionError as error:
            self._pass_over(path, error, remark("stored.damaged_profile", file=path.name))
            return Profile(edition)
        return profile

    def _pass_over(self, path: Path, error: VisionError, damage: Remark) -> None:
        log.warning("%s", error)
        if isinstance(error, documents.Newer):
            self._newer.add(path)
            self.problems.append(remark("stored.newer", file=path.name))
            return
        try:
            aside = set_aside(path).name
            self.problems.append(remark("stored.set_aside", damage=damage, aside=aside))
        except OSError:
            self.problems.append(remark("stored.unused", damage=damage))

    def _drop_correction(self, path: Path, error: VisionError) -> None:
        self._pass_over(path, error, remark("stored.damaged_correction", file=path.name))

    def profile(self, edition: int) -> Profile:
        return self._profiles[edition]

    def keep(self, profile: Profile) -> None:
        with self._lock:
            path = self._paths[profile.edition]
            if path in self._newer:
                raise Objection("stored.newer_kept", file=path.name)
            storage.save(profile, path)
            self._profiles[profile.edition] = profile

    def teach(self, profile: Profile) -> None:
        """Keep the result of a teach-in, which supersedes what was corrected before it."""
        self.keep(profile)
        self.lessons.forget(profile.edition)

    def note_colour_order(self, edition: int, swapped: bool) -> None:
        """It belongs to the camera, but a profile that was taught through it has its own view."""
        with self._lock:
            for profile in list(self._profiles.values()):
                if profile.swapped != swapped and (
                    profile.edition == edition or not profile.taught
                ):
                    self.keep(replace(profile, swapped=swapped))

    def use_camera(self, name: str, is_real: bool) -> None:
        """Put the last camera's view aside, and take up this one's. Raises VisionError.

        What was set before any camera had a name belongs to the first real one.
        """
        with self._lock:
            views = Views.read(self._views)
            if views.in_use == name or not (is_real or views.in_use or views.others):
                return
            if views.in_use:
                first, second = map(View.of, self._profiles.values())
                views = Views(others=views.others | {views.in_use: (first, second)})
                documents.write(self._views, views)  # first, so that a power cut loses neither
            wanted = views.others.get(name, (View(), View())) if views.others else ()
            for view, profile in zip(wanted, list(self._profiles.values()), strict=False):
                if view != View.of(profile):
                    self.keep(view.on(profile))
            others = {other: view for other, view in views.others.items() if other != name}
            documents.write(self._views, Views(in_use=name, others=others))

    def corrections(self, edition: int) -> list[Example]:
        return self.lessons.since(self._profiles[edition])

    def files(self) -> dict[str, bytes]:
        """The corrected rolls' pictures and readings, the profiles and the tunings, by name."""
        paths = {path.name: path for path in (*self.lessons.files(), self._tunings, self._views)}
        paths |= {f"profile-{edition}.json": path for edition, path in self._paths.items()}
        contents = {name: read_if_there(path) for name, path in paths.items()}
        return {name: content for name, content in contents.items() if content}

    def adopt(self, files: Mapping[str, bytes]) -> list[str]:
        """Take what `files` gave on some table. Returns the profiles that were set here already."""
        with self._lock:
            own, folder = self.files(), self._tunings.parent
            kept = []
            for edition in CAMELS:
                name, profile = f"profile-{edition}.json", self._profiles[edition]
                if files.get(name, own.get(name)) == own.get(name):
                    continue
                if profile.taught or profile.area != Profile(edition).area:
                    kept.append(name)
                elif (adopted := storage.parse(files[name], name)).edition == edition:
                    self.keep(adopted)
            for name in {Tunings.FILE, Views.FILE} & files.keys() - own.keys():
                documents.write_safely(folder / name, files[name])
            if not any((lessons := folder / "corrections").glob("*")):
                for name in filter(CORRECTION_FILE.fullmatch, files):
                    documents.write_safely(lessons / name, files[name])
                self.lessons = Corrections(lessons, self._drop_correction)
            return kept

    def bug_report(self) -> bytes:
        """A zip file of `files`."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in self.files().items():
                archive.writestr(zipfile.ZipInfo(name), content)
        return packed.getvalue()
