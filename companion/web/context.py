"""What the routes work with, and what they all need from a request."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import msgspec
from flask import Response, current_app, request

from companion.messages import message
from companion.rules import notation
from companion.rules.parsing import decoded, parse, parse_json
from companion.running.analysis import Analysis
from companion.running.camera import CameraLoop
from companion.running.equipment import Equipment
from companion.running.past_games import PastGames
from companion.running.snapshots import Snapshot
from companion.running.table import Table
from companion.running.teaching import Teacher
from companion.table import commands, rights
from companion.table.commands import Command, Sender
from companion.web.english import with_english
from companion.web.guards import guard
from companion.web.views.refusal import TooLarge
from companion.web.views.state import Presenter

MOST_BYTES = 1_000_000
MOST_ZIP_BYTES = 40_000_000

_Body = TypeVar("_Body")
_Route = TypeVar("_Route", bound=Callable[..., Response])


@dataclass(frozen=True)
class Parts:
    table: Table
    presenter: Presenter
    analysis: Analysis
    camera: CameraLoop
    teacher: Teacher
    past_games: PastGames
    equipment: Equipment
    address: Callable[[], str]  # of the page, for other devices
    power_off: Callable[[], None] | None = None
    diagnose: Callable[[], list[dict[str, Any]]] = list  # what `camelup doctor --json` would print


def parts() -> Parts:
    found: Parts = current_app.extensions["camelup"]
    return found


def snapshot() -> Snapshot:
    return parts().table.snapshots.latest


def limited(content: bytes | None = None, most: int = MOST_BYTES) -> bytes:
    """The request's body, if it is no longer than this. Flask 2.2 limits only forms."""
    if (len(content) if content else request.content_length or 0) > most:
        raise TooLarge("refused.large_request", megabytes=most // 10**6)
    return content or request.get_data()


def json_body() -> object:
    return parse_json(decoded(limited()) or "{}")


def body(kind: type[_Body]) -> _Body:
    return parse(json_body(), kind, message("place.request"))


def action_body() -> commands.Act:
    """The action's own keys stand beside the version."""
    data = json_body()
    timing = parse(data, commands.Timing, message("place.request"))
    return commands.Act(timing.version, notation.parse_entry(data), timing.before_roll)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def phone() -> str:
    """What the table knows this device by, should it hold a seat."""
    return digest(request.cookies.get("seat", ""))


def abandoned() -> Callable[[], bool]:
    """A test of whether the device that asked has gone."""
    test: Callable[[], bool] = request.environ.get("waitress.client_disconnected", lambda: False)
    return test


def answer(view: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(with_english(view)), status, mimetype="application/json")


def state_answer(shown: Snapshot | None = None, as_phone: str | None = None) -> Response:
    text = parts().presenter.json(shown or snapshot(), as_phone)
    return Response(text, mimetype="application/json")


def sender() -> tuple[Sender, str | None]:
    """Who makes this request, and its phone. A device that holds a seat acts only as that."""
    if request.method not in ("GET", "HEAD") and snapshot().state.seat_of(phone()):
        return Sender.SEAT, phone()
    return Sender.HOST if guard().is_host() else Sender.GUEST, None


def needs(right: rights.Right) -> Callable[[_Route], _Route]:
    """For a route that must refuse before it reads its body, or that gives no command."""

    def guarded(route: _Route) -> _Route:
        @wraps(route)
        def checked(**parameters: Any) -> Response:
            rights.require(snapshot().state, right, *sender())
            return route(**parameters)

        return cast(_Route, checked)

    return guarded


def submit(command: Command, as_phone: str | None = None) -> Response:
    """Every change answers with the new state, so that its sender need not wait for the stream."""
    who = (Sender.SEAT, as_phone) if as_phone else sender()
    return state_answer(parts().table.submit(command, *who), who[1])


def download(content: str | bytes, name: str, mimetype: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=disposition)
