"""The profiles and corrections in a data folder."""

import io
import json
import threading
import zipfile
from pathlib import Path

from calibration import storage
from vision.die import Die
from vision.errors import VisionError
from vision.faces import CAMELS
from vision.profile import Example, Profile, example

MOST_CORRECTIONS = 100


class Shelf:
    """Safe to share between threads. `problems` lists the files that could not be used."""

    def __init__(self, folder: Path, chosen_profile: Path | None = None) -> None:
        self.problems: list[str] = []
        self._lock = threading.Lock()
        self._corrections_folder = folder / "corrections"
        self._paths = {edition: folder / f"profile-{edition}.json" for edition in CAMELS}
        self._profiles = {edition: self._stored_profile(edition) for edition in CAMELS}
        if chosen_profile:
            profile = storage.load(chosen_profile)
            self._paths[profile.edition], self._profiles[profile.edition] = chosen_profile, profile
        self._corrections: dict[Path, tuple[int, Example]] = {}
        for path in sorted(self._corrections_folder.glob("[0-9]" * 6 + ".json")):
            try:
                self._corrections[path] = _load_correction(path)
            except VisionError as error:
                self._set_aside(path, error)

    def _stored_profile(self, edition: int) -> Profile:
        path = self._paths[edition]
        try:
            profile = storage.load(path) if path.exists() else Profile(edition)
            if profile.edition != edition:
                raise storage.Damaged(f"{path}: a profile for the other edition")
        except VisionError as error:
            self._set_aside(path, error)
            return Profile(edition)
        return profile

    def _set_aside(self, path: Path, error: VisionError) -> None:
        cause = str(error).replace(str(path), path.name)
        try:
            self.problems.append(f"{cause}. It was set aside as {storage.set_aside(path).name}.")
        except OSError:
            self.problems.append(f"{cause}. It is not being used.")

    def profile(self, edition: int) -> Profile:
        return self._profiles[edition]

    def keep(self, profile: Profile) -> None:
        with self._lock:
            storage.save(profile, self._paths[profile.edition])
            self._profiles[profile.edition] = profile

    def corrections(self, edition: int) -> list[Example]:
        # The dictionary is replaced and never changed, so the camera need not wait for the disk.
        return [known for own, known in self._corrections.values() if own == edition]

    def learn(self, die: Die, picture: bytes, camel: str, value: int) -> None:
        """Remember that a person said this die shows another face than was offered."""
        known = example(die, camel, value)
        data = {"kind": "camelup correction", "format": storage.FORMAT, "edition": die.edition}
        with self._lock:
            number = max((int(path.stem) for path in self._corrections), default=0) + 1
            path = self._corrections_folder / f"{number:06}.json"
            storage.write_safely(path.with_suffix(".jpg"), picture)
            storage.write_safely(path, json.dumps(data | storage.example_json(known)).encode())
            self._corrections = self._corrections | {path: (die.edition, known)}
            self._remove(list(self._corrections)[:-MOST_CORRECTIONS])

    def forget(self) -> None:
        with self._lock:
            self._remove(list(self._corrections))

    def _remove(self, paths: list[Path]) -> None:
        try:
            for path in paths:
                path.unlink(missing_ok=True)
                path.with_suffix(".jpg").unlink(missing_ok=True)
        except OSError as error:
            raise VisionError(f"the corrections cannot be removed ({error.strerror})") from None
        self._corrections = {p: known for p, known in self._corrections.items() if p not in paths}

    def bug_report(self) -> bytes:
        """A zip file of the corrected rolls' pictures and readings, and the profiles."""
        packed = io.BytesIO()
        with self._lock, zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
            pictures = [path.with_suffix(".jpg") for path in self._corrections]
            for path in (*self._corrections, *pictures, *self._paths.values()):
                if path.exists():
                    archive.write(path, path.name)
        return packed.getvalue()


def _load_correction(path: Path) -> tuple[int, Example]:
    data = storage.read_document(path, "camelup correction")
    try:
        edition = storage.parse_edition(data["edition"])
        return edition, storage.parse_example(data, edition)
    except (KeyError, TypeError, ValueError) as error:
        raise storage.damage(path, error) from None
