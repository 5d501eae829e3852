import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.messages import english
from companion.rules.record import Record, parse_record
from companion.storage.store import Store
from companion.table import commands
from tests.conftest import opened
from tests.games import random_game
from tests.tapping import act, add_games, delete, roll, start_game, submit

DATABASE, LOG, LIVE, FACTS = (
    "games.sqlite",
    "games.sqlite-wal",
    "games/game-00005.jsonl",
    "games/table.json",
)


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
    records = {number: (game.label.bin, game.record()) for number, game in snapshot.games.items()}
    state = snapshot.state
    return records, state.live and state.live.id, state.version, state.seats, state.next_game


def warnings(table):
    return " ".join(map(english, table.snapshots.latest.warnings))


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Folders as a power cut and a clean stop leave them, and what they hold."""
    root = tmp_path_factory.mktemp("evening")
    with opened(root / "stopped") as table:
        add_games(table, *(Record(random_game(seed)) for seed in range(4)))
        delete(table, 2)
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
        assert (everything(table), "found in the data folder" in warnings(table)) == (
            evening[1],
            True,
        )


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE documents SET text = replace(text, '\"value\": 2', '\"value\": 3')",
        "UPDATE documents SET text = x'ff00fe' WHERE name = 'game-00005.jsonl'",
        "UPDATE documents SET text = 7, name = x'ff' WHERE name = 'game-00001.jsonl'",
        "UPDATE documents SET name = 'game-00069.jsonl' WHERE name = 'game-00005.jsonl'",
        "UPDATE documents SET text = '[1]' WHERE name = 'table.json'",
        "DELETE FROM documents WHERE name = 'game-00003.jsonl'",
        "DROP TABLE documents",
        "PRAGMA user_version = 66",
        "PRAGMA user_version = 0",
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
    assert parse_record(text) == evening[1][0][5][1]
    (folder / LIVE).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    (folder / DATABASE).unlink()
    with opened(folder) as table:
        assert (everything(table), "Nothing was lost" in warnings(table)) == (evening[1], True)


def test_a_power_cut_between_the_two_writes_is_no_damage(folder, monkeypatch):
    with opened(folder) as table, monkeypatch.context() as patch:
        patch.setattr(Store, "_write_files", lambda *_: None)
        roll(table, "green 1")
        whole = everything(table)
    with opened(folder) as table:
        assert (everything(table), warnings(table)) == (whole, "")


def test_with_both_copies_of_a_game_damaged_what_can_be_read_is_kept_and_named(folder):
    (folder / LIVE).write_bytes((folder / LIVE).read_bytes()[:-20])
    (folder / "games/game-00001.jsonl").write_bytes(b"")
    run_sql(folder, "UPDATE documents SET text = '' WHERE name GLOB 'game-0000[15].jsonl'")
    with opened(folder) as table:
        assert len(table.state.live.history.steps) == 2
        assert "2 actions could be read" in warnings(table)
        assert "game-00001.jsonl was damaged beyond reading" in warnings(table)
        assert "Nothing was lost" not in warnings(table)
    with opened(folder) as table:
        assert (sorted(table.snapshots.latest.games), warnings(table)) == ([2, 3, 4, 5], "")
