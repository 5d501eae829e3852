from dataclasses import astuple, replace

import pytest

from companion.rules.actions import Finish, Match, Roll, Ticket, Tile
from companion.rules.history import History
from companion.rules.standings import Sources, standings
from tests.games import game_at, random_game


def test_money_is_told_by_source_and_level_players_share_a_place():
    start = game_at({12: "blue", 14: "red"})
    history = History(start).with_actions(
        [
            Ticket("red"),
            Tile(16, 1),
            Finish("winner", "blue"),
            Finish("winner", "red"),
            Match(replace(start.position, tiles=()), (("C", 0),), player="B"),
            Tile(16, 1),
            Roll("red", 2, player="B"),
        ]
    )
    assert [(one.name, one.place, one.money, one.sources) for one in standings(history)] == [
        ("A", 1, 16, Sources(3, 5, 0, 0, 0, 8, 0, 0)),
        ("B", 2, 5, Sources(3, 0, 1, 1, 0, 0, 0, 0)),
        ("C", 3, 0, Sources(3, 0, 0, 0, 0, -1, 1, -3)),
    ]
    assert [one.place for one in standings(History(start))] == [1, 1, 1]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_put_down_to_corrections_in_a_game_that_had_none(seed):
    for one in standings(random_game(seed)):
        assert (one.sources.by_hand, sum(astuple(one.sources))) == (0, one.money)
