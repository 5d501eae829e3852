"""Each decision against the engine's choice, on what its player could know then."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from companion.engine import advice
from companion.engine.player import BATCHES
from companion.engine.seat import Seat, dawdled
from companion.engine.weighing import Weighed, shortfall, weigh
from companion.rules.actions import PILES, Action, Finish, NoTurn, Roll, Ticket
from companion.rules.game import Game
from companion.rules.history import History
from companion.solver import report, worth
from companion.solver.answers import Decision, Grade, Puzzle
from companion.solver.cards import Clue
from companion.solver.worth import Worth

# The most that each grade may cost, in pounds. The engine's own error is about the first.
_GRADES: tuple[tuple[float, Grade], ...] = (
    (0.1, "best"),
    (0.4, "good"),
    (0.9, "inaccurate"),
    (1.8, "mistake"),
    (math.inf, "blunder"),
)
_HALVING = 0.7  # pounds of cost that halve a move's accuracy
_PUZZLES, _CHOICES = 3, 4


class Situation(NamedTuple):
    """What a player knew, in a form that a cache can look up."""

    game: Game
    name: str
    clues: tuple[Clue, ...]
    has_dawdled: bool

    def seat(self) -> Seat:
        return Seat.at(self.game, self.name, self.clues, BATCHES, self.has_dawdled)


class Graded(NamedTuple):
    decision: Decision
    seat: Seat
    played: Weighed
    weighed: list[Weighed]  # what it is measured against, best first


@lru_cache(maxsize=256)
def _weighed(situation: Situation, move: int) -> list[Weighed]:
    return weigh(situation.seat(), also=[move])


def _grade(cost: float) -> Grade:
    return next(grade for most, grade in _GRADES if cost <= most)


def _measured(decision: Decision, seat: Seat, played: Weighed, weighed: list[Weighed]) -> Graded:
    cost = shortfall(played, weighed)
    instead = report.deed(Worth(seat.action(weighed[0].move), 0), seat.game)
    decision = structs.replace(decision, cost=cost, instead_message=instead, grade=_grade(cost))
    return Graded(decision, seat, played, weighed)


def graded(history: History, number: int, clues: tuple[Clue, ...]) -> Graded | None:
    """Steps count from 1. None if it was no decision, or was a card whose colour is not known."""
    step = history.steps[number - 1]
    name, action = step.action.player, step.action
    secret = isinstance(action, Finish) and not action.camel
    if step.problem or not name or secret or isinstance(action, NoTurn):
        return None
    game = step.before.known_to(name)
    situation = Situation(game, name, clues, dawdled(history.steps[: number - 1], name))
    seat = situation.seat()
    made: Action | None = None if isinstance(action, Roll) else replace(action, leg=None)
    move = seat.move_of(made)
    weighed = _weighed(situation, move)
    pounds = worth.worth_of(game, made, report.rough_odds(game.position), seat.piles)
    said = report.deed(Worth(made, 0), game)
    played = next(one for one in weighed if one.move == move)
    unmeasured = Decision(number, game.leg, said, pounds, 0, said, "best")
    return _measured(unmeasured, seat, played, weighed)


def _chance(seat: Seat, one: Weighed) -> object:
    """What makes two turns' moves the same chance. A roll is a new one each time."""
    match action := seat.action(one.move):
        case Finish():
            return action
        case Ticket():
            return seat.game.leg, action
    return action and (seat.game.leg, type(action))


def _without(chance: object, counted_at: int, move: Graded) -> Graded:
    decision, seat, played, weighed = move
    rest = [one for one in weighed if one is played or _chance(seat, one) != chance]
    if rest[0] is not weighed[0]:
        decision = structs.replace(decision, counted_at=counted_at)
    return _measured(decision, seat, played, rest) if len(rest) < len(weighed) else move


def once_each(moves: list[Graded]) -> list[Graded]:
    """One player's moves, with each missed chance counted only where it cost most."""
    counted: list[Graded] = []
    while moves:
        worst, *moves = sorted(moves, key=lambda move: -move.decision.cost)
        counted.append(worst)
        if _is_poor(worst) and (chance := _chance(worst.seat, worst.weighed[0])):
            moves = [_without(chance, worst.decision.step, move) for move in moves]
    return sorted(counted, key=lambda move: move.decision.step)


def _is_poor(move: Graded) -> bool:
    return move.decision.grade not in ("best", "good")


def accuracy(decisions: list[Decision]) -> float | None:
    """From 0 to 100: the mean over moves of a score that is 100 for the engine's own."""
    scores = [100 * 0.5 ** (decision.cost / _HALVING) for decision in decisions]
    return sum(scores) / len(scores) if scores else None


def _puzzle(found: Graded) -> Puzzle:
    decision, seat, played, weighed = found
    game = seat.game
    others = [one for one in advice.distinct(seat, weighed) if one is not played]
    choices = [played, *others[: _CHOICES - 1]]
    random.Random(decision.step).shuffle(choices)
    race, piles = report.rough_odds(game.position), Counter(card.pile for card in game.cards)
    return Puzzle(
        step=decision.step,
        leg=decision.leg,
        choices=advice.advised(seat, choices, weighed, race),
        played=choices.index(played),
        tickets={player.name: player.tickets for player in game.players},
        piles={pile: piles[pile] for pile in PILES},
    )


def puzzles(moves: list[Graded]) -> list[Puzzle]:
    """A player's worst moves, worst first, leaving out any that were good enough."""
    poor = sorted(filter(_is_poor, moves), key=lambda one: -one.decision.cost)
    return [_puzzle(one) for one in poor[:_PUZZLES]]
