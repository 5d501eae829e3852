"""How well a profile tells a set of dice apart, said honestly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vision import balance, looks
from vision.die import SURE
from vision.faces import CAMELS, Array, die_of
from vision.profile import Example, Profile
from vision.remarks import Remark, remark

_TOO_CLOSE = 2.2


@dataclass(frozen=True)
class Verdict:
    score: float  # the share of the faces whose colour is read rightly and surely
    warnings: list[Remark]
    allowed_for: list[Remark]  # faults of the camera that this profile makes up for

    @property
    def remarks(self) -> list[Remark]:
        return [*(self.warnings or [remark("verdict.clear")]), *self.allowed_for]


def name(camel: str, edition: int) -> Remark:
    return remark(
        "teach.grey_ink" if die_of(camel, edition) == "grey" else "teach.die", camel=camel
    )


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


def _allowed_for(profile: Profile) -> list[Remark]:
    faults = [remark("verdict.swapped")] * profile.swapped
    if profile.cast != balance.NO_CAST:
        faults.append(remark("verdict.cast", tint=balance.colour_of(profile.cast)))
    return faults


def judge(profile: Profile) -> Verdict:
    edition, taught, warnings = profile.edition, profile.taught, []
    usual = {
        camel: np.median([example.look for example in taught if example.camel == camel], 0)
        for camel in CAMELS[edition]
    }
    for one, other in combinations(usual, 2):
        if looks.distance(usual[one], usual[other]) < _TOO_CLOSE:
            pair = {"one": name(one, edition), "other": name(other, edition)}
            warnings.append(remark("verdict.alike", **pair))
    for example in taught:
        if example.read_as[1] != example.value:
            die = name(example.camel, edition)
            warnings.append(remark("verdict.number", die=die, value=example.value))
    assert profile.table is not None
    share = score(profile, taught, profile.table)
    if share < 0.9 and not warnings:
        warnings.append(remark("verdict.unsure", percent=round(100 * share)))
    return Verdict(share, warnings, _allowed_for(profile))


def is_worse(new: Profile, present: Profile) -> bool:
    """Whether the present profile does better, even on the new one's own pictures."""
    assert new.table is not None
    judged = judge(new)
    if judged.score < score(present, new.taught, new.table):
        return True
    return bool(present.taught) and len(judged.warnings) > len(judge(present).warnings)
