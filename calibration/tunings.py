"""The exposure and focus that suited the dice, for each camera that has been used."""

import json
import logging
from pathlib import Path
from typing import Any

from calibration import storage
from vision.cameras.exposure import EXPOSURE_VALUES
from vision.cameras.steered import Tuning
from vision.errors import VisionError

log = logging.getLogger(__name__)

_KIND = "camelup camera"
_LARGEST_LENS_POSITION = 65535  # a webcam's own units


def _parse(data: Any) -> Tuning:
    stops, lens = float(data["exposure_value"]), data["lens_position"]
    sane = EXPOSURE_VALUES[0] <= stops <= EXPOSURE_VALUES[1]
    if not sane or not 0 <= (lens or 0) <= _LARGEST_LENS_POSITION:
        raise ValueError("a tuning that no camera has")
    return Tuning(stops, None if lens is None else float(lens))


class Tunings:
    """The next die finds a lost tuning again, so no fault of the file stops the camera."""

    FILE = "camera.json"

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self._path, self._read_only = folder / self.FILE, read_only
        self._tunings: dict[str, Tuning] = {}
        try:
            cameras = storage.read_document(self._path, _KIND)["cameras"]
            self._tunings = {name: _parse(data) for name, data in cameras.items()}
        except (storage.Damaged, KeyError, TypeError, ValueError, AttributeError, OverflowError):
            log.warning("%s is damaged, so the camera starts afresh", self._path)
        except VisionError:  # a newer release's file is left alone
            self._read_only |= self._path.exists()

    def tuning(self, camera: str) -> Tuning | None:
        return self._tunings.get(camera)

    def keep_tuning(self, camera: str, tuning: Tuning) -> None:
        self._tunings[camera] = tuning
        if self._read_only:
            return
        cameras = {name: kept._asdict() for name, kept in self._tunings.items()}
        data = {"kind": _KIND, "format": storage.FORMAT, "cameras": cameras}
        try:
            storage.write_safely(self._path, json.dumps(data).encode())
        except VisionError as error:
            log.warning("the camera's tuning was not kept: %s", error)
