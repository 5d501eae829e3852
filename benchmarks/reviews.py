"""python -m benchmarks.reviews [GAMES]: the review's calibration, luck, accuracy and speed."""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import product

from benchmarks.evenings import evening, mean_by_game
from benchmarks.tournament import warm_up
from companion.engine import grading, outlook
from companion.engine.recap import recap
from companion.engine.review import prepare, review
from companion.rules.history import History
from companion.rules.knowledge import without_secrets
from companion.solver import leg, report

_BANDS = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1.01)
_TIMED = 16  # games


def _forget() -> None:
    for cached in (outlook._outlook, outlook._trials, grading._weighed, report.rough_odds):
        cached.cache_clear()
    leg._solve.cache_clear()


def _seconds(work: Callable[[History], object], history: History, prepared: bool) -> float:
    """The preparing sees no card's colour, as with paper cards."""
    _forget()
    if prepared:
        list(prepare(history.with_actions(without_secrets(history.actions)), 0))
    began = time.process_time()
    work(history)
    return time.process_time() - began


def main(games: int) -> None:
    warm_up()
    bands, players = (defaultdict(lambda: [[] for _ in range(games)]) for _ in range(2))
    for seed in range(games):
        history, seats = evening(seed)
        found = review(history)
        for moment in found.timeline[:-1]:
            for name, chance in moment.chances.items():
                band = next(top for top in _BANDS if chance < top)
                bands[band][seed].append((100 * chance, 100 * found.timeline[-1].chances[name]))
        for seat, verdict in zip(seats, found.players.values(), strict=True):
            for kind in (seat, "all"):
                players[kind][seed].append(verdict)
    for _, by_game in sorted(bands.items()):
        said = statistics.mean(said for pairs in by_game for said, _ in pairs)
        print(f"| {said:.0f} | {mean_by_game([[won for _, won in pairs] for pairs in by_game])} |")
    for kind, by_game in sorted(players.items()):
        figures = (
            mean_by_game([[getattr(verdict, part) for verdict in some] for some in by_game])
            for part in ("accuracy", "judgement", "luck", "rivals")
        )
        print(f"| {kind} | {' | '.join(figures)} |")
    histories = [evening(seed)[0] for seed in range(_TIMED)]
    for work, prepared in product((review, recap), (False, True)):
        times = [_seconds(work, history, prepared) for history in histories]
        figures = f"median {statistics.median(times):.2f} s, most {max(times):.2f}"
        print(f"{work.__name__}, prepared {prepared}: {figures}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
