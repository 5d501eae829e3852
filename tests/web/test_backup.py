"""A backup restores everything, and only the host gets at its secrets."""

import io
import tempfile
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.errors import CamelUpError
from companion.rules.notation import stacks_json
from companion.rules.record import Options, Record, record_lines
from companion.running.past_games import PastGames
from companion.table import commands
from companion.table.commands import Sender
from companion.web.app import create_app
from companion.web.views.games import games_view
from tests import tapping
from tests.conftest import opened
from tests.dice import rolled
from tests.games import random_game
from tests.tapping import act, edit, finish_race, notice, roll, see, start_game, submit, wait
from tests.web.conftest import parts_of

AWAY, NEIGHBOUR = {"REMOTE_ADDR": "192.168.1.20"}, {"REMOTE_ADDR": "192.168.1.21"}


@contextmanager
def new_table(folder):
    with opened(folder / "new card") as table:
        yield table, create_app(parts_of(table)[0]).test_client()


def hide_balances(table):
    start_game(table, hide_money=True)
    stacks, money = stacks_json(table.state.game.position.stacks), {"A": 4, "B": 25, "C": 9}
    edit(table, "insert", 0, action="match", stacks=stacks, money=money, hands={}, face_down=[])
    return stacks, money


def test_hidden_balances_come_back_with_the_game_on_the_table(client, table, tmp_path):
    hide_balances(table)
    submit(table, commands.TakeSeat("B"), "phone")
    backup = client.get("/api/backup.zip").data
    with new_table(tmp_path) as (fresh, other):
        assert other.post("/api/games", data=backup).json["warnings"] == []
        assert (fresh.state.game.money["B"], fresh.state.seated) == (25, {"B": "phone"})
        finish_race(fresh)
        assert other.get("/api/games").json["games"][0]["winners"] == ["B"]


def test_a_public_export_says_what_it_left_out_and_is_flagged_until_that_is_set(
    client, table, tmp_path
):
    stacks, money = hide_balances(table)
    assert '"withheld": ["balances"]' in client.get("/api/games/1/record.jsonl").text
    download = client.get("/api/games/all.zip").data
    with new_table(tmp_path) as (fresh, other):
        (warning,) = other.post("/api/games", data=download).json["warnings"]
        assert "left out hidden balances" in warning
        other.post("/api/games/1/resume")
        assert other.get("/api/log").json["log"][0]["to_repair"]
        finish_race(fresh)
        assert other.get("/api/games").json["games"][0]["winners"] == []
        edit(fresh, "insert", 1, action="match", stacks=stacks, money=money, hands={}, face_down=[])
        assert other.get("/api/games").json["games"][0]["winners"] == ["B"]
    assert not client.get("/api/log").json["log"][0]["to_repair"]


def test_the_cameras_files_come_back_but_overwrite_none(client, table, tmp_path):
    start_game(table)
    table.profiles.keep(replace(table.profiles.profile(2), area=(0.1, 0.1, 0.9, 0.9)))
    see(table, rolled("blue", 2))
    tapping.confirm(table, value=3)
    backup = client.get("/api/backup.zip").data
    with new_table(tmp_path) as (fresh, other):
        assert other.post("/api/games", data=backup).json["warnings"] == []
        assert fresh.profiles.files() == table.profiles.files()
        assert len(fresh.profiles.corrections(2)) == 1
        fresh.profiles.keep(replace(fresh.profiles.profile(2), area=(0, 0, 0.5, 0.5)))
        (warning,) = other.post("/api/games", data=backup).json["warnings"]
        assert ("profile-2.json was not used" in warning, fresh.profiles.profile(2).area[2]) == (
            True,
            0.5,
        )


def test_the_backup_of_an_empty_table_imports_too(client):
    assert client.post("/api/games", data=client.get("/api/backup.zip").data).json["added"] == 0


def status(client, device):
    return client.get("/api/backup.zip", environ_base=device).status_code


