"""What to change on the real table when a turn is undone, made again or corrected."""

from collections import Counter
from collections.abc import Iterator

from companion.messages import Message, message
from companion.rules import words
from companion.rules.actions import NoTurn
from companion.rules.game import Game
from companion.rules.record import Record
from companion.table.earnings import money_changes


def _camels(old: Game, new: Game) -> Iterator[Message]:
    stood = dict(old.position.stacks)
    for space, stack in new.position.stacks:
        stay = tuple(camel for camel in stood.get(space, ()) if camel in stack)
        if stack[: len(stay)] != stay:
            yield message("undo.stack", space=space, camels=stack)
        elif moved := stack[len(stay) :]:
            yield message("undo.move", camels=moved, place=words.destination(space, stay))


def _dice_and_tiles(old: Game, new: Game) -> Iterator[Message]:
    then, now = old.position, new.position
    if old.leg != new.leg:  # they may or may not have been put back yet
        out = [die for die in new.edition.dice if die not in now.pyramid]
        yield message("differs.dice_out" if out else "differs.no_dice_out", dice=out)
    for die in sorted(then.pyramid ^ now.pyramid) if old.leg == new.leg else ():
        yield message("undo.die_in" if die in now.pyramid else "undo.die_out", die=die)
    for tile in sorted(set(then.tiles) ^ set(now.tiles), key=lambda t: (t in now.tiles, t.space)):
        code = "undo.tile_on" if tile in now.tiles else "undo.tile_off"
        side = new.edition.tile_side(tile.effect)
        if tile.owner and tile in now.tiles:
            yield message("chore.tile", player=tile.owner, side=side, space=tile.space)
        else:
            yield message(code, side=side, space=tile.space)


def _paper_cards(old: Game, new: Game) -> Iterator[Message]:
    for card in old.cards[len(new.cards) :]:
        yield from [message("undo.card_off", player=card.player, pile=card.pile)] * (not card.camel)
    for card in new.cards[len(old.cards) :]:
        yield from [message("undo.card_on", player=card.player, pile=card.pile)] * (not card.camel)


def _held(game: Game, name: str) -> Counter[tuple[str, object]]:
    player = game.player(name)
    held = Counter[tuple[str, object]](("ticket", ticket) for ticket in player.tickets)
    held["pyramid", None] = player.pyramid_tickets
    held["partner", player.partner] = bool(player.partner)
    return held


def _things(held: Counter[tuple[str, object]]) -> Iterator[Message]:
    for (kind, which), count in held.items():
        if isinstance(which, tuple):
            yield from [message("holds.ticket", camel=which[0], printed=which[1])] * count
        else:
            yield message(
                "holds.pyramid" if kind == "pyramid" else "holds.partnership", count=count
            )


def _cardboard(before: Record, after: Record) -> Iterator[Message]:
    old, new = before.history.game, after.history.game
    # Cards that were turned are left out of it, since the rest are still secret.
    money = {name: new.player(name).money - old.player(name).money for name in new.names}
    if after.options.hide_money:
        money = money_changes(before.history, after.history, money_shown=False)
    same_leg = len(old.legs) == len(new.legs)
    is_undo = len(after.history.steps) < len(before.history.steps)
    yield from [message("undo.deal")] * (not same_leg)
    for name in new.names:
        had, has = _held(old if same_leg else new, name), _held(new, name)
        if things := list(_things(had - has)):
            yield message("undo.gives_back", player=name, things=things)
        if things := list(_things(has - had)):
            yield message("undo.takes", player=name, things=things)
        if amount := money[name]:
            code = "undo.gets" if amount > 0 else "undo.pays"
            if after.options.hide_money and (amount > 0) == is_undo:  # they may not have had it all
                code = "undo.gets_up_to" if is_undo else "undo.pays_up_to"
            yield message(code, player=name, amount=abs(amount))


def coins_owed(before: Record, after: Record, is_undo: bool = False) -> tuple[Message, ...]:
    """The table may have paid by the page's wrong figures. A leg that ends has its own payouts."""
    old, new = before.history, after.history
    if after.options.way != "cardboard" or len(old.game.legs) != len(new.game.legs):
        return ()
    earned = money_changes(old, new, money_shown=False)
    changes = earned if after.options.hide_money else money_changes(old, new, money_shown=True)
    gets, pays = ("undo.gets_back", "undo.pays_back") if is_undo else ("undo.is_owed", "undo.owes")
    return tuple(
        message(gets if amount > 0 else pays, player=name, amount=abs(amount))
        for name, amount in changes.items()
        if amount and earned[name]
    )


def to_put_right(before: Record, after: Record) -> tuple[Message, ...]:
    """Nothing for a correction, which is made to match the pieces."""
    shorter, longer = sorted((before.history, after.history), key=lambda one: len(one.steps))
    is_turn = longer.actions[:-1] == shorter.actions and longer.steps != shorter.steps
    if is_turn and after.options.way == "cardboard" and shorter.game.names != longer.game.names:
        code, money = "undo.pays" if shorter is after.history else "undo.gets", longer.game.money
        guests = money.keys() - set(shorter.game.names)
        return tuple(message(code, player=name, amount=money[name]) for name in guests)
    if not is_turn or isinstance(longer.actions[-1], NoTurn) or after.options.way == "virtual":
        return ()
    old, new = before.history.game, after.history.game
    cardboard = _cardboard(before, after) if after.options.way == "cardboard" else ()
    return (*_camels(old, new), *_dice_and_tiles(old, new), *_paper_cards(old, new), *cardboard)
