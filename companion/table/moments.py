"""Where in a game each change of a repair belongs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from zlib import crc32

from companion.rules.actions import Action, Finish, Match, Recount
from companion.rules.game import Game
from companion.rules.history import History
from companion.table.changes import OF_ONE_LEG, Change, OwnTile, PutTile, SetLeg, SetLegState, Vouch

_CHOICES = (SetLeg, SetLegState, Vouch)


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


def _with_owners(
    history: History, placed: list[tuple[int, Change]]
) -> Iterator[tuple[int, Change]]:
    """A tile has its owner from when it is laid, even if someone plays between the taps for it."""

    def owners(place: int) -> dict[int, str | None]:
        return {tile.space: tile.owner for tile in game_at(history, place).position.tiles}

    tiles = [(place, change) for place, change in placed if isinstance(change, PutTile)]
    first = {change.space: place for place, change in reversed(tiles)}
    last = {change.space: change for _, change in tiles}
    lifted = (owners(first[space]).get(space) for space, put in last.items() if not put.effect)
    named = {change.space: change.player for _, change in placed if isinstance(change, OwnTile)}
    free = (owner for owner in lifted if owner and owner not in named.values())
    for place, change in placed:
        yield place, change
        if isinstance(change, PutTile) and change.effect and last[change.space] is change:
            is_new = change.space not in owners(first[change.space])
            if is_new and (owner := named.get(change.space) or next(free, None)):
                yield place, OwnTile(change.space, owner, after=change.after, count=change.count)


def _grouped(history: History, placed: list[tuple[int, Change]]) -> list[tuple[int, list[Change]]]:
    groups = groupby(_with_owners(history, placed), lambda pair: pair[0])
    return [(at, [change for _, change in made]) for at, made in groups]


def moments(history: History, changes: Sequence[Change]) -> list[tuple[int, list[Change]]]:
    """The changes by how many actions come before them.

    Of a choice only the last word counts, and none on the leg's end once the game has ended it.
    """
    counts = {change.after: change.count for change in changes}
    places = {after: _place(history, after, count) for after, count in counts.items()}
    chosen: dict[type, Change] = {type(c): c for c in changes if isinstance(c, _CHOICES)}
    placed = [(places[c.after], c) for c in changes if chosen.get(type(c), c) is c]
    if not isinstance(last := chosen.get(SetLegState), SetLegState):
        return _grouped(history, placed)
    if (leg := game_at(history, places[last.after]).leg) != history.game.leg:
        placed = [(place, change) for place, change in placed if change is not last]
        ends = (n for n, s in enumerate(history.steps, 1) if s.before.leg <= leg < s.after.leg)
        if last.state == "paid" and (end := max(ends, default=0)):  # balances have its payouts
            placed = [
                (max(place, end), change)
                for place, change in placed
                if place >= end or not isinstance(change, OF_ONE_LEG)
            ]
    return _grouped(history, placed)
