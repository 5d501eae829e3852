"""Solid things of a die's size and colours that are no dice: pieces, sweets, blank cubes."""

import math
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing import cube, marks, outlines
from vision.drawing.canvas import coloured, paint, soften
from vision.drawing.cube import SPRITE_EDGE, SPRITE_PIXELS, Mould, Sprite, View
from vision.drawing.dice import any_mould, any_view, colours
from vision.drawing.marks import FACE_PIXELS, Typeface
from vision.drawing.plastics import PLAIN, any_plastic
from vision.drawing.surfaces import any_colour, clouds
from vision.faces import CAMELS, Array

Distance = Callable[[Array], Array]  # from points (3, count) to the surface; negative inside
_AXIS = (np.arange(SPRITE_PIXELS, dtype=np.float32) - (SPRITE_PIXELS - 1) / 2) / SPRITE_EDGE
_RAYS = np.stack([*np.meshgrid(_AXIS, _AXIS), np.full((SPRITE_PIXELS,) * 2, -0.9, np.float32)])
DOMINO_HALF = 0.74  # the side of one of its two squares, in a sprite's edges
_BLANK = np.zeros((FACE_PIXELS, FACE_PIXELS), np.float32)


def _look_up(field: Array, x: Array, y: Array) -> Array:
    """A square picture's values at places from -1 to 1."""
    across, down = (((v + 1) * len(field) / 2).astype(np.float32)[None] for v in (x, y))
    return cv2.remap(field, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0]


def _field(outline: Array) -> Array:
    outside, inside = (cv2.distanceTransform(m, cv2.DIST_L2, 0) for m in (~outline, outline))
    return cv2.GaussianBlur(outside - inside, (0, 0), 1.6) / outlines.PIXELS_PER_EDGE


def _sawn(outline: Array, thickness: float, bevel: float) -> Distance:
    field = _field(outline)

    def distance(points: Array) -> Array:
        across = _look_up(field, points[0], points[1]) + bevel
        along = np.abs(points[2]) - thickness / 2 + bevel
        beyond = np.hypot(np.maximum(across, 0), np.maximum(along, 0))
        return beyond + np.minimum(np.maximum(across, along), 0) - bevel

    return distance


def _turned(outline: Array) -> Distance:
    field = _field(outline)
    return lambda points: _look_up(field, np.hypot(points[0], points[1]), points[2])


def _render(distance: Distance, pose: Array, mark: Array, mould: Mould, view: View) -> Sprite:
    """`pose` turns the thing's axes into the table's. `mark` is printed on it from above."""
    to_camera, lamp = view.rotation(), view.lamp()
    to_thing, pose = (to_camera @ pose).T.astype(np.float32), pose.astype(np.float32)
    points, direction = to_thing @ _RAYS.reshape(3, -1), to_thing[:, 2:]
    rays = np.arange(points.shape[1])
    for step in range(18):
        points = points + direction * distance(points)
        if step % 3 == 2:
            near = (points * points).sum(0) < 1.1
            points, rays = points[:, near], rays[near]
    hit = distance(points) < 0.015
    points, rays = points[:, hit], rays[hit]
    steps = np.eye(3, dtype=np.float32)[..., None] * 0.02
    normals = pose @ np.array([distance(points + d) - distance(points - d) for d in steps])
    normals /= np.linalg.norm(normals, axis=0) + 1e-6
    points = pose @ points
    floor = float(points[2].max()) + 0.1
    light = cube.light_on(points, normals, to_camera[2], lamp, mould, view)
    ink = _look_up(mark, *(points[:2] * 2 * FACE_PIXELS / len(mark))) * (normals[2] < -0.3)
    layers = np.zeros((SPRITE_PIXELS**2, cube.LAYERS), np.float32)
    layers[rays, :-1] = np.stack([np.ones_like(ink), ink, *light, np.ones_like(ink)], 1)

    few = points[:, ::23].T
    base = np.column_stack([few[:, :2] * 0.85, np.full(len(few), floor)])
    cast = np.vstack([few + np.outer((floor - few[:, 2]) / lamp[2], lamp), base])
    shadow, footprint = ((outline @ to_camera.T)[:, :2] for outline in (cast, base))
    picture = soften(layers.reshape(SPRITE_PIXELS, SPRITE_PIXELS, -1), 0.45)
    return Sprite(picture, -to_camera[:, 2], shadow, footprint, view)


def _blemishes(rng: Generator) -> Array:
    """Grain, mottling or worn paint."""
    u = rng.uniform
    noise = clouds(rng, FACE_PIXELS, u(4, 60), u(3, 20))
    return np.clip((noise - u(0, 1.5)) * u(0.1, 0.5), 0, 0.5)


