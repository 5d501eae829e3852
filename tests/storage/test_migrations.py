"""What the releases stored opens whole, even on a card that cannot be written."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.rules.record import Record, record_lines
from companion.storage.store import Store
from companion.web.views.games import newest_first
from tests.conftest import opened
from tests.games import random_game
from tests.storage.test_healing import DATABASE, everything, run_sql, warnings
from tests.tapping import roll, start_game

GAMES = [random_game(seed) for seed in range(21)]


def stored_by(release, folder):
    run_sql(folder, (Path(__file__).parent / f"{release}-release.sql").read_text("utf-8"))


def second_copies(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        texts = {
            f"game-{n:05}.jsonl": t for n, t in database.execute("SELECT id, record FROM games")
        }
        (texts["table.json"],) = database.execute(
            "SELECT value FROM facts WHERE name = 'table'"
        ).fetchone()
    return texts


def write_copies(folder, texts):
    (folder / "games").mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / "games" / name).write_text(text, "utf-8")


def many_of_the_first(folder):
    """Twenty-one games, under a clock that ran backwards."""
    stored_by("first", folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute("DELETE FROM games")
        for n, game in enumerate(GAMES, 1):
            text = "\n".join(record_lines(Record(game)))
            row = (n, f"2026-01-{30 - n:02}T20:00", json.dumps({}), text)
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)


def test_the_first_releases_database_opens_whole_and_is_kept(tmp_path):
    stored_by("first", tmp_path)
    for _ in range(2):
        with opened(tmp_path) as table:
            assert table.state.game.money == {"Zoë": 4, "B": 4, "C": 5}
            assert table.state.game.cards[0].camel == "red"
            assert (list(table.state.seated), table.state.version, warnings(table)) == (
                ["B"],
                8,
                "",
            )
            record = table.state.live.record
            assert (record.started, record.identity) == ("2026-12-25T06:15", "08ded2b95af58234afdd")
    assert [path.name for path in tmp_path.glob("*.old-?")] == ["games.sqlite.old-1"]


@pytest.mark.parametrize("lost", [None, DATABASE, "the last copy"])
def test_the_second_releases_folder_opens_whole_from_either_half(tmp_path, lost):
    stored_by("second", tmp_path)
    texts = second_copies(tmp_path)
    if lost == "the last copy":
        del texts["game-00003.jsonl"]
    write_copies(tmp_path, texts)
    if lost == DATABASE:
        (tmp_path / DATABASE).unlink()
    with opened(tmp_path) as table:
        whole = everything(table)
        assert (sorted(whole[0]), table.state.live.id, table.state.next_game) == ([1, 3], 3, 4)
        assert (table.state.game.cards[0].camel, table.state.seated) == ("blue", {"A": "phone"})
        assert bool(warnings(table)) == (lost == DATABASE)
    with opened(tmp_path) as table:
        assert (everything(table), warnings(table)) == (whole, "")


def test_a_backup_from_before_the_upgrade_adds_no_game_twice(tmp_path):
    stored_by("second", tmp_path)
    texts = second_copies(tmp_path)
    with opened(tmp_path) as table:
        roll(table, "red 3")
        whole = everything(table)
    write_copies(tmp_path, texts)
    with opened(tmp_path) as table:
        assert everything(table) == whole


def test_an_upgrade_that_could_not_be_written_is_made_again(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    stored_by("first", tmp_path)
    monkeypatch.setattr(Store, "_write_files", full)
    with opened(tmp_path) as table:
        whole = everything(table)
        assert (len(table.state.live.history.steps), table.store.problem.code) == (7, "disk.full")
    monkeypatch.undo()
    with opened(tmp_path) as table:
        assert (everything(table), warnings(table)) == (whole, "")


def test_games_keep_their_order_and_one_bad_row_costs_only_its_own(tmp_path):
    many_of_the_first(tmp_path)
    run_sql(tmp_path, "UPDATE games SET record = x'ff' WHERE id = 2; UPDATE facts SET value = '[]'")
    with opened(tmp_path) as table:
        listed = [game.id for game in newest_first(table.snapshots.latest)]
        assert listed == [*range(21, 2, -1), 1]
        assert [table.snapshots.latest.record(n).history for n in range(3, 22)] == GAMES[2:]
        assert "game-00002.jsonl was damaged beyond reading" in warnings(table)


def test_a_bad_page_of_the_first_release_costs_only_the_games_on_it(tmp_path):
    many_of_the_first(tmp_path)
    data = bytearray((tmp_path / DATABASE).read_bytes())
    data[9 * 4096 : 10 * 4096] = bytes(4096)
    (tmp_path / DATABASE).write_bytes(data)
    with opened(tmp_path) as table:
        kept = [record.history for _, record in everything(table)[0].values()]
        assert sum(game in kept for game in GAMES) >= 19
        assert "what could be read has been kept" in warnings(table)
    assert (tmp_path / "games.sqlite.damaged-1").read_bytes() == data


def test_an_older_database_put_back_over_the_folder_overwrites_nothing(tmp_path):
    with opened(tmp_path) as table:
        start_game(table)
        roll(table, "red 1")
        tonights = table.state.live.record
    (tmp_path / DATABASE).unlink()
    many_of_the_first(tmp_path)
    with opened(tmp_path) as table:
        records = [record for _, record in everything(table)[0].values()]
        assert (len(records), tonights in records) == (22, True)
