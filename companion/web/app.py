"""The app factory."""

import mimetypes
from collections.abc import Collection
from datetime import datetime
from typing import Annotated

from flask import Blueprint, Flask, Response
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from companion.messages import message
from companion.rules.errors import CamelUpError
from companion.rules.parsing import unwanted, wanting
from companion.rules.record import date_if_valid
from companion.table.errors import Refused
from companion.table.rights import Use
from companion.web import (
    camera,
    games,
    guards,
    limits,
    pages,
    people,
    phones,
    play,
    settings,
    stream,
)
from companion.web.context import Parts, answer, body, needs, parts, snapshot
from companion.web.guards import Guard, guard
from companion.web.views.health import healthz_view
from companion.web.views.refusal import refusal_view
from vision.errors import VisionError

routes = Blueprint("host", __name__)


class Unlock(Struct):
    pin: Annotated[str | int, wanting("wanted.pin")] = ""


class Clock(Struct):
    now: Annotated[str, wanting("wanted.time", pattern=r"^2\d{3}-")]


class LockView(Struct):
    has_pin: bool
    locked: bool


@routes.get("/healthz")
def health() -> Response:
    return answer(healthz_view(snapshot()))


@routes.post("/api/unlock")
def unlock() -> Response:
    response = answer({})
    guard().unlock(str(body(Unlock).pin), response)
    return response


@routes.get("/api/lock")
def lock_status() -> Response:
    return answer(LockView(guard().has_pin, not guard().is_host()))


@routes.post("/api/lock")
def lock() -> Response:
    response = answer({})
    response.delete_cookie("host")
    return response


@routes.post("/api/clock")
@needs(Use.CLOCK)
def tell_the_time() -> Response:
    written = body(Clock).now
    if not (date := date_if_valid(written)):
        raise unwanted(written, '"now"', message("wanted.time"))
    parts().table.calendar.told(datetime.fromisoformat(date))
    return answer({})


@routes.post("/api/shutdown")
@needs(Use.POWER)
def shut_down() -> Response:
    power_off = parts().power_off
    if not power_off:
        raise Refused("refused.no_shutdown")
    try:
        power_off()
    except OSError as error:
        raise Refused("refused.shutdown_failed", detail=str(error)) from None
    return answer({})


def _refuse(error: Exception) -> Response:
    return answer(*refusal_view(error))


def create_app(collaborators: Parts, pin: str = "", host_names: Collection[str] = ()) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, which stops modules
    app = Flask(__name__)

    def pin_in_effect() -> str:
        chosen = collaborators.table.state.settings.host_pin
        return pin if chosen is None else chosen

    sentry = Guard(pin_in_effect, host_names)
    app.extensions |= {"camelup": collaborators, "guard": sentry}
    app.extensions |= {"streams": stream.places(), "lanes": limits.lanes()}
    app.before_request(sentry.check_origin)
    app.after_request(guards.add_headers)
    for kind in (CamelUpError, VisionError, HTTPException):
        app.register_error_handler(kind, _refuse)
    app.register_blueprint(routes)
    for module in (pages, play, phones, games, people, camera, settings):
        app.register_blueprint(module.routes)
    return app
