"""Advice for pointing the camera, from one picture."""

from vision import quality
from vision.checkup import Checkup
from vision.die import Die
from vision.faces import Array
from vision.remarks import Remark, remark


def advice(image: Array, dice: list[Die], outside: bool = False) -> dict[str, Remark | None]:
    """For exposure, size and focus: what to do about it, or None where it is good.

    Any other fault that these dice show follows under its own name. `outside` says that there are
    dice beyond the landing area.
    """
    found: dict[str, Remark | None] = {"exposure": None}
    if quality.too_dark(image) and all(die.quality.peak < quality.DARK for die in dice):
        found["exposure"] = remark("fault.dark")
    elif quality.washed_out(image):
        found["exposure"] = remark("fault.washed_out")
    if not dice:
        return found | {"size": remark("fault.outside" if outside else "fault.no_die")}
    checkup = Checkup(dice[0].balance.swapped)
    checkup.note(dice)
    faults = {name: fault for name, fault in checkup.faults.items() if not found.get(name)}
    return found | {"size": None, "focus": None} | faults
