import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from companion.rules.actions import Card, Finish, Partner, Roll, Ticket, Tile
from companion.rules.game import apply, choices
from companion.solver import cards, report
from companion.solver.race import RaceOdds, race_odds
from companion.solver.worth import expected_income, worth_of_moves
from tests.games import any_roll, game_at, with_player


def moves_of_a(game):
    return worth_of_moves(game, "A", race_odds(game.position), cards.piles(game, ()))


def midleg():
    stacks = {4: "yellow", 5: "green blue", 6: "red", 11: "black"}
    game = game_at(
        stacks,
        "ABCDEF",
        tiles=[(8, 1, "A")],
        pyramid="blue green yellow grey",
        house_rules=["allow_debt"],
    )
    game = with_player(game, "A", tickets=(("red", 5), ("green", 5)))
    return with_player(game, "B", tickets=(("blue", 5), ("yellow", 5)), pyramid_tickets=1)


def simulated_income(game, legs=1500):
    """A's mean takings if F makes all the remaining rolls."""
    rng, total = random.Random(2), 0
    for _ in range(legs):
        played = game
        while not played.legs:
            played = apply(played, replace(any_roll(rng, played), player="F"))
        total += played.money["A"] - game.money["A"]
    return total / legs


@pytest.mark.parametrize("action", [Ticket("blue"), Tile(7, -1), Tile(9, 1)], ids=repr)
def test_the_worth_of_a_move_agrees_with_simulation(action):
    game, action = midleg(), replace(action, player="A")
    worth = next(move.pounds for move in moves_of_a(game) if move.action == action)
    wanted = simulated_income(apply(game, action))
    assert expected_income(game, "A") + worth == pytest.approx(wanted, abs=0.2)


def test_a_partnership_is_worth_the_tickets_held_and_some_of_those_still_to_be_taken():
    def said_and_held(game, other):
        action = Partner(other, player="A")
        said = next(move.pounds for move in moves_of_a(game) if move.action == action)
        return said, simulated_income(apply(game, action)) - expected_income(game, "A")

    last_roll = replace(midleg().position, pyramid=frozenset({"blue", "green"}))
    said, held = said_and_held(replace(midleg(), position=last_roll), "B")
    assert said == pytest.approx(held, abs=0.2)
    extras = [said - held for said, held in (said_and_held(midleg(), other) for other in "BC")]
    assert 0 < extras[0] < 0.5 < extras[1] < 1.5  # C holds nothing yet


def test_a_roll_leaves_expected_income_alone_but_for_its_pyramid_ticket():
    game = midleg()
    faces = [(c, 1 / 12) for c in ("blue", "green", "yellow")] + [
        ("black", 1 / 24),
        ("white", 1 / 24),
    ]
    after = [(apply(game, Roll(camel, value)), p) for camel, p in faces for value in (1, 2, 3)]
    mean = sum(p * (expected_income(g, "A") + g.money["A"] - 3) for g, p in after)
    assert mean == pytest.approx(expected_income(game, "A") + 1)


def test_every_legal_move_is_valued_best_first():
    game = midleg()
    moves = moves_of_a(game)
    assert {move.action for move in moves} == {None, *choices(game, "A")}
    assert all(a.pounds >= b.pounds - 1e-9 for a, b in pairwise(moves))


def test_a_finish_card_is_valued_by_what_probably_lies_under_it():
    game = replace(game_at({}), cards=(Card("B", "winner", None), Card("A", "winner", "red")))
    race = RaceOdds(np.array([0.5, 0.5, 0, 0, 0]), np.array([0, 0, 1.0, 0, 0]), 0)
    piles = cards.piles(game, ((0.9, 0.1, 0, 0, 0), ()))
    worth = {move.action: move.pounds for move in worth_of_moves(game, "A", race, piles)}
    prize = 0.9 * 5 + 0.1 * 8
    assert worth[Finish("winner", "blue", player="A")] == pytest.approx(0.5 * prize - 0.5)
    assert Finish("loser", "red", player="A") not in worth


def test_ticket_values_follow_the_places():
    tickets = report.ticket_values(game_at({12: "blue", 8: "red"}, pyramid="green yellow"))
    assert (tickets["blue"][5], tickets["red"][5], tickets["green"][2]) == pytest.approx((5, 1, -1))
