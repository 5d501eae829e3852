"""Odds of winning and losing the race: exact in the first edition, sampled in the second."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, count, permutations

import numpy as np

from companion.rules.track import Position
from companion.solver import kernels, packing
from companion.solver.kernels import Array
from companion.solver.leg import leg_odds

ROUGH = 0.005
SHARP = 0.001
_BATCH = 40_000  # enough for ROUGH whatever the odds are
_Z = 1.96
_DRAWS = np.array(list(permutations(range(6), 5)))


@dataclass(frozen=True)
class RaceOdds:
    """Racers are in the edition's order."""

    winner: Array
    loser: Array
    margin: float  # the widest 95% half-width; 0 if exact


@cache
def first_edition_table() -> Array:
    arrangements = combinations_with_replacement(range(kernels.FIRST, kernels.LAST + 1), 5)
    boards = [
        sum(
            (space * 8 + spaces[:rank].count(space)) << 8 * rank
            for rank, space in enumerate(spaces)
        )
        for spaces in sorted(arrangements, key=sum, reverse=True)
    ]
    return kernels.first_edition_table(np.array(boards))


def sharpening(position: Position) -> Iterator[RaceOdds]:
    """Ever better answers, some 15 ms apart, ending with a margin of at most SHARP.

    The seeds are fixed, so a position always gives the same answers.
    """
    if position.race_over:
        places = leg_odds(position).places
        yield RaceOdds(places[0], places[-1], 0.0)
        return
    rankings, _, boards, chances = packing.play_leg(packing.pack(position), keep_ends=True)
    exact = packing.places(rankings)[[0, -1]]
    if position.edition.number == 1 and len(boards):
        exact += kernels.look_up(first_edition_table(), boards, chances)
    if position.edition.number == 1 or not len(boards):
        yield RaceOdds(exact[0], exact[1], 0.0)
        return
    undecided, tally = chances.sum(), np.zeros((2, 5))
    for batch in count(1):
        tally += packing.places(kernels.sample_races(boards, chances, _DRAWS, _BATCH, batch))[
            [0, -1]
        ]
        races = batch * _BATCH
        share = (tally + 2) / (races + 4)  # Agresti-Coull, so that "never seen" has a margin too
        margin = float(undecided * _Z * np.sqrt(share * (1 - share) / races).max())
        odds = exact + undecided * tally / races
        yield RaceOdds(odds[0], odds[1], margin)
        if margin <= SHARP:
            return


def race_odds(position: Position, margin: float = SHARP) -> RaceOdds:
    return next(odds for odds in sharpening(position) if odds.margin <= max(margin, SHARP))
