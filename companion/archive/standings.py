"""What past games add up to: the leaderboard, and the test of the dice."""

import math
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from companion.messages import Message, message
from companion.rules.editions import VALUES
from companion.rules.notation import folded
from companion.storage.games import Summary

_ENOUGH_ROLLS = 30
_FALSE_ALARMS = 0.01  # for all the dice together


class Standing(Struct):
    name: str
    best: int
    games: int = 0
    wins: int = 0
    total: int = 0
    computer: int | None = None  # its level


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
        for name, money in game.money.items():
            if name in game.left:
                continue
            level = game.computers.get(name)
            row = rows.setdefault((folded(name), level), Standing(name, money, computer=level))
            row.games += 1
            row.wins += name in game.winners
            row.total += money
            row.best = max(row.best, money)
    return sorted(rows.values(), key=lambda row: (-row.wins, -row.total / row.games))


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
