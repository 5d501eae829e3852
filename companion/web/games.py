"""Routes for stored games: the bin, export, import and backup, replay and review."""

from flask import Blueprint, Response, request

from companion.archive import exports
from companion.rules.parsing import parse
from companion.table import commands, rights
from companion.table.commands import LARGEST_NUMBER, Number, Sender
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
    state_answer,
)
from companion.web.guards import guard, is_local
from companion.web.views.games import bin_view, games_view
from companion.web.views.replay import replay_view

routes = Blueprint("games", __name__, url_prefix="/api")

_GAME = f"/games/<int(max={LARGEST_NUMBER}):game>"


def _skip() -> int:
    skip: int = parse(request.args.get("skip", 0), Number, '"skip"')
    return skip


@routes.get("/games")
def index() -> Response:
    with limits.turn("past"):
        player, now = request.args.get("player"), parts().table.calendar.now()
        return answer(games_view(snapshot(), _skip(), player, now))


@routes.post("/games")
@needs(commands.Import)
def import_games() -> Response:
    content = limited(most=MOST_ZIP_BYTES)
    if content.startswith(b"PK"):
        with limits.turn("large files"):
            return answer(parts().past_games.import_zip(content))
    with limits.turn("past"):
        return answer(parts().past_games.import_record(limited(content)))


@routes.get("/games/all.zip")
def export_all() -> Response:
    with limits.turn("large files"):
        packed = parts().past_games.all_records()
    return download(packed, "camelup-games.zip", "application/zip")


@routes.get("/backup.zip")
@needs(commands.BackUp)
def backup() -> Response:
    device, vouched_for = request.remote_addr or "", guard().has_pin or is_local()
    with limits.turn("large files"):
        packed = parts().past_games.backup(sender()[0], device, vouched_for)
    return download(packed, "camelup-backup.zip", "application/zip")


@routes.get(_GAME)
def replay(game: int) -> Response:
    with limits.turn("past"):
        return answer(replay_view(snapshot().known(game), snapshot().state.register))


@routes.get(_GAME + "/record.jsonl")
def export(game: int) -> Response:
    with limits.turn("past"):
        text = exports.as_jsonl(snapshot().record(game))
    return download(text, f"camelup-{game}.jsonl", "application/jsonl")


@routes.get(_GAME + "/record.csv")
def export_csv(game: int) -> Response:
    with limits.turn("past"):
        text = exports.as_csv(snapshot().known(game))
    return download(text, f"camelup-{game}.csv", "text/csv")


@routes.get(_GAME + "/review")
def review(game: int) -> Response:
    return answer(parts().analysis.review(game, abandoned()))


@routes.get(_GAME + "/recap")
def recap(game: int) -> Response:
    return answer(parts().analysis.recap(game))


@routes.post(_GAME + "/resume")
@needs(commands.Resume)
def resume(game: int) -> Response:
    with limits.turn("past"):
        return state_answer(parts().past_games.resume(game, sender()[0]))


@routes.delete(_GAME)
@needs(commands.Delete)
def delete(game: int) -> Response:
    with limits.turn("past"):
        parts().past_games.delete(game, sender()[0])
    return answer({})


@routes.post(_GAME + "/restore")
@needs(commands.Restore)
def restore(game: int) -> Response:
    with limits.turn("past"):
        parts().past_games.restore(game, sender()[0])
    return answer({})


@routes.get("/bin")
def bin_index() -> Response:
    with limits.turn("past"):
        return answer(bin_view(snapshot(), _skip(), may_empty=is_local()))


@routes.delete("/bin")
def empty_bin() -> Response:
    who, phone = sender()
    who = Sender.LOCAL if who is Sender.HOST and is_local() else who
    rights.require(snapshot().state, commands.EmptyBin, who, phone)
    with limits.turn("past"):
        parts().past_games.empty_bin(who)
    return answer({})
