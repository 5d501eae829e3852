import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.messages import english
from companion.rules.record import Record, parse_record, record_lines
from companion.storage.copies import Copies
from companion.table import commands
from tests.conftest import opened
from tests.games import random_game
from tests.tapping import act, roll, start_game, submit

DATABASE, LOG, LIVE, FACTS = (
    "games.sqlite",
    "games.sqlite-wal",
    "games/game-00005.jsonl",
    "games/table.json",
)
GAMES = [random_game(seed) for seed in range(21)]


def flipped(data, rng):
    at = rng.choice([n for n, byte in enumerate(data) if byte])
    return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]


def blanked(data, rng):
    at = rng.randrange(len(data)) // 4096 * 4096
    return data[:at] + bytes(len(data[at : at + 4096])) + data[at + 4096 :]


HARMS = [
    flipped,
    flipped,
    flipped,
    blanked,
    lambda data, rng: data[: rng.randrange(len(data))],
    lambda *_: b"",
]


def everything(table):
    snapshot = table.snapshots.latest
    records = {number: game.record() for number, game in snapshot.games.items()}
    state = snapshot.state
    return records, state.live and state.live.id, state.version, state.seats, state.next_game


def warnings(table):
    return " ".join(map(english, table.snapshots.latest.warnings))


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Folders as a power cut and a clean stop leave them, and what they hold."""
    root = tmp_path_factory.mktemp("evening")
    with opened(root / "stopped") as table:
        submit(table, commands.Import(tuple(map(Record, GAMES[:4]))))
        submit(table, commands.Delete(2))
        start_game(table)
        submit(table, commands.TakeSeat("B"), "phone")
        roll(table, "blue 1", "red 2")
        act(table, "ticket", camel="red")
        shutil.copytree(root / "stopped", root / "cut")
        return root, everything(table)


@pytest.fixture
def folder(evening, tmp_path):
    return shutil.copytree(evening[0] / "stopped", tmp_path / "data")


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(script)


@pytest.mark.parametrize(
    ("ending", "name"),
    [
        ("cut", LOG),
        *((ending, name) for ending in ("cut", "stopped") for name in (DATABASE, LIVE, FACTS)),
    ],
)
def test_no_single_damaged_file_loses_anything_and_it_is_healed_once(
    evening, tmp_path, ending, name
):
    root, whole = evening
    for seed, harm in enumerate(HARMS):
        path = shutil.copytree(root / ending, tmp_path / str(seed)) / name
        path.write_bytes(harm(path.read_bytes(), random.Random(seed)))
        with opened(tmp_path / str(seed)) as table:
            assert everything(table) == whole
            assert "Nothing was lost" in warnings(table) or name in (DATABASE, LOG)
        other = DATABASE if name in (LIVE, FACTS) else LIVE
        with opened(tmp_path / str(seed)) as table:
            assert (everything(table), warnings(table)) == (whole, "")
        (tmp_path / str(seed) / other).write_bytes(b"")
        with opened(tmp_path / str(seed)) as table:
            assert (everything(table), "Nothing was lost" in warnings(table)) == (whole, True)


def test_a_log_that_loses_its_frames_is_noticed(evening, tmp_path):
    log = shutil.copytree(evening[0] / "cut", tmp_path / "data") / LOG
    data = bytearray(log.read_bytes())
    data[len(data) // 2] ^= 1
    log.write_bytes(data)
    with opened(log.parent) as table:
        assert (everything(table), "rebuilt" in warnings(table)) == (evening[1], True)


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE games SET record = replace(record, '\"value\": 2', '\"value\": 3')",
        "UPDATE games SET record = x'ff00fe' WHERE id = 5",
        "UPDATE games SET record = 7, started = x'ff', summary = 'null' WHERE id = 1",
        "UPDATE games SET id = 69 WHERE id = 5",
        "UPDATE facts SET value = '[1]'",
        "DELETE FROM games WHERE id = 3",
        "DROP TABLE facts",
        "PRAGMA user_version = 65",
    ],
)
def test_a_bad_row_is_healed_from_its_copy(evening, folder, script):
    run_sql(folder, script)
    with opened(folder) as table:
        assert everything(table) == evening[1]
    with opened(folder) as table:
        assert (everything(table), warnings(table)) == (evening[1], "")


@pytest.mark.parametrize("gone", [DATABASE, "games"])
def test_either_half_can_be_lost_whole(evening, folder, gone):
    shutil.move(folder / gone, folder.parent / "elsewhere")
    with opened(folder) as table:
        assert (everything(table), "Nothing was lost" in warnings(table)) == (evening[1], True)


def test_a_copy_is_a_record_and_survives_an_editors_line_ends(evening, folder):
    text = (folder / LIVE).read_text(encoding="utf-8")
    assert parse_record(text) == evening[1][0][5]
    (folder / LIVE).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    (folder / DATABASE).unlink()
    with opened(folder) as table:
        assert (everything(table), "Nothing was lost" in warnings(table)) == (evening[1], True)


def test_a_power_cut_between_the_two_writes_is_no_damage(folder, monkeypatch):
    with opened(folder) as table, monkeypatch.context() as patch:
        patch.setattr(Copies, "write", lambda *_: None)
        roll(table, "green 1")
        whole = everything(table)
    with opened(folder) as table:
        assert (everything(table), warnings(table)) == (whole, "")


def test_with_both_copies_of_a_game_damaged_what_can_be_read_is_kept_and_named(folder):
    (folder / LIVE).write_bytes((folder / LIVE).read_bytes()[:-20])
    (folder / "games/game-00001.jsonl").write_bytes(b"")
    run_sql(folder, "UPDATE games SET record = '' WHERE id IN (1, 5)")
    with opened(folder) as table:
        assert len(table.state.live.history.steps) == 2
        assert "2 actions could be read" in warnings(table)
        assert "One stored game was damaged beyond reading" in warnings(table)
        assert "Nothing was lost" not in warnings(table)
    with opened(folder) as table:
        assert (sorted(table.snapshots.latest.games), warnings(table)) == ([3, 4, 5], "")


def first_release_database(path):
    """Twenty-one games, as commit 5cd697b stored them."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parent / "format-1.sql").read_text(encoding="utf-8"))
        with database:
            database.execute("DELETE FROM games")
            for n, game in enumerate(GAMES, 1):
                text = "\n".join(record_lines(Record(game)))
                row = (n, f"2026-01-{n:02}T20:00", json.dumps({}), text)
                database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row)
    return path


