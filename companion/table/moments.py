"""Where in a game each change of a repair belongs."""

from collections.abc import Sequence
from itertools import groupby
from zlib import crc32

from companion.rules.actions import Action, Finish, Match, Recount
from companion.rules.game import Game
from companion.rules.history import History
from companion.table.changes import OF_ONE_LEG, Change, SetLegState


def game_at(history: History, place: int) -> Game:
    return history.steps[place - 1].after if place else history.start


def _place(history: History, after: int | None, count: int) -> int:
    """If that action has been undone, whichever has since been made in its place stands for it.

    Tickets that were put right since had been wrong already, so the change comes after that.
    """
    actions = history.actions
    serials = [action.serial for action in actions]
    place = serials.index(after) + 1 if after in serials else min(count, len(actions))
    while place < len(actions) and isinstance(actions[place], Recount):
        place += 1
    return place


def fingerprint(actions: Sequence[Action]) -> int:
    """It changes when they are corrected. Colours and balances could be guessed from it, so they
    are left out."""
    public = [(a.serial, a.player) if isinstance(a, Finish | Match) else a for a in actions]
    return crc32(repr(public).encode())


def is_overtaken(history: History, changes: Sequence[Change]) -> bool:
    """Whether the game that any of them was entered against has been corrected since."""
    seen = {(c.after, c.count, c.basis) for c in changes if c.basis is not None}
    return any(
        fingerprint(history.actions[: _place(history, after, count)]) != basis
        for after, count, basis in seen
    )


def moments(history: History, changes: Sequence[Change]) -> list[tuple[int, list[Change]]]:
    """The changes by how many actions come before them.

    Only the last word on the leg's end counts, and not even that once the game has ended the leg.
    """
    counts = {change.after: change.count for change in changes}
    places = {after: _place(history, after, count) for after, count in counts.items()}
    last = next((c for c in reversed(changes) if isinstance(c, SetLegState)), None)
    placed = [(places[c.after], c) for c in changes if c is last or not isinstance(c, SetLegState)]
    if last and (leg := game_at(history, places[last.after]).leg) != history.game.leg:
        placed = [(place, change) for place, change in placed if change is not last]
        ends = (n for n, s in enumerate(history.steps, 1) if s.before.leg <= leg < s.after.leg)
        if last.state == "paid" and (end := max(ends, default=0)):  # balances have its payouts
            placed = [
                (max(place, end), change)
                for place, change in placed
                if place >= end or not isinstance(change, OF_ONE_LEG)
            ]
    return [(at, [change for _, change in made]) for at, made in groupby(placed, lambda p: p[0])]
