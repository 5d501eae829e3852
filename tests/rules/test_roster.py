"""People come and go."""

import random
from collections import Counter

import pytest

from companion.rules.actions import Finish, HandOver, Join, Leave, Partner, Roll, Ticket, Tile
from companion.rules.errors import IllegalAction
from companion.rules.game import choices, is_legal, new_game
from companion.rules.history import History
from companion.rules.record import Record, parse_record, record_lines
from companion.rules.renaming import renamed
from companion.rules.standings import standings
from tests.games import position

START = position({1: "purple", 2: "yellow", 3: "red", 4: "green", 5: "blue"})


def played(*actions, names="ABC"):
    history = History(new_game(START, names))
    for action in actions:
        history = history.then(action)
    return history


def test_a_guest_sits_after_another_and_takes_no_turn():
    game = played(Ticket("red"), Join("A", player="D"), Join(money=7, player="E")).game
    assert (game.names, game.turn) == (tuple("ADBCE"), "B")
    assert (game.money["D"], game.money["E"], game.names[game.starting_seat]) == (3, 7, "A")


def test_a_leavers_turns_are_passed_over_and_they_come_back_with_what_they_had():
    history = played(Ticket("red"), Ticket("blue"), Leave(player="B"), *[Ticket("green")] * 3)
    assert [action.player for action in history.actions[3:]] == ["C", "A", "C"]
    assert not any(player.skipped for player in history.game.players)
    back = history.then(Join(money=99, player="B")).game
    assert (back.player("B").tickets, back.money["B"]) == ((("blue", 5),), 3)


@pytest.mark.parametrize(
    "actions",
    [
        [Join(player="A")],
        [Leave(player="B"), Ticket("red", player="B")],
        [Leave(player="A"), Leave(player="B"), Leave(player="C")],
        [Join(player=name) for name in "DEFGHI"],
        [*(Join(player=name) for name in "DEFG"), Leave(player="G"), Partner("G")],
        [*(Join(player=name) for name in "DEF"), Leave(player="F"), Partner("B")],
    ],
    ids=["twice", "away", "the last", "a ninth", "an absent partner", "five are too few"],
)
def test_what_cannot_be(actions):
    history = played(*actions[:-1])
    with pytest.raises(IllegalAction):
        history.then(actions[-1])


def test_only_a_record_with_comings_and_goings_has_the_new_format():
    formats = [
        record_lines(Record(played(*actions)))[0][:12]
        for actions in ([Ticket("red")], [Leave(player="A")])
    ]
    assert formats == ['{"format": 1', '{"format": 3']


def random_evening(rng):
    history = played(names="ABCDEF"[: rng.randint(3, 6)])
    while not (game := history.game).over:
        name, after = rng.choice("ABCDEFGHI"), rng.choice([None, *game.names])
        roster = [Join(after, rng.choice([None, 0, 9]), player=name), Leave(player=name)]
        die = rng.choice(sorted(game.position.pyramid))
        roll = Roll(rng.choice(game.edition.camels_of(die)), rng.randint(1, 3))
        bet = rng.choice([*choices(game, game.turn), roll])
        action = rng.choice([*roster, HandOver(2, player=name), roll, roll, bet, bet, bet])
        history = history.then(action) if is_legal(game, action) else history
    return history


def counted_by_hand(history):
    """It takes only the camels' places from the rules, and checks whose turn it was."""
    order, away = list(history.start.names), set()
    money, held, partners, cards, turn = dict.fromkeys(order, 3), {}, {}, [], order[0]
    taken, tiles = Counter(), {}

    def from_seat(name, step):
        ring = order[order.index(name) + step :] + order
        return next(one for one in ring if one not in away)

    for step in history.steps:
        action, name = step.action, step.action.player
        if isinstance(action, Join):
            money.setdefault(name, 3 if action.money is None else action.money)
            away.discard(name)
            if name not in order or action.after not in (None, name):
                order = [one for one in order if one != name]
                order.insert(order.index(action.after) + 1 if action.after else len(order), name)
            continue
        if isinstance(action, Leave | HandOver):
            away |= {name} if isinstance(action, Leave) else set()
            turn = from_seat(turn, 0)
            continue
        assert name == turn
        turn = from_seat(name, 1)
        if isinstance(action, Ticket):
            held.setdefault(name, []).append((action.camel, (5, 3, 2, 2)[taken[action.camel]]))
            taken[action.camel] += 1
        elif isinstance(action, Tile):
            tiles[name] = action.space
        elif isinstance(action, Partner):
            partners |= {name: action.other, action.other: name}
        elif isinstance(action, Finish):
            cards.append(action)
        else:
            held.setdefault(name, []).append(None)
            landed = step.after.move.tile
            for owner in (one for one in tiles if landed and tiles[one] == landed.space):
                money[owner] += 1
        if step.ends_leg:
            first, second, *_, last = step.after.position.ranking
            pays = {
                one: [1 if not t or t[0] == second else t[1] if t[0] == first else -1 for t in own]
                for one, own in held.items()
            }
            for one in order:
                copied = max([0, *pays.get(partners.get(one), [])])
                money[one] = max(0, money[one] + sum(pays.get(one, [])) + copied)
            held, partners, taken, tiles = {}, {}, Counter(), {}
    for pile, right in (("winner", first), ("loser", last)):
        prizes = [8, 5, 3, 2, 1, 1, 1, 1]
        for card in (card for card in cards if card.pile == pile):
            prize = prizes.pop(0) if card.camel == right else -1
            money[card.player] = max(0, money[card.player] + prize)
    return money


@pytest.mark.parametrize("seed", range(60))
def test_any_comings_and_goings_agree_with_a_plain_count_of_the_money(seed):
    history = random_evening(random.Random(seed))
    assert history.game.money == counted_by_hand(history)
    assert all(one.sources.by_hand == 0 for one in standings(history))
    record = parse_record("\n".join(record_lines(Record(history))))
    assert record.history == history
    assert renamed(renamed(record, str.lower), str.upper) == record
