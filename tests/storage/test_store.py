import shutil
import sqlite3
from contextlib import closing

import pytest

from companion import files
from companion.storage.documents import Draft
from companion.storage.store import Store
from companion.table.errors import StorageError
from tests.conftest import opened
from tests.dice import rolled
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
            assert (
                table.snapshots.latest.warnings
                and (tmp_path / f"games.sqlite.damaged-{attempt}").exists()
            )
            start_game(table)
    assert (tmp_path / "games.sqlite.damaged-1").read_bytes().startswith(b"rubbish 1")


def test_a_newer_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="needs a newer camelup"):
        Store(tmp_path)
    assert not list(tmp_path.glob("*damaged*"))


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
        patch.setattr(files.os, "fsync", full)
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


def test_a_document_of_a_new_kind_is_healed_with_no_more_work(tmp_path):
    with Store(tmp_path) as store:
        store.save({"people.json": Draft('{"names": ["Zoë"]}', label=None)})
        store.flush()
        kept = store.documents["people.json"].text
    for spoilt in ("games/people.json", "games.sqlite"):
        (tmp_path / spoilt).write_bytes(b"rubbish")
        with Store(tmp_path) as store:
            store.flush()
            assert (store.documents["people.json"].text, len(store.healed)) == (kept, 1)
