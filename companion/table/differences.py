"""What a correction would change, in a player's terms. No secret colour or hidden balance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

from companion.messages import Message, message
from companion.rules.actions import LateCard, Match, NoTurn, Recount
from companion.rules.game import Game, holders_in
from companion.rules.hands import hands_of, holders
from companion.rules.history import History, Step
from companion.rules.scoring import Player
from companion.rules.words import told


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


def money_changes(before: History, after: History, money_shown: bool) -> dict[str, int]:
    old, new = (h.game.money if money_shown else earnings(h) for h in (before, after))
    changes = {n: new[n] - old[n] for n in before.game.names if n in after.game.names}
    was_set, is_set = ({} if money_shown else _last_set(h) for h in (before, after))
    for name in changes.keys() & was_set.keys() & is_set.keys():
        then = replace(before, steps=before.steps[: was_set[name] + 1])
        now = replace(after, steps=after.steps[: is_set[name] + 1])
        if then.steps[-1].action.serial == now.steps[-1].action.serial:  # it overrides all before
            changes[name] -= earnings(now)[name] - earnings(then)[name]
    return changes


def _in_hand(player: Player) -> list[Message]:
    things = [message("holds.ticket", camel=c, printed=p) for c, p in sorted(player.tickets)]
    if player.pyramid_tickets:
        things.append(message("holds.pyramid", count=player.pyramid_tickets))
    if player.partner:
        things.append(message("holds.partner", other=player.partner))
    return things


def _holdings(game: Game, player: Player) -> list[Message]:
    piles = Counter(card.pile for card in game.cards if card.player == player.name)
    return _in_hand(player) + [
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
    for pile in sorted({card.pile for card in new.cards}):
        was, order = ([c.player for c in game.cards if c.pile == pile] for game in (old, new))
        if order != was and len(order) > 1:
            yield message("differs.card_order", pile=pile, players=order)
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


def _of_turns(before: History, after: History, index: int) -> Iterator[Message]:
    """Besides the one at `index`: turns that go to another player, and one that no longer fits."""
    old = {
        s.action.serial: s for s in before.steps[index + (len(before.steps) == len(after.steps)) :]
    }
    turns = (step for step in after.steps if not isinstance(step.action, NoTurn))
    pairs = [(old[step.action.serial], step) for step in turns if step.action.serial in old]
    if count := sum(was.action.player != now.action.player for was, now in pairs):
        yield message("differs.turns", count=count)
    for was, now in pairs:
        if was.action.player == was.before.turn and now.action.player != now.before.turn:
            yield message("differs.out_of_turn", action=told(now), player=now.before.turn)
            return


def _gaps(game: Game) -> set[tuple[int, str, int, str]]:
    """Each ticket that nobody holds though a lower one is taken: leg, camel, value, that holder."""
    found = set()
    for leg, camel in product({game.leg, len(game.legs)} - {0}, game.edition.racers):
        stack = holders(hands_of(holders_in(game, leg) or ()), camel, game.edition)
        for printed, (upper, lower) in zip(game.edition.tickets, pairwise(stack), strict=False):
            found |= {(leg, camel, printed, lower)} if lower and not upper else set()
    return found


def _guessed_tickets(was: Step, now: Step) -> Iterator[Message]:
    """Two corrections of one leg may mend one mistake or two, and only the table knows which."""
    given = was.action
    if not isinstance(given, Recount | Match) or not given.hands or was.is_full_match:
        return
    leg = given.of_leg if isinstance(given, Recount) else was.before.leg
    by_hand, old, by_turns = (
        hands_of(holders_in(game, leg) or ()) for game in (was.after, was.before, now.before)
    )
    if by_turns in (old, by_hand) or by_hand == old:
        return
    yield message("differs.check_tickets", leg=leg)
    for player in holders_in(now.after, leg) or ():
        held = _in_hand(player) or [message("holds.nothing")]
        yield message("differs.check_hand", player=player.name, held=held)


def _of_later_corrections(before: History, after: History, index: int) -> Iterator[Message]:
    old = {step.action.serial: step for step in before.steps}
    later = [(old[s.action.serial], s) for s in after.steps[index:] if s.action.serial in old]
    later = later[len(after.steps) == len(before.steps) :]
    moved = (now.action for was, now in later if was.before.leg != now.before.leg)
    if overtaken := [action.of_leg for action in moved if isinstance(action, Recount)]:
        yield message("differs.recount_overtaken", leg=overtaken[0])
    elif guessed := [said for pair in later if (said := list(_guessed_tickets(*pair)))]:
        yield from guessed[-1]
    elif any(isinstance(now.action, Recount) for _, now in later):
        yield message("differs.recounted_later")
    matches = [(was, now) for was, now in later if isinstance(now.action, Match)]
    if any(now.is_full_match for _, now in matches):
        yield message("differs.vouched_later")
    elif early := [was.before.leg for was, now in matches if now.before.leg < was.before.leg]:
        yield message("differs.match_overtaken", leg=early[0])
    elif matches:
        yield message("differs.matched_later")


def differences(before: History, after: History, index: int, money_shown: bool) -> list[Message]:
    """`index` is where the correction was made."""
    old, new = before.game, after.game
    found = [*_of_later_corrections(before, after, index), *_of_turns(before, after, index)]
    for _, camel, printed, player in sorted(_gaps(new) - _gaps(old)):
        found.append(message("differs.gap", camel=camel, printed=printed, player=player))
    if new.over != old.over:
        found.append(message("differs.race_over" if new.over else "differs.race_on"))
    if new.leg != old.leg:
        found.append(message("differs.leg", new=new.leg, old=old.leg))
    passed_over = new.leg > old.leg and not new.legs[old.leg - 1].accounts
    if passed_over and any(player.tickets or player.pyramid_tickets for player in old.players):
        found.append(message("differs.unpaid", leg=old.leg))
    found += [*_of_money(before, after, money_shown), *_of_players(old, new), *_of_board(old, new)]
    if len(after.steps) == len(before.steps) + 1 and isinstance(after.actions[index], LateCard):
        found.append(message("differs.no_turn"))
    if new.over and not new.scored:
        found.append(message("differs.cards_wait"))
    if new.turn and not new.over:
        code = "differs.same_turn" if new.turn == old.turn else "differs.turn"
        found.append(message(code, new=new.turn, old=old.turn))
    return found
