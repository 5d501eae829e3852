"""The doctor's look at the camera: its picture, and what the dice in it show."""

from collections.abc import Iterator

from calibration import aiming
from companion.cli.finding import Finding
from companion.messages import english
from companion.running.equipment import make_camera
from companion.table.settings import Fitted
from vision import balance
from vision.cameras import Camera
from vision.cameras.auto import NoneChosen
from vision.cameras.demo import DemoCamera
from vision.die import Die
from vision.errors import VisionError
from vision.faces import CAMELS, Array
from vision.networks import Networks
from vision.profile import Profile
from vision.reader import Reader

_FRAMES_TO_SETTLE = 40
_FRAMES_TO_ADAPT = 100  # for a camera that locks its exposure first
_LAY_ONE = "Lay the five racing dice, or only the red or orange one, in view and run this again."


def _dice(image: Array, networks: Networks) -> list[Die]:
    """Read as whichever edition suits them better."""
    readings = (Reader(Profile(edition), networks=networks).read(image) for edition in CAMELS)
    return max(readings, key=lambda dice: sum({d.body: d.confidence for d in dice}.values()))


def _settled_picture(camera: Camera, networks: Networks) -> Array | None:
    """A picture after the camera has suited itself to the dice, as it would in play."""
    frames = _FRAMES_TO_ADAPT if camera.kind in ("pi", "usb") else _FRAMES_TO_SETTLE
    image, calm, total = None, 0, 0
    while calm < frames and total < 4 * frames and (frame := camera.read()):
        image, total = frame.image, total + 1
        calm += not frame.adjusting
        if not frame.adjusting and calm % 10 == 0 and (dice := _dice(image, networks)):
            camera.adapt(dice)
    return image


def examine(fitted: Fitted) -> Iterator[Finding]:
    networks = Networks()
    try:
        camera = make_camera(fitted, remember=False)
        if camera is None:
            yield Finding("camera", "skipped", "switched off in the settings")
            return
        if isinstance(camera, DemoCamera):
            camera.throw(2, [("red", 2)])
        with camera:
            image = _settled_picture(camera, networks)
    except NoneChosen as error:
        yield Finding("camera", "FAILED", str(error), "Choose one under Menu, Camera and dice.")
    except VisionError as error:
        advice = (
            "Power off and reseat the ribbon at both ends, then try: rpicam-hello --list-cameras"
        )
        usb = "Plug it in, close other programs that use it, or choose another on the page."
        yield Finding(
            "camera", "FAILED", str(error), advice if fitted.camera in ("auto", "pi") else usb
        )
    else:
        yield from () if image is None else _picture(image, _dice(image, networks))


def fault_finding(check: str, fault: str) -> Finding:
    """A fault's first sentence says what is wrong, and the rest what to do."""
    cause, _, remedy = fault.partition(". ")
    return Finding(check, "FAILED", cause[0].lower() + cause[1:], remedy)


def _colour_order(dice: list[Die]) -> Finding:
    if len(dice) >= balance.ENOUGH_DICE:
        return Finding("colour order", "ok", "the dice have their own colours")
    if len(dice) != 1:
        return Finding("colour order", "skipped", f"{len(dice)} dice are in view", _LAY_ONE)
    if dice[0].look[0] > dice[0].look[1] + 0.3:
        return Finding("colour order", "ok", "a red or orange die looks red or orange")
    swapped = f"{_LAY_ONE} If it is the red one, the camera swaps red and blue."
    return Finding("colour order", "FAILED", f"the die looks {dice[0].body}", swapped)


def _picture(image: Array, dice: list[Die]) -> Iterator[Finding]:
    advice = {what: said and english(said) for what, said in aiming.advice(image, dice).items()}
    exposure, size, focus = (advice.pop(name, None) for name in ("exposure", "size", "focus"))
    pixels = f"{image.shape[1]} by {image.shape[0]} pixels"
    yield fault_finding("camera", exposure) if exposure else Finding("camera", "ok", pixels)
    if "colour order" not in advice:
        yield _colour_order(dice)
    yield from (fault_finding(check, fault) for check, fault in advice.items() if fault)
    if not dice:
        yield Finding("focus", "skipped", "no die is in view", _LAY_ONE)
    elif unclear := size or focus:
        yield fault_finding("focus", unclear)
    else:
        yield Finding("focus", "ok", f"sharp, with edges of {dice[0].spot.edge:.0f} pixels")
