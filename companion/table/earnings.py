"""What a correction does to the money, as far as that gives no hidden balance away."""

from collections import Counter
from dataclasses import replace

from companion.rules.actions import Match
from companion.rules.history import History


def earnings(history: History) -> Counter[str]:
    """From legs and tiles, before the floor at 0, and so whatever the balances are."""
    earned: Counter[str] = Counter()
    for leg in history.game.legs:
        earned.update({account.player: account.payout for account in leg.accounts})
    moves = (step.after.move for step in history.steps if not step.problem)
    earned.update(move.tile.owner for move in moves if move and move.tile and move.tile.owner)
    return earned


def _last_set(history: History) -> dict[str, int]:
    """For each balance that has been set by hand, the index of the last match to do so."""
    matches = ((n, s.action) for n, s in enumerate(history.steps) if not s.problem)
    return {name: n for n, a in matches if isinstance(a, Match) for name, _ in a.money}


def typed_in(before: History, after: History) -> dict[str, int]:
    """The balances that follow from this correction's own figures, and so are no secret from it."""
    serials = {name: after.actions[n].serial or 0 for name, n in _last_set(after).items()}
    return {n: after.game.money[n] for n, serial in serials.items() if serial > before.last_serial}


def overridden(before: History, after: History) -> dict[str, int]:
    """By how much each player's earnings change before a balance that was typed in for them."""
    was_set, is_set, changes = _last_set(before), _last_set(after), {}
    for name in (name for name in was_set if name in is_set):
        then = replace(before, steps=before.steps[: was_set[name] + 1])
        now = replace(after, steps=after.steps[: is_set[name] + 1])
        if then.steps[-1].action.serial == now.steps[-1].action.serial:
            changes[name] = earnings(now)[name] - earnings(then)[name]
    return changes


def money_changes(before: History, after: History, money_shown: bool) -> dict[str, int]:
    old, new = (h.game.money if money_shown else earnings(h) for h in (before, after))
    lost = {} if money_shown else overridden(before, after)
    return {n: new[n] - old[n] - lost.get(n, 0) for n in before.game.names if n in after.game.names}
