"""Past games in brief: their summaries, a leaderboard, and a test of the dice."""

import math
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from companion.messages import Message, message
from companion.rules.actions import Roll
from companion.rules.editions import VALUES
from companion.rules.notation import folded
from companion.rules.record import Record

_ENOUGH_ROLLS = 30
_FALSE_ALARMS = 0.01  # for all the dice together


class Summary(Struct, frozen=True):
    id: int
    started: str
    edition: int
    players: tuple[str, ...]
    legs: int
    finished: bool
    provisional: bool
    camel: str | None  # that won the race
    money: dict[str, int]
    winners: list[str]
    faces: dict[str, list[int]]  # how often each die showed 1, 2 and 3
    computers: dict[str, int] = {}  # their levels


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


def summary(number: int, record: Record) -> Summary:
    """It is public, so it has a result only once every card has been turned."""
    history, game = record.history, record.history.game
    rolls = (s.action for s in history.steps if type(s.action) is Roll and not s.problem)
    faces: dict[str, list[int]] = {}
    for (camel, value), times in Counter((roll.camel, roll.value) for roll in rolls).items():
        faces.setdefault(game.edition.die_of(camel), [0] * len(VALUES))[value - 1] += times
    finished = record.finished and not history.provisional
    return Summary(
        id=number,
        started=record.started or "",
        edition=game.edition.number,
        players=game.names,
        legs=game.leg,
        finished=finished,
        provisional=history.provisional,
        camel=game.position.ranking[0] if game.over else None,
        money=game.money if finished else {},
        winners=game.winners if finished else [],
        faces=faces,
        computers=record.options.computers,
    )


def leaderboard(summaries: Iterable[Summary]) -> list[Standing]:
    """Over finished games. Names that differ only in letter case are one player.

    A computer has a row of its own for each level.
    """
    rows: dict[tuple[str, int | None], Standing] = {}
    for game in summaries:
        for name, money in game.money.items():
            level = game.computers.get(name)
            row = rows.setdefault((folded(name), level), Standing(name, money, computer=level))
            row.games += 1
            row.wins += name in game.winners
            row.total += money
            row.best = max(row.best, money)
    return sorted(rows.values(), key=lambda row: (-row.wins, -row.total / row.games))


def fairness(summaries: Iterable[Summary]) -> list[Fairness]:
    """Pearson's chi-squared test of each die's three values."""
    tallies: dict[tuple[int, str], list[int]] = {}
    for game in summaries:
        for die, counts in game.faces.items():
            so_far = tallies.get((game.edition, die), [0] * len(VALUES))
            tallies[game.edition, die] = [a + b for a, b in zip(so_far, counts, strict=True)]
    rows = []
    for (edition, die), counts in sorted(tallies.items()):
        even = sum(counts) / len(VALUES)
        chi_squared = sum((n - even) ** 2 / even for n in counts)
        chance = math.exp(-chi_squared / 2)  # with two degrees of freedom
        code = "fairness.fair" if chance * len(tallies) >= _FALSE_ALARMS else "fairness.uneven"
        verdict = message("fairness.too_few" if sum(counts) < _ENOUGH_ROLLS else code)
        rows.append(Fairness(edition, die, counts, chance, verdict))
    return rows
