import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from calibration import documents
from companion.rules.record import Record
from companion.storage.store import Store
from companion.table import commands
from companion.table.errors import StorageError
from companion.web.views.past import games_view
from tests.conftest import opened
from tests.dice import rolled
from tests.games import random_game
from tests.tapping import (
    act,
    choose,
    history,
    hold,
    notice,
    press,
    roll,
    see,
    set_up,
    start_game,
    submit,
    wait,
)


def test_a_restart_resumes_the_game_and_can_still_undo(tmp_path):
    with opened(tmp_path) as table:
        start_game(table, odds="shown")
        roll(table, "blue 1", "red 2")
        before = (table.state.live.record, table.state.version)
    with opened(tmp_path) as table:
        assert (table.state.live.record, table.state.version) == before
        hold(table)
        assert notice(table) == "Undone: B rolls red 2."


def test_an_acknowledged_action_is_in_the_files_without_a_clean_close(table, tmp_path_factory):
    start_game(table)
    act(table, "ticket", camel="red")
    copy = shutil.copytree(table.folder, tmp_path_factory.mktemp("cut") / "data")
    with opened(copy) as after_power_cut:
        assert after_power_cut.state.game.player("A").tickets == (("red", 5),)


def test_a_second_instance_is_refused(table, tmp_path):
    with pytest.raises(StorageError, match="another camelup"):
        Store(tmp_path)


def test_a_disk_that_refuses_changes_nothing_and_play_goes_on_once_it_is_mended(table):
    start_game(table)
    see(table, rolled("blue", 2))
    table.store._database._connection.execute("PRAGMA query_only = ON")
    press(table)
    assert notice(table) == "Not saved, so nothing was changed: the disk is read-only."
    assert (history(table).steps, table.state.offers[0].die.face) == ((), ("blue", 2))
    press(table)
    assert (len(history(table).steps), table.store.problem) == (1, None)


def test_a_damaged_database_is_set_aside_and_never_overwritten(tmp_path):
    for attempt in (1, 2):
        (tmp_path / "games.sqlite").write_bytes(b"rubbish %d" % attempt * 200)
        with opened(tmp_path) as table:
            assert table.store.notes and (tmp_path / f"games.sqlite.damaged-{attempt}").exists()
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
        assert table.state.game.money == {"Zoë": 4, "B": 4, "C": 5}
        assert table.state.game.cards[0].camel == "red"
        assert "B" in table.state.seated


def test_a_set_up_outlasts_a_restart(tmp_path):
    with opened(tmp_path) as table:
        set_up(table, options={"hints": True}, house_rules=["allow_debt"])
        see(table, rolled("blue", 2, chance=0.6))
        before = table.state.setup
    with opened(tmp_path) as table:
        assert (table.state.setup, before.spaces) == (before, {"blue": 2})


def test_play_waits_while_a_second_copy_cannot_be_written(table, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    start_game(table, auto_confirm=True)
    with monkeypatch.context() as patch:
        patch.setattr(documents.os, "fsync", full)
        roll(table, "red 1")
        assert table.snapshots.latest.disk_problem.code == "disk.full"
        see(table, rolled("blue", 2))
        wait(table, 4)
        assert notice(table).endswith("the disk is full.")
        assert table.state.offers[0].deadline is None
        with pytest.raises(StorageError, match="disk is full"):
            choose(table, hints=True)
        assert (len(history(table).steps), list(table.folder.rglob("*.part"))) == (1, [])
    press(table)
    assert (table.folder / "games/game-00001.jsonl").read_text().count('"roll"') == 2


def test_the_clock_does_not_order_the_games(table):
    dates = ("2026-01-01T20:00", "2026-01-02T20:00", "1970-01-01T00:00")
    submit(table, commands.Import(tuple(Record(random_game(1), started=date) for date in dates)))
    listed = games_view(table.snapshots.latest, 0).games
    assert [game.started for game in listed] == list(dates[::-1])
