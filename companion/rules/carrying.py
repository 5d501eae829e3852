"""Hands that were put right by hand, when an earlier turn is then corrected too."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain, repeat

from companion.rules.actions import Hand
from companion.rules.editions import Edition
from companion.rules.hands import holders, partners_in

Holders = list[str | None]


def _taken(stack: Holders) -> Holders:
    return stack[: max((n for n, name in enumerate(stack, 1) if name), default=0)]


def _merged(given: Holders, old: Holders, new: Holders) -> Holders:
    """One colour's stack. A ticket that changed hands stays so, even if it moves up or down."""
    merged, added = list(new), []
    for _, first, stop, start, end in SequenceMatcher(None, old, new).get_opcodes():
        for was, now in zip(range(first, stop), range(start, end), strict=False):
            if was >= len(given) or given[was] != old[was]:
                merged[now] = given[was] if was < len(given) else None
        added += new[start + stop - first : end]
    for place, name in list(enumerate(given))[len(old) :]:
        if name in added:  # the turn on which it was taken has been entered now
            added.remove(name)
        else:
            merged.insert(place, name)
    return merged


def carried_over(
    given: Sequence[Hand], old: Sequence[Hand], new: Sequence[Hand], edition: Edition
) -> tuple[Hand, ...]:
    """Hands that were `given` to correct the `old` ones, now that those have become `new`.

    What they corrected stays as they say, and everything else follows the new hands. If that
    takes more tickets than there are, they are illegal, and so the game is flagged.
    """
    tickets = []
    for camel in edition.racers:
        stack = _merged(*(_taken(holders(hands, camel, edition)) for hands in (given, old, new)))
        values = chain(edition.tickets, repeat(edition.tickets[-1]))
        tickets += [(name, (camel, printed)) for name, printed in zip(stack, values, strict=False)]
    by_name, was = ({hand.player: hand for hand in hands} for hands in (given, old))
    rows = [
        (by_name.get(n.player, Hand(n.player)), was.get(n.player, Hand(n.player)), n) for n in new
    ]
    same_rolls = sum(o.pyramid_tickets - n.pyramid_tickets for _, o, n in rows) == 0
    keep_rolls = same_rolls and any(g.pyramid_tickets != o.pyramid_tickets for g, o, _ in rows)
    keep_partners = partners_in(given, True) != partners_in(old, True)
    return tuple(
        Hand(
            n.player,
            tuple(ticket for name, ticket in tickets if name == n.player),
            max(
                0, g.pyramid_tickets + (0 if keep_rolls else n.pyramid_tickets - o.pyramid_tickets)
            ),
            g.partner if keep_partners else n.partner,
        )
        for g, o, n in rows
    )
