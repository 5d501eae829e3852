"""Advice for pointing the camera, from one picture."""

import numpy as np

from vision.checkup import Checkup
from vision.die import Die
from vision.faces import Array
from vision.remarks import Remark, remark


def advice(image: Array, dice: list[Die]) -> dict[str, Remark | None]:
    """For exposure, size and focus: what to do about it, or None where it is good.

    Any other fault that these dice show follows under its own name.
    """
    brightest = image[::4, ::4].max(2)
    found: dict[str, Remark | None] = {"exposure": None}
    if max([np.percentile(brightest, 99.5), *(die.quality.peak for die in dice)]) < 55:
        found["exposure"] = remark("fault.dark")
    elif (brightest > 250).mean() > 0.25:
        found["exposure"] = remark("fault.washed_out")
    if not dice:
        return found | {"size": remark("fault.no_die")}
    checkup = Checkup(dice[0].balance.swapped)
    checkup.note(dice)
    faults = {name: fault for name, fault in checkup.faults.items() if not found.get(name)}
    return found | {"size": None, "focus": None} | faults
