"""A profile as a file."""

from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from calibration import documents
from calibration.documents import FORMAT
from vision.balance import NO_CAST, if_strong
from vision.candidates import Area
from vision.faces import CAMELS
from vision.networks import FEATURES, Spot
from vision.profile import Example, Profile

MOST_EXAMPLES = 100
SMALLEST_AREA = 0.1

_Number = Annotated[float, Meta(ge=-1e5, lt=1e5)]
_Chance = Annotated[float, Meta(ge=0, lt=1e5)]
_Pixels = Annotated[float, Meta(ge=-100, lt=1e5)]
_Value = Annotated[int, Meta(ge=1, le=3)]
Edition = Annotated[int, Meta(ge=1, le=2)]


class StoredExample(Struct, omit_defaults=True):
    camel: str
    value: _Value
    read_as: tuple[str, _Value]
    camels: list[_Chance]
    look: tuple[_Number, _Number, _Number]
    features: Annotated[list[_Number], Meta(min_length=FEATURES, max_length=FEATURES)]
    network: str | None = None

    @classmethod
    def of(cls, example: Example) -> "StoredExample":
        arrays = (example.camels, example.look, example.features)
        camels, look, features = (array.round(4).tolist() for array in arrays)
        face = (example.camel, example.value, example.read_as)
        return cls(*face, camels, look, features, example.network)

    def check(self, edition: int) -> None:
        camels = CAMELS[edition]
        if {self.camel, self.read_as[0]} - set(camels) or len(self.camels) != len(camels):
            raise ValueError(f"a face that edition {edition} does not have")

    def example(self) -> Example:
        camels, look, features = map(np.array, (self.camels, self.look, self.features))
        return Example(self.camel, self.value, self.read_as, camels, look, features, self.network)


class Decoy(Struct):
    spot: tuple[_Pixels, _Pixels, _Pixels]
    camel: str
    value: _Value


class _StoredProfile(Struct, omit_defaults=True, tag_field="kind", tag="camelup profile"):
    format: int
    edition: Edition
    area: tuple[_Number, _Number, _Number, _Number]
    table: tuple[_Number, _Number, _Number] | None
    decoys: list[Decoy]
    taught: Annotated[list[StoredExample], Meta(max_length=MOST_EXAMPLES)]
    swapped: bool = False
    cast: tuple[_Number, _Number] | None = None

    def __post_init__(self) -> None:
        camels = set(CAMELS[self.edition])
        for example in self.taught:
            example.check(self.edition)
        if any(decoy.camel not in camels for decoy in self.decoys):
            raise ValueError(f"a face that edition {self.edition} does not have")
        if self.taught and ({e.camel for e in self.taught} != camels or self.table is None):
            raise ValueError("some dice were taught and others not")
        if not is_usable(self.area):
            raise ValueError("the area is too small, or lies outside the picture")


def is_usable(area: Area) -> bool:
    left, top, right, bottom = area
    inside = all(0 <= side <= 1 for side in area)
    return inside and min(right - left, bottom - top) >= SMALLEST_AREA


def stored_decoys(profile: Profile) -> list[Decoy]:
    return [Decoy(np.array(spot).tolist(), camel, value) for spot, camel, value in profile.decoys]


def decoys(stored: list[Decoy]) -> list[tuple[Spot, str, int]]:
    return [(Spot(*decoy.spot), decoy.camel, decoy.value) for decoy in stored]


def save(profile: Profile, path: Path) -> None:
    stored = _StoredProfile(
        format=FORMAT,
        edition=profile.edition,
        area=profile.area,
        table=None if profile.table is None else profile.table.round(4).tolist(),
        decoys=stored_decoys(profile),
        taught=[StoredExample.of(example) for example in profile.taught],
        swapped=bool(profile.swapped),
        cast=None if profile.cast == NO_CAST else np.array(profile.cast).tolist(),
    )
    documents.write(path, stored)


def load(path: Path) -> Profile:
    return _profile(documents.read(path, _StoredProfile))


def parse(content: bytes, name: str) -> Profile:
    return _profile(documents.parse(content, name, _StoredProfile))


def _profile(stored: _StoredProfile) -> Profile:
    return Profile(
        stored.edition,
        [example.example() for example in stored.taught],
        np.array(stored.table) if stored.taught else None,
        stored.area,
        decoys(stored.decoys),
        stored.swapped,
        if_strong(np.clip(stored.cast or (0.0, 0.0), -2, 2)),
    )
