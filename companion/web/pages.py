"""The page itself, and the catalogue that words it."""

from collections.abc import Iterable

from flask import Blueprint, Response, render_template, request

from companion.messages import ENGLISH, catalogue, languages
from companion.web.context import answer

routes = Blueprint("pages", __name__)


def _first_known(wanted: Iterable[str]) -> str:
    """`de-AT` is served by `de`."""
    codes = (tag.lower().partition("-")[0] for tag in wanted)
    return next((code for code in codes if code in languages()), ENGLISH)


@routes.get("/")
@routes.get("/seat")
@routes.get("/tv")
def page() -> str:
    """Its few words are for browsers that cannot run its scripts."""
    language = _first_known(request.accept_languages.values())
    return render_template("index.html", language=language, words=catalogue(language))


@routes.get("/catalogue")
def words() -> Response:
    language = _first_known(request.args.getlist("language"))
    names = {code: catalogue(code)["language.name"] for code in languages()}
    return answer({"language": language, "names": names, "messages": catalogue(language)})
