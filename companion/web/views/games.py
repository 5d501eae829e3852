"""The lists of stored games."""

from msgspec import Struct

from companion.archive.people import all_with_names_now, with_names_now
from companion.archive.standings import Fairness, Standing, fairness, leaderboard
from companion.running.snapshots import Snapshot
from companion.storage.games import Summary
from companion.table.filing import Bin

_PAGE = 30  # games


class Games(Struct, frozen=True):
    games: list[Summary]
    count: int
    leaderboard: list[Standing]
    fairness: list[Fairness]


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


def games_view(snapshot: Snapshot, skip: int) -> Games:
    games = all_with_names_now(newest_first(snapshot), snapshot.state.register)
    real = [game for game in games if not game.demo]
    return Games(games[skip : skip + _PAGE], len(games), leaderboard(real), fairness(real))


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
