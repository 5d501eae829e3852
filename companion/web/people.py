"""Routes for the people: who the regulars are, and mending their names."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.rules.entries import Name
from companion.table.commands import RegisterPeople
from companion.web import limits
from companion.web.context import answer, body, needs, parts, sender, snapshot, state_answer
from companion.web.views.people import people_view

routes = Blueprint("people", __name__, url_prefix="/api/players")


class Rename(Struct):
    name: Name
    to: Name


class Part(Struct):
    name: Name


@routes.get("")
def index() -> Response:
    with limits.turn("past"):
        return answer(people_view(snapshot()))


@routes.post("/rename")
@needs(RegisterPeople)
def rename() -> Response:
    names = body(Rename)
    with limits.turn("past"):
        return state_answer(parts().past_games.rename(names.name, names.to, sender()[0]))


@routes.post("/part")
@needs(RegisterPeople)
def part() -> Response:
    with limits.turn("past"):
        return state_answer(parts().past_games.part(body(Part).name, sender()[0]))
