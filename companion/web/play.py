"""Routes of the table's page: setting up, playing and mending."""

from flask import Blueprint, Response

from companion.rules import notation
from companion.rules.fields import Json
from companion.table import edits, view
from companion.table.setup import Setup
from companion.web import stream
from companion.web.context import body, number, parts, state_response
from companion.web.guards import guard, host_only

routes = Blueprint("play", __name__, url_prefix="/api")


@routes.get("/state")
def state() -> Response:
    return state_response()


@routes.get("/events")
def events() -> Response:
    return stream.events()


@routes.post("/setup")
def set_up() -> Response:
    parts().table.set_up(Setup.parse(body()))
    return state_response()


@routes.post("/setup/rematch")
def rematch() -> Response:
    parts().table.rematch()
    return state_response()


@routes.post("/setup/place")
def place() -> Response:
    parts().table.place(body().get("camel"), body().get("space"))
    return state_response()


@routes.post("/setup/start")
def start() -> Response:
    parts().table.start()
    return state_response()


@routes.post("/setup/cancel")
def cancel() -> Response:
    parts().table.set_up(None)
    return state_response()


@routes.post("/options")
def options() -> Response:
    parts().table.choose(body())
    return state_response()


@routes.post("/acting")
def let_act() -> Response:
    parts().table.let_act(body().get("player"), number("version"))
    return state_response()


@routes.post("/actions")
def act() -> Response:
    parts().table.act(body(), number("version"))
    return state_response()


@routes.post("/offer/confirm")
def confirm() -> Response:
    parts().table.confirm(number("offer"), number("version"), body())
    return state_response()


@routes.post("/offer/dismiss")
def dismiss() -> Response:
    parts().table.dismiss(number("offer"))
    return state_response()


@routes.post("/offer/question")
def question() -> Response:
    parts().table.question(number("offer"))
    return state_response()


@routes.post("/press")
def press() -> Response:
    parts().table.press(number("version"))
    return state_response()


@routes.post("/hold")
def hold() -> Response:
    table = parts().table
    with table.changed:
        if not (table.game and table.offers.first):  # it would be an undo
            guard().check_host()
        table.hold(number("version"))
    return state_response()


@routes.post("/reveal")
def reveal() -> Response:
    table = parts().table
    if table.ledger.live.options.cards == "phones":  # the server knew the colour, so this corrects
        guard().check_host()
    table.reveal(body(), number("version"))
    return state_response()


@routes.post("/undo")
@host_only
def undo() -> Response:
    parts().table.undo(number("version"))
    return state_response()


@routes.post("/redo")
@host_only
def redo() -> Response:
    parts().table.redo(number("version"))
    return state_response()


@routes.get("/log")
def log() -> Json:
    table = parts().table
    with table.changed:
        history, version = table.history, table.ledger.version
    return {"version": version, "log": view.log_json(history)}


@routes.post("/edit/preview")
@host_only
def preview() -> Json:
    table = parts().table
    with table.changed:
        table.ledger.expect(number("version"))
        record = table.ledger.live
    edited, what = edits.edit(record.history, body())
    return view.preview_json(record, edited) | {"what": what}


@routes.post("/edit")
@host_only
def edit() -> Response:
    parts().table.edit(body(), number("version"))
    return state_response()


@routes.post("/what-if")
def what_if() -> Json:
    return parts().oracle.what_if(notation.parse_position(body()))
