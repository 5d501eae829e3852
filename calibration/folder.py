"""A teach-in from a folder of photographs: `empty.jpg` and `teach/<camel>-<value>.jpg`."""

from pathlib import Path

import numpy as np

from calibration import verdict
from vision import looks, pictures
from vision.errors import VisionError
from vision.faces import CAMELS, VALUES, Array
from vision.networks import Networks
from vision.profile import Profile, example
from vision.reader import Reader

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


def teach(folder: Path, edition: int) -> Profile:
    """Raises VisionError for a photograph that is missing, shows no die, or is mislabelled."""
    networks = Networks()
    blank = from_empty_table(pictures.load(_find(folder, "empty")), edition, networks)
    reader, faces = Reader(blank, networks=networks), _find(folder, "teach")
    paths, tables = {}, []
    for camel in CAMELS[edition]:
        for value in VALUES:
            path = _find(faces, f"{camel}-{value}")
            image = pictures.load(path)
            dice = sorted(reader.read(image), key=lambda die: -die.is_die)
            if not dice or (len(dice) > 1 and dice[1].is_die > 0.95):
                raise VisionError(f"{path}: should show one die, but {len(dice)} were found")
            if dice[0].value != value and dice[0].values.max() > 0.98:
                raise VisionError(f"{path}: the die shows a {dice[0].value}, not a {value}")
            paths[example(dice[0], camel, value)] = path
            tables.append(looks.table_chroma(image))
    for suspect, camel in verdict.mislabelled(list(paths)):
        raise VisionError(f"{paths[suspect]}: the die looks like {verdict.name(camel, edition)}")
    return Profile(edition, list(paths), np.median(tables, 0), decoys=blank.decoys)