@pytest.mark.parametrize(
    ("page", "whole"), [(0, 21), (1, 21), (9, 19)], ids=["header", "root", "leaf"]
)
def test_games_are_rescued_once_from_a_database_that_was_set_aside(evening, folder, page, whole):
    path = first_release_database(folder / "games.sqlite.damaged-1")
    data = bytearray(path.read_bytes())
    data[page * 4096 : (page + 1) * 4096] = bytes(4096)
    path.write_bytes(data)
    with opened(folder) as table:
        records, live, *_ = everything(table)
        rescued = [record.history for number, record in records.items() if number > 5]
        assert sum(game in rescued for game in GAMES) >= whole and live == 5
        assert "games were rescued from games.sqlite.damaged-1" in warnings(table)
        submit(table, commands.Delete(6))
    with opened(folder) as table:
        assert (len(everything(table)[0]), warnings(table)) == (len(records) - 1, "")
    assert path.read_bytes() == data
    assert page == 9 or not (folder / "games.sqlite.damaged-2").exists()


def test_one_bad_row_of_the_first_release_costs_only_that_game(tmp_path):
    first_release_database(tmp_path / DATABASE)
    run_sql(tmp_path, "UPDATE games SET record = x'ff' WHERE id = 1; UPDATE facts SET value = '[]'")
    with opened(tmp_path) as table:
        assert [record.history for record in everything(table)[0].values()] == GAMES[1:]
        assert "One stored game was damaged beyond reading" in warnings(table)


def test_an_older_database_put_back_over_the_folder_overwrites_nothing(evening, folder):
    (folder / DATABASE).unlink()
    first_release_database(folder / DATABASE)
    with opened(folder) as table:
        records = everything(table)[0]
        assert records.items() >= evening[1][0].items() and len(records) == 4 + 21
