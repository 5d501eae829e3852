"""One turn is mistapped. The host sets some of the table by hand, and later mends the turn too."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

from companion.rules.actions import Roll, Ticket
from companion.rules.errors import CamelUpError
from companion.rules.history import History
from companion.rules.knowledge import without_secrets
from companion.rules.notation import entry_of
from companion.rules.record import Record
from companion.table import changes as put
from companion.table.changes import Intention, TurnRepair
from companion.table.differences import differences
from companion.table.draft import Draft
from companion.table.live_game import LiveGame
from companion.table.repairs import repaired
from tests.games import random_game

WARNINGS = {
    *("check_tickets", "gap", "out_of_turn", "unpaid", "set_with_leg"),
    *("match_overtaken", "paid_before_match", "recount_overtaken"),
}


@cache
def played(seed):
    return random_game(seed, house_rules=[])


def tapped(history, actions):
    """Each for whoever the page says is to play."""
    for action in actions:
        history = history.then(replace(action, player=None))
    return history


def camels(shown, true, at):
    for space, stack in true.position.stacks:
        there = tuple(c for c in dict(shown.position.stacks).get(space, ()) if c in stack)
        same = next((n for n in range(len(there)) if there[n] != stack[n]), len(there))
        yield from (put.PutCamel(camel, space, **at) for camel in stack[same:])


def tiles(shown, true, at):
    was, now = set(shown.position.tiles), set(true.position.tiles)
    yield from (put.PutTile(tile.space, 0, **at) for tile in was - now)
    for tile in now - was:
        yield put.PutTile(tile.space, tile.effect, **at)
        yield put.OwnTile(tile.space, tile.owner, **at)


def hands(shown, true, at):
    for leg in Draft.of(shown).deals.keys() & Draft.of(true).deals.keys():
        deal, settled = Draft.of(true).deals[leg], true.legs[leg - 1 :]
        for camel, stack in deal.tickets.items():
            yield from (put.GiveTicket(leg, camel, n, who, **at) for n, who in enumerate(stack))
        yield from (put.GivePyramidTicket(leg, n, who, **at) for n, who in deal.pyramid.items())
        yield from (put.Pair(leg, name, deal.partners.get(name), **at) for name in true.names)
        if leg == shown.leg:
            inside = (settled[0] if settled else true).position.pyramid
            yield from (put.PutDie(die, die in inside, **at) for die in true.edition.dice)


def leg_end(shown, true, at):
    return [put.SetLegState("pay", **at)] * (true.leg > shown.leg)


def paid(shown, true, at):
    return [put.SetLegState("paid", **at), *money(shown, true, at)] * (true.leg > shown.leg)


def money(_, true, at):
    return [put.SetMoney(name, amount, **at) for name, amount in true.money.items()]


def turn(_, true, at):
    return [put.SetPlayer("turn", true.turn, **at)]


def mended(history, **meant):
    edited, _, first, *_ = repaired(LiveGame(1, Record(history)), Intention(1, **meant))
    return edited, {said.code for said in differences(history, edited, first, True)}


def mistake(rng, true):
    """What is tapped for it, and the repair of that."""
    entry = entry_of(replace(true, player=None, leg=None, serial=None))
    ways = [([], "insert", entry), ([true, true], "delete", None)]
    if isinstance(true, Roll):
        ways.append(([replace(true, value=true.value % 3 + 1)], "replace", entry))
    if isinstance(true, Ticket):
        ways.append(([Ticket("blue" if true.camel != "blue" else "green")], "replace", entry))
    return rng.choice(ways)


def evening(seed):
    """The mended game, the true one, and the previews. Raises if the page refuses anything."""
    rng, whole = random.Random(seed), played(seed % 12)
    actions = list(without_secrets(whole.actions))[:-1]
    wrong = rng.randrange(len(actions))
    noticed = min(wrong + rng.randint(1, 4), len(actions))
    last = min(noticed + rng.randint(0, 3), len(actions))
    taps, op, entry = mistake(rng, actions[wrong])
    history = tapped(History(whole.start), [*actions[:wrong], *taps, *actions[wrong + 1 : noticed]])
    serial = history.actions[wrong + len(taps) - 1].serial if wrong + len(taps) else None
    shown, true = history.game, tapped(History(whole.start), actions[:noticed]).game
    parts = [part for part in (camels, tiles, hands, money, turn) if rng.random() < 0.6]
    parts += [rng.choice([leg_end, paid])] + [turn] * (hands in parts)  # as the manual says to
    at = {"after": history.last_serial or None, "count": len(history.steps)}
    if shown.over or shown.leg > true.leg:
        parts = []
    elif true.leg > shown.leg and tiles in parts:
        parts.remove(tiles)
    history, said = mended(history, changes=[c for part in parts for c in part(shown, true, at)])
    history = tapped(history, actions[noticed:last])
    history, more = mended(history, turn=TurnRepair(op, serial, entry, shift=op != "replace"))
    return history, tapped(History(whole.start), actions[:last]), said | more


def holdings(game):
    players = [(p.money, sorted(p.tickets), p.pyramid_tickets, p.partner) for p in game.players]
    return game.leg, game.position, players, game.cards


def test_the_table_nearly_always_ends_as_it_really_is_and_otherwise_the_page_warns():
    are_right = []
    for seed in range(400):
        with suppress(CamelUpError):
            history, true, said = evening(seed)
            is_warned = history.provisional or said & {f"warns.{one}" for one in WARNINGS}
            are_right.append(holdings(history.game) == holdings(true.game))
            assert are_right[-1] or is_warned, seed
    assert are_right.count(True) > 250 and are_right.count(False) < 6
