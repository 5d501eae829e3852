"""What a finished game is remembered by. It needs no grades, so it is quick."""

from companion.engine.awards import awards
from companion.rules import words
from companion.rules.actions import Roll
from companion.rules.game import Game
from companion.rules.history import History
from companion.solver import report
from companion.solver.answers import Recap, TurningPoint


def turning_point(history: History) -> TurningPoint | None:
    """The roll that did most for the camel that won, or that now leads."""
    camel = history.game.position.ranking[0]

    def chance(game: Game) -> float:
        return report.by_racer(game.position, report.rough_odds(game.position).winner)[camel]

    rolls = (
        TurningPoint(
            number,
            step.before.leg,
            words.done(step.action, step.before),
            camel,
            chance(step.before),
            chance(step.after),
        )
        for number, step in enumerate(history.steps, 1)
        if isinstance(step.action, Roll) and not step.problem
    )
    return max(rolls, key=lambda roll: roll.after - roll.before, default=None)


def recap(history: History) -> Recap:
    return Recap(turning_point(history), awards(history))
