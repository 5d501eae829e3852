"""Random labelled pictures: close-ups for the reader and scenes for the finder."""

import copy
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision import crops
from vision.drawing import clutter, solids, surfaces
from vision.drawing.canvas import cast_shadow, coloured, lay, paint, place, polygon, soften, stamp
from vision.drawing.cube import SPRITE_EDGE, Sprite
from vision.drawing.dice import (
    any_design,
    any_view,
    colours,
    leaning_view,
    other_design,
    strange_colours,
)
from vision.drawing.marks import Typeface
from vision.drawing.optics import Optics, any_optics, faulty, shade
from vision.faces import CAMELS, Array
from vision.training.photographs import Photographs

CLOSE_UP_PIXELS = 88
CLOSE_UP_EDGES = 2.5
SCENE_PIXELS = 160
MOST_DICE = 8
STRANGE = -1  # the camel of a die that is none of the edition's
ILLEGIBLE = -1  # "is_die" of a die whose top face cannot be told from a blank one
_FAINTEST_INK = 0.035  # the least difference between ink and body that counts as a mark
_OTHER_GAMES = 0.4  # the share of dice that are unlike the game's own
LABEL = np.dtype(
    [
        *((name, "i1") for name in ("is_die", "edition", "camel", "value", "pips")),
        ("cast", "f4", 2),
        ("normal", "f4", 2),
        ("body", "f4", 3),
        ("ink", "f4", 3),
    ]
)


def _fray(rng: Generator, canvas: Array, bare: Array, edge: float) -> None:
    """Spoil the outline of what lies in the middle, as chips, crumbs and reflections do."""
    for turn in rng.uniform(0, 6.3, rng.integers(2, 9)):
        reach = edge * rng.uniform(0.5, 0.7)
        at = (len(canvas) - 1) / 2 + reach * np.array([np.cos(turn), np.sin(turn)])
        cover = soften(polygon(canvas, rng.normal(at, 0.08 * edge, (6, 2))), 0.02 * edge)
        own = np.median(crops.middle(canvas), (0, 1))
        lay(canvas, cover, bare if rng.random() < 0.6 else own)


