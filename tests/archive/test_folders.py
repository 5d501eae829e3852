"""Copying a `games/` folder in loses nothing, on either side."""

import shutil

import pytest

from companion.running.past_games import PastGames
from companion.table.commands import Sender, TakeSeat
from companion.web.views.games import newest_first
from tests.conftest import opened
from tests.storage.test_healing import warnings
from tests.tapping import delete, finish_race, hold, roll, start_game, submit


def listed(table):
    return ["".join(game.players) for game in newest_first(table.snapshots.latest)]


@pytest.fixture
def old(tmp_path):
    """Three finished games, and a copy of their folder."""
    with opened(tmp_path / "old") as table:
        for names in ("ABC", "DEF", "GHI"):
            start_game(table, names)
            finish_race(table)
    return shutil.copytree(tmp_path / "old/games", tmp_path / "backup")


def copy_in(backup, folder):
    shutil.copytree(backup, folder / "games", dirs_exist_ok=True)


@pytest.mark.parametrize("emptied", [False, True])
def test_deleted_games_come_back_with_their_files(old, tmp_path, emptied):
    with opened(tmp_path / "old") as table:
        for game in (1, 3):
            delete(table, game)
        if emptied:
            PastGames(table).empty_bin(Sender.LOCAL)
    copy_in(old, tmp_path / "old")
    for said in ("2 games were found in the data folder, and are under Past games.", ""):
        with opened(tmp_path / "old") as table:
            assert (listed(table), table.snapshots.latest.bin) == (["GHI", "DEF", "ABC"], {})
            assert warnings(table).endswith(said) and bool(warnings(table)) == bool(said)


def test_an_old_folder_joins_the_game_that_was_played_on_a_new_table(old, tmp_path):
    with opened(tmp_path / "new") as table:
        start_game(table, "XYZ")
        roll(table, "red 1")
    copy_in(old, tmp_path / "new")
    with opened(tmp_path / "new") as table:
        assert warnings(table) == "3 games were found in the data folder, and are under Past games."
        assert (table.state.live.id, table.state.game.names) == (1, tuple("XYZ"))
    copy_in(old, tmp_path / "new")
    with opened(tmp_path / "new") as table:
        assert sorted(listed(table)) == ["ABC", "DEF", "GHI", "XYZ"]
        assert (table.snapshots.latest.bin, warnings(table)) == ({}, "")


def test_an_older_copy_does_not_undo_what_was_changed_since(old, tmp_path):
    with opened(tmp_path / "old") as table:
        hold(table)
        shorter = table.state.live.record
        start_game(table, "XYZ")
    copy_in(old, tmp_path / "old")
    with opened(tmp_path / "old") as table:
        now = table.snapshots.latest
        assert (now.record(3), [game.summary.finished for game in now.bin.values()]) == (
            shorter,
            [True],
        )
        assert "1 game that was found in the data folder is in the bin" in warnings(table)


def test_a_renamed_copy_is_taken_in_too(old, tmp_path):
    (tmp_path / "new/games").mkdir(parents=True)
    shutil.copy(old / "game-00002.jsonl", tmp_path / "new/games/game-00002 (copy).jsonl")
    with opened(tmp_path / "new") as table:
        assert (listed(table), "damaged" in warnings(table)) == (["DEF"], False)


def test_a_later_copy_from_a_table_that_went_its_own_way_erases_no_move(tmp_path):
    with opened(tmp_path / "one") as table:
        start_game(table)
    shutil.copytree(tmp_path / "one", tmp_path / "other")
    with opened(tmp_path / "one") as table:
        finish_race(table)
        finished = table.state.live.record
    with opened(tmp_path / "other") as table:
        for _ in range(20):
            roll(table, "red 1")
            hold(table)
    copy_in(tmp_path / "other/games", tmp_path / "one")
    with opened(tmp_path / "one") as table:
        assert [game.record() for game in table.snapshots.latest.bin.values()] == [finished]
        assert "is in the bin" in warnings(table)


def test_the_seats_come_with_a_game_that_is_copied_in(tmp_path):
    for name in ("one", "other"):
        with opened(tmp_path / name) as table:
            start_game(table, cards="phones")
            submit(table, TakeSeat("A"), name)
    copy_in(tmp_path / "other/games", tmp_path / "one")
    for _ in range(2):
        with opened(tmp_path / "one") as table:
            assert table.state.seats == {1: {"A": "one"}, 2: {"A": "other"}}
