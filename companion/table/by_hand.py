"""Warnings for what stays as it was when the table is set by hand.

That describes the table as it is. The turn that put it wrong may also have cost somebody money.
"""

from collections.abc import Container, Iterator
from dataclasses import replace

from companion.messages import Message, message
from companion.rules.actions import Finish, Match, Partner, Recount, Roll, Ticket, Tile
from companion.rules.editions import HouseRule
from companion.rules.game import Game, hands_in, holders_in
from companion.rules.hands import hands_of, holders, turns_held
from companion.rules.history import History, Step
from companion.rules.words import told


def _things_held(game: Game, leg: int) -> list[tuple[int, int, bool]]:
    players = holders_in(game, leg) or ()
    return [(len(p.tickets), p.pyramid_tickets, bool(p.partner)) for p in players]


def _leg_of(step: Step) -> int:
    return step.action.of_leg if isinstance(step.action, Recount) else step.before.leg


def _lays_a_tile(step: Step) -> bool:
    """Which took a turn. One that is only moved was more likely tapped onto the wrong space."""
    was, now = ({tile.owner for tile in game.position.tiles} for game in (step.before, step.after))
    return bool(now - was - {None})


def _of_moved_tiles(step: Step) -> Iterator[Message]:
    was, now = (game.position.tiles for game in (step.before, step.after))
    owners = {tile.owner for tile in was} & {tile.owner for tile in now if tile not in was}
    yield from (message("warns.tile_moved", player=name) for name in sorted(filter(None, owners)))


def _of_ticket_order(step: Step) -> Iterator[Message]:
    """The sheet offers the best ticket that is left, which is not the one that was left then."""
    edition, leg = step.before.edition, _leg_of(step)
    for camel in edition.racers:
        was, now = (holders(hands_in(g, leg), camel, edition) for g in (step.before, step.after))
        for place, name in enumerate(now):
            above = zip(was[:place], now[:place], edition.tickets, strict=False)
            value = edition.tickets[place]
            kept = [new for old, new, printed in above if old == new != name and printed > value]
            if name and now.count(name) > was.count(name) and (others := list(filter(None, kept))):
                yield message("warns.ticket_order", player=name, camel=camel, others=others)
                break
        for name in dict.fromkeys(filter(None, now)):
            below = filter(None, now[now.index(name) :])
            if now.count(name) < was.count(name) and (others := [n for n in below if n != name]):
                yield message("warns.ticket_kept", player=name, camel=camel, others=others)


def _leg_out_of_step(step: Step) -> int | None:
    """The leg in which, to judge by this correction, turns went to the wrong players."""
    leg = _leg_of(step)
    was, now = (_things_held(game, leg) for game in (step.before, step.after))
    is_recounted = bool(now) and list(map(sum, was)) != list(map(sum, now))
    adds_a_turn = is_recounted or _lays_a_tile(step)
    return leg if adds_a_turn or step.before.turn != step.after.turn else None


def _keeps_its_owner(step: Step, game: Game) -> bool:
    if not isinstance(step.action, Partner):
        return type(step.action) in (Tile, Finish)
    then = step.after.player(str(step.action.player))
    now = hands_in(game, step.before.leg)
    return any((hand.player, hand.partner) == (then.name, then.partner) for hand in now)


def _of_owners(set_now: list[Step], after: History, computers: Container[str]) -> Iterator[Message]:
    if not (legs := list(filter(None, map(_leg_out_of_step, set_now)))):
        return
    game = after.game
    hands = [(n := _leg_of(s), hands_in(s.before, n), hands_in(s.after, n)) for s in set_now]
    # Unless a turn too many or too few shows where the page fell out of step, it may be a leg ago.
    is_located = any(turns_held(was) != turns_held(now) for _, was, now in hands)
    is_located = is_located or any(map(_lays_a_tile, set_now))
    first = min(legs) if is_located else min(*legs, len(game.legs) or 1)
    since = [s for s in after.steps if s.before.leg >= first and not s.problem]
    tapped = [s for s in since if not (s.action.by_phone or s.action.player in computers)]
    if owned := [told(step) for step in tapped if _keeps_its_owner(step, game)]:
        yield message("warns.owners_stay")
        yield from (message("differs.check_turn", action=action) for action in owned)
    dealt = {leg for leg, was, now in hands if was != now}
    for leg in range(first, game.leg + 1):
        if leg not in dealt and turns_held(hands_in(game, leg)):
            yield message("warns.tickets_stay", leg=leg)
        elif any(s.before.leg == leg and isinstance(s.action, Roll | Ticket) for s in tapped):
            yield message("warns.others_stay", leg=leg)


def _of_board(step: Step) -> Iterator[Message]:
    old, match = step.before.position, step.action
    if not isinstance(match, Match):
        return
    stacks, tiles, pyramid = (
        getattr(old if part in match.untouched else match.position, part)
        for part in ("stacks", "tiles", "pyramid")
    )
    hands = hands_of(step.before.players) if match.hands is None else match.hands
    if match.end_leg and (tiles or any(hand.tickets or hand.partner for hand in hands)):
        yield message("warns.leg_takes_all", leg=step.before.leg)
    if len(match.money) == len(step.before.players):
        return
    if match.to_leg and match.to_leg < step.before.leg:
        yield message("warns.not_refunded", leg=match.to_leg)
    if match.end_leg and (paid := replace(old, pyramid=pyramid)).rolls_left:
        yield message("warns.paid_short", leg=step.before.leg, count=paid.dice_out)
    is_rolled = (stacks, pyramid) != (old.stacks, old.pyramid)  # a tile can send a camel back
    if is_rolled and step.before.legs:
        yield message("warns.leg_stays_paid", leg=len(step.before.legs))
    is_moved = is_rolled or (tiles != old.tiles and old.dice_out)
    may_have_gone = old.dice_out and HouseRule.TILE_RETURNS_ON_HIT in old.house_rules
    if is_moved and (tiles or old.tiles or may_have_gone):
        yield message("warns.tile_money_stays")


def _by_hand(history: History) -> list[Step]:
    return [s for s in history.steps if isinstance(s.action, Match | Recount) and not s.problem]


def left_as_it_was(before: History, after: History, computers: Container[str]) -> list[Message]:
    """Also for an older repair, if this one gives it something new to leave."""
    said = {step.action.serial: list(_of_board(step)) for step in _by_hand(before)}
    steps, found = _by_hand(after), list[Message]()
    for step in steps:
        found += [m for m in _of_board(step) if m not in said.get(step.action.serial, []) + found]
    new = [step for step in steps if step.action.serial not in said]
    found += [one for step in new for one in (*_of_moved_tiles(step), *_of_ticket_order(step))]
    return [*found, *_of_owners(new, after, computers)]
