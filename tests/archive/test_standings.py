from functools import partial
from types import SimpleNamespace

import pytest

from companion.archive.standings import Standing, fairness, last_evening, leaderboard, records
from companion.messages import english

Game = partial(SimpleNamespace, computers={}, left=[], seconds=0, legs=5, id=1)


def test_the_leaderboard_counts_finished_games_and_knows_a_name_in_any_spelling():
    games = [
        Game(money={"Zo\u00eb": 20, "Bo": 10}, winners=["Zo\u00eb"]),
        Game(money={"zoe\u0308": 9, "Bo": 9}, winners=["zoe\u0308", "Bo"]),
        Game(money={}, winners=[]),
    ]
    assert leaderboard(games)[0] == Standing(
        "Zo\u00eb", games=2, wins=2, total=29, best=20, by_chance=1.5
    )


def test_the_fairness_test_tells_a_loaded_die_from_a_fair_one():
    faces = {"blue": [31, 35, 34], "green": [1, 1, 9], "red": [20, 20, 60]}
    rows = fairness([Game(edition=2, faces=faces)])
    assert [english(row.message) for row in rows] == [
        "looks fair",
        "too few rolls to say",
        "looks uneven",
    ]
    assert rows[0].chance == pytest.approx(0.8781, abs=1e-4)


def test_chance_gives_a_share_of_each_table_and_nothing_to_one_who_left():
    games = [
        Game(money=dict.fromkeys("AB", 1), winners=["A"]),
        Game(money=dict.fromkeys("ABCDE", 1), winners=["C"], left=["E"]),
    ]
    assert {row.name: row.by_chance for row in leaderboard(games)} == {
        **dict.fromkeys("AB", 0.75),
        **dict.fromkeys("CD", 0.25),
    }


def test_an_evening_goes_past_midnight_and_ends_at_a_gap_of_six_hours():
    times = ["2026-03-08T01:00", "2026-03-07T19:01", "2026-03-07T13:01", "2026-03-07T12:00"]
    games = [Game(started=time) for time in times]
    assert last_evening(games) == games[:2]
    games[2].seconds = 1800  # so it ended less than six hours before the next
    assert last_evening(games) == games
    assert len(last_evening([Game(started=""), *games])) == 1


def test_records_stay_with_whoever_set_them_first_and_are_not_for_computers():
    oldest_first = [
        Game(id=1, money={"A": 30, "B": 10}, winners=["A"], seconds=1500),
        Game(id=2, money={"A": 30, "B": 29}, winners=["A"], seconds=1200, legs=8),
        Game(id=3, money={"A": 5, "Bot": 90}, winners=["Bot"], computers={"Bot": 3}),
        Game(id=4, money={"A": 9, "B": 8}, winners=["A"]),
    ]
    assert [(one.game, english(one.message)) for one in records(oldest_first[::-1])] == [
        (1, "Richest finish: A, with £30"),
        (1, "Clearest win: A, by £20"),
        (2, "Longest race: 8 legs"),
        (2, "Quickest game: 20 min"),
        (2, "Most wins in a row: A, with 2"),
    ]
    assert records(oldest_first[:1]) == []
