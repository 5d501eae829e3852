"""Which move is best: first by the lead in money that it promises, then by the chance to win."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.engine import network
from companion.engine.seat import ROLL, Seat
from companion.engine.tallies import CARDS, MOVES, PARTNERS, TICKETS, TILES
from companion.rules.editions import HouseRule
from companion.solver.kernels import Array

_KINDS = list(pairwise((TICKETS, CARDS, PARTNERS, TILES, MOVES)))
_OF_EACH_KIND = (3, 3, 2, 3)  # the most that are looked at closely
_HOPELESS = 2.5  # pounds below the best move, at a glance
_FEWEST = 6  # moves, so that advice has some to choose from
_CLOSE_TILE = 0.5  # pounds; a tile this near the best move gets odds of its own

# What the rest of the game adds to a seat's money is uncertain by about this many pounds.
# A roll's doubt is shared out among the players.
_DOUBT_AT_THE_END, _DOUBT_PER_ROLL = 0.9, 1.9
# Playing purely for the chance to win gambles too early, so it is only this share of a score.
_AMBITION = 0.7
_CAUTION = 1.3  # how much more doubt the choice assumes than there is
_DECIDED = 0.02  # with less chance than this either way, it goes back to playing for money
_MOST_FOR_RISK = 0.3  # pounds that a move can be marked down for its risk alone


class Weighed(NamedTuple):
    move: int
    lead: float  # in pounds over the average rival, counted from an arbitrary zero
    score: float  # the same, with what the move does for the chance to win


def lead_of(gains: Array, seat: int) -> Array:
    """A seat's gain less the average rival's. Seats are the last axis."""
    lead: Array = gains[..., seat] - (gains.sum(-1) - gains[..., seat]) / (gains.shape[-1] - 1)
    return lead


def shortlist(seat: Seat, least: int = 1) -> list[int]:
    """The roll, and the few moves of each kind that look best at a glance."""
    leads = np.where(seat.legal, lead_of(seat.gains, seat.number), -np.inf)
    moves = []
    for (first, stop), most in zip(_KINDS, _OF_EACH_KIND, strict=True):
        best = first + np.argsort(-leads[first:stop], kind="stable")[:most]
        moves += [move for move in best.tolist() if seat.legal[move]]
    also_ran = sorted(moves, key=lambda move: -leads[move])[: least - 1]
    return [ROLL, *(m for m in moves if leads[m] > leads.max() - _HOPELESS or m in also_ran)]


def _doubt(seat: Seat) -> float:
    rolls_each = seat.odds.length[0] / len(seat.game.players)
    return float(np.hypot(_DOUBT_AT_THE_END, _DOUBT_PER_ROLL * rolls_each**0.5))


def totals(seat: Seat) -> tuple[Array, Array]:
    """The ways that the dice can end: their chances, and [way, seat] the money then."""
    podiums, winners, losers = np.nonzero(seat.odds.outcomes)
    game, pays = seat.game, seat.piles.pays
    money = np.array([player.money for player in game.players]) + seat.leg_pays.T[podiums]
    if HouseRule.ALLOW_DEBT not in game.position.house_rules:
        money = np.maximum(money, 0)
    chances = seat.odds.outcomes[podiums, winners, losers].astype(float)
    return chances / chances.sum(), money + pays[:, 0].T[winners] + pays[:, 1].T[losers]


def shares(chances: Array, money: Array, uncertainty: float) -> Array:
    """For each seat, from `totals`."""
    odds = np.exp((money - money.max(1, keepdims=True)) / uncertainty)
    found: Array = chances @ (odds / odds.sum(1, keepdims=True))
    return found


def _log_odds(chances: Array, money: Array, uncertainty: float, seat: int) -> float:
    found = shares(chances, money, uncertainty) + 1e-300
    return float(np.log(found[seat] / np.delete(found, seat).sum()))


def _foreseen(afters: Iterable[Seat]) -> Array:
    return network.foresee(network.shipped(), np.array([after.features for after in afters]))


def weigh(seat: Seat, also: Iterable[int] = ()) -> list[Weighed]:
    """The shortlist and `also` these moves, best first."""
    own = seat.number
    moves = list(dict.fromkeys([*shortlist(seat, _FEWEST), *also]))
    afters = [seat.after(move) for move in moves]
    foreseen = _foreseen(afters)
    leads = lead_of(seat.gains[moves] + foreseen, own)
    uncertainty = _CAUTION * _doubt(seat)
    chances, money = totals(seat)
    now = _log_odds(chances, money + foreseen[0], uncertainty, own)
    richer = money + foreseen[0] + (np.arange(money.shape[1]) == own)
    per_pound = max(_log_odds(chances, richer, uncertainty, own) - now, 0.2 / uncertainty)
    ambition = _AMBITION * min(1, np.exp(-abs(now)) / _DECIDED)

    tiles = sorted((n for n, move in enumerate(moves) if move >= TILES), key=lambda n: -leads[n])
    may_end = seat.odds.length[1] > 0.1
    close = [
        n for n in tiles[: 3 if may_end else 1] if may_end or leads[n] > leads.max() - _CLOSE_TILE
    ]
    weighed = []
    for n, move in enumerate(moves):
        after, future = afters[n], foreseen[n]
        if n in close:
            after = seat.after(move, afresh=True)
            future = _foreseen([after])[0]
        elif move >= TILES:  # the outcomes are still those without it, so add its gains by hand
            after, future = seat, future + seat.gains[move]
        ways, after_money = totals(after)
        lead = float(lead_of(ways @ after_money + future, own))
        winning = (_log_odds(ways, after_money + future, uncertainty, own) - now) / per_pound
        weighed.append(Weighed(move, lead, float(ambition * winning + (1 - ambition) * lead)))
    return sorted(weighed, key=lambda one: -one.score)


def shortfall(one: Weighed, weighed: list[Weighed]) -> float:
    """In pounds behind the best. A long shot can lead by far in score, which is no real money."""
    in_money = max(other.lead for other in weighed) - one.lead
    return min(weighed[0].score - one.score, in_money + _MOST_FOR_RISK)
