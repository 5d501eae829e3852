from dataclasses import replace

import pytest

from companion.rules import scoring
from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.editions import HouseRule
from companion.rules.errors import IllegalAction
from companion.rules.game import apply, end_leg
from companion.rules.scoring import Card, Line
from tests.games import game_at, random_game, with_player


def play(game, *actions):
    for action in actions:
        game = apply(game, action)
    return game


def worked_leg(partners, house_rules=()):
    game = game_at({9: "green", 8: "yellow"}, "ABCDEF", house_rules=house_rules)
    game = with_player(
        game, "A", tickets=(("green", 5), ("yellow", 3), ("blue", 5)), pyramid_tickets=1
    )
    game = with_player(game, "B", money=0, tickets=(("red", 5), ("red", 3), ("blue", 3)))
    return end_leg(apply(game, Partner("B")) if partners else game)


def test_a_leg_is_settled_line_by_line():
    game = worked_leg(partners=True)
    assert (game.money["A"], game.money["B"]) == (9, 2)
    assert [line.amount for line in game.legs[0].accounts[0].lines] == [5, 1, -1, 1]
    assert game.legs[0].accounts[1].lines[-1] == Line("partner", 5, "green", 5)


@pytest.mark.parametrize(("house_rules", "money"), [((), 0), (["allow_debt"], -3)])
def test_money_stops_at_zero_unless_debt_is_allowed(house_rules, money):
    game = worked_leg(False, house_rules)
    assert (game.money["B"], game.legs[0].accounts[1].payout) == (money, -3)


@pytest.mark.parametrize(("house_rules", "money"), [((), 4), (["partner_bets_only"], 3)])
def test_a_partner_copies_one_pyramid_ticket(house_rules, money):
    game = with_player(game_at({}, "ABCDEF", house_rules=house_rules), "B", pyramid_tickets=3)
    assert end_leg(apply(game, Partner("B"))).money["A"] == money


def test_the_winner_pile_pays_in_order_and_floors_after_each_card():
    game = with_player(game_at({17: "blue"}, "123456"), "1", money=0)
    cards = [Card("1", "winner", "red"), *(Card(name, "winner", "blue") for name in "213456")]
    assert replace(game, cards=tuple(cards)).money == {
        "1": 5,
        "2": 11,
        "3": 6,
        "4": 5,
        "5": 4,
        "6": 4,
    }


def test_the_winner_pile_is_scored_before_the_loser_pile():
    game = with_player(game_at({17: "blue"}), "A", money=0)
    cards = (Card("A", "loser", "green"), Card("A", "winner", "blue"))
    assert replace(game, cards=cards).money["A"] == 7


def test_nobody_has_won_while_a_card_is_secret():
    game = play(game_at({16: "blue"}), Finish("winner"), Roll("blue", 1))
    assert game.over
    assert game.winners == []


def test_a_tie_shares_the_victory():
    assert play(game_at({16: "blue"}), Roll("red", 1), Roll("blue", 1)).winners == ["A", "B"]


@pytest.mark.parametrize("others", [["red"], ["red", "green", "yellow", "purple"]])
def test_the_last_leg_pays_once_and_nothing_follows(others):
    game = play(game_at({16: "blue"}), *(Roll(camel, 1) for camel in others), Roll("blue", 1))
    assert len(game.legs) == 1
    assert sum(game.money.values()) == 9 + len(others) + 1
    with pytest.raises(IllegalAction, match="rule 28"):
        apply(game, Roll("black", 1))


def test_the_leg_ends_with_one_die_inside_and_the_next_player_starts():
    game = play(
        game_at({}), Tile(9, 1), *(Roll(c, 1) for c in ("blue", "red", "green", "black", "yellow"))
    )
    assert (game.leg, game.turn, game.starting_seat) == (2, "A", 0)
    assert (len(game.position.pyramid), game.position.tiles) == (6, ())


def test_a_tile_pays_its_owner_at_each_landing():
    game = play(game_at({3: "blue red", 2: "green"}), Tile(4, 1), Roll("blue", 1), Roll("green", 2))
    assert game.money["A"] == 5


def test_an_own_tile_does_not_block_its_move():
    game = play(game_at({}), Tile(6, 1), Tile(7, -1, player="A"))
    assert [(tile.space, tile.effect) for tile in game.position.tiles] == [(7, -1)]


def test_house_rule_lets_a_tile_go_under_camels():
    game = play(game_at({5: "blue"}, house_rules=["tile_on_camels"]), Tile(5, 1), Roll("blue", 1))
    assert (game.position.unit("blue")[0], game.money["A"]) == (6, 3)


def test_acting_out_of_turn_marks_the_skipped_until_they_act():
    game = apply(game_at({}, "ABCD"), Ticket("red", player="C"))
    assert (game.turn, [p.name for p in game.players if p.skipped]) == ("D", ["A", "B"])
    assert [p.name for p in play(game, Ticket("red"), Ticket("red")).players if p.skipped] == ["B"]


@pytest.mark.parametrize(
    ("names", "actions", "rule"),
    [
        ("ABC", [Ticket("blue")] * 5, 11),
        ("ABC", [Ticket("black")], 2),
        ("ABC", [Tile(1, 1)], 12),
        ("ABC", [Tile(13, 1)], 12),
        ("ABC", [Tile(6, 1), Tile(7, 1)], 12),
        ("ABC", [Tile(6, 1), Tile(6, -1, player="A")], 12),
        ("ABC", [Finish("winner", "red"), Finish("loser", "red", player="A")], 14),
        ("ABC", [Finish("winner", player="A")] * 6, 14),
        ("ABCDE", [Partner("B")], 15),
        ("ABCDEF", [Partner("A")], 15),
        ("ABCDEF", [Partner("C"), Partner("C")], 15),
        ("", [Ticket("red")], 10),
    ],
)
def test_an_illegal_action_is_refused_with_its_rule(names, actions, rule):
    game = play(game_at({}, names), *actions[:-1])
    with pytest.raises(IllegalAction) as refusal:
        apply(game, actions[-1])
    assert refusal.value.rule == rule


@pytest.mark.parametrize("seed", range(40))
def test_invariants_of_random_games(seed):
    history = random_game(seed)
    fees = 0
    for step in history.steps:
        game, board = step.after, step.after.position
        assert sorted(c for _, stack in board.stacks for c in stack) == sorted(game.edition.camels)
        assert all(
            b.space - a.space > 1 for a, b in zip(board.tiles, board.tiles[1:], strict=False)
        )
        assert HouseRule.ALLOW_DEBT in board.house_rules or min(game.money.values()) >= 0
        assert game.seat_to_act == (step.before.seat_to_act + 1) % len(game.players)
        fees += bool(game.move and game.move.tile)
    for leg in game.legs[:-1]:
        assert (
            sum(line.amount for a in leg.accounts for line in a.lines if line.kind == "pyramid")
            == 5
        )
    paid = sum(a.change for leg in game.legs for a in leg.accounts)
    cards = sum(r.change for r in scoring.score_cards(game.players, game.cards, game.position))
    assert sum(game.money.values()) == 3 * len(game.players) + fees + paid + cards


def test_of_a_colour_played_on_paper_and_then_by_a_computer_the_later_card_is_void():
    game = play(
        game_at({}),
        Finish("loser", "red", player="A", paper=True),
        Finish("loser", "red", player="A"),
    )
    assert [card.void for card in game.cards] == [False, True]
