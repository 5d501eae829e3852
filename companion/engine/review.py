"""A look back over a game: how the chances swung, and how well each player chose."""

from collections.abc import Callable, Iterator

import numpy as np

from companion.engine import fortunes, grading
from companion.engine.chances import chances_to_win
from companion.engine.fortunes import clues_after
from companion.engine.grading import Graded
from companion.engine.player import BATCHES
from companion.engine.recap import turning_point
from companion.engine.seat import Seat
from companion.engine.weighing import weigh
from companion.messages import Message, message
from companion.rules import words
from companion.rules.actions import Correction, Finish
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.record import Record
from companion.solver import report
from companion.solver.answers import Moment, PlayerReview, Review
from companion.solver.cards import Clue

_MOST_PREPARED = 150  # steps; the caches hold no more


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


def _verdict(history: History, name: str, moves: list[Graded], parts: list[float]) -> PlayerReview:
    set_by_hand = sum(
        step.after.money[name] - step.before.money[name]
        for step in history.steps
        if isinstance(step.action, Correction) and name in step.before.names
    )
    winnings = history.game.money[name] - history.first_money(name) - set_by_hand
    moves = grading.once_each(moves)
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
    names, before = history.game.names, clues_after(history, 0)
    timeline = [_moment(history.start, before, message("deed.start"))]
    moves, parts = [], np.zeros((3, len(names)))
    for number, step in enumerate(history.steps, 1):
        between_steps()
        after = before if step.after.cards is step.before.cards else clues_after(history, number)
        if graded := grading.graded(history, number, before):
            moves.append(graded)
        found = fortunes.parts(step, (before, after), graded.decision.worth if graded else None)
        parts[:, [names.index(name) for name in step.before.names]] += found
        timeline.append(_moment(step.after, after, words.done(step.action, step.before)))
        before = after
    players = {
        name: _verdict(history, name, [move for move in moves if move.seat.name == name], own)
        for name, own in zip(names, parts.T.tolist(), strict=True)
    }
    return Review(timeline, turning_point(history), players)


def prepare(history: History, first: int) -> Iterator[int]:
    """Fill the caches for the steps from `first` on. Yields how many steps have been done."""
    for index, step in enumerate(history.steps[first:_MOST_PREPARED], first):
        clues, name = clues_after(history, index), step.action.player
        graded = grading.graded(history, index + 1, clues)
        if not graded and name and isinstance(step.action, Finish) and not step.problem:
            weigh(Seat.at(step.before.known_to(name), name, clues, BATCHES))
        report.rough_odds(step.after.position)
        yield index + 1
