"""Digits from the fonts of Debian packages. Only masks drawn from them reach the networks."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.drawing.marks import Typeface, pen_typeface, trimmed

FONT_FOLDER = Path("/usr/share/fonts")
# Families, by the start of their file names. docs/reader.md lists the packages.
TRAINING = (
    *("DejaVuSans", "DejaVuSerif", "LiberationSans", "LiberationSerif", "LiberationMono"),
    *("FreeSans", "FreeSerif", "OpenSans", "Roboto-", "RobotoCondensed", "RobotoSlab", "Lato"),
    *("LeagueSpartan", "Cantarell", "Comfortaa", "Quicksand", "NimbusSans"),
    *("URWGothic", "URWBookman", "C059", "P052", "Inter", "Cabin", "ComicNeue", "FiraCode"),
    *("Carlito", "Play", "Oxygen", "Andika", "B612", "Manrope"),
)
HELD_OUT = ("Karla", "Caladea", "Jura", "GilliusADF", "ClearSans", "Go-", "PTS", "PTF")
_TOO_FINE = ("thin", "hair", "light")


@cache
def _typeface(path: Path) -> Typeface:
    font, typeface = ImageFont.truetype(path, 110), {}
    for digit in range(1, 7):
        sheet = Image.new("L", (200, 200))
        ImageDraw.Draw(sheet).text((100, 100), str(digit), 255, font, anchor="mm")
        typeface[digit] = trimmed(np.array(sheet))
    return typeface


def typefaces(rng: Generator, families: tuple[str, ...]) -> list[Typeface]:
    """Eight typefaces of each family, mostly upright, and some drawn with the pen."""
    files = sorted(FONT_FOLDER.rglob("*.[ot]tf"))
    chosen = []
    for family in families:
        paths = [
            path
            for path in files
            if path.name.startswith(family) and not any(w in path.name.lower() for w in _TOO_FINE)
        ]
        if not paths:
            raise FileNotFoundError(f"no font of the family {family} under {FONT_FOLDER}")
        slanted = np.array(["Italic" in p.name or "Oblique" in p.name for p in paths])
        weights = np.where(slanted, 0.15, 1.0)
        chosen += [paths[i] for i in rng.choice(len(paths), 8, p=weights / weights.sum())]
    return [*map(_typeface, chosen), *(pen_typeface(rng) for _ in range(len(chosen) // 5))]
