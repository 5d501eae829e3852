"""A rounded cube, ray-marched into layers that can be coloured afterwards.

Lengths are in edges of the die. Axes: x right, y down, z away from the camera.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.marks import FACE_PIXELS
from vision.drawing.plastics import PLAIN, Plastic
from vision.faces import Array

SPRITE_EDGE = 52
SPRITE_PIXELS = 96
LAYERS = 6
_MOST_TABLE_SHOWING = 0.2  # through a clear die
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) * 0.45
_AXIS = (np.arange(SPRITE_PIXELS, dtype=np.float32) - (SPRITE_PIXELS - 1) / 2) / SPRITE_EDGE
_RAYS = np.stack([*np.meshgrid(_AXIS, _AXIS), np.zeros((SPRITE_PIXELS,) * 2, np.float32)])


@dataclass(frozen=True)
class View:
    """How the table is seen and lit. Angles are in radians."""

    tilt: float = 0.25
    up: float = -math.pi / 2  # the direction in the picture in which tall things rise
    lamp_tilt: float = 0.6
    lamp_bearing: float = -2.2
    ambient: float = 0.45
    softness: float = 0.08
    side_light: float = 0.0  # as from a window or a pale table
    bulbs: tuple[tuple[float, float, float], ...] = ()  # x and y of a direction, and a width

    def rotation(self) -> Array:
        """From the table's axes to the camera's."""
        axis = np.array([math.sin(self.up), -math.cos(self.up), 0.0])
        return cv2.Rodrigues(axis * self.tilt)[0]

    def lamp(self) -> Array:
        """The unit vector to the lamp, in the table's axes."""
        reach, bearing = math.sin(self.lamp_tilt), self.lamp_bearing
        rise = math.cos(self.lamp_tilt)
        return np.array([reach * math.cos(bearing), reach * math.sin(bearing), -rise])


@dataclass(frozen=True)
class Mould:
    """A die's shape and finish."""

    edge_radius: float = 0.12
    ball_radius: float = 0.76  # a ball cuts the corners off; above 0.87 it misses them
    gloss: float = 0.25
    polish: float = 30.0
    relief: float = 0.2  # of the marks: raised if positive, engraved if negative
    glow: float = 0.0  # light scattered inside plastic, which evens out the shading
    sheen: float = 0.0  # the room, mirrored in edges and sides
    varnish: float = 0.0  # the bulbs, mirrored as sharp spots wherever the surface curves
    clearness: float = 0.0  # tinted glassy plastic shows its far side, and is lit in patches
    plastic: Plastic = PLAIN


@dataclass(frozen=True)
class Sprite:
    layers: Array  # cover, ink, diffuse light, highlight, whether it is the top, second colour
    normal: Array  # of the top face, in the camera's axes
    shadow: Array  # outlines on the table, relative to the die's centre in the picture
    footprint: Array
    view: View
    second: tuple[float, ...] = PLAIN.second


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt((vectors * vectors).sum(0))
    return length


def _march(points: Array, direction: Array, mould: Mould) -> tuple[Array, Array, Array]:
    """Walk rays up to the surface: their end points, remaining distances and normals."""
    for step in range(10):
        beyond = np.maximum(np.abs(points) - (0.5 - mould.edge_radius), 0)
        reach, radius = _length(beyond), _length(points)
        to_box, to_ball = reach - mould.edge_radius, radius - mould.ball_radius
        distance = np.maximum(to_box, to_ball)
        if step < 9:
            points = points + direction * (np.minimum(distance, 0.2) * 1.3)
    on_ball = np.clip((to_ball - to_box) * 30 + 0.5, 0, 1)
    normals = np.sign(points) * beyond * ((1 - on_ball) / (reach + 1e-6))
    normals += points * (on_ball / radius)
    return points, distance, normals / (_length(normals) + 1e-6)


def _ink(points: Array, faces: Sequence[Array]) -> tuple[Array, Array]:
    """The ink at each surface point, and the number of its face (0 is the top)."""
    axis, each = np.abs(points).argmax(0), np.arange(points.shape[1])
    sign = np.sign(points[axis, each])
    across, down = points[(axis + 1) % 3, each], -sign * points[(axis + 2) % 3, each]
    face = (2 - axis) * 2 + (sign > 0)
    x = (across + 0.5 + face) * FACE_PIXELS - 0.5
    y = (down + 0.5) * FACE_PIXELS - 0.5
    maps = (coordinate.astype(np.float32)[None] for coordinate in (x, y))
    return cv2.remap(np.hstack(faces), next(maps), next(maps), cv2.INTER_LINEAR)[0], face


