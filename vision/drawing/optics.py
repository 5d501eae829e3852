"""From a lit canvas to the picture that a cheap camera would give."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision import balance
from vision.drawing.canvas import GAMMA, soften
from vision.faces import Array

_BAND = 64  # rows toned at a time


@dataclass(frozen=True)
class Optics:
    exposure: float = 1.0
    warmth: float = 0.0  # 0.4 is a filament bulb with no white balance
    tint: float = 0.0
    saturation: float = 1.0
    contrast: float = 0.0
    shoulder: float = 0.0  # a phone lifts middle tones and squeezes the highlights
    haze: float = 0.0  # light that a smeared lens scatters over everything
    blur: float = 0.6  # pixels
    noise: float = 2.0  # grey levels
    sharpening: float = 0.0
    jpeg_quality: int | None = None

    def tone(self, linear: Array) -> Array:
        """Linear light, shaped (rows, columns, BGR), as display values from 0 to 1."""
        gains = self.exposure * balance.gains((self.warmth, self.tint))
        mix = self.saturation * np.eye(3) + (1 - self.saturation) * np.array([0.1, 0.6, 0.3])
        light = np.clip(cv2.transform(linear, mix * gains) + self.haze, 1e-5, 1)
        shown = cv2.pow(light * (1 + self.shoulder) / (1 + self.shoulder * light), 1 / GAMMA)
        curved: Array = shown + self.contrast * shown * (1 - shown) * (2 * shown - 1)
        return curved

    def photograph(self, rng: Generator, canvas: Array) -> Array:
        """An 8-bit BGR picture. Worked in place, since the demo does this inside the service."""
        picture = soften(canvas, self.blur)
        for top in range(0, len(picture), _BAND):
            picture[top : top + _BAND] = self.tone(picture[top : top + _BAND]) * 255
        picture += self._grain(rng, picture.shape)
        if self.sharpening:
            blurred = soften(picture, 1.3)
            blurred -= picture
            blurred *= self.sharpening
            picture -= blurred
        picture = np.clip(picture, 0, 255, out=picture).astype(np.uint8)
        if self.jpeg_quality is None:
            return picture
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg_quality])[1]
        return cv2.imdecode(packed, cv2.IMREAD_COLOR)

    def _grain(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        grain = rng.random(shape, np.float32)
        grain -= 0.5
        grain = soften(grain, rng.uniform(0.3, 0.8))
        grain *= self.noise * 5
        return grain


def any_optics(rng: Generator, blur: float) -> Optics:
    """A random camera and lamp, blurred by up to about `blur` pixels."""
    u = rng.uniform
    exposure = float(np.exp(u(-2.5, -0.7) if u() < 0.18 else u(-0.7, 0.65)))
    return Optics(
        exposure=exposure,
        warmth=float(np.clip(rng.normal(0.08, 0.21), -0.35, 0.62)),
        tint=rng.normal(0, 0.06),
        saturation=u(0.8, 1.12),
        contrast=u(-0.2, 0.7),
        shoulder=u(0, 1.8) if u() < 0.4 else 0,
        haze=exposure * u(0, 0.04) if u() < 0.1 else 0,
        blur=0.3 + blur * u() ** 2,
        noise=0.4 + 8 * u() ** 3,
        sharpening=u(0, 1.2) if u() < 0.3 else 0,
        jpeg_quality=int(u(40, 96)) if u() < 0.7 else None,
    )


def faulty(rng: Generator, optics: Optics, edge: float) -> Optics:
    """The same camera with one thing badly wrong. `edge` is a die's edge in pixels."""
    u = rng.uniform
    faults = (
        replace(optics, exposure=u(1.8, 6)),
        replace(optics, tint=-u(0.25, 1.05)),  # pink, as with no infrared filter
        replace(optics, tint=u(0.25, 0.7)),
        replace(optics, warmth=rng.choice([u(-0.7, -0.35), u(0.6, 0.95)])),
        replace(optics, blur=edge * u(0.04, 0.085)),
        replace(optics, exposure=u(0.03, 0.12), noise=u(3, 9)),
    )
    return faults[rng.choice(len(faults), p=[0.27, 0.27, 0.07, 0.09, 0.17, 0.13])]


def shade(rng: Generator, canvas: Array, softness: float) -> Array:
    """The share of light left where someone's shadow falls across part of the canvas."""
    height, width = canvas.shape[:2]
    turn = rng.uniform(0, 6.3)
    across = (np.arange(width) - rng.uniform(0, width)) * np.cos(turn)
    down = (np.arange(height)[:, None] - rng.uniform(0, height)) * np.sin(turn)
    depth = np.clip((across + down) / softness + 0.5, 0, 1)
    light: Array = (1 - rng.uniform(0.2, 0.75) * depth).astype(np.float32)
    return light
