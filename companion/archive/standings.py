"""What past games add up to: evenings, the leaderboard, records, and the test of the dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct

from companion.messages import Message, message
from companion.rules.editions import VALUES
from companion.rules.notation import folded
from companion.storage.games import Summary

_ONE_EVENING = timedelta(hours=6)  # between games
_ENOUGH_ROLLS = 30
_FALSE_ALARMS = 0.01  # for all the dice together


class Standing(Struct):
    name: str
    best: int
    games: int = 0
    wins: int = 0
    total: int = 0
    computer: int | None = None  # its level
    by_chance: float = 0.0  # the wins of an average player at the same tables


class Best(Struct, frozen=True):
    game: int
    message: Message


class Fairness(Struct, frozen=True):
    edition: int
    die: str
    counts: list[int]
    chance: float
    message: Message


def leaderboard(summaries: Iterable[Summary]) -> list[Standing]:
    """Over finished games. Names that differ only in letter case are one player, and a game
    does not count for one who left it.

    A computer has a row of its own for each level.
    """
    rows: dict[tuple[str, int | None], Standing] = {}
    for game in summaries:
        stayed = {name: money for name, money in game.money.items() if name not in game.left}
        for name, money in stayed.items():
            level = game.computers.get(name)
            row = rows.setdefault((folded(name), level), Standing(name, money, computer=level))
            row.games += 1
            row.wins += name in game.winners
            row.by_chance += len(stayed.keys() & game.winners) / len(stayed)
            row.total += money
            row.best = max(row.best, money)
    return sorted(rows.values(), key=lambda row: (-row.wins, -row.total / row.games))


def follows(time: datetime, game: Summary) -> bool:
    """Whether that is less than six hours from the game."""
    if not game.started:
        return False
    began = datetime.fromisoformat(game.started)
    return -_ONE_EVENING < time - began < _ONE_EVENING + timedelta(seconds=game.seconds)


def last_evening(newest_first: Sequence[Summary]) -> Sequence[Summary]:
    for count, (later, earlier) in enumerate(pairwise(newest_first), 1):
        if not (later.started and follows(datetime.fromisoformat(later.started), earlier)):
            return newest_first[:count]
    return newest_first


def _runs(oldest_first: Iterable[Summary]) -> Iterator[tuple[int, Best]]:
    runs = Counter[str]()
    for game in oldest_first:
        for name in game.money.keys() - game.left - game.computers.keys():
            count = runs[folded(name)] = runs[folded(name)] + 1 if name in game.winners else 0
            if count > 1:
                yield count, Best(game.id, message("records.run", player=name, count=count))


def _of_game(game: Summary) -> Iterator[tuple[int, Best]]:
    people = [name for name in game.winners if name not in game.computers]
    most, second, *_ = sorted(game.money.values(), reverse=True)
    if people:
        yield most, Best(game.id, message("records.richest", players=people, amount=most))
    if people and most > second:
        said = message("records.margin", players=people, amount=most - second)
        yield most - second, Best(game.id, said)
    yield game.legs, Best(game.id, message("records.longest", count=game.legs))
    if minutes := round(game.seconds / 60):
        yield -game.seconds, Best(game.id, message("records.quickest", count=minutes))


def records(newest_first: Sequence[Summary]) -> list[Best]:
    """Once there are two finished games to compare. Whoever set a record first keeps it."""
    games = [game for game in reversed(newest_first) if len(game.money) > 1]
    best: dict[str, tuple[int, Best]] = {}
    for size, found in (*(one for game in games for one in _of_game(game)), *_runs(games)):
        if size > best.setdefault(found.message.code, (size, found))[0]:
            best[found.message.code] = size, found
    return [found for _, found in best.values()] if len(games) > 1 else []


def fairness(summaries: Iterable[Summary]) -> list[Fairness]:
    """Pearson's chi-squared test of each die's three values."""
    tallies: dict[tuple[int, str], list[list[int]]] = defaultdict(list)
    for game in summaries:
        for die, counts in game.faces.items():
            tallies[game.edition, die].append(counts)
    rows = []
    for (edition, die), by_game in sorted(tallies.items()):
        counts = list(map(sum, zip(*by_game, strict=True)))
        even = sum(counts) / len(VALUES)
        chi_squared = sum((n - even) ** 2 / even for n in counts)
        chance = math.exp(-chi_squared / 2)  # with two degrees of freedom
        code = "fairness.fair" if chance * len(tallies) >= _FALSE_ALARMS else "fairness.uneven"
        verdict = message("fairness.too_few" if sum(counts) < _ENOUGH_ROLLS else code)
        rows.append(Fairness(edition, die, counts, chance, verdict))
    return rows
