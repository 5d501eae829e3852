"""Warnings for a correction that lies before something which was set by hand.

The two may mend one mistake or two, and only the table knows which.
"""

from collections.abc import Iterator

from companion.messages import Message, message
from companion.rules.actions import Match, Recount
from companion.rules.game import Game, hands_in, holders_in
from companion.rules.hands import hands_of
from companion.rules.history import History, Step
from companion.rules.scoring import Player
from companion.table.earnings import overridden

Pairs = list[tuple[Step, Step]]  # each as it was, and as it is after the correction


def in_hand(player: Player) -> list[Message]:
    things = [message("holds.ticket", camel=c, printed=p) for c, p in sorted(player.tickets)]
    if player.pyramid_tickets:
        things.append(message("holds.pyramid", count=player.pyramid_tickets))
    if player.partner:
        things.append(message("holds.partner", other=player.partner))
    return things


def _guessed_leg(was: Step, now: Step) -> int | None:
    given = was.action
    if not isinstance(given, Recount | Match) or not given.hands or was.is_full_match:
        return None
    if isinstance(given, Match) and given.to_leg:  # its tickets stand as they were given
        return None
    leg = given.of_leg if isinstance(given, Recount) else was.before.leg
    if was.problem:  # it could not follow the corrections that were made while it had no effect
        return None if now.problem else leg
    by_hand, old, by_turns = (hands_in(game, leg) for game in (was.after, was.before, now.before))
    return None if old in (by_turns, by_hand) else leg


def _of_tickets(later: Pairs, after: History) -> Iterator[Message]:
    moved = (now.action for was, now in later if was.before.leg != now.before.leg)
    overtaken = {action.of_leg for action in moved if isinstance(action, Recount)}
    for leg in sorted(overtaken):
        yield message("warns.recount_overtaken", leg=leg)
    for leg in sorted(filter(None, {*overtaken, *(_guessed_leg(*pair) for pair in later)})):
        yield message("warns.check_tickets", leg=leg)
        games = (step.after for step in reversed(after.steps))
        for player in next(filter(None, (holders_in(game, leg) for game in games)), ()):
            held = in_hand(player) or [message("holds.nothing")]
            yield message("differs.check_hand", player=player.name, held=held)


def _is_board_guessed(was: Step, now: Step) -> bool:
    """Whether both change the board. Even different parts meet: a camel may land on a tile."""
    if was.problem:
        return not now.problem
    return was.before.position not in (was.after.position, now.before.position)


def _is_written_over(was: Step, now: Step) -> bool:
    """What is set together with the leg's number may be of another leg, so it follows nothing."""
    match, old, new = now.action, was.before, now.before
    if not isinstance(match, Match) or not match.to_leg or now.problem:
        return False
    parts = {"tiles", "pyramid"} - set(match.untouched)
    is_dealt = match.hands is not None and hands_of(old.players) != hands_of(new.players)
    return is_dealt or any(getattr(old.position, p) != getattr(new.position, p) for p in parts)


def _of_matches(later: Pairs, game: Game) -> Iterator[Message]:
    for was, now in later:
        leg, moves_camels = was.before.leg, now.before.position.stacks != now.after.position.stacks
        is_vouched = was.is_full_match or now.is_full_match
        guests = [name for name in now.before.names if name not in was.before.names]
        if guests and isinstance(now.action, Match) and (now.action.money or now.action.to_leg):
            yield message("warns.guest_not_set", players=guests)
        if is_vouched:
            yield message("warns.vouched_later")
        elif isinstance(now.action, Match) and now.before.leg < leg:
            yield message("warns.match_overtaken", leg=leg)
        elif isinstance(now.action, Match) and now.before.leg > leg and moves_camels:
            yield message("warns.paid_before_match", leg=leg)
        elif isinstance(now.action, Match) and _is_board_guessed(was, now):
            yield message("warns.check_board")
            for number, paid in enumerate(game.legs[leg - 1 :], leg):
                yield message("warns.check_paid", leg=number, camels=paid.position.ranking)
        if _is_written_over(was, now) and not is_vouched:
            yield message("warns.set_with_leg")
        if isinstance(now.action, Match) and isinstance(was.action, Match):
            is_dropped = "tiles" in set(now.action.untouched) - set(was.action.untouched)
            if is_dropped and set(was.action.position.tiles) - set(was.before.position.tiles):
                yield message("warns.tiles_overtaken", leg=leg)


def overlaps(before: History, after: History, index: int) -> list[Message]:
    old = {step.action.serial: step for step in before.steps}
    later = [(old[s.action.serial], s) for s in after.steps[index:] if s.action.serial in old]
    if later and len(after.steps) == len(before.steps) and later[0][0].before == later[0][1].before:
        del later[0]  # it is the one that was corrected
    of_matches = list(_of_matches(later, after.game))
    found = [said for n, said in enumerate(of_matches) if said not in of_matches[:n]]
    found += _of_tickets(later, after)
    if kept := [name for name, change in overridden(before, after).items() if change]:
        found.append(message("warns.balance_kept", players=kept))
    if not found and any(isinstance(now.action, Match | Recount) for _, now in later):
        found.append(message("differs.matched_later"))
    return found
