"""The exposure and focus that suited the dice, for each camera that has been used."""

import logging
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from calibration import documents
from vision.cameras.exposure import EXPOSURE_VALUES
from vision.cameras.steered import Tuning
from vision.errors import VisionError

log = logging.getLogger(__name__)

_LARGEST_LENS_POSITION = 65535  # a webcam's own units


class _StoredTuning(Struct):
    exposure_value: Annotated[float, Meta(ge=EXPOSURE_VALUES[0], le=EXPOSURE_VALUES[1])]
    lens_position: Annotated[float, Meta(ge=0, le=_LARGEST_LENS_POSITION)] | None


class _StoredTunings(Struct, tag_field="kind", tag="camelup camera"):
    format: int
    cameras: dict[str, _StoredTuning]


class Tunings:
    """The next die finds a lost tuning again, so no fault of the file stops the camera."""

    FILE = "camera.json"

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self._path, self._read_only = folder / self.FILE, read_only
        self._tunings: dict[str, _StoredTuning] = {}
        try:
            self._tunings = documents.read(self._path, _StoredTunings).cameras
        except documents.Damaged:
            log.warning("%s is damaged, so the camera starts afresh", self._path)
        except VisionError:  # a newer release's file is left alone
            self._read_only |= self._path.exists()

    def tuning(self, camera: str) -> Tuning | None:
        kept = self._tunings.get(camera)
        return Tuning(kept.exposure_value, kept.lens_position) if kept else None

    def keep_tuning(self, camera: str, tuning: Tuning) -> None:
        stops, lens = tuning
        self._tunings[camera] = _StoredTuning(float(stops), None if lens is None else float(lens))
        if self._read_only:
            return
        try:
            documents.write(self._path, _StoredTunings(documents.FORMAT, self._tunings))
        except VisionError as error:
            log.warning("the camera's tuning was not kept: %s", error)
