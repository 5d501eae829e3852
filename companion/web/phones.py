"""Routes for a player's own phone. Its token travels in a cookie."""

import io

import segno
from flask import Blueprint, Response

from companion.rules import notation
from companion.rules.fields import Json
from companion.table.errors import Forbidden
from companion.web import stream
from companion.web.context import body, number, parts, seat_token, state_response
from companion.web.guards import host_only

routes = Blueprint("phones", __name__, url_prefix="/api")

_A_YEAR = 365 * 24 * 3600


def _seat() -> str:
    seat = parts().table.seats.holder(seat_token())
    if not seat:
        raise Forbidden("this phone holds no seat")
    return seat


def _named() -> str:
    return notation.parse_player(body().get("name"), '"name"', parts().table.history.start.names)


def _free(name: str) -> None:
    table = parts().table
    with table.changing():
        table.seats.keep_only(set(table.ledger.live.history.start.names) - {name})
        table.say(f"The seat of {name} is free.")


@routes.get("/invitation")
def invitation() -> Json:
    return {"address": parts().address() + "seat"}


@routes.get("/invitation.svg")
def qr_code() -> Response:
    picture = io.BytesIO()
    segno.make(parts().address() + "seat", micro=False).save(
        picture, kind="svg", scale=8, light="#fff"
    )
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@routes.get("/seat/state")
def state() -> Response:
    return state_response(seat_token())


@routes.get("/seat/events")
def events() -> Response:
    return stream.events(seat_token())


@routes.post("/seat/take")
def take() -> Response:
    table = parts().table
    with table.changing():
        if seat := table.seats.holder(seat_token()):
            raise Forbidden(f"this phone holds {seat}'s seat already")
        token = table.seats.take(_named())
        table.say(f"A phone took the seat of {_named()}.")  # so that nobody peeks unnoticed
    response = state_response(token)
    response.set_cookie("seat", token, max_age=_A_YEAR, httponly=True, samesite="Strict")
    return response


@routes.post("/seat/leave")
def leave() -> Response:
    _free(_seat())
    return state_response()


@routes.post("/seat/actions")
def act() -> Response:
    parts().table.act(body(), number("version"), _seat())
    return state_response(seat_token())


@routes.post("/seat/offer/confirm")
def confirm() -> Response:
    parts().table.confirm(number("offer"), number("version"), body(), _seat())
    return state_response(seat_token())


@routes.post("/seats/free")
@host_only
def free() -> Response:
    _free(_named())
    return state_response()
