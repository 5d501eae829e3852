"""Routes for a player's own phone. Its token travels in a cookie."""

import io
import secrets

import segno
from flask import Blueprint, Response, request
from msgspec import Struct

from companion.table import commands
from companion.web import stream
from companion.web.context import (
    action_body,
    answer,
    body,
    digest,
    parts,
    phone,
    snapshot,
    state_answer,
    submit,
)

routes = Blueprint("phones", __name__, url_prefix="/api")

_A_YEAR = 365 * 24 * 3600


class Invitation(Struct):
    address: str


@routes.get("/invitation")
def invitation() -> Response:
    return answer(Invitation(parts().address() + "seat"))


@routes.get("/invitation.svg")
def qr_code() -> Response:
    picture = io.BytesIO()
    segno.make(parts().address() + "seat", micro=False).save(
        picture, kind="svg", scale=8, light="#fff"
    )
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@routes.get("/seat/state")
def state() -> Response:
    return state_answer(as_phone=phone())


@routes.get("/seat/events")
def events() -> Response:
    return stream.events(phone())


def _with_token(command: commands.Command) -> Response:
    """A phone keeps its token while the table knows it."""
    table = snapshot().state
    seated = (one for taken in table.seats.values() for one in taken.values())
    known = phone() in (*table.unseated, *table.arrivals.values(), *seated)
    token = request.cookies["seat"] if known else secrets.token_urlsafe(24)
    response = submit(command, digest(token))
    response.set_cookie("seat", token, max_age=_A_YEAR, httponly=True, samesite="Strict")
    return response


@routes.post("/seat/take")
def take() -> Response:
    return _with_token(body(commands.TakeSeat))


@routes.post("/seat/arrive")
def arrive() -> Response:
    return _with_token(body(commands.Arrive))


@routes.post("/seat/undo")
def take_back() -> Response:
    return submit(body(commands.TakeBack), phone())


@routes.post("/seat/leave")
def leave() -> Response:
    return submit(commands.LeaveSeat(), phone())


@routes.post("/seat/actions")
def act() -> Response:
    return submit(action_body(), phone())


@routes.post("/seat/offer/confirm")
def confirm() -> Response:
    return submit(body(commands.Confirm), phone())


@routes.post("/seat/offer/question")
def question() -> Response:
    return submit(body(commands.Question), phone())
