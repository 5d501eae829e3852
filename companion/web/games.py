"""Routes for stored games: the history, export and import, replay and review."""

from flask import Blueprint, Response, request

from companion.rules.parsing import decoded, parse
from companion.running import importing
from companion.storage import exports
from companion.table import commands
from companion.table.commands import LARGEST_NUMBER, Number
from companion.web import limits
from companion.web.context import (
    MOST_ZIP_BYTES,
    abandoned,
    answer,
    download,
    limited,
    needs,
    parts,
    sender,
    snapshot,
    submit,
)
from companion.web.views.past import games_view
from companion.web.views.replay import replay_view

routes = Blueprint("games", __name__, url_prefix="/api/games")

_GAME = f"/<int(max={LARGEST_NUMBER}):game>"


@routes.get("")
def index() -> Response:
    skip = parse(request.args.get("skip", 0), Number, '"skip"')
    with limits.turn("past"):
        return answer(games_view(snapshot(), skip))


@routes.post("")
@needs(commands.Import)
def import_games() -> Response:
    content = limited(most=MOST_ZIP_BYTES)
    if exports.is_zip(content):
        with limits.turn("large files"):
            return answer(importing.import_zip(parts().table, content))
    text = decoded(limited(content))
    with limits.turn("past"):
        return answer(importing.import_text(parts().table, text))


@routes.get("/all.zip")
def export_all() -> Response:
    with limits.turn("large files"):
        packed = exports.as_zip(game for _, game in sorted(snapshot().games.items()))
    return download(packed, "camelup-games.zip", "application/zip")


@routes.get(_GAME)
def replay(game: int) -> Response:
    with limits.turn("past"):
        return answer(replay_view(snapshot().known(game)))


@routes.get(_GAME + "/record.jsonl")
def export(game: int) -> Response:
    with limits.turn("past"):
        text = exports.as_jsonl(snapshot().known(game))
    return download(text, f"camelup-{game}.jsonl", "application/jsonl")


@routes.get(_GAME + "/record.csv")
def export_csv(game: int) -> Response:
    with limits.turn("past"):
        text = exports.as_csv(snapshot().known(game))
    return download(text, f"camelup-{game}.csv", "text/csv")


@routes.get(_GAME + "/review")
def review(game: int) -> Response:
    return answer(parts().analysis.review(game, abandoned()))


@routes.post(_GAME + "/resume")
@needs(commands.Resume)
def resume(game: int) -> Response:
    with limits.turn("past"):
        return submit(commands.Resume(game, snapshot().record(game)))


@routes.delete(_GAME)
@needs(commands.Delete)
def delete(game: int) -> Response:
    with limits.turn("past"):  # the same lane as a resume, so that the two cannot cross
        snapshot().stored(game)
        parts().table.submit(commands.Delete(game), *sender())
    return answer({})
