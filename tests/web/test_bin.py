"""Nothing is destroyed by a tap."""

import pytest

from tests.conftest import opened
from tests.tapping import finish_race, hold, notice, redo, roll, start_game

AWAY = {"REMOTE_ADDR": "192.168.1.20"}


@pytest.fixture
def table(table):
    """Game 1 is finished, and game 2 is under way."""
    start_game(table)
    roll(table, "red 1")
    finish_race(table)
    start_game(table, "XYZ")
    return table


def listed(client):
    return [(game["id"], game["finished"]) for game in client.get("/api/games").json["games"]]


def binned(client):
    return [(one["game"]["id"], one["why"]) for one in client.get("/api/bin").json["games"]]


def test_a_deleted_game_comes_back_under_its_number(client, table):
    record, before = client.get("/api/games/1/record.jsonl").data, client.get("/api/games").json
    client.delete("/api/games/1", environ_base=AWAY)
    assert notice(table) == "A game was deleted. It is in the bin, under Past games."
    assert (listed(client), binned(client)) == ([(2, False)], [(1, "deleted")])
    assert client.get("/api/games").json["leaderboard"] == []
    assert client.get("/api/games/1").json["error"] == "game 1 is in the bin, under Past games"
    assert client.post("/api/games/1/resume").status_code == 404
    for _ in range(2):
        assert client.post("/api/games/1/restore", environ_base=AWAY).status_code == 200
    assert client.get("/api/games/1/record.jsonl").data == record
    assert (client.get("/api/games").json, binned(client)) == (before, [])
    assert client.post("/api/games/9/restore").status_code == 404


def test_only_the_tables_own_computer_empties_the_bin(client, table):
    client.delete("/api/games/1")
    assert not client.get("/api/bin", environ_base=AWAY).json["may_empty"]
    assert client.delete("/api/bin", environ_base=AWAY).status_code == 403
    assert binned(client) == [(1, "deleted")]
    assert client.delete("/api/bin").status_code == 200
    assert sorted(path.name for path in (table.folder / "games").iterdir()) == [
        "game-00002.jsonl",
        "people.json",
        "table.json",
    ]


@pytest.mark.parametrize("still_on_the_table", [False, True])
def test_the_finished_version_of_a_game_that_was_undone_can_be_brought_back(
    client, table, still_on_the_table
):
    finished, leaders = (
        table.snapshots.latest.record(1),
        client.get("/api/games").json["leaderboard"],
    )
    client.post("/api/games/1/resume")
    for _ in range(3):
        hold(table)
    if not still_on_the_table:
        client.post("/api/games/2/resume")
    assert (listed(client), binned(client)) == ([(2, False), (1, False)], [(3, "replaced")])
    client.post("/api/games/3/restore")
    assert (sorted(listed(client)), binned(client)) == ([(2, False), (3, True)], [(1, "replaced")])
    assert table.snapshots.latest.record(3) == finished
    assert client.get("/api/games").json["leaderboard"] == leaders
    assert table.state.live.id == (3 if still_on_the_table else 2)


def test_an_undo_that_is_redone_leaves_nothing_in_the_bin(client, table):
    client.post("/api/games/1/resume")
    hold(table)
    redo(table)
    assert (listed(client), binned(client)) == ([(2, False), (1, True)], [])


def test_the_bin_outlasts_a_restart(tmp_path):
    with opened(tmp_path / "data") as table:
        start_game(table)
        finish_race(table)
        hold(table)
    with opened(tmp_path / "data") as table:
        assert [game.summary.finished for game in table.snapshots.latest.bin.values()] == [True]
