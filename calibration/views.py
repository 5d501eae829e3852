"""What belongs to a camera and not to the dice: its landing area, colour order and decoys.

The profiles hold those of the camera in use, and this file those of the others.
"""

import logging
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from calibration import documents, storage
from calibration.storage import Decoy
from vision.candidates import Area
from vision.errors import VisionError
from vision.profile import WHOLE_PICTURE, Profile

log = logging.getLogger(__name__)


class View(Struct):
    area: Area = WHOLE_PICTURE
    swapped: bool = False
    decoys: list[Decoy] = []

    def __post_init__(self) -> None:
        if not storage.is_usable(self.area):
            raise ValueError("the area is too small, or lies outside the picture")

    @classmethod
    def of(cls, profile: Profile) -> "View":
        return cls(profile.area, bool(profile.swapped), storage.stored_decoys(profile))

    def on(self, profile: Profile) -> Profile:
        decoys = storage.decoys(self.decoys)
        return replace(profile, area=self.area, swapped=self.swapped, decoys=decoys)


class Views(Struct, tag_field="kind", tag="camelup views"):
    FILE = "views.json"

    format: int = documents.FORMAT
    in_use: str | None = None
    others: dict[str, tuple[View, View]] = {}  # by camera, for each edition

    @classmethod
    def read(cls, path: Path) -> "Views":
        """Raises Newer. Without the file, the next camera takes the profiles as they are."""
        try:
            return documents.read(path, cls)
        except documents.Newer:
            raise
        except VisionError as error:
            if path.exists():
                log.warning("%s", error)
            return cls()
