"""A die's look: three numbers for its colours that hardly change with the brightness.

They are the logarithms of red over green and blue over green of the body, and of the ink's
lightness over the body's. A change of lamp moves every look by about the same step.
"""

import colorsys

import numpy as np

from vision import crops
from vision.faces import HUES, Array
from vision.ranks import ranked

_GREY = 0.2  # a saturation
_WARMER = np.array([0.52, -0.85, 0.0])


def chroma(colour: Array) -> Array:
    """The first two numbers of a look, and 0, for a BGR colour."""
    blue, green, red = np.log(colour + 0.12 * colour.max() + 2)  # a dark channel is mostly noise
    return np.array([red - green, blue - green, 0.0])


def measure(crop: Array, vector: Array) -> Array:
    """The look of the top face. The network says which pixels are body; the pixels say the rest."""
    face = crops.top_face(crop, vector).astype(float)
    body, ink = (np.maximum(vector[part], 0) for part in (crops.BODY, crops.INK))
    bare = face[np.linalg.norm(face - body, axis=1) * 1.5 < np.linalg.norm(face - ink, axis=1)]
    if len(bare) >= 20:
        body = ranked(bare)
    look = chroma(body)
    look[2] = np.log((ink.mean() + 20) / (body.mean() + 20))
    return look


def tolerance(known: Array) -> Array:
    """The matrix that takes a difference from this look into units of its ordinary variation."""
    strength = float(np.hypot(known[0], known[1]))
    spread = np.diag([0.045 + 0.05 * strength] * 2 + [0.12 + 0.25 * abs(known[2])]) ** 2
    paler = known * (0.18, 0.18, 0)  # glare and overexposure wash a colour out
    spread += np.outer(paler, paler) + np.outer(_WARMER, _WARMER) * 0.07**2
    return np.linalg.inv(np.linalg.cholesky(spread))


def distance(look: Array, known: Array) -> float:
    """How far a look is from a known one, in units of that die's ordinary variation."""
    return float(np.linalg.norm(tolerance(known) @ (look - known)))


def likelihood(apart: float) -> float:
    """Heavy-tailed, so that strange light makes a look weak evidence and not wrong evidence."""
    return float((1 + apart**2 / 5) ** -4)


def off_hue(look: Array, edition: int) -> float:
    """The degrees between a body's hue and the nearest that the edition has. Grey has none."""
    red, blue = np.exp(look[:2])
    hue, saturation, _ = colorsys.rgb_to_hsv(red, 1, blue)
    apart = (
        abs((360 * hue - (low + high) / 2 + 180) % 360 - 180) - (high - low) / 2
        for low, high in HUES[edition].values()
    )
    return max(0.0, float(min(apart))) if saturation > _GREY else 0.0


def pinkness(chroma: Array) -> float:
    """How far a colour is from those of a grey thing under warm or cool lamps. Green is below 0."""
    return float(chroma[:2] @ (0.62, 0.38))


def table_chroma(image: Array) -> Array:
    step = max(1, max(image.shape) // 40)
    return chroma(ranked(image[::step, ::step].reshape(-1, 3)).astype(float))