def light_on(
    points: Array, normals: Array, direction: Array, lamp: Array, mould: Mould, view: View
) -> tuple[Array, Array]:
    """Diffuse light and highlight. Dice and other things share it, so only shape parts them."""
    halfway = lamp - direction
    direct = np.maximum(lamp @ normals, 0) / max(-float(lamp[2]), 0.5)
    sky = (0.72 - 0.28 * normals[2]) * np.clip(1.05 - 0.6 * points[2], 0, 1)
    glint = np.maximum(halfway @ normals / np.linalg.norm(halfway), 0.3) ** min(mould.polish, 60)
    diffuse = view.ambient * sky + (1 - view.ambient) * direct
    diffuse += view.side_light * (1 - np.abs(normals[2]))
    diffuse += mould.glow * (1 - diffuse)
    rounded = 1 - np.abs(normals).max(0)
    highlight = mould.gloss * glint + mould.sheen * (rounded + (1 + direction @ normals) ** 3)
    for x, y, width in view.bulbs if mould.varnish else ():
        apart = np.hypot(normals[0] - x, normals[1] - y)
        highlight += mould.varnish * np.clip(3 - 3 * apart / width, 0, 1) * (normals[2] < 0)
    return diffuse, highlight


def _inside(points: Array, normals: Array, direction: Array, faces: Sequence[Array]) -> Array:
    """The light that comes out of a clear die: which wall a bent ray meets, and the marks there."""
    bent = 0.67 * direction - 0.4 * normals + np.float32(1e-6)
    reach = ((0.5 * np.sign(bent) - points) / bent).min(0)
    ink, wall = _ink(np.clip(points + bent * reach, -0.5, 0.5), faces)
    light: Array = np.array([1.0, 0.55, 1.3, 0.3, 0.8, 0.45])[wall] + 0.8 * ink
    return light


def render(rng: Generator, faces: Sequence[Array], mould: Mould, view: View, spin: float) -> Sprite:
    """Draw a die lying flat. `faces` holds six masks, the top one first."""
    to_camera, lamp = view.rotation(), view.lamp()
    to_table = cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0]
    to_die = (to_camera @ to_table).T.astype(np.float32)
    direction = to_die[:, 2:] + np.float32(1e-6)
    origins = to_die @ _RAYS.reshape(3, -1)
    reach = 0.5 * np.sign(direction)
    enter = ((-reach - origins) / direction).max(0)
    inside = np.flatnonzero(enter < ((reach - origins) / direction).min(0))
    start = origins[:, inside] + direction * enter[inside]
    points, distance, normals = _march(start, direction, mould)
    ink, face = _ink(points, faces)

    light = (to_table.T @ lamp).astype(np.float32)
    diffuse, highlight = light_on(points, normals, direction[:, 0], light, mould, view)
    if mould.clearness:
        seen_through = _inside(points, normals, direction, faces)
        diffuse *= 1 + mould.clearness * (1 - ink) * (seen_through - 1)
    second = np.zeros_like(ink)
    if mould.plastic != PLAIN:
        brightness, second, sparkle = mould.plastic.at(rng, points)
        highlight += sparkle * diffuse * (1 - ink)
        diffuse *= 1 + (1 - ink) * (brightness - 1)
    layers: Array = np.zeros((SPRITE_PIXELS**2, LAYERS), np.float32)
    cover = np.clip(1 - distance * SPRITE_EDGE * 1.5, 0, 1)
    cover *= 1 - _MOST_TABLE_SHOWING * mould.clearness**2 * (1 - ink)
    layers[inside] = np.stack([cover, ink, diffuse, highlight, face == 0, second], 1)
    layers = layers.reshape(SPRITE_PIXELS, SPRITE_PIXELS, LAYERS)
    away = (-round(math.sin(view.lamp_bearing)), -round(math.cos(view.lamp_bearing)))
    layers[..., 2] *= 1 + mould.relief * (layers[..., 1] - np.roll(layers[..., 1], away, (0, 1)))

    corners = _CORNERS @ to_table.T
    cast = corners + np.outer((0.5 - corners[:, 2]) / lamp[2], lamp)
    base = corners[1::2] * (1.05, 1.05, 0) + (0, 0, 0.5)
    shadow, footprint = ((outline @ to_camera.T)[:, :2] for outline in (cast, base))
    return Sprite(layers, -to_camera[:, 2], shadow, footprint, view, mould.plastic.second)
