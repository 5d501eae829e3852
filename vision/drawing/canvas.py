"""Painting on a canvas: float32 BGR in linear light, changed in place."""

import colorsys

import cv2
import numpy as np

from vision.drawing.cube import SPRITE_EDGE, SPRITE_PIXELS, Sprite
from vision.faces import Array

GAMMA = 2.2


def paint(hue: float, saturation: float, value: float) -> Array:
    """A linear BGR colour from its hue in degrees, and saturation and value as displayed."""
    rgb = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return np.array(rgb[::-1], np.float32) ** GAMMA


def soften(image: Array, sigma: float) -> Array:
    """A Gaussian blur, approximated where it is wide because that is much quicker."""
    if sigma < 2:
        return cv2.GaussianBlur(image, (0, 0), max(sigma, 0.1))
    box = (int(sigma * 2.4) | 1,) * 2
    return cv2.blur(cv2.blur(image, box), box)


def lay(canvas: Array, cover: Array, colour: Array) -> None:
    """Lay a colour, or a picture of the canvas's size, over the canvas where `cover` is 1."""
    canvas += cover[..., None] * (colour - canvas)


def polygon(canvas: Array, points: Array) -> Array:
    """The cover of a convex outline."""
    mask = np.zeros(canvas.shape[:2], np.uint8)
    hull = cv2.convexHull((points * 16).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, (255,), cv2.LINE_AA, 4)
    return mask.astype(np.float32) / 255


def stamp(canvas: Array, image: Array, x: float, y: float, scale: float, turn: float = 0) -> Array:
    """An image scaled, turned (radians) and centred on a point, at the canvas's size."""
    if scale < 0.7:
        image = cv2.GaussianBlur(image, (0, 0), 0.4 / scale)
    centre = ((image.shape[1] - 1) / 2, (image.shape[0] - 1) / 2)
    warp = cv2.getRotationMatrix2D(centre, float(np.degrees(turn)), scale)
    warp[:, 2] += (x - centre[0], y - centre[1])
    return cv2.warpAffine(image, warp, (canvas.shape[1], canvas.shape[0]))


def _around(canvas: Array, x: float, y: float, reach: float) -> tuple[Array, float, float]:
    left, top = max(0, int(x - reach)), max(0, int(y - reach))
    part = canvas[top : max(0, int(y + reach)), left : max(0, int(x + reach))]
    return part, x - left, y - top


def cast_shadow(canvas: Array, sprite: Sprite, x: float, y: float, edge: float) -> None:
    part, x, y = _around(canvas, x, y, edge * (np.abs(sprite.shadow).max() + 0.7))
    if part.size:
        cast = soften(polygon(part, sprite.shadow * edge + (x, y)), sprite.view.softness * edge)
        contact = soften(polygon(part, sprite.footprint * edge + (x, y)), 0.1 * edge)
        part *= ((1 - cast * (1 - sprite.view.ambient)) * (1 - 0.7 * contact))[..., None]


def coloured(sprite: Sprite, body: Array, ink: Array, side_ink: Array) -> Array:
    """A sprite's picture: BGR multiplied by the cover, then the cover."""
    cover, marks, diffuse, highlight, top, veins = cv2.split(sprite.layers)
    plastic = (b + veins * (second - b) for b, second in zip(body, sprite.second, strict=True))
    planes = [
        ((b + marks * (s - b + top * (i - s))) * diffuse + highlight) * cover
        for b, i, s in zip(plastic, ink, side_ink, strict=True)
    ]
    return cv2.merge([*planes, cover])


def place(canvas: Array, picture: Array, x: float, y: float, edge: float) -> None:
    """Put a coloured sprite on the canvas with its centre at x, y."""
    scale = edge / SPRITE_EDGE
    part, x, y = _around(canvas, x, y, scale * SPRITE_PIXELS / 2 + 1)
    if part.size:
        placed = stamp(part, picture, x, y, scale)
        part *= 1 - placed[..., 3:]
        part += placed[..., :3]
