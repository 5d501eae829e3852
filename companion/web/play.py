"""Routes of the table's page: setting up, playing and mending."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Struct

from companion.rules import notation
from companion.rules.entries import Camel, Name
from companion.rules.knowledge import known_to
from companion.rules.parsing import whole
from companion.table import commands, edits
from companion.table.changes import Intention
from companion.table.commands import Command
from companion.table.repairs import Repaired, repaired
from companion.web import limits, stream
from companion.web.context import (
    action_body,
    answer,
    body,
    json_body,
    needs,
    parts,
    snapshot,
    state_answer,
    submit,
)
from companion.web.views.draft import draft_view
from companion.web.views.game import payouts_view
from companion.web.views.past import log_view, preview_view

routes = Blueprint("play", __name__, url_prefix="/api")

# These routes only parse their body as a command and submit it.
COMMANDS: dict[str, type[Command]] = {
    "/setup": commands.SetUp,
    "/setup/place": commands.Place,
    "/setup/second-roll": commands.AnswerSecondRoll,
    "/options": commands.ChooseOptions,
    "/caller": commands.ChooseCaller,
    "/show": commands.ChooseShow,
    "/acting": commands.LetAct,
    "/offer/confirm": commands.Confirm,
    "/offer/roller": commands.NameRoller,
    "/offer/dismiss": commands.Dismiss,
    "/offer/question": commands.Question,
    "/computer": commands.CarryOn,
    "/press": commands.Press,
    "/press/refuse": commands.RefusePress,
    "/hold": commands.Hold,
    "/reveal": commands.Reveal,
    "/ceremony": commands.TurnCards,
    "/undo": commands.Undo,
    "/redo": commands.Redo,
    "/edit": commands.Edit,
    "/repair": commands.Repair,
    "/seats/turn-away": commands.TurnAway,
    "/seats/free": commands.FreeSeat,
    "/seats/seen": commands.AcknowledgeSeats,
}


class DemoGame(Struct):
    players: list[Name]


class Taken(Struct):
    taken: dict[Camel, Annotated[int, whole(0, 4)]] = {}  # how many tickets of each colour


def _submitting(kind: type[Command]) -> Callable[[], Response]:
    return lambda: submit(body(kind))


for _path, _kind in COMMANDS.items():
    routes.post(_path, endpoint=_kind.__name__)(needs(_kind)(_submitting(_kind)))


@routes.get("/state")
def state() -> Response:
    return state_answer()


@routes.get("/events")
def events() -> Response:
    return stream.events()


@routes.post("/setup/rematch")
def rematch() -> Response:
    return submit(commands.Rematch())


@routes.post("/setup/start")
def start() -> Response:
    return submit(commands.Start())


@routes.post("/setup/demo")
@needs(commands.StartDemo)
def demo_game() -> Response:
    return submit(parts().camera.demo_game(body(DemoGame).players))


@routes.post("/setup/cancel")
def cancel() -> Response:
    return submit(commands.CancelSetup())


@routes.post("/actions")
def act() -> Response:
    return submit(action_body())


@routes.get("/log")
def log() -> Response:
    with limits.turn("past"):
        table = snapshot().state
        return answer(log_view(known_to(table.playing().record), table.version))


@routes.get("/payouts")
def payouts() -> Response:
    with limits.turn("past"):
        return answer(payouts_view(known_to(snapshot().state.any_game().record)))


@routes.post("/edit/preview")
@needs(commands.Edit)
def preview() -> Response:
    edit = body(commands.Edit)
    with limits.turn("past"):
        table = snapshot().state
        table.expect(edit.version)
        record = table.any_game().record
        corrected, what = edits.edit(record, edit)
        repair = Repaired(corrected, what, edit.index)
        return answer(preview_view(record, repair, table.version, table.offers, table.picked))


@routes.post("/repair/draft")
@needs(commands.Repair)
def repair_draft() -> Response:
    intention = body(Intention)
    with limits.turn("past"):
        return answer(draft_view(snapshot().state.playing(), intention))


@routes.post("/repair/preview")
@needs(commands.Repair)
def repair_preview() -> Response:
    intention = body(Intention)
    with limits.turn("past"):
        table = snapshot().state
        live = table.playing()
        repair = repaired(live, intention)
        return answer(preview_view(live.record, repair, table.version, table.offers, table.picked))


@routes.post("/what-if")
def what_if() -> Response:
    position = notation.parse_position(json_body())
    return answer(parts().analysis.what_if(position, body(Taken).taken))
