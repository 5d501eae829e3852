"""Past games: their summaries, a leaderboard, a test of the dice, and a spreadsheet."""

import csv
import io
import math
from collections import Counter
from collections.abc import Sequence

from companion.rules import notation
from companion.rules.actions import Roll
from companion.rules.editions import VALUES
from companion.rules.fields import Json
from companion.rules.history import History

_ENOUGH_ROLLS = 30
_FALSE_ALARMS = 0.01  # for all the dice together


def summary(history: History) -> Json:
    game = history.game
    rolls = [s.action for s in history.steps if isinstance(s.action, Roll) and not s.problem]
    faces: dict[str, list[int]] = {}
    for roll in rolls:
        faces.setdefault(game.edition.die_of(roll.camel), [0] * len(VALUES))[roll.value - 1] += 1
    finished = game.scored and not history.provisional
    return {
        "edition": game.edition.number,
        "players": game.names,
        "legs": game.leg,
        "finished": finished,
        "camel": game.position.ranking[0] if game.over else None,
        "money": game.money if finished else {},
        "winners": game.winners if finished else [],
        "faces": faces,
    }


def leaderboard(summaries: Sequence[Json]) -> list[Json]:
    """Over finished games. Names that differ only in letter case are one player."""
    rows: dict[str, Json] = {}
    for game in summaries:
        for name, money in game["money"].items():
            row = rows.setdefault(
                name.casefold(), {"name": name, "games": 0, "wins": 0, "total": 0, "best": money}
            )
            row["games"] += 1
            row["wins"] += name in game["winners"]
            row["total"] += money
            row["best"] = max(row["best"], money)
    return sorted(rows.values(), key=lambda row: (-row["wins"], -row["total"] / row["games"]))


def fairness(summaries: Sequence[Json]) -> list[Json]:
    """Pearson's chi-squared test of each die's three values."""
    tallies: dict[tuple[int, str], Counter[int]] = {}
    for game in summaries:
        for die, counts in game["faces"].items():
            tallies.setdefault((game["edition"], die), Counter()).update(dict(enumerate(counts)))
    rows = []
    for (edition, die), tally in sorted(tallies.items()):
        counts, even = [tally[n] for n in range(len(VALUES))], tally.total() / len(VALUES)
        chance = math.exp(
            -sum((n - even) ** 2 / even for n in counts) / 2
        )  # two degrees of freedom
        verdict = "looks fair" if chance * len(tallies) >= _FALSE_ALARMS else "looks uneven"
        if tally.total() < _ENOUGH_ROLLS:
            verdict = "too few rolls to say"
        rows.append(
            {"edition": edition, "die": die, "counts": counts, "chance": chance, "verdict": verdict}
        )
    return rows


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def as_csv(history: History, with_money: bool) -> str:
    """One row an action. It begins with a byte-order mark, so that Excel reads it as UTF-8."""
    columns = ["leg", "player", "action", "camel", "value", "space", "effect", "pile", "with"]
    names = history.start.names if with_money else ()
    rows: list[list[object]] = [["number", *columns, "flagged", *(f"money of {n}" for n in names)]]
    for number, step in enumerate(history.steps, 1):
        action = notation.action_json(step.action) | {"leg": step.before.leg}
        money = [step.after.money[name] for name in names]
        rows.append([number, *(action.get(column) for column in columns), step.problem, *money])
    text = io.StringIO()
    csv.writer(text).writerows([map(_as_text, row) for row in rows])
    return "\ufeff" + text.getvalue()
