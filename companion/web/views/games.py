"""The lists of stored games."""

from datetime import datetime

from msgspec import Struct

from companion.archive import standings
from companion.archive.people import all_with_names_now, with_names_now
from companion.archive.standings import Best, Fairness, Standing
from companion.rules.notation import folded
from companion.running.snapshots import Snapshot
from companion.storage.games import Summary
from companion.table.filing import Bin

_PAGE = 30  # games


class Evening(Struct, frozen=True):
    """The latest games that were less than six hours apart."""

    started: str
    is_tonight: bool
    finished: int
    leaderboard: list[Standing]


class Games(Struct, frozen=True):
    games: list[Summary]
    count: int
    leaderboard: list[Standing]
    fairness: list[Fairness]
    records: list[Best]
    evening: Evening | None


class BinnedGame(Struct, frozen=True):
    game: Summary
    why: Bin
    replaces: int | None  # the version that restoring it would put in the bin


class BinView(Struct, frozen=True):
    games: list[BinnedGame]
    count: int
    may_empty: bool


def newest_first(snapshot: Snapshot) -> list[Summary]:
    labels = (game.label for game in snapshot.games.values() if not game.label.bin)
    in_order = sorted(labels, key=lambda label: (label.place, label.summary.id), reverse=True)
    return [label.summary for label in in_order]


def _evening(real: list[Summary], now: datetime) -> Evening | None:
    games = standings.last_evening(real)
    if not (rows := standings.leaderboard(games)):
        return None
    finished = sum(bool(game.money) for game in games)
    return Evening(games[-1].started, standings.follows(now, games[0]), finished, rows)


def games_view(snapshot: Snapshot, skip: int, player: str | None, now: datetime) -> Games:
    """A `player` shortens only the list."""
    games = all_with_names_now(newest_first(snapshot), snapshot.state.register)
    real = [game for game in games if not game.demo]
    if player is not None:
        games = [game for game in real if folded(player) in map(folded, game.players)]
    return Games(
        games[skip : skip + _PAGE],
        len(games),
        standings.leaderboard(real),
        standings.fairness(real),
        standings.records(real),
        _evening(real, now),
    )


def bin_view(snapshot: Snapshot, skip: int, may_empty: bool) -> BinView:
    """The last to go in comes first."""
    games = sorted(snapshot.games.values(), key=lambda game: -game.document.stamp.revision)
    current = {game.label.identity: game.summary.id for game in games if not game.label.bin}
    binned = [
        BinnedGame(
            with_names_now(game.summary, snapshot.state.register),
            game.label.bin,
            current.get(game.label.identity),
        )
        for game in games
        if game.label.bin
    ]
    return BinView(binned[skip : skip + _PAGE], len(binned), may_empty)
