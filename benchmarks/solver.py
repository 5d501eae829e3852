"""python -m benchmarks.solver [BASELINE.py]: the solver's speed on one core, with cold caches."""

import runpy
import sys
from functools import partial

from benchmarks.timing import milliseconds, use_one_core
from companion.engine.warm import warm
from companion.rules.game import new_game
from companion.solver import cards, leg, race, report, worth
from companion.solver.answers import Odds
from tests.games import position, position_json

STARTS = {
    1: position({1: "blue green", 2: "yellow white", 3: "orange"}, edition=1),
    2: position({1: "blue red", 2: "green", 3: "yellow purple", 14: "black", 15: "white"}),
}
BASELINE_RACES = 5000


def main(path: str) -> None:
    use_one_core()
    warm()
    baseline, plain_leg, plain_race = runpy.run_path(path), {}, {}
    for edition, start in STARTS.items():
        given = position_json(start)
        plain_leg[edition] = milliseconds(partial(baseline["leg_odds"], given), 3)
        sample = partial(baseline["race_odds"], given, BASELINE_RACES)
        plain_race[edition] = milliseconds(sample, 3) / BASELINE_RACES

    def plain_race_to(edition: int, margin: float) -> float:
        """The baseline's time for as many races as that margin needs."""
        odds = race.race_odds(STARTS[edition])
        variance = max(p * (1 - p) for p in (*odds.winner, *odds.loser))
        return plain_race[edition] * variance * (1.96 / margin) ** 2

    def every_move() -> None:
        game = new_game(STARTS[2], list("ABCDEF"))
        report.with_details(Odds(), game)
        worth.worth_of_moves(
            game, "A", race.race_odds(STARTS[2], race.ROUGH), cards.piles(game, ())
        )

    rough, sharp = (
        partial(race.race_odds, STARTS[2], margin) for margin in (race.ROUGH, race.SHARP)
    )
    rows = [
        ("exact leg, second edition", partial(leg.leg_odds, STARTS[2]), 2, plain_leg[2]),
        ("exact leg, first edition", partial(leg.leg_odds, STARTS[1]), 0.5, plain_leg[1]),
        # The baseline can only sample a race, which is other work.
        ("exact race, first edition", partial(race.race_odds, STARTS[1]), 5, None),
        ("race to ±0.5, second edition", rough, 30, plain_race_to(2, race.ROUGH)),
        ("race to ±0.1, second edition", sharp, 600, plain_race_to(2, race.SHARP)),
        ("every move valued", every_move, 80, 21 * plain_leg[2] + plain_race_to(2, race.ROUGH)),
    ]
    print("| | ms | target | baseline, ms | times faster |\n|---|---|---|---|---|")
    for name, work, target, plain in rows:
        ours = milliseconds(work, 21, leg._solve.cache_clear)
        compared = f"{plain:,.0f} | {plain / ours:,.0f}" if plain else " | "
        print(f"| {name} | {ours:.3g} | {target} | {compared} |")
    table = race.first_edition_table
    print(f"The first edition's table takes {milliseconds(table, 5, table.cache_clear):.0f} ms.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "../shared/odds/baseline.py")
