"""Comparing thumbnails of the table, and working with masks of their cells."""

import cv2
import numpy as np

from vision.faces import Array
from vision.ranks import ranked

_MOST_NOISE = 16.0  # grey levels in a cell
_DEEPEST_BAND = 1.5


def brightest(image: Array) -> Array:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def differs(now: Array, before: Array, by: float) -> Array:
    """The cells that changed by more than noise and more than the light as a whole."""
    unlit = cv2.absdiff(now, before)
    if unlit.max() <= by:
        return np.zeros(now.shape[:2], bool)
    ratios = (now[:, ::4] + 4) / (before[:, ::4] + 4)
    gain = ranked(ratios[::4].reshape(-1, 3))
    # A flickering lamp lights each row differently.
    bands = ranked(ratios[..., 1], axis=1) / gain[1]
    gain = gain * np.clip(bands, 1 / _DEEPEST_BAND, _DEEPEST_BAND)[:, None, None]
    # Where the table is dark in one colour, that gain is mostly noise, so no gain is tried too.
    relit = cv2.absdiff(now + 4, (before + 4) * gain)
    change = brightest(cv2.min(relit, unlit))
    noise = min(6 * float(ranked(change[::4, ::4].ravel())), _MOST_NOISE)
    changed: Array = change > max(by, noise)
    return changed


def grown(cells: Array, by: int = 1) -> Array:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0


def patches(cells: Array) -> Array:
    """For each cell, the number of its patch, or 0."""
    return cv2.connectedComponents(cells.view(np.uint8))[1]


def boxes(cells: Array) -> Array:
    """The left, top, width and height of each patch of cells."""
    return cv2.connectedComponentsWithStats(cells.view(np.uint8))[2][1:, :4]


def rim(cells: Array) -> Array:
    return np.concatenate(
        [part for side in (cells, cells.T) for part in (side[:2], side[-2:])], None
    )
