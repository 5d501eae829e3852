"""How well a profile tells a set of dice apart, said honestly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vision import balance, looks
from vision.die import SURE
from vision.faces import CAMELS, Array, die_of
from vision.profile import Example, Profile

_TOO_CLOSE = 2.2


@dataclass(frozen=True)
class Verdict:
    score: float  # the share of the faces whose colour is read rightly and surely
    warnings: list[str]
    allowed_for: list[str]  # faults of the camera that this profile makes up for

    @property
    def summary(self) -> str:
        remarks = [*(self.warnings or ["every face is told apart clearly"]), *self.allowed_for]
        return " ".join(remark[0].upper() + remark[1:] + "." for remark in remarks)


def name(camel: str, edition: int) -> str:
    return f"grey with {camel} numerals" if die_of(camel, edition) == "grey" else camel


def score(profile: Profile, examples: Sequence[Example], table: Array) -> float:
    """Each example is judged by the profile without it, so that none can vouch for itself."""
    right = []
    for example in examples:
        others = replace(profile, taught=[e for e in profile.taught if e is not example])
        chances = others.weigh_colours(example.camels, example.look, table)
        right.append(chances[CAMELS[profile.edition].index(example.camel)] >= SURE)
    return float(np.mean(right))


def mislabelled(examples: Sequence[Example]) -> list[tuple[Example, str]]:
    """Examples that look like another camel's die and unlike their own, with that camel."""
    suspects = []
    for example in examples:
        apart: dict[str, list[float]] = {}
        for other in examples:
            if other is not example:
                apart.setdefault(other.camel, []).append(looks.distance(example.look, other.look))
        nearest = min(apart, key=lambda camel: np.median(apart[camel]))
        own = min(apart.get(example.camel, [0]))
        if own > 3 and np.median(apart[nearest]) < own / 2:
            suspects.append((example, nearest))
    return suspects


def _allowed_for(profile: Profile) -> list[str]:
    faults = ["the camera swaps red and blue, so the reader swaps them back"] * profile.swapped
    if profile.cast != balance.NO_CAST:
        colour = balance.colour_of(profile.cast)
        faults.append(
            f"the picture has a strong {colour} cast, so teach again if the light changes"
        )
    return faults


def judge(profile: Profile) -> Verdict:
    edition, taught, warnings = profile.edition, profile.taught, []
    usual = {
        camel: np.median([example.look for example in taught if example.camel == camel], 0)
        for camel in CAMELS[edition]
    }
    for one, other in combinations(usual, 2):
        if looks.distance(usual[one], usual[other]) < _TOO_CLOSE:
            pair = f"{name(one, edition)} and {name(other, edition)}"
            warnings.append(f"{pair} are hard to tell apart in this light")
    for example in taught:
        if example.read_as[1] != example.value:
            face = f"{name(example.camel, edition)} {example.value}"
            warnings.append(f"the number on {face} is hard to read, so it will be asked about")
    assert profile.table is not None
    share = score(profile, taught, profile.table)
    if share < 0.9 and not warnings:
        warnings.append(f"only {share:.0%} of the faces were sure; more light should help")
    return Verdict(share, warnings, _allowed_for(profile))


def is_worse(new: Profile, present: Profile) -> bool:
    """Whether the present profile does better, even on the new one's own pictures."""
    assert new.table is not None
    judged = judge(new)
    if judged.score < score(present, new.taught, new.table):
        return True
    return bool(present.taught) and len(judged.warnings) > len(judge(present).warnings)
