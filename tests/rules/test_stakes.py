"""Every claim about the next roll is checked by making every roll."""

from itertools import product

import pytest

from companion.messages import english
from companion.rules import stakes
from companion.rules.actions import Roll, Ticket
from companion.rules.editions import HouseRule
from companion.rules.game import apply, is_legal
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.record import Options, Record
from companion.web.views.stakes import last_roll, stake_message
from tests.games import game_at, random_game


def after_every_roll(game):
    rolls = (Roll(*face) for face in product(game.edition.camels, (1, 2, 3)))
    return {(r.camel, r.value): apply(game, r) for r in rolls if is_legal(game, r)}


def is_true(claim, game, after):
    winner = after.position.ranking[0]
    if claim.kind in ("ends", "overtakes"):
        return after.over if claim.kind == "ends" else winner != game.position.ranking[0]
    (account,) = (one for one in after.legs[-1].accounts if one.player == claim.player)
    paid = sum(
        line.amount for line in account.lines if line.kind == "ticket" and line.camel == claim.camel
    )
    return (paid == claim.amount and winner == claim.camel) == (claim.kind == "saves")


@pytest.mark.parametrize("house_rules", [(), *((rule,) for rule in HouseRule), tuple(HouseRule)])
def test_the_faces_named_are_exactly_those_that_do_it(house_rules):
    kinds = set()
    for step in (s for seed in range(12) for s in random_game(seed, house_rules=house_rules).steps):
        game = step.before
        rolled, claim = after_every_roll(game), stakes.stake(game)
        if claim:
            true = {face for face, after in rolled.items() if is_true(claim, game, after)}
            assert {(face.camel, face.value) for face in claim.faces} == true
            kinds.add(claim.kind)
        else:
            assert not any(after.over for after in rolled.values())
        if step.ends_leg and (upset := stakes.upset(game.position, step.after.position)):
            true = {f for f, after in rolled.items() if after.position.ranking[0] == upset.camel}
            assert {(face.camel, face.value) for face in upset.faces} == true
            assert (step.action.camel, step.action.value) in true
    assert {"ends", "saves", "spoils"} <= kinds


def last_die_to_come():
    history = History(game_at({1: "blue yellow purple", 5: "green", 7: "red", 16: "black white"}))
    for action in (
        Ticket("green"),
        Roll("red", 1),
        Roll("purple", 1),
        Roll("black", 1),
        Roll("yellow", 1),
    ):
        history = history.then(action)
    return history


def said(history, odds):
    found = stake_message(known_to(Record(history, Options(odds))))
    return found and english(found)


def test_it_names_the_one_face_that_saves_a_bet():
    assert said(last_die_to_come(), "shown") == "Only green 3 saves A's £5."
    faces = last_roll(known_to(Record(last_die_to_come(), Options("shown"))))
    assert [face.leader for face in faces] == [*["red"] * 5, "green"]


@pytest.mark.parametrize("odds", ["off", "after_leg"])
def test_without_odds_it_speaks_only_afterwards(odds):
    history = last_die_to_come()
    assert (said(history, odds), last_roll(known_to(Record(history, Options(odds))))) == (None, ())
    assert said(history.then(Roll("green", 3)), odds) == "Only green 3 could have won it for green!"
    assert said(history.then(Roll("green", 1)), odds) is None


def test_it_says_which_rolls_end_the_race():
    history = History(game_at({15: "yellow", 8: "black white"}))
    assert said(history, "shown") == "yellow 2 or 3 would end the race."
