"""What was set by hand, when an earlier turn is then corrected too.

Each function takes what was `given` to correct the `old`, now that this has become `new`. Whatever
the person changed stays as they said, and all the rest follows the new.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, repeat

from companion.rules.actions import Action, Hand, Match, Recount
from companion.rules.game import Game, hands_in, holders_in
from companion.rules.hands import hands_of, holders, partners_in, turns_held
from companion.rules.history import Step
from companion.rules.track import Position, Stacks, as_stacks

Holders = list[str | None]


def _taken(stack: Holders) -> Holders:
    return stack[: max((n for n, name in enumerate(stack, 1) if name), default=0)]


def _stack_of_tickets(given: Holders, old: Holders, new: Holders) -> Holders:
    """One colour's stack. A ticket that changed hands stays so, even if it moves up or down."""
    if given[: len(old)] == old and Counter(given) == Counter(new):
        return new  # a ticket was only added by hand, and the turn says when it was taken
    by_hand, by_turn = len(given) - len(old), len(new) - len(old)
    if given != old and by_hand * by_turn >= 0 and abs(by_hand) >= abs(by_turn):
        return given  # it has already taken in what the corrected turn did to this stack
    merged, added, extra = list(new), [], []
    for _, first, stop, start, end in SequenceMatcher(None, old, new).get_opcodes():
        for was, now in zip(range(first, stop), range(start, end), strict=False):
            if was >= len(given) or given[was] != old[was]:
                merged[now] = given[was] if was < len(given) else None
        added += new[start + stop - first : end]
        gone = range(first + end - start, min(stop, len(given)))
        extra += [(was, given[was]) for was in gone if given[was] not in (old[was], None)]
    for place, name in extra + list(enumerate(given))[len(old) :]:
        if name in added:  # the turn on which it was taken has been entered now
            added.remove(name)
        else:
            merged.insert(place, name)
    return merged


def _rolls(given: list[int], old: list[int], new: list[int], total: int) -> list[int]:
    """By player. A change that was made in both places counts once, if the sum allows that."""
    changes = [(g - o, n - o) for g, o, n in zip(given, old, new, strict=True)]
    once = [max(pair, key=abs) if pair[0] * pair[1] > 0 else sum(pair) for pair in changes]
    for tried in (once, [sum(pair) for pair in changes]):
        counts = [o + change for o, change in zip(old, tried, strict=True)]
        if min(counts) >= 0 and sum(counts) == total:
            return counts
    return given


def _partners(given: Sequence[Hand], old: Sequence[Hand], new: Sequence[Hand]) -> dict[str, str]:
    said, was, now = (partners_in(hands, allowed=True).items() for hands in (given, old, new))
    added, parted = dict(said - was), was - said
    return {a: b for a, b in now - parted if a not in added and b not in added} | added


def _hands(
    given: Sequence[Hand], old: Sequence[Hand], new: Sequence[Hand], position: Position
) -> tuple[Hand, ...]:
    """If they take more tickets than there are, they are illegal, and so the game is flagged."""
    edition, names, tickets = position.edition, [hand.player for hand in new], []
    for camel in edition.racers:
        stacks = (_taken(holders(hands, camel, edition)) for hands in (given, old, new))
        values = chain(edition.tickets, repeat(edition.tickets[-1]))
        dealt = zip(_stack_of_tickets(*stacks), values, strict=False)
        tickets += [(name, (camel, printed)) for name, printed in dealt]

    def rolls(hands: Sequence[Hand]) -> list[int]:
        return [sum(h.pyramid_tickets for h in hands if h.player == name) for name in names]

    counts = _rolls(rolls(given), rolls(old), rolls(new), position.dice_out)
    partners = _partners(given, old, new)
    return tuple(
        Hand(name, tuple(one for held, one in tickets if held == name), count, partners.get(name))
        for name, count in zip(names, counts, strict=True)
    )


def _stacks(given: Stacks, old: Stacks, new: Stacks) -> Stacks:
    """A camel is put on top, so those that were left alone are at the bottom, in their order."""
    put: dict[str, int] = {}
    for space, stack in given:
        were_there = iter(dict(old).get(space, ()))
        left_alone = next((n for n, camel in enumerate(stack) if camel not in were_there), None)
        put |= dict.fromkeys(() if left_alone is None else stack[left_alone:], space)
    stacks = {space: [camel for camel in stack if camel not in put] for space, stack in new}
    for camel, space in put.items():
        stacks.setdefault(space, []).append(camel)
    return as_stacks(stacks)


