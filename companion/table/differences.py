"""What a correction would change, in a player's terms. No secret colour or hidden balance."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, product

from companion.messages import Message, message
from companion.rules.actions import Join, LateCard, Leave, Match, NoTurn, Roll, Ticket
from companion.rules.game import Game, hands_in, holders_in
from companion.rules.hands import holders
from companion.rules.history import History, Step
from companion.rules.scoring import Player
from companion.rules.words import face, told
from companion.table.by_hand import left_as_it_was
from companion.table.earnings import money_changes, typed_in
from companion.table.offers import Offer
from companion.table.overlaps import in_hand, overlaps
from companion.table.piles import of_piles

_MOST_NAMED = 12  # turns in one warning


def _holdings(game: Game, player: Player) -> list[Message]:
    piles = Counter(card.pile for card in game.cards if card.player == player.name)
    return in_hand(player) + [
        message("holds.cards", count=n, pile=pile) for pile, n in sorted(piles.items())
    ]


def _of_players(old: Game, new: Game) -> Iterator[Message]:
    if new.present != old.present:
        yield message("differs.players", players=new.present)
    for then, now in ((old.player(p.name), p) for p in new.players if p.name in old.names):
        had, has = _holdings(old, then), _holdings(new, now)
        if had != has:
            nothing = [message("holds.nothing")]
            yield message("differs.holds", player=now.name, new=has or nothing, old=had or nothing)
    if new.players and new.names[new.starting_seat] != old.names[old.starting_seat]:
        yield message("differs.marker", player=new.names[new.starting_seat])


def _of_board(old: Game, new: Game) -> Iterator[Message]:
    then, now = old.position, new.position
    for camel in new.edition.camels:
        if (space := now.unit(camel)[0]) != then.unit(camel)[0]:
            yield message("differs.camel", camel=camel, new=space, old=then.unit(camel)[0])
    for space, stack in now.stacks:
        if len(stack) > 1 and (space, stack) not in then.stacks:
            yield message("differs.stack", space=space, camels=list(stack))
    for tile in sorted(set(then.tiles) ^ set(now.tiles), key=lambda tile: tile.space):
        code = "tile.owned" if tile.owner else "tile.unowned"
        named = message(code, player=tile.owner, side=new.edition.tile_side(tile.effect))
        code = "differs.tile_on" if tile in now.tiles else "differs.tile_off"
        yield message(code, tile=named, space=tile.space)
    if now.pyramid != then.pyramid:
        out = [die for die in new.edition.dice if die not in now.pyramid]
        yield message("differs.dice_out" if out else "differs.no_dice_out", dice=out)


def _tickets(player: Player) -> list[object]:
    return [*player.tickets, *range(player.pyramid_tickets)]


def _of_leg(old: Game, new: Game) -> Iterator[Message]:
    if new.leg != old.leg:
        yield message("differs.leg", new=new.leg, old=old.leg)
    if new.leg > old.leg and not new.legs[old.leg - 1].accounts:
        had, has = ({(p.name, one) for p in g.players for one in _tickets(p)} for g in (old, new))
        if had - has:
            yield message("warns.unpaid", leg=old.leg)
        if had & has:
            yield message("warns.leg_goes_on", leg=new.leg)


def _of_money(before: History, after: History, money_shown: bool) -> Iterator[Message]:
    typed = {} if money_shown else typed_in(before, after)
    for name, change in money_changes(before, after, money_shown).items():
        if name in typed:
            yield message("differs.typed_money", player=name, amount=typed[name])
        elif change and money_shown:
            old, new = before.game.money[name], after.game.money[name]
            yield message("differs.money", player=name, new=new, old=old)
        elif change:
            code = "differs.earns_more" if change > 0 else "differs.earns_less"
            yield message(code, player=name, amount=abs(change))
    if not money_shown:
        old_sums, new_sums = (
            [a.money for a in h.actions if isinstance(a, Match) and a.money]
            for h in (before, after)
        )
        if len(old_sums) != len(new_sums) and not typed:
            yield message("differs.hidden_money")


def _of_later_players(steps: Sequence[Step], computers: Container[str]) -> Iterator[Message]:
    """Anyone may tap in a roll. A phone makes only its own bets, and so does a computer."""
    turns = [
        told(step)
        for step in steps
        if isinstance(step.action, Roll)
        or not (step.action.by_phone or step.action.player in computers)
    ]
    if len(turns) > _MOST_NAMED:
        turns[_MOST_NAMED:] = [message("differs.later_turns")]
    if turns:
        yield message("warns.check_players", turns=turns)


def _of_turns(
    before: History, after: History, index: int, computers: Container[str]
) -> Iterator[Message]:
    """Besides the one at `index`: turns that go to another player, and one that no longer fits."""
    entered = next((one for one in after.actions[index:] if not isinstance(one, Join)), None)
    is_replaced = entered and entered.serial in {
        one.serial for one in before.actions[index : index + 1]
    }
    old = {step.action.serial: step for step in before.steps[index + bool(is_replaced) :]}
    turns = (step for step in after.steps if not isinstance(step.action, NoTurn))
    pairs = [(old[step.action.serial], step) for step in turns if step.action.serial in old]
    shifted = [(was, now) for was, now in pairs if was.action.player != now.action.player]
    if shifted:
        yield message("differs.turns", count=len(shifted))
    # The table may have followed the page from the start of that run, or from any turn within it.
    for was, now in shifted[:1] + shifted[1:][-1:]:
        yield message("warns.shift_guessed", action=told(was), player=now.action.player)
    if between := shifted[1:-1]:
        moved = [
            message("differs.goes_to", action=told(a), player=b.action.player) for a, b in between
        ]
        yield message("warns.shift_between", turns=moved)
    gone = {action.player for action in after.actions[index:] if isinstance(action, Leave)}
    for name in sorted(gone & {now.action.player for _, now in shifted}, key=str):
        yield message("warns.may_have_left", player=name)
    for n, (was, now) in enumerate(pairs):
        is_new = was.action.player == was.before.turn or was.before.turn != now.before.turn
        if is_new and now.action.player != now.before.turn and not was.keeps_turn:
            yield message("warns.out_of_turn", action=told(now), player=now.before.turn)
            yield from _of_later_players([step for _, step in pairs[n + 1 :]], computers)
            return


def _without_its_ticket(step: Step, game: Game) -> Player | None:
    """Whoever took a ticket in this step, if in that game they do not hold it."""
    if step.problem or not isinstance(step.action, Ticket):
        return None
    name = str(step.action.player)
    had, has = (Counter(one.player(name).tickets) for one in (step.before, step.after))
    held = (one for one in holders_in(game, step.before.leg) or () if one.name == name)
    return next((one for one in held if (has - had) & (has - Counter(one.tickets))), None)


def tapped_since(
    steps: Sequence[Step], after: History, computers: Container[str]
) -> Iterator[Message]:
    """These were made while a repair was being entered, which may add or write over one of them."""
    players = {action.serial: action.player for action in after.actions}
    for step in (one for one in steps if not isinstance(one.action, NoTurn | Match)):
        is_theirs = players.get(step.action.serial) == step.action.player
        if is_theirs and (taker := _without_its_ticket(step, after.game)):
            held = in_hand(taker) or [message("holds.nothing")]
            yield message("warns.ticket_since", action=told(step), player=taker.name, held=held)
        elif isinstance(step.action, Roll) or step.action.player not in computers:
            yield message("warns.tapped_since", action=told(step))


def still_waiting(offers: Sequence[Offer], game: Game) -> Iterator[Message]:
    """A repair may be for one of these rolls, unless it is to make room for a die that is out."""
    for die in (one.reading(game.position) for one in offers if not one.is_out(game.position)):
        yield message("warns.roll_waits", face=face(game.edition, die.camel, die.value))


def _gaps(game: Game) -> set[tuple[int, str, int, str]]:
    """Each ticket that nobody holds though a lower one is taken: leg, camel, value, that holder."""
    found = set()
    for leg, camel in product({game.leg, len(game.legs)} - {0}, game.edition.racers):
        stack = holders(hands_in(game, leg), camel, game.edition)
        for printed, (upper, lower) in zip(game.edition.tickets, pairwise(stack), strict=False):
            found |= {(leg, camel, printed, lower)} if lower and not upper else set()
    return found


def _filled_gaps(steps: Sequence[Step]) -> dict[int | None, Message]:
    """By serial: tickets that were taken after a lower one, since a repair had left them free."""
    return {
        step.action.serial: message("warns.gap_filled", action=told(step), player=player)
        for step in steps
        if isinstance(step.action, Ticket)
        for *_, player in sorted(_gaps(step.before) - _gaps(step.after))
    }


def differences(
    before: History, after: History, index: int, money_shown: bool, computers: Container[str] = ()
) -> list[Message]:
    """`index` is where the correction was made."""
    old, new = before.game, after.game
    found = [*overlaps(before, after, index), *left_as_it_was(before, after, computers)]
    found += [*of_piles(before, after, computers), *_of_turns(before, after, index, computers)]
    for _, camel, printed, player in sorted(_gaps(new) - _gaps(old)):
        found.append(message("warns.gap", camel=camel, printed=printed, player=player))
    was_filled, filled = (_filled_gaps(one.steps[index:]) for one in (before, after))
    found += [said for serial, said in filled.items() if serial not in was_filled]
    if new.over != old.over:
        found.append(message("differs.race_over" if new.over else "warns.race_on"))
    found += _of_leg(old, new)
    if new.leg < old.leg and any(a.serial == before.actions[-1].serial for a in after.actions[-1:]):
        found.append(message("warns.leg_reopened", leg=new.leg))
    found += [*_of_money(before, after, money_shown), *_of_players(old, new), *_of_board(old, new)]
    known = {action.serial for action in before.actions}
    if any(isinstance(action, LateCard) for action in after.actions if action.serial not in known):
        found.append(message("warns.no_turn"))
    if new.over and not new.scored:
        found.append(message("differs.cards_wait"))
    if new.turn and not new.over:
        code = "differs.same_turn" if new.turn == old.turn else "differs.turn"
        found.append(message(code, new=new.turn, old=old.turn))
    return found
