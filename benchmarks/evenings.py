"""Seeded games among a mixed field, for measuring the hints and the review."""

import random
import statistics

from benchmarks.tournament import play
from companion.rules.history import History

FIELD = ("level 3", "level 2", "level 1", "greedy", "greedy", "wary", "bettor", "casual")
_TABLES = ((1, 2), (1, 4), (2, 3), (2, 4), (1, 5), (2, 6), (2, 6), (2, 7))  # edition and players


def evening(seed: int) -> tuple[History, list[str]]:
    """A game, and who played each seat."""
    edition, players = _TABLES[seed % len(_TABLES)]
    seats = random.Random(seed).choices(FIELD, k=players)
    return play(seed, edition, seats)[0], seats


def mean_by_game(games: list[list[float]]) -> str:
    """With a 95% interval that allows for values from one game being alike."""
    count = sum(map(len, games))
    mean = sum(map(sum, games)) / count
    spread = statistics.stdev(sum(values) - mean * len(values) for values in games)
    return f"{mean:.2f} ± {1.96 * spread * len(games) ** 0.5 / count:.2f}"
