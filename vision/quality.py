"""How well the camera has pictured one die: exposure, focus, handedness and colour cast."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import crops
from vision.faces import Array

_CLIPPED = 250  # a grey level
_BURNT = 0.65  # of the top face; a white numeral alone covers less
_BLURRED = 0.35


@dataclass(frozen=True)
class Quality:
    peak: float = 200.0  # the grey level of the top face's brightest part and colour
    clipped: float = 0.0  # the share of the top face at which some colour is off the scale
    bleached: float = 0.0  # the same for two colours, from which on the hue is lost
    sharpness: float = 0.8  # 0 is a blur, and about 1 is as sharp as the networks can use
    mirrored: float = -5.0  # a logit
    whitest: tuple[float, ...] = (200.0, 200.0, 200.0)  # the top face's most blue, green and red

    @property
    def burnt(self) -> bool:
        return self.bleached > _BURNT

    @property
    def blurred(self) -> bool:
        return self.sharpness < _BLURRED


def _sharpness(crop: Array) -> float:
    """How much a further blur flattens the die's steepest edges, whatever their contrast."""
    margin = len(crop) // 6
    plane = max(cv2.split(crop[margin:-margin, margin:-margin].astype(np.float32)), key=np.std)
    fine, coarse = (
        np.percentile(np.hypot(*np.gradient(cv2.GaussianBlur(plane, (0, 0), sigma))), 98)
        for sigma in (0.7, 2)
    )
    return float(fine / (coarse + 1e-3) - 1)


def measure(crop: Array, upright: Array, opinions: Array) -> Quality:
    """The arguments are those of a `Sighting`."""
    face = crops.top_face(crop, upright)
    _, second, brightest = np.sort(face, 1).T
    return Quality(
        peak=float(np.percentile(brightest, 96)),
        clipped=float(np.mean(brightest >= _CLIPPED)),
        bleached=float(np.mean(second >= _CLIPPED)),
        sharpness=_sharpness(crop),
        mirrored=float(opinions[0, crops.MIRRORED]),
        whitest=tuple(np.percentile(face, 99, 0).tolist()),
    )