def test_with_secrets_on_the_table_only_the_real_button_allows_a_backup_and_only_one(client, table):
    start_game(table)
    assert (status(client, AWAY), notice(table)) == (200, None)
    hide_balances(table)
    assert (status(client, AWAY), status(client, NEIGHBOUR)) == (403, 403)
    assert notice(table).startswith("A device asks for a backup")
    client.post("/api/press", json={"version": table.state.version}, environ_base=AWAY)
    assert status(client, AWAY) == 403
    table.submit(commands.Press(None), Sender.BUTTON)
    assert (status(client, NEIGHBOUR), status(client, AWAY)) == (403, 200)
    assert notice(table) == "A backup was downloaded, with the secret cards and balances."
    assert status(client, AWAY) == 403


@pytest.mark.parametrize("meanwhile", ["a roll waits", "a move", "a minute"])
def test_a_press_that_was_meant_for_something_else_allows_no_backup(client, table, meanwhile):
    hide_balances(table)
    assert status(client, AWAY) == 403
    if meanwhile == "a roll waits":
        see(table, rolled("blue", 2))
    elif meanwhile == "a move":
        roll(table, "red 1")
    else:
        wait(table, 60)
    table.submit(commands.Press(None), Sender.BUTTON)
    assert status(client, AWAY) == 403


def test_where_there_is_a_pin_it_is_needed_and_is_in_no_backup(parts, table):
    hide_balances(table)
    client = create_app(parts, pin="73915").test_client()
    assert client.get("/api/backup.zip").json["code"] == "pin"
    client.post("/api/unlock", json={"pin": "73915"})
    archive = zipfile.ZipFile(io.BytesIO(client.get("/api/backup.zip", environ_base=AWAY).data))
    assert sorted(archive.namelist()) == [
        "games/game-00001.jsonl",
        "games/people.json",
        "games/table.json",
    ]
    assert notice(table).startswith("A backup was downloaded")


def test_a_game_taken_off_the_table_is_not_backed_up_in_silence(client, table):
    hide_balances(table)
    start_game(table)
    assert (status(client, AWAY), notice(table)[:23]) == (200, "A backup was downloaded")


def play(table, deed, n):
    games, numbers = PastGames(table), sorted(table.snapshots.latest.games) or [1]
    number = numbers[n % len(numbers)]
    if deed == "start":
        start_game(table, cards="phones", hide_money=bool(n % 2))
        submit(table, commands.TakeSeat("A"), "phone")
    elif deed == "card":
        act(table, "finish", "phone", pile="winner", camel=("red", "blue")[n % 2])
    elif deed == "import":
        whole = random_game(n % 3)
        options, started = (
            Options(hide_money=n > 5),
            (None, "2020-01-01T20:00", "2099-01-01T20:00")[n % 3],
        )
        record = Record(
            whole.with_actions(whole.actions[: 30 * n]), options, started, identity=f"g{n % 3}"
        )
        games.import_record("\n".join(record_lines(record)).encode())
    elif deed in ("delete", "restore", "resume"):
        getattr(games, deed)(number, Sender.HOST)
    elif table.state.live:
        getattr(tapping, deed)(table)


def whole_history(table):
    now = table.snapshots.latest
    games = {n: (game.label.bin, record_lines(game.record())) for n, game in now.games.items()}
    return (
        games,
        games_view(now, 0, None, datetime.min),
        now.state.live and now.state.live.id,
        now.state.seated,
    )


DEEDS = ["start", "card", "import", "delete", "restore", "resume", "finish_race", "undo", "redo"]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(DEEDS), st.integers(0, 9)), min_size=4, max_size=14))
def test_any_history_is_the_same_on_a_new_table(deeds):
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder, "old")) as old:
        for deed, n in deeds:
            with suppress(CamelUpError):
                play(old, deed, n)
        backup = PastGames(old).backup(Sender.HOST, "here", vouched_for=True)
        with opened(Path(folder, "new")) as new:
            for table in (new, new, old):
                PastGames(table).import_zip(backup)
                assert whole_history(table) == whole_history(old)


def test_a_backup_that_follows_a_public_export_brings_the_seats_with_the_secrets(
    client, table, tmp_path
):
    hide_balances(table)
    submit(table, commands.TakeSeat("B"), "phone")
    with new_table(tmp_path) as (fresh, other):
        for path in ("/api/games/all.zip", "/api/backup.zip"):
            other.post("/api/games", data=client.get(path).data)
        assert (fresh.state.game.money["B"], fresh.state.seated) == (25, {"B": "phone"})
