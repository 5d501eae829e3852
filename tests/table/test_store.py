import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from calibration.shelf import Shelf
from companion.rules.record import Record
from companion.table import archive, ledger
from companion.table.errors import StorageError
from companion.table.store import Store
from companion.table.table import Table
from tests.dice import rolled
from tests.games import random_game
from tests.running import act, roll, start_game


@contextmanager
def opened(folder):
    with Store(folder) as store:
        yield Table(store, Shelf(folder))


def test_a_restart_resumes_the_game_and_can_still_undo(tmp_path):
    with opened(tmp_path) as table:
        start_game(table, odds="shown")
        roll(table, "blue 1", "red 2")
        before = (table.ledger.record, table.ledger.version)
    with opened(tmp_path) as table:
        assert (table.ledger.record, table.ledger.version) == before
        table.hold()
        assert table.notice.text == "Undone: B rolls red 2."


def test_an_acknowledged_action_is_in_the_files_without_a_clean_close(table, tmp_path_factory):
    start_game(table)
    act(table, "ticket", camel="red")
    copy = shutil.copytree(table.store.path.parent, tmp_path_factory.mktemp("cut") / "data")
    with opened(copy) as after_power_cut:
        assert after_power_cut.game.player("A").tickets == (("red", 5),)


def test_a_second_instance_is_refused(table, tmp_path):
    with pytest.raises(StorageError, match="another camelup"):
        Store(tmp_path)


def test_a_disk_that_refuses_changes_nothing_and_play_goes_on_once_it_is_mended(table):
    start_game(table)
    table.see(rolled("blue", 2))
    table.store._connection.execute("PRAGMA query_only = ON")
    table.press()
    assert table.notice.text == "Not saved, so nothing was changed: the disk is read-only."
    assert (table.history.steps, table.offers.first.die.face) == ((), ("blue", 2))
    table.press()
    assert (len(table.history.steps), table.store.problem) == (1, None)


def test_a_damaged_database_is_set_aside_and_never_overwritten(tmp_path):
    for attempt in (1, 2):
        (tmp_path / "games.sqlite").write_bytes(b"rubbish %d" % attempt * 200)
        with opened(tmp_path) as table:
            assert f"games.sqlite.damaged-{attempt}" in table.store.notes[0]
            start_game(table)
    assert (tmp_path / "games.sqlite.damaged-1").read_bytes().startswith(b"rubbish 1")


def test_a_newer_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="needs a newer camelup"):
        Store(tmp_path)
    assert not list(tmp_path.glob("*damaged*"))


def test_a_database_of_format_one_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as database:
        database.executescript((Path(__file__).parent / "format-1.sql").read_text(encoding="utf-8"))
    with opened(tmp_path) as table:
        assert table.game.money == {"Zoë": 4, "B": 4, "C": 5}
        assert table.game.cards[0].camel == "red"
        assert table.seats.taken("B")


def test_the_clock_does_not_order_the_games(table):
    for seed in range(3):
        ledger.save(table.store, None, Record(random_game(seed)))
    table.store._connection.execute("UPDATE games SET started = '1970-01-01T00:00' WHERE id = 3")
    assert [game["id"] for game in table.store.summaries()] == [3, 2, 1]


def test_the_leaderboard_counts_finished_games():
    games = [
        {"money": {"Ann": 20, "Bo": 10}, "winners": ["Ann"]},
        {"money": {"ann": 9, "Bo": 9}, "winners": ["ann", "Bo"]},
        {"money": {}, "winners": []},
    ]
    assert archive.leaderboard(games)[0] == {
        "name": "Ann",
        "games": 2,
        "wins": 2,
        "total": 29,
        "best": 20,
    }


def test_the_fairness_test_tells_a_loaded_die_from_a_fair_one():
    faces = {"blue": [31, 35, 34], "green": [1, 1, 9], "red": [20, 20, 60]}
    blue, green, red = archive.fairness([{"edition": 2, "faces": faces}])
    assert [row["verdict"] for row in (blue, green, red)] == [
        "looks fair",
        "too few rolls to say",
        "looks uneven",
    ]
    assert blue["chance"] == pytest.approx(0.8781, abs=1e-4)
