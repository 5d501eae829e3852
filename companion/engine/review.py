"""A look back over a game: how the chances swung, and how well each player chose."""

from collections.abc import Callable, Iterator

import numpy as np

from companion.engine import fortunes, grading
from companion.engine.chances import chances_to_win
from companion.engine.grading import Graded
from companion.engine.outlook import race_odds
from companion.engine.player import BATCHES
from companion.engine.seat import Seat
from companion.engine.weighing import weigh
from companion.messages import Message, message
from companion.rules import words
from companion.rules.actions import Correction, Finish, Roll
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.record import Record
from companion.solver import cards, report
from companion.solver.answers import Moment, PlayerReview, Review, TurningPoint
from companion.solver.cards import Clue

_MOST_PREPARED = 150  # steps; the caches hold no more


def _clues(history: History, steps: int) -> tuple[Clue, ...]:
    return cards.clues(History(history.start, history.steps[:steps]), race_odds)


def _chances(game: Game, clues: tuple[Clue, ...]) -> dict[str, float]:
    """With hindsight on the colours of the cards, but none on the dice."""
    if game.scored or not game.players:
        return {name: (name in game.winners) / len(game.winners) for name in game.names}
    if game.over:
        money = fortunes.prospects(game, clues)
        shares = (money == money.max()) / (money == money.max()).sum()
    else:
        shares = chances_to_win(Seat.at(game, str(game.turn), clues, BATCHES))
    return dict(zip(game.names, shares.round(4).tolist(), strict=True))


def _moment(game: Game, clues: tuple[Clue, ...], said: Message) -> Moment:
    winner = report.by_racer(game.position, report.rough_odds(game.position).winner)
    return Moment(said, game.leg, winner, game.money, _chances(game, clues))


def _turning_point(history: History, timeline: list[Moment]) -> TurningPoint | None:
    """The roll that did most for the camel that won, or that now leads."""
    camel = history.game.position.ranking[0]
    chances = [moment.winner[camel] for moment in timeline]
    rolls = [
        n for n, s in enumerate(history.steps, 1) if isinstance(s.action, Roll) and not s.problem
    ]
    if not rolls:
        return None
    n = max(rolls, key=lambda n: chances[n] - chances[n - 1])
    leg = history.steps[n - 1].before.leg
    return TurningPoint(n, leg, timeline[n].message, camel, chances[n - 1], chances[n])


def _verdict(history: History, name: str, moves: list[Graded], parts: list[float]) -> PlayerReview:
    set_by_hand = sum(
        step.after.money[name] - step.before.money[name]
        for step in history.steps
        if isinstance(step.action, Correction) and name in step.before.names
    )
    winnings = history.game.money[name] - history.first_money(name) - set_by_hand
    decisions, (judgement, luck, rivals) = [move.decision for move in moves], parts
    costly = (decision for decision in decisions if decision.grade != "best")
    return PlayerReview(
        winnings=winnings,
        judgement=judgement,
        luck=luck,
        rivals=rivals,
        other=round(winnings - sum(parts), 9) + 0.0,  # never -0.0
        accuracy=grading.accuracy(decisions),
        best=max(decisions, key=lambda decision: decision.worth - decision.cost, default=None),
        costliest=max(costly, key=lambda decision: decision.cost, default=None),
        decisions=decisions,
        puzzles=grading.puzzles(moves),
    )


def review(history: History, between_steps: Callable[[], None] = lambda: None) -> Review:
    """`between_steps` may raise, to give the review up."""
    history = known_to(Record(history)).history
    names, before = history.game.names, _clues(history, 0)
    timeline = [_moment(history.start, before, message("deed.start"))]
    moves, parts = [], np.zeros((3, len(names)))
    for number, step in enumerate(history.steps, 1):
        between_steps()
        after = before if step.after.cards is step.before.cards else _clues(history, number)
        if graded := grading.graded(history, number, before):
            moves.append(graded)
        found = fortunes.parts(step, (before, after), graded.decision.worth if graded else None)
        parts[:, [names.index(name) for name in step.before.names]] += found
        timeline.append(_moment(step.after, after, words.done(step.action, step.before)))
        before = after
    players = {
        name: _verdict(history, name, [move for move in moves if move.situation.name == name], own)
        for name, own in zip(names, parts.T.tolist(), strict=True)
    }
    return Review(timeline, _turning_point(history, timeline), players)


def prepare(history: History, first: int) -> Iterator[int]:
    """Fill the caches for the steps from `first` on. Yields how many steps have been done."""
    for index, step in enumerate(history.steps[first:_MOST_PREPARED], first):
        clues, name = _clues(history, index), step.action.player
        graded = grading.graded(history, index + 1, clues)
        if not graded and name and isinstance(step.action, Finish) and not step.problem:
            weigh(Seat.at(step.before.known_to(name), name, clues, BATCHES))
        report.rough_odds(step.after.position)
        yield index + 1
