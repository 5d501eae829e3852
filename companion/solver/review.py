"""A look back over a game: how the odds swung, and how well each player chose."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from companion.messages import Message, english, message
from companion.rules import words
from companion.rules.actions import Correction, Finish, Roll
from companion.rules.game import Game
from companion.rules.history import History, Step
from companion.rules.track import Position
from companion.solver import report, worth
from companion.solver.answers import Decision, Moment, PlayerReview, Review, TurningPoint
from companion.solver.race import ROUGH, RaceOdds, race_odds


@lru_cache(maxsize=512)
def rough_odds(position: Position) -> RaceOdds:
    return race_odds(position, ROUGH)


def _decision(number: int, step: Step) -> Decision | None:
    """A move against the others open to its player, on what that player could know."""
    action, name = step.action, step.action.player
    secret = isinstance(action, Finish) and not action.camel
    if step.problem or not name or secret or isinstance(action, Correction):
        return None
    game = step.before
    moves = worth.worth_of_moves(game, name, rough_odds(game.position))
    wanted = None if isinstance(action, Roll) else replace(action, leg=None)
    chosen = next(move for move in moves if move.action == wanted)
    cost = max(0.0, moves[0].pounds - chosen.pounds)
    said, instead = (report.deed(move, game) for move in (chosen, moves[0]))
    return Decision(
        number, game.leg, english(said), said, chosen.pounds, cost, english(instead), instead
    )


def _moment(game: Game, said: Message) -> Moment:
    winner = report.by_racer(game.position, rough_odds(game.position).winner)
    return Moment(english(said), said, game.leg, winner, game.money)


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
    return TurningPoint(
        n, leg, timeline[n].words, timeline[n].message, camel, chances[n - 1], chances[n]
    )


def _verdict(history: History, name: str, decisions: list[Decision]) -> PlayerReview:
    set_by_hand = sum(
        step.after.money[name] - step.before.money[name]
        for step in history.steps
        if isinstance(step.action, Correction)
    )
    winnings = history.game.money[name] - history.start.money[name] - set_by_hand
    judgement = sum(decision.worth for decision in decisions)
    best = max(decisions, key=lambda decision: decision.worth - decision.cost, default=None)
    costliest = max((d for d in decisions if d.cost > 0.005), key=lambda d: d.cost, default=None)
    return PlayerReview(winnings, judgement, winnings - judgement, best, costliest)


def review(history: History, between_steps: Callable[[], None] = lambda: None) -> Review:
    """Judgement is the worth of a player's moves as they were made; luck is all the rest.

    `between_steps` may raise, to give the review up.
    """
    history = history.known_to(None)
    timeline = [_moment(history.start, message("deed.start"))]
    decisions: dict[str | None, list[Decision]] = {name: [] for name in history.game.names}
    for number, step in enumerate(history.steps, 1):
        between_steps()
        if decision := _decision(number, step):
            decisions[step.action.player].append(decision)
        timeline.append(_moment(step.after, words.done(step.action, step.before)))
    players = {name: _verdict(history, name, decisions[name]) for name in history.game.names}
    return Review(timeline, _turning_point(history, timeline), players, english(report.ASSUMPTIONS))
