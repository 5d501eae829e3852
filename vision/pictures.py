"""Picture files. Pillow reads them because OpenCV decodes a truncated file without complaint."""

import warnings
from math import ceil
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.errors import VisionError
from vision.faces import Array

MOST_PIXELS = 64_000_000
LONGEST_SIDE = 2048
_CLOSE_UP_EDGES, _CLOSE_UP_PIXELS = 2.6, 192
_WIDEST_VIEW = 800
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")


def load(path: Path) -> Array:
    """An upright BGR picture, scaled down if a side is over LONGEST_SIDE."""
    too_large = VisionError(f"{path}: the picture is over {MOST_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            shrink = max(1.0, max(opened.size) / LONGEST_SIDE)
            # A JPEG can be decoded at a half, a quarter or an eighth of its size, in less memory.
            opened.draft(None, (ceil(opened.width / shrink), ceil(opened.height / shrink)))
            if opened.mode == "RGB":  # each later step makes a copy
                opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            image = ImageOps.exif_transpose(opened) or opened
            if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGB")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise VisionError(f"{path}: not a picture in one of {', '.join(_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or f"the picture is damaged ({error})"
        raise VisionError(f"{path}: {cause}") from None


def jpeg(image: Array, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def close_up(image: Array, x: float, y: float, edge: float, swapped: bool = False) -> Array:
    """A die and its surroundings, at a size to show on the page, with red and blue put right."""
    side = round(_CLOSE_UP_EDGES * edge)
    picture = cv2.resize(cv2.getRectSubPix(image, (side, side), (x, y)), (_CLOSE_UP_PIXELS,) * 2)
    return cv2.cvtColor(picture, cv2.COLOR_RGB2BGR) if swapped else picture


def for_the_page(image: Array) -> Array:
    scale = min(1.0, _WIDEST_VIEW / image.shape[1])
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def overview(image: Array, area: tuple[float, ...], swapped: bool) -> Array:
    """The whole view with red and blue put right, and dimmed outside the landing area."""
    picture = for_the_page(image)
    left, top, right, bottom = np.round(np.multiply(area, picture.shape[1::-1] * 2)).astype(int)
    shown = picture // 2
    shown[top:bottom, left:right] = picture[top:bottom, left:right]
    return cv2.cvtColor(shown, cv2.COLOR_RGB2BGR) if swapped else shown


def place_in_close_up(picture: Array) -> tuple[float, float, float]:
    """The x, y and edge of the die that `close_up` was given."""
    height, width = picture.shape[:2]
    return (width - 1) / 2, (height - 1) / 2, width / _CLOSE_UP_EDGES
