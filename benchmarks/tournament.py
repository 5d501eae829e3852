"""python -m benchmarks.tournament [TABLE...]: one player against a field, as rows of a table.

Each seed gives a start and a sequence of dice, and is played once with the player in each seat.
The intervals are 95%, over seeds. A shared win counts as a share. An illegal move stops the run.
"""

import argparse
import math
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.opponents import PLAYERS
from companion.engine.training.dealing import any_start, next_roll
from companion.rules.history import History


class Table(NamedTuple):
    edition: int
    field: tuple[str, ...]


TABLES = {
    "four-1": Table(1, ("greedy",) * 3),
    "four-2": Table(2, ("greedy",) * 3),
    "six-2": Table(2, ("greedy",) * 5),
    "two-1": Table(1, ("greedy",)),
    "mixed-1": Table(1, ("bettor", "casual", "cautious")),
    "mixed-2": Table(2, ("bettor", "casual", "cautious")),
    "wary-1": Table(1, ("wary",) * 3),
}


class Result(NamedTuple):
    wins: float
    lead: float  # pounds over the average rival
    slowest: float  # seconds of this process's time, for one move


def play(seed: int, edition: int, seats: list[str], watched: int = 0) -> tuple[History, float]:
    """Also gives the longest that the watched seat took over a move."""
    history, slowest = History(any_start(random.Random(seed), edition, len(seats))), 0.0
    while not (game := history.game).over:
        began = time.process_time()
        action = PLAYERS[seats[game.seat_to_act]](history)
        if game.seat_to_act == watched:
            slowest = max(slowest, time.process_time() - began)
        history = history.then(action or next_roll(seed, game))
    return history, slowest


def in_every_seat(player: str, table: Table, seed: int) -> Result:
    field, results = random.Random(seed).sample(table.field, len(table.field)), []
    for seat in range(len(field) + 1):
        history, slowest = play(seed, table.edition, [*field[:seat], player, *field[seat:]], seat)
        game, name = history.game, history.game.names[seat]
        rivals = [money for other, money in game.money.items() if other != name]
        lead = game.money[name] - statistics.mean(rivals)
        results.append(Result((name in game.winners) / len(game.winners), lead, slowest))
    wins, leads, times = zip(*results, strict=True)
    return Result(statistics.mean(wins), statistics.mean(leads), max(times))


def interval(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def warm_up() -> None:
    for edition in (1, 2):
        play(0, edition, ["level 3", "greedy", "greedy"])


def main(given: argparse.Namespace) -> None:
    warm_up()
    with ProcessPoolExecutor(given.jobs, initializer=warm_up) as pool:
        for name in given.tables:
            table = TABLES[name]
            seats = len(table.field) + 1
            seeds = range(given.seed, given.seed + math.ceil(given.games / seats))
            results = list(pool.map(partial(in_every_seat, given.player, table), seeds))
            wins, leads, times = zip(*results, strict=True)
            cells = (
                *(name, given.player, seats * len(seeds)),
                *(interval([100 * share for share in wins]), interval(list(leads))),
                f"{1000 * max(times):.0f} ms",
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("--player", choices=PLAYERS, default="level 3")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--jobs", type=int, default=1)
    main(parser.parse_args())
