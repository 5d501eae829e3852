"""Advice for pointing the camera, from one picture."""

import cv2
import numpy as np

from vision import crops
from vision.die import Die
from vision.faces import Array

_SMALLEST_EDGE = 32  # pixels; a die is about a quarter more than its edge across
_BLURRED = 0.22


def sharpness(image: Array, die: Die) -> float:
    """The steepest steps on a die, as a share of its contrast: about a third in focus."""
    crop = crops.middle(crops.cut(image, *die.spot)).astype(np.float32)
    plane = max(cv2.split(crop), key=np.std)
    steps = np.hypot(*np.gradient(plane))
    return float(np.percentile(steps, 97) / (np.ptp(np.percentile(plane, [3, 97])) + 4))


def advice(image: Array, dice: list[Die]) -> dict[str, str | None]:
    """For exposure, size and focus: what to do about it, or None where it is good."""
    brightest = image[::4, ::4].max(2)
    found: dict[str, str | None] = {"exposure": None}
    if np.percentile(brightest, 99.5) < 55:
        found["exposure"] = "The picture is too dark. Bring a lamp closer."
    elif (brightest > 250).mean() > 0.25:
        found["exposure"] = "The picture is washed out. Dim the lamp or use a darker tray."
    if not dice:
        return found | {"size": "No die is in view. Put one where the dice will land."}
    small = np.median([die.spot.edge for die in dice]) < _SMALLEST_EDGE
    blurred = np.median([sharpness(image, die) for die in dice]) < _BLURRED
    return found | {
        "size": "The dice are too small in the picture. Bring the camera closer."
        if small
        else None,
        "focus": "The dice are blurred. Refocus, or move the camera back a little."
        if blurred
        else None,
    }
