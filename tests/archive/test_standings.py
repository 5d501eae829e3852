from functools import partial
from types import SimpleNamespace

import pytest

from companion.archive.standings import Standing, fairness, leaderboard
from companion.messages import english

Game = partial(SimpleNamespace, computers={}, left=[])


def test_the_leaderboard_counts_finished_games_and_knows_a_name_in_any_spelling():
    games = [
        Game(money={"Zo\u00eb": 20, "Bo": 10}, winners=["Zo\u00eb"]),
        Game(money={"zoe\u0308": 9, "Bo": 9}, winners=["zoe\u0308", "Bo"]),
        Game(money={}, winners=[]),
    ]
    assert leaderboard(games)[0] == Standing("Zo\u00eb", games=2, wins=2, total=29, best=20)


def test_the_fairness_test_tells_a_loaded_die_from_a_fair_one():
    faces = {"blue": [31, 35, 34], "green": [1, 1, 9], "red": [20, 20, 60]}
    rows = fairness([Game(edition=2, faces=faces)])
    assert [english(row.message) for row in rows] == [
        "looks fair",
        "too few rolls to say",
        "looks uneven",
    ]
    assert rows[0].chance == pytest.approx(0.8781, abs=1e-4)
