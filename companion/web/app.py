"""The app factory."""

import mimetypes
from collections.abc import Collection

from flask import Blueprint, Flask, Response, current_app, jsonify, request
from werkzeug.exceptions import HTTPException

from companion.rules.errors import CamelUpError, IllegalAction
from companion.rules.fields import Json
from companion.table.errors import Forbidden, Refused
from companion.web import camera, games, guards, phones, play, stream
from companion.web.context import MOST_BYTES, Parts, body, parts, seat_token
from companion.web.guards import Guard, guard, host_only
from vision.errors import VisionError

_STATUS = {
    "malformed": 400,
    "forbidden": 403,
    "pin": 403,
    "unknown": 404,
    "busy": 429,
    "storage": 507,
}
_OPEN_TO_SEATS = ("/api/seat/", "/api/what-if", "/api/unlock")

routes = Blueprint("pages", __name__)


@routes.get("/")
@routes.get("/seat")
def page() -> Response:
    return current_app.send_static_file("index.html")


@routes.get("/healthz")
def health() -> Json:
    """Play goes on without camera or button, so they do not decide "ok"."""
    with parts().table.changed:
        devices = parts().state.health()
    return {"ok": devices["storage"]["ok"], **devices}


@routes.post("/api/unlock")
def unlock() -> Response:
    response = jsonify({})
    guard().unlock(str(body().get("pin", "")), response)
    return response


@routes.post("/api/shutdown")
@host_only
def shut_down() -> Json:
    power_off = parts().power_off
    if not power_off:
        raise Refused("shutting down is switched off in the settings")
    try:
        power_off()
    except OSError as error:
        raise Refused(f"the system would not shut down: {error}") from None
    return {}


def _keep_phones_to_their_seats() -> None:
    if request.method not in ("GET", "HEAD") and not request.path.startswith(_OPEN_TO_SEATS):
        seat = parts().table.seats.holder(seat_token())
        if seat:
            raise Forbidden(
                f"this device holds {seat}'s seat; leave it at /seat to act for the table"
            )


def _refusal(error: Exception) -> tuple[Json, int]:
    if isinstance(error, HTTPException):
        too_large = f"a request may hold at most {MOST_BYTES // 10**6} MB"
        return {
            "error": too_large if error.code == 413 else error.name,
            "code": "http",
        }, error.code or 400
    answer: Json = {"error": str(error), "code": "malformed"}
    if isinstance(error, IllegalAction):
        answer |= {"code": "illegal", "rule": error.rule}
    elif isinstance(error, Refused | VisionError):
        answer["code"] = getattr(error, "code", "refused")
    return answer, _STATUS.get(answer["code"], 409)


def create_app(collaborators: Parts, pin: str = "", host_names: Collection[str] = ()) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, which stops modules
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    sentry = Guard(pin, host_names)
    app.extensions |= {"camelup": collaborators, "guard": sentry, "streams": stream.places()}
    app.before_request(sentry.check_origin)
    app.before_request(_keep_phones_to_their_seats)
    app.after_request(guards.add_headers)
    for kind in (CamelUpError, VisionError, HTTPException):
        app.register_error_handler(kind, _refusal)
    for blueprint in (routes, play.routes, phones.routes, games.routes, camera.routes):
        app.register_blueprint(blueprint)
    return app
