"""The page's teach-in: all the dice at once, a value at a time."""

import math
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from calibration import verdict
from vision import balance, looks, pictures
from vision.die import Die
from vision.errors import Objection
from vision.faces import CAMELS, VALUES, Array, die_of
from vision.profile import Profile, example
from vision.reader import KnownCamera
from vision.remarks import Remark, remark

_SAME_BODY = 0.2  # between the chromas of two pictures of one die


@dataclass(frozen=True)
class Shot:
    """One die in one of the pictures."""

    step: int
    camel: str
    value: int
    die: Die
    picture: bytes


def _steps(edition: int) -> list[list[tuple[str, int]]]:
    """The faces wanted in each picture. The grey die's black ink needs a fourth."""
    camels = [c for c in CAMELS[edition] if edition == 1 or c != "black"]
    steps = [[(camel, value) for camel in camels] for value in VALUES]
    return steps if edition == 1 else [*steps, [("black", 3)]]


class TeachIn:
    def __init__(self, edition: int) -> None:
        self.edition, self.steps = edition, _steps(edition)
        self.shots: list[Shot] = []
        self._tables: list[Array] = []

    @property
    def step(self) -> int:
        return len(self._tables)

    @property
    def done(self) -> bool:
        return self.step == len(self.steps)

    @property
    def colours(self) -> KnownCamera | None:
        """The camera's colours, as the earlier pictures showed them."""
        dice = [shot.die for shot in self.shots]
        return KnownCamera(dice[-1].balance, dice) if dice else None

    @property
    def instruction(self) -> Remark:
        if self.done:
            return remark("teach.check_names")
        faces = self.steps[self.step]
        if len(faces) == 1:
            return remark("teach.black_three")
        code = "teach.lay_with_grey" if self.edition == 2 else "teach.lay"
        return remark(code, dice=len(faces), value=faces[0][1])

    def take(self, image: Array, dice: list[Die], outside: int = 0) -> None:
        """Accept the picture for this step, read with no profile, or raise Objection.

        `outside` is the number of dice that lie beyond the landing area.
        """
        if self.done:
            raise Objection("teach.all_taken")
        faces = self.steps[self.step]
        if len(faces) == 1:
            dice = self._greyest(dice)
        if len(dice) < len(faces) and outside:
            raise Objection("teach.outside", count=outside)
        if not dice and len(faces) == 1:
            raise Objection("teach.no_grey")
        if len(dice) != len(faces):
            raise Objection("teach.dice_count", count=len(dice), needed=len(faces))
        best = max(permutations(dice), key=lambda order: sum(map(self._fit, order, faces)))
        for die, (camel, value) in zip(best, faces, strict=True):
            if die.value != value and die.values.max() > 0.9:
                body = die_of(camel, self.edition)
                raise Objection("teach.wrong_value", die=body, found=die.value, value=value)
            if (
                die_of(camel, self.edition) == die.body == "grey"
                and die.camel != camel
                and die.sure
            ):
                raise Objection("teach.wrong_ink", found=die.camel, camel=camel, value=value)
        for die, (camel, value) in zip(best, faces, strict=True):
            picture = pictures.jpeg(pictures.close_up(image, *die.spot, die.balance.swapped))
            self.shots.append(Shot(self.step, camel, value, die, picture))
        self._tables.append(looks.table_chroma(image[..., ::-1] if die.balance.swapped else image))

    def _greyest(self, dice: list[Die]) -> list[Die]:
        """The die with the grey die's body, whatever else lies there."""
        grey = next(shot.die.look for shot in self.shots if shot.camel == "white")
        nearest = min(dice, key=lambda die: math.dist(die.look[:2], grey[:2]), default=None)
        return [nearest] if nearest and math.dist(nearest.look[:2], grey[:2]) <= _SAME_BODY else []

    def _fit(self, die: Die, face: tuple[str, int]) -> float:
        """The first picture is named by the network, and the others by their likeness to it."""
        earlier = [looks.distance(die.look, s.die.look) for s in self.shots if s.camel == face[0]]
        if earlier:
            return float(np.log(looks.likelihood(min(earlier))))
        return float(np.log(die.camels[CAMELS[self.edition].index(face[0])] + 1e-4))

    def swap(self, one: str, other: str) -> None:
        """Exchange the names of two racing dice, for a set whose colours are unusual."""
        if any(
            c not in CAMELS[self.edition] or die_of(c, self.edition) == "grey" for c in (one, other)
        ):
            raise Objection("teach.swap_racers")
        names = {one: other, other: one}
        self.shots = [replace(shot, camel=names.get(shot.camel, shot.camel)) for shot in self.shots]

    def result(self, current: Profile) -> tuple[Profile, verdict.Verdict, bool]:
        """The new profile, its verdict, and whether it reads these dice worse than `current`."""
        if not self.done:
            raise Objection("teach.unfinished")
        taught = [example(shot.die, shot.camel, shot.value) for shot in self.shots]
        table = np.median(self._tables, 0)
        swapped = self.shots[0].die.balance.swapped
        cast = balance.if_strong(
            balance.shown_by([shot.die.quality.whitest for shot in self.shots])
        )
        profile = Profile(self.edition, taught, table, current.area, (), swapped, cast)
        judged = verdict.judge(profile)
        for suspect, camel in verdict.mislabelled(taught):
            face = {"camel": suspect.camel, "value": suspect.value}
            judged.warnings.append(remark("verdict.looks_like", other=camel, **face))
        return profile, judged, verdict.is_worse(profile, current)
