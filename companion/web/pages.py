"""The page itself, its tutorial, and the catalogue that words it."""

from collections.abc import Iterable

from flask import Blueprint, Response, render_template, request

from companion.messages import ENGLISH, catalogue, languages
from companion.rules.editions import EDITIONS
from companion.web.context import answer
from companion.web.views.tutorial import tutorial

routes = Blueprint("pages", __name__)


def _first_known(wanted: Iterable[str]) -> str:
    """`de-AT` is served by `de`."""
    codes = (tag.lower().partition("-")[0] for tag in wanted)
    return next((code for code in codes if code in languages()), ENGLISH)


@routes.get("/", defaults={"device": "table"})
@routes.get("/seat", defaults={"device": "phone"})
@routes.get("/tv", defaults={"device": "television"})
def page(device: str) -> str:
    """Its few words are for browsers that cannot run its scripts."""
    language = _first_known(request.accept_languages.values())
    said = catalogue(language)
    return render_template("index.html", device=device, language=language, words=said)


@routes.get("/api/tutorial/<int(min=1, max=2):edition>")
def how_to_play(edition: int) -> Response:
    return answer(tutorial(EDITIONS[edition]))


@routes.get("/catalogue")
def words() -> Response:
    language = _first_known(request.args.getlist("language"))
    names = {code: catalogue(code)["language.name"] for code in languages()}
    return answer({"language": language, "names": names, "messages": catalogue(language)})
