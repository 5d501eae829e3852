"""A look back over a game: how the odds swung, and how well each player chose."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rules import words
from companion.rules.actions import Finish, Match, Roll
from companion.rules.fields import Json
from companion.rules.game import Game
from companion.rules.history import History, Step
from companion.rules.track import Position
from companion.solver import report, worth
from companion.solver.race import ROUGH, RaceOdds, race_odds


@lru_cache(maxsize=512)
def rough_odds(position: Position) -> RaceOdds:
    return race_odds(position, ROUGH)


@dataclass(frozen=True)
class _Decision:
    player: str
    worth: float
    cost: float  # how far it fell short of the best move
    json: Json


def _decision(number: int, step: Step) -> _Decision | None:
    """A move against the others open to its player, on what that player could know."""
    action, name = step.action, step.action.player
    secret = isinstance(action, Finish) and not action.camel
    if step.problem or not name or secret or isinstance(action, Match):
        return None
    game = step.before
    moves = worth.worth_of_moves(game, name, rough_odds(game.position))
    wanted = None if isinstance(action, Roll) else replace(action, leg=None)
    chosen = next(move for move in moves if move.action == wanted)
    cost = max(0.0, moves[0].pounds - chosen.pounds)
    json = {
        "step": number,
        "leg": game.leg,
        "words": report.move_words(chosen, game),
        "worth": chosen.pounds,
        "cost": cost,
        "instead": report.move_words(moves[0], game),
    }
    return _Decision(name, chosen.pounds, cost, json)


def _moment(game: Game, said: str) -> Json:
    winner = report.by_racer(game.position, rough_odds(game.position).winner)
    return {"words": said, "leg": game.leg, "winner": winner, "money": game.money}


def _turning_point(history: History, timeline: list[Json]) -> Json | None:
    """The roll that did most for the camel that won, or that now leads."""
    camel = history.game.position.ranking[0]
    chances = [moment["winner"][camel] for moment in timeline]
    rolls = [
        n for n, s in enumerate(history.steps, 1) if isinstance(s.action, Roll) and not s.problem
    ]
    if not rolls:
        return None
    n = max(rolls, key=lambda n: chances[n] - chances[n - 1])
    leg, said = history.steps[n - 1].before.leg, timeline[n]["words"]
    return {
        "step": n,
        "leg": leg,
        "words": said,
        "camel": camel,
        "from": chances[n - 1],
        "to": chances[n],
    }


def _verdict(history: History, name: str, decisions: list[_Decision]) -> Json:
    set_by_hand = sum(
        step.after.money[name] - step.before.money[name]
        for step in history.steps
        if isinstance(step.action, Match)
    )
    winnings = history.game.money[name] - history.start.money[name] - set_by_hand
    judgement = sum(decision.worth for decision in decisions)
    best = max(decisions, key=lambda decision: decision.worth - decision.cost, default=None)
    costliest = max((d for d in decisions if d.cost > 0.005), key=lambda d: d.cost, default=None)
    return {
        "winnings": winnings,
        "judgement": judgement,
        "luck": winnings - judgement,
        "best": best and best.json,
        "costliest": costliest and costliest.json,
    }


def review(history: History) -> Json:
    """Judgement is the worth of a player's moves as they were made; luck is all the rest."""
    history = history.known_to(None)
    timeline = [_moment(history.start, "The start")]
    timeline += [_moment(s.after, words.sentence(s.action, s.before)) for s in history.steps]
    decisions = [d for n, step in enumerate(history.steps, 1) if (d := _decision(n, step))]
    return {
        "timeline": timeline,
        "turning_point": _turning_point(history, timeline),
        "players": {
            name: _verdict(history, name, [d for d in decisions if d.player == name])
            for name in history.game.names
        },
        "assumptions": worth.ASSUMPTIONS,
    }
