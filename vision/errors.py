"""Refusals. A fault of a file or driver is plain text; what a player can mend is a remark."""

from typing import Any

from vision.remarks import Remark


class VisionError(Exception):
    """A picture, film, profile or camera that cannot be used."""


class Objection(VisionError):
    """Something that the person at the table must do differently."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.remark = Remark(code, params)


class CameraError(VisionError):
    """The camera is missing, busy or stalled. Opening it again may help."""


class RecordingDamaged(CameraError):
    """A film broke off. Opening it again would only play its rolls a second time."""
