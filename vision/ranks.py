"""Medians and percentiles, near enough, in a fraction of the time that numpy's own take."""

import numpy as np

from vision.faces import Array


def ranked(values: Array, share: float = 0.5, axis: int = 0) -> Array:
    """The value below which this share of the values lie."""
    return np.sort(values, axis).take(int(share * values.shape[axis]), axis)