def _tiles_and_dice(given: Position, old: Position, new: Position) -> Position:
    laid, lifted = set(given.tiles) - set(old.tiles), set(old.tiles) - set(given.tiles)
    tiles = [
        tile
        for tile in set(new.tiles) - lifted
        if not any(o.space == tile.space or (o.owner and o.owner == tile.owner) for o in laid)
    ]
    inside = (new.pyramid - (old.pyramid - given.pyramid)) | (given.pyramid - old.pyramid)
    return replace(given, tiles=tuple(sorted([*tiles, *laid])), pyramid=inside)


def _recount(given: Recount, old: Game, new: Game) -> Recount:
    was, now = (hands_in(game, given.of_leg) for game in (old, new))
    if not was or not now or was == now:
        return given
    position = new.legs[-1].position if given.of_leg <= len(new.legs) else new.position
    return replace(given, hands=_hands(given.hands, was, now, position))


def _match(given: Match, old: Game, new: Game) -> Match:
    stacks = _stacks(given.position.stacks, old.position.stacks, new.position.stacks)
    position, hands = given.position, given.hands
    if not given.to_leg and old.leg == new.leg:
        position = _tiles_and_dice(position, old.position, new.position)
        was, now = hands_of(old.players), hands_of(new.players)
        hands = _hands(hands, was, now, position) if hands and was != now else hands
    elif not given.to_leg and new.leg > old.leg:  # its leg has now been paid without it
        untouched = tuple(dict.fromkeys((*given.untouched, "tiles", "pyramid", "turn")))
        given, hands = replace(given, end_leg=False, untouched=untouched), None
    stacks = position.stacks if "stacks" in given.untouched else stacks
    return replace(given, position=replace(position, stacks=stacks), hands=hands)


def _counted_turn(action: Recount | Match, game: Game) -> str | None:
    """Who is next, if each ticket that it adds was a turn which nobody tapped."""
    players = holders_in(game, action.of_leg if isinstance(action, Recount) else game.leg)
    if not (action.hands and players and (name := game.turn)):
        return None
    for _ in range((turns_held(action.hands) - turns_held(hands_of(players))) % len(game.present)):
        name = game.after_player(name)
    return name


def turn_is_counted(step: Step) -> bool:
    """Whether the next player that it names says no more than its tickets do."""
    action = step.action
    if step.problem or not isinstance(action, Recount | Match):
        return False
    if isinstance(action, Match) and ("turn" in action.untouched or not _is_partial(step)):
        return False
    named = action.next_player if isinstance(action, Recount) else action.player
    return named is not None and named == _counted_turn(action, step.before)


def _is_partial(step: Step) -> bool:
    match = step.action
    return isinstance(match, Match) and "cards" in match.untouched and not step.is_full_match


def _carried_turn(action: Recount | Match, old: Step, new: Step, within: int | None) -> str | None:
    """None if whoever it named is still next, as when its leg has had as many turns as before."""
    leg = action.of_leg if isinstance(action, Recount) else old.before.leg
    was, now = (turns_held(hands_in(step.before, leg)) for step in (old, new))
    is_same_count = leg == within and was == now
    return _counted_turn(action, new.before) if turn_is_counted(old) and not is_same_count else None


def carried(old: Step, new: Step, within: int | None) -> Action:
    """The action of a later step. A match that vouched for everything stands as it is.

    `within` is the leg of the corrected turn, unless one was added or removed.
    """
    given = new.action
    if isinstance(given, Recount):
        recount = _recount(given, old.before, new.before)
        turn = _carried_turn(recount, old, new, within)
        return replace(recount, next_player=turn or given.next_player)
    if old.problem or new.before.over != old.before.over:
        return given
    if isinstance(given, Match) and _is_partial(old):
        match = _match(given, old.before, new.before)
        turn = _carried_turn(match, old, new, within)
        return replace(match, player=turn or given.player)
    return given