class Studio:
    """Draws samples. It keeps surfaces and recent dice, since making them is the slow part."""

    def __init__(self, rng: Generator, typefaces: Sequence[Typeface], photos: Photographs) -> None:
        self.rng, self.typefaces, self.photos = rng, typefaces, photos
        self.surfaces = [make(rng, 384) for make in surfaces.PLAIN_SURFACES for _ in range(11)]
        self.surfaces += [surfaces.printed(rng, 384, typefaces) for _ in range(30)]
        self.surfaces += [photos.surface(rng, 384) for _ in range(40)]
        self._solids: deque[Sprite] = deque(maxlen=40)
        self._dominoes = solids.dominoes(rng, 2)
        self.recent: deque[tuple[Sprite, Array]] = deque(maxlen=200)
        for _ in range(30):
            self._new_die(rng.random() < _OTHER_GAMES)
            self._solids.append(solids.any_solid(rng, self._typeface()))

    def reseeded(self, rng: Generator) -> "Studio":
        """A studio with the same surfaces, whose things depend on this generator alone."""
        other = copy.copy(self)
        other.rng, other.recent = rng, self.recent.copy()
        other._solids = deque([solids.any_solid(rng, other._typeface())], maxlen=2)
        other._dominoes = solids.dominoes(rng, 2)
        return other

    def _typeface(self) -> Typeface:
        return self.typefaces[int(self.rng.integers(len(self.typefaces)))]

    def _new_die(self, other_game: bool) -> tuple[Sprite, Array, Array]:
        """A sprite, its picture, and its label with the colours still in linear light."""
        rng = self.rng
        edition = 1 + int(rng.random() < 0.55)
        camel = int(rng.integers(len(CAMELS[edition]))) if rng.random() < 0.96 else STRANGE
        value = int(rng.choice(6, p=[0.36, 0.28, 0.28, 0.027, 0.027, 0.026])) + 1
        if camel == STRANGE:
            body, ink = strange_colours(rng, edition)
        else:
            body, ink = colours(rng, edition, CAMELS[edition][camel])
        side_ink = ink
        if edition == 2 and CAMELS[2][camel] in ("black", "white") and camel != STRANGE:
            side_ink = colours(rng, 2, rng.choice(["black", "white"]))[1]
        design = (other_design if other_game else any_design)(rng, self.typefaces)
        spin = rng.uniform(0, 2 * math.pi)
        if design.pips and rng.random() < 0.12:
            value = int(rng.integers(4, 7))
        view = leaning_view(rng, spin) if rng.random() < 0.08 else any_view(rng)
        if other_game and rng.random() < 0.4:  # from above, where it is most like a printed square
            view = replace(view, tilt=view.tilt * rng.uniform(0, 0.5))
        sprite = design.sprite(rng, value, view, spin)
        picture = coloured(sprite, body, ink, side_ink)
        self.recent.append((sprite, picture))
        _, _, diffuse, highlight, *_ = sprite.layers[sprite.layers[..., 4] > 0].mean(0)
        lit = [colour * diffuse + highlight for colour in (body, ink)]
        face = (edition, camel, min(value, 4), design.pips)
        label = np.array((1, *face, (0, 0), sprite.normal[:2], *lit), LABEL)
        return sprite, picture, label

    def _old_die(self) -> tuple[Sprite, Array]:
        return self.recent[self.rng.integers(len(self.recent))]

    def _table(self, size: int, scale: float) -> Array:
        rng = self.rng
        surface = self.surfaces[rng.integers(len(self.surfaces))]
        canvas = surfaces.patch(rng, surface, size, size, scale)
        return cv2.transform(canvas, np.diag(np.exp(rng.normal(0, 0.12, 3) + rng.normal(0, 0.2))))

    def _flat_thing(self, canvas: Array, x: float, y: float, edge: float) -> None:
        draw = clutter.CLUTTER[self.rng.integers(len(clutter.CLUTTER))]
        draw(self.rng, canvas, self._typeface(), x, y, edge)

    def _solid_thing(self, canvas: Array, x: float, y: float, edge: float) -> None:
        """One solid, or a huddle or stack of them."""
        rng = self.rng
        if rng.random() < 0.25:
            self._solids.append(solids.any_solid(rng, self._typeface()))
        sprite, spots = self._solids[rng.integers(len(self._solids))], [np.array([x, y, edge])]
        while rng.random() < 0.35 and len(spots) < 5:
            turn, gap = rng.uniform(0, 6.3), edge * rng.uniform(0.5, 1.2)
            spots.insert(0, spots[0] + (gap * math.cos(turn), gap * math.sin(turn), 0))
        self._lay_dice(canvas, [(sprite, solids.painted(rng, sprite), spot) for spot in spots])

    def _domino(self, canvas: Array, x: float, y: float, edge: float) -> None:
        """One half of a domino is at x, y, and others may lie against it."""
        rng, u = self.rng, self.rng.uniform
        if u() < 0.35:
            self._dominoes = solids.dominoes(rng, 2)
        sprites, (along, across) = self._dominoes
        body, ink = paint(u(30, 60), u(0, 0.35), u(0.7, 1)), paint(0, 0, u(0.05, 0.25))
        if u() < 0.3:
            ink = surfaces.any_colour(rng) * 0.6
        elif u() < 0.3:
            body, ink = colours(rng, 2, rng.choice(CAMELS[2])) if u() < 0.6 else (ink, body)
        middle = (x, y) + along * edge * rng.choice([-0.5, 0.5, 0], p=[0.45, 0.45, 0.1])
        steps = ((), (2 * along,), (2 * along, -2 * along), (across, -across))[rng.integers(4)]
        places = [middle + step * edge * u(1, 1.06) for step in steps] + [middle]
        size, chosen = edge / solids.DOMINO_HALF, (sprites[rng.integers(2)] for _ in places)
        laid = [
            (sprite, coloured(sprite, body, ink, ink), np.array([*at, size]))
            for sprite, at in zip(chosen, places, strict=True)
        ]
        self._lay_dice(canvas, laid)

    def _real_thing(self, canvas: Array, x: float, y: float, edge: float) -> None:
        picture, size = self.photos.cut_out(self.rng), edge * self.rng.uniform(0.6, 1.3)
        fall = self.rng.normal(0, 0.15 * edge, 2) + (x, y)
        shadow = stamp(canvas, picture[..., 3], fall[0], fall[1], size / SPRITE_EDGE)
        canvas *= 1 - self.rng.uniform(0, 0.8) * soften(shadow, 0.1 * edge)[..., None]
        place(canvas, picture, x, y, size)

    def clutter(self, canvas: Array, x: float, y: float, edge: float) -> None:
        """Put anything but a die at x, y."""
        kinds = (self._flat_thing, self._solid_thing, self._real_thing, self._domino)
        kinds[self.rng.choice(4, p=[0.28, 0.46, 0.14, 0.12])](canvas, x, y, edge)

    def _camera(self, canvas: Array, edge: float, blur: float, faults: float) -> Optics:
        if self.rng.random() < 0.08:
            clutter.reflections(self.rng, canvas, edge)
        optics = any_optics(self.rng, edge * blur)
        return faulty(self.rng, optics, edge) if self.rng.random() < faults else optics

    def _lay_dice(self, canvas: Array, dice: list[tuple[Sprite, Array, Array]]) -> None:
        """Each die is a sprite, its picture, and its x, y and edge."""
        shine = self.rng.uniform(0.03, 0.25) if self.rng.random() < 0.15 else 0
        for sprite, picture, spot in dice:
            cast_shadow(canvas, sprite, *spot)
            if shine:
                below = spot[:2] - sprite.normal[:2] * spot[2]
                place(canvas, soften(picture, 1.5) * shine, below[0], below[1], spot[2])
        for _, picture, spot in dice:
            place(canvas, picture, *spot)

    def close_up(self) -> tuple[Array, Array]:
        """A picture centred on a die, or on something that must not pass for one."""
        rng, u = self.rng, self.rng.uniform
        size = int(u(54, 125))
        edge, middle = size / CLOSE_UP_EDGES, (size - 1) / 2
        canvas, label, dice = self._table(size, u(0.5, 1.6)), np.zeros((), LABEL), []
        kind = rng.choice(["die", "clutter", "bare", "beside"], p=[0.67, 0.27, 0.04, 0.02])
        if u() < 0.12:
            self.clutter(canvas, u(0, size), u(0, size), edge)
        if kind == "clutter":
            x, y = middle + rng.normal(0, 0.08 * edge, 2)
            self.clutter(canvas, x, y, edge * math.exp(u(-0.3, 0.45)))
        if kind == "beside" or u() < 0.2:
            turn = u(0, 6.3)
            for _ in range(rng.integers(1, 4)):
                gap = edge * (u(0.7, 1.1) if kind == "beside" else u(1.05, 1.5))
                spot = [middle + gap * math.cos(turn), middle + gap * math.sin(turn), edge]
                dice.append((*self._old_die(), np.array(spot)))
                turn += u(1.5, 3.2)
        other_game = u() < _OTHER_GAMES
        if kind == "die":
            sprite, picture, label = self._new_die(other_game)
            dice.append((sprite, picture, np.array([middle, middle, edge])))
            if u() < 0.07:  # a table of the die's own colour
                tint = (
                    label["body"] / (canvas.mean((0, 1)) + 1e-4) * np.exp(rng.normal(-0.3, 0.2, 3))
                )
                canvas = np.minimum(canvas * tint.astype(np.float32), 1)
        bare = canvas.copy()
        self._lay_dice(canvas, dice)
        if u() < 0.05:
            _fray(rng, canvas, bare, edge)
        if kind == "die" and u() < 0.025:  # a finger on the top face leaves nothing to read
            x, y = middle + sprite.normal[:2] * edge / 2 + rng.normal(0, 0.1 * edge, 2)
            clutter.hand(rng, canvas, {}, x, y, edge)
            label["is_die"] = 0
        light = 1.0
        if u() < 0.25:
            shadow = shade(rng, canvas, edge * u(0.15, 2))
            canvas *= shadow[..., None]
            light = float(shadow[size // 2, size // 2])
        # Fine marks on busy plastic do not outlast a bad camera, and a blob must not be a die.
        optics = self._camera(canvas, edge, 0.02 if other_game else 0.04, 0 if other_game else 0.2)
        if kind == "die":
            label["body"], label["ink"] = optics.tone(
                np.array([[label["body"], label["ink"]]]) * light
            )[0]
            label["cast"] = optics.warmth, optics.tint
            if label["is_die"] and np.abs(label["body"] - label["ink"]).max() < _FAINTEST_INK:
                label["is_die"] = ILLEGIBLE
        picture = optics.photograph(rng, canvas)
        if u() < 0.05:  # at the side of a picture, whose last row is repeated
            outside = np.rot90(picture, int(rng.integers(4)))[: int(middle - edge * u(0.35, 0.9))]
            outside[:] = outside[-1]
        shrink = cv2.INTER_AREA if size > CLOSE_UP_PIXELS else cv2.INTER_CUBIC
        return cv2.resize(picture, (CLOSE_UP_PIXELS,) * 2, interpolation=shrink), label

    def scene(self) -> tuple[Array, Array]:
        """A table at the finder's scale, and the x, y and edge of each die (zeros for none)."""
        rng, u = self.rng, self.rng.uniform
        edge = math.exp(u(math.log(12), math.log(48)) if u() < 0.8 else u(3.8, math.log(100)))
        canvas = self._table(SCENE_PIXELS, u(0.5, 1.2) * max(1, edge / 45))
        for _ in range(rng.choice(5, p=[0.25, 0.25, 0.2, 0.2, 0.1])):
            self.clutter(canvas, u(0, SCENE_PIXELS), u(0, SCENE_PIXELS), edge * u(0.8, 1.4))
        self._new_die(u() < _OTHER_GAMES)
        spots: list[Array] = []
        for _ in range(rng.integers(0, min(MOST_DICE, int(170 / edge) + 1) + 1)):
            centre = u(0.2 * edge, SCENE_PIXELS - 0.2 * edge, 2)
            if spots and u() < 0.45:
                turn = u(0, 6.3)
                centre = spots[-1][:2] + edge * u(1.02, 1.4) * np.array(
                    [np.cos(turn), np.sin(turn)]
                )
            apart = all(np.hypot(*(centre - spot[:2])) > edge for spot in spots)
            if apart and centre.min() > 0 and centre.max() < SCENE_PIXELS - 1:
                spots.append(np.array([*centre, edge * u(0.92, 1.08)]))
        self._lay_dice(canvas, [(*self._old_die(), spot) for spot in spots])
        if u() < 0.35:
            canvas *= shade(rng, canvas, edge * u(0.15, 2))[..., None]
        label = np.zeros((MOST_DICE, 3), np.float32)
        label[: len(spots)] = np.reshape(spots, (-1, 3))
        return self._camera(canvas, edge, 0.03, 0.14).photograph(rng, canvas), label
