"""What the routes work with, and what they all need from a request."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.rules.errors import Malformed
from companion.rules.fields import Json, integer, mapping, parse_json
from companion.table.eye import Eye
from companion.table.oracle import Oracle
from companion.table.state import State
from companion.table.table import Table
from companion.table.teaching import Teaching

MOST_BYTES = 1_000_000
LARGEST_NUMBER = 2**53


@dataclass(frozen=True)
class Parts:
    table: Table
    state: State
    oracle: Oracle
    eye: Eye
    teaching: Teaching
    address: Callable[[], str]  # of the page, for other devices
    power_off: Callable[[], None] | None = None
    diagnose: Callable[[], list[Json]] = list  # what `camelup doctor --json` would print


def parts() -> Parts:
    found: Parts = current_app.extensions["camelup"]
    return found


def text_body() -> str:
    if (request.content_length or 0) > MOST_BYTES:  # Flask 2.2 limits only forms
        raise RequestEntityTooLarge
    try:
        return request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("the text is not UTF-8") from None


def body() -> Json:
    return mapping(parse_json(text_body() or "{}"), "the request")


def number(name: str) -> int:
    return integer(body().get(name), f'"{name}"', 0, LARGEST_NUMBER)


def seat_token() -> str | None:
    return request.cookies.get("seat")


def state_response(token: str | None = None) -> Response:
    """The answer to every change, so that its sender need not wait for the stream."""
    return Response(parts().state.text(token)[1], mimetype="application/json")


def download(content: str | bytes, name: str, mimetype: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=disposition)
