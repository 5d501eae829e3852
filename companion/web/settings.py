"""Routes for the host's settings, the choice of camera, and the doctor's checks."""

from typing import Literal

import msgspec
from flask import Blueprint, Response, request
from msgspec import Struct, structs

from companion.running.equipment import CameraChoice
from companion.table.commands import ChooseSettings
from companion.table.errors import ButtonNeeded
from companion.table.settings import Chosen
from companion.web import limits
from companion.web.context import answer, body, needs, parts, sender, state_answer
from companion.web.guards import guard, is_local

routes = Blueprint("settings", __name__, url_prefix="/api")


class SettingsView(Struct, frozen=True):
    has_pin: bool
    mains_hz: int
    button_pin: int | None
    led_pin: int | None
    buzzer_pin: int | None
    presses: int  # of the real button


class Check(Struct, frozen=True):
    check: str
    result: Literal["ok", "FAILED", "skipped"]
    detail: str
    advice: str


class Checks(Struct, frozen=True):
    checks: list[Check]


class Cameras(Struct, frozen=True):
    cameras: list[CameraChoice]


class ChooseCamera(Struct):
    camera: str


@routes.get("/settings")
@needs(ChooseSettings)
def settings() -> Response:
    fitted, presses = parts().equipment.fitted, parts().equipment.presses
    pins = (fitted.button_pin, fitted.led_pin, fitted.buzzer_pin)
    return answer(SettingsView(guard().has_pin, fitted.mains_hz, *pins, presses))


@routes.post("/settings")
@needs(ChooseSettings)
def change() -> Response:
    """Or a guest could set the first PIN, and lock the host out."""
    changes = structs.replace(body(Chosen), camera=None)
    is_first_pin = changes.host_pin and not guard().has_pin
    unproven = request.remote_addr or "" if is_first_pin and not is_local() else None
    if not parts().equipment.change(changes, sender()[0], unproven):
        raise ButtonNeeded("refused.button_for_pin")
    guard().admit(response := answer({}))
    return response


@routes.get("/checks")
@needs(ChooseSettings)
def checks() -> Response:
    with limits.turn("large files"):
        return answer(Checks(msgspec.convert(parts().diagnose(), list[Check])))


@routes.get("/cameras")
@needs(ChooseSettings)
def cameras() -> Response:
    with limits.turn("pictures"):
        return answer(Cameras(parts().equipment.cameras()))


@routes.post("/camera/choose")
@needs(ChooseSettings)
def choose_camera() -> Response:
    with limits.turn("pictures"):
        parts().equipment.choose_camera(body(ChooseCamera).camera, sender()[0], is_local())
    return state_answer()
