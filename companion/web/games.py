"""Routes for stored games: the history, export and import, replay and review."""

from dataclasses import replace

from flask import Blueprint, Response, request

from companion.rules.fields import Json, integer
from companion.rules.record import Record, parse_record, record_lines
from companion.table import archive, ledger, view
from companion.table.errors import Refused
from companion.web.context import LARGEST_NUMBER, download, parts, state_response, text_body
from companion.web.guards import host_only

routes = Blueprint("games", __name__, url_prefix="/api/games")

_PAGE = 30
_GAME = f"/<int(max={LARGEST_NUMBER}):game>"


def _public_record(game: int) -> Record:
    record = parse_record(parts().table.store.record(game))
    return replace(record, history=record.history.known_to(None))


@routes.get("")
def index() -> Json:
    skip = integer(request.args.get("skip", 0), '"skip"', 0, LARGEST_NUMBER)
    summaries = parts().table.store.summaries()
    return {
        "games": summaries[skip : skip + _PAGE],
        "count": len(summaries),
        "leaderboard": archive.leaderboard(summaries),
        "fairness": archive.fairness(summaries),
    }


@routes.post("")
@host_only
def import_game() -> Json:
    return {"id": ledger.save(parts().table.store, None, parse_record(text_body()))}


@routes.get(_GAME)
def replay(game: int) -> Json:
    return view.replay_json(_public_record(game))


@routes.get(_GAME + "/record.jsonl")
def export(game: int) -> Response:
    text = "\n".join(record_lines(_public_record(game))) + "\n"
    return download(text, f"camelup-{game}.jsonl", "application/jsonl")


@routes.get(_GAME + "/record.csv")
def export_csv(game: int) -> Response:
    record = _public_record(game)
    text = archive.as_csv(record.history, view.money_shown(record))
    return download(text, f"camelup-{game}.csv", "text/csv")


@routes.get(_GAME + "/review")
def review(game: int) -> Json:
    return parts().oracle.review(_public_record(game).history)


@routes.post(_GAME + "/resume")
@host_only
def resume(game: int) -> Response:
    parts().table.resume(game)
    return state_response()


@routes.delete(_GAME)
@host_only
def delete(game: int) -> Json:
    table = parts().table
    with table.changed:
        if game == table.ledger.game_id:
            raise Refused("that game is on the table; start another first")
        table.store.delete(game)
    return {}