def _any_mark(rng: Generator, typeface: Typeface) -> Array:
    u, kind = rng.uniform, rng.random()
    if kind < 0.12:
        return marks.numeral(typeface[int(rng.integers(1, 7))], u(0.25, 0.6))
    if kind < 0.22:  # a button's or a bead's holes
        return marks.pips(int(rng.choice([1, 2, 4])), u(0.04, 0.1), u(0.08, 0.16))
    return _blemishes(rng) if kind < 0.5 else _BLANK


def any_solid(rng: Generator, typeface: Typeface) -> Sprite:
    u, view, mould = rng.uniform, any_view(rng), any_mould(rng)
    kind = rng.choice(["cube", "sawn", "ovoid", "pawn", "drum"], p=[0.16, 0.34, 0.28, 0.12, 0.1])
    if kind == "cube":
        faces = [_blemishes(rng) * (u() < 0.4)] * 6
        plastic = any_plastic(rng) if u() < 0.2 else PLAIN
        mould = replace(mould, clearness=u() * (u() < 0.15), plastic=plastic)
        return cube.render(rng, faces, mould, view, u(0, 6.3))
    if u() < (0.75 if kind == "ovoid" else 0.3):
        mould = replace(mould, varnish=u(0.2, 1.2), gloss=u(0, 0.6), glow=mould.glow * u())
    mark, on_its_side = _any_mark(rng, typeface), u() < 0.45
    if kind == "sawn":
        shapes = (outlines.beast, outlines.beast, outlines.person, outlines.block, outlines.block)
        distance = _sawn(shapes[rng.integers(5)](rng), u(0.25, 0.7), u(0.01, 0.11))
        mark = _blemishes(rng) * (u() < 0.4)
        view = replace(view, tilt=view.tilt * u(1, 1.5))
    else:
        shape = {"ovoid": outlines.ovoid, "pawn": outlines.pawn, "drum": outlines.drum}[kind]
        distance = _turned(shape(rng))
        if kind == "drum" and on_its_side:  # square from above, so that a mark would make it a die
            mark = _BLANK
    spin, tip = np.array([0, 0, u(0, 6.3)]), np.array([math.pi / 2 * on_its_side, 0, 0])
    return _render(distance, cv2.Rodrigues(spin)[0] @ cv2.Rodrigues(tip)[0], mark, mould, view)


def _domino_marks(rng: Generator) -> Array:
    """Both halves' pips and the groove between them, on a square two edges wide."""
    u, side = rng.uniform, round(DOMINO_HALF * FACE_PIXELS)
    radius, spread = u(0.065, 0.12), u(0.22, 0.31)
    counts = rng.choice(7, 2, p=[0.1, 0.2, 0.22, 0.22, 0.09, 0.09, 0.08])
    halves = (marks.pips(n, radius, spread) if n else _BLANK for n in counts)
    face = np.hstack([cv2.resize(np.rot90(h, int(rng.integers(2))), (side, side)) for h in halves])
    margin, groove = int(side * u(0.03, 0.16)), int(rng.integers(1, 3))
    face[margin:-margin, side - groove : side + groove] = u(0.5, 1)
    if u() < 0.3:  # a rivet
        cv2.circle(face, (side, side // 2), 3, (u(),), -1)
    top, left = FACE_PIXELS - side // 2, FACE_PIXELS - side
    return np.pad(face, ((top, 2 * FACE_PIXELS - side - top), (left, left)))


def dominoes(rng: Generator, count: int) -> tuple[list[Sprite], Array]:
    """Dominoes of one set that lie the same way, and steps along and across one in the picture."""
    u, mould, view = rng.uniform, any_mould(rng), any_view(rng)
    view, spin = replace(view, tilt=view.tilt * u(0, 1)), u(0, 6.3)
    distance = _sawn(outlines.slab(DOMINO_HALF, u(0.02, 0.14)), u(0.15, 0.4), u(0.01, 0.07))
    pose = cv2.Rodrigues(np.array([0, 0, spin]))[0]
    turn = cv2.getRotationMatrix2D((FACE_PIXELS - 0.5,) * 2, -math.degrees(spin), 1)
    faces = (cv2.warpAffine(_domino_marks(rng), turn, (2 * FACE_PIXELS,) * 2) for _ in range(count))
    sprites = [_render(distance, pose, face, mould, view) for face in faces]
    return sprites, (view.rotation() @ pose)[:2, :2].T


def painted(rng: Generator, sprite: Sprite) -> Array:
    """A solid's picture, more often than not in the colour of one of the dice."""
    edition = int(rng.integers(1, 3))
    body, ink = colours(rng, edition, rng.choice(CAMELS[edition]))
    if rng.random() < 0.35:
        body = any_colour(rng)
    if rng.random() < 0.3:
        ink = body * rng.uniform(0.1, 0.6) if rng.random() < 0.6 else paint(35, 0.4, 0.85)
    return coloured(sprite, body, ink, ink)
