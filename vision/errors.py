"""Refusals. Each message is fit to show to a player."""


class VisionError(Exception):
    """A picture, film, profile or camera that cannot be used."""


class CameraError(VisionError):
    """The camera is missing, busy or stalled. Opening it again may help."""
