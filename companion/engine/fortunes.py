"""Where winnings came from: a player's own moves, the dice, or what rivals did.

A player's prospects are their money and what their holdings can be expected to pay. Each step
changes them. Before a die is seen its expected effect is nil, so luck averages zero.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.engine.outlook import race_odds
from companion.rules.actions import NoTurn, Roll
from companion.rules.game import Game
from companion.rules.history import History, Step
from companion.solver import cards, report, worth
from companion.solver.cards import Clue
from companion.solver.kernels import Array


class Parts(NamedTuple):
    """In pounds, by seat."""

    judgement: Array
    luck: Array
    rivals: Array


def clues_after(history: History, steps: int) -> tuple[Clue, ...]:
    return cards.clues(History(history.start, history.steps[:steps]), race_odds)


def prospects(game: Game, clues: tuple[Clue, ...]) -> Array:
    race, pays = report.rough_odds(game.position), cards.piles(game, clues).pays
    held = [0 if game.over else worth.expected_income(game, name) for name in game.names]
    from_cards = pays[:, 0] @ race.winner + pays[:, 1] @ race.loser
    total: Array = from_cards + held + [player.money for player in game.players]
    return total


def _with_pyramid_ticket(game: Game, name: str | None) -> Game:
    players = (
        replace(p, pyramid_tickets=p.pyramid_tickets + (p.name == name)) for p in game.players
    )
    return replace(game, players=tuple(players))


def parts(
    step: Step, clues: tuple[tuple[Clue, ...], tuple[Clue, ...]], worth_then: float | None
) -> Parts:
    """`clues` are those before and after. `worth_then` is the move's, as its player knew it."""
    game, action = step.before, step.action
    none = np.zeros(len(game.players))
    if step.problem or isinstance(action, NoTurn) or not game.players:
        return Parts(none, none, none)
    before, after = prospects(game, clues[0]), prospects(step.after, clues[1])
    own = np.array([name == action.player for name in game.names])
    chosen, luck = after, none
    if isinstance(action, Roll):
        chosen = prospects(_with_pyramid_ticket(game, action.player), clues[0])
        accounts = step.after.legs[-1].accounts if step.ends_leg else ()
        luck = after - chosen - ([one.change - one.payout for one in accounts] or none)
    judgement = own * (chosen - before if worth_then is None else worth_then)
    return Parts(judgement, luck, chosen - before - judgement)


def luck(history: History) -> dict[str, float]:
    """What the dice did for each player over a whole game."""
    total, clues = dict.fromkeys(history.game.names, 0.0), clues_after(history, 0)
    for number, step in enumerate(history.steps, 1):
        if step.after.cards is not step.before.cards:
            clues = clues_after(history, number)
        if isinstance(step.action, Roll):
            found = parts(step, (clues, clues), None).luck.tolist()
            for name, amount in zip(step.before.names, found, strict=True):
                total[name] += amount
    return total
