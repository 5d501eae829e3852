"""A teach-in from a folder of photographs: `empty.jpg` and `teach/<camel>-<value>.jpg`."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration import verdict
from vision import balance, looks
from vision.errors import Objection, VisionError
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Networks
from vision.pictures import load
from vision.profile import Profile, example
from vision.reader import Reader

Photos = dict[tuple[str, int], Path]
_SUFFIXES = ("", ".jpg", ".jpeg", ".png")


def from_empty_table(image: Array, edition: int, networks: Networks) -> Profile:
    """A profile that knows only what to overlook."""
    decoys = Reader(Profile(edition), networks=networks).read(image)
    return Profile(edition, decoys=[(die.spot, *die.face) for die in decoys])


def _find(folder: Path, stem: str) -> Path:
    try:
        for path in sorted(folder.iterdir()):
            if path.stem.lower() == stem and path.suffix.lower() in _SUFFIXES:
                return path
    except OSError as error:
        raise VisionError(f"{folder}: {error.strerror}") from None
    raise VisionError(f"{folder / stem}{'' if stem == 'teach' else '.jpg'}: missing")


def _red_and_blue_are_swapped(blank: Profile, photos: Photos, networks: Networks) -> bool:
    """Whether the dice have their files' colours only when red and blue change places."""

    def named_rightly(swapped: bool) -> int:
        reader = Reader(replace(blank, swapped=swapped), networks=networks)
        return sum(
            any(die.camel == camel and die.camels.max() > 0.5 for die in reader.read(load(path)))
            for (camel, value), path in photos.items()
            if value == 1
        )

    return named_rightly(True) >= named_rightly(False) + 2


def teach(folder: Path, edition: int) -> Profile:
    """Raises VisionError for a photograph that is missing, shows no die, or is mislabelled."""
    networks = Networks()
    blank = from_empty_table(load(_find(folder, "empty")), edition, networks)
    faces = _find(folder, "teach")
    photos = {(c, v): _find(faces, f"{c}-{v}") for c in CAMELS[edition] for v in VALUES}
    blank = replace(blank, swapped=_red_and_blue_are_swapped(blank, photos, networks))
    reader, paths, tables, whitest = Reader(blank, networks=networks), {}, [], []
    for (camel, value), path in photos.items():
        image = load(path)
        dice = sorted(reader.read(image), key=lambda die: -die.is_die)
        if not dice or (len(dice) > 1 and dice[1].is_die > 0.95):
            raise VisionError(f"{path}: should show one die, but {len(dice)} were found")
        if dice[0].value != value and dice[0].values.max() > 0.98:
            raise VisionError(f"{path}: the die shows a {dice[0].value}, not a {value}")
        paths[example(dice[0], camel, value)] = path
        tables.append(looks.table_chroma(image[..., ::-1] if blank.swapped else image))
        whitest.append(dice[0].quality.whitest)
    for suspect, camel in verdict.mislabelled(list(paths)):
        path = paths[suspect]
        raise Objection("teach.mislabelled", file=str(path), die=verdict.name(camel, edition))
    cast = balance.if_strong(balance.shown_by(whitest))
    return replace(blank, taught=list(paths), table=np.median(tables, 0), cast=cast)
