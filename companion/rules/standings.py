"""Who has how much, and where it came from."""

from collections import Counter
from dataclasses import dataclass

from companion.rules.history import History


@dataclass(frozen=True)
class Sources:
    """They add up to a player's money."""

    start: int
    tickets: int
    rolls: int
    tile: int
    partner: int
    cards: int
    spared: int  # losses that were not paid, since money stops at 0
    by_hand: int  # what corrections set


@dataclass(frozen=True)
class Finisher:
    name: str
    place: int  # from 1; equal money shares a place
    money: int
    sources: Sources
    left_in: int | None = None  # the leg


def _sources(history: History, name: str) -> Sources:
    game = history.game
    accounts = [one for leg in game.legs for one in leg.accounts if one.player == name]
    cards = [result for result in game.card_results if result.card.player == name]
    lines: Counter[str] = Counter()
    for line in (line for account in accounts for line in account.lines):
        lines[line.kind] += line.amount
    moves = (step.after.move for step in history.steps if not step.problem)
    known = {
        "start": history.first_money(name),
        "tickets": lines["ticket"],
        "rolls": lines["pyramid"],
        "tile": sum(1 for move in moves if move and move.tile and move.tile.owner == name),
        "partner": lines["partner"],
        "cards": sum(result.amount for result in cards),
        "spared": sum(account.change - account.payout for account in accounts)
        + sum(result.change - result.amount for result in cards),
    }
    return Sources(**known, by_hand=game.money[name] - sum(known.values()))


def standings(history: History) -> list[Finisher]:
    """Richest first, and in seat order where players are level."""
    money, left = history.game.money, history.left_in
    return [
        Finisher(
            name,
            1 + sum(m > own for m in money.values()),
            own,
            _sources(history, name),
            left.get(name),
        )
        for name, own in sorted(money.items(), key=lambda entry: -entry[1])
    ]
