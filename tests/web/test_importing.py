"""An import says what it did."""

import io
import json
import zipfile
from datetime import datetime

import pytest

from companion.archive.exports import as_jsonl
from companion.rules.knowledge import without_secrets
from companion.rules.record import Record
from companion.running import importing
from companion.running.camera import sighting
from companion.table import commands
from tests.dice import rolled
from tests.games import random_game
from tests.tapping import act, edit, finish_race, press, roll, start_game, submit

GAME = random_game(3, edition=2, players=3)
GOOD = as_jsonl(Record(GAME))


def packed(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def with_header(text, **keys):
    header, _, rest = text.partition("\n")
    return json.dumps(json.loads(header) | keys) + "\n" + rest


def send(client, content):
    answer = client.post("/api/games", data=content).json
    fates = ("added", "already_here", "updated", "differing")
    return {fate: answer[fate] for fate in fates if answer[fate]}, answer["warnings"]


def games(client):
    return client.get("/api/games").json["games"]


def binned(client):
    return [one["game"] for one in client.get("/api/bin").json["games"]]


def finished_game(table):
    """A wins by the card, which turns out to be the leader's."""
    start_game(table)
    act(table, "finish", pile="winner")
    act(table, "ticket", camel="red")
    finish_race(table)
    submit(table, commands.Reveal(table.state.version, 0, table.state.game.position.ranking[0]))


@pytest.mark.parametrize("with_identity", [True, False], ids=["now", "as released"])
@pytest.mark.parametrize("change", ["ticket", "card"])
def test_a_download_from_before_a_correction_is_one_game_in_two_versions(
    client, table, change, with_identity
):
    finished_game(table)
    download = client.get("/api/games/1/record.jsonl").text
    download = download if with_identity else with_header(download, identity=None)
    assert send(client, packed({"a.jsonl": download})) == ({"already_here": 1}, [])
    if change == "ticket":
        edit(table, "replace", 1, action="ticket", camel="blue")
    else:
        submit(
            table, commands.Reveal(table.state.version, 0, table.state.game.position.ranking[-1])
        )
    corrected = games(client)
    client.delete("/api/bin")
    said = ["1 game is here already in another version. The file's version is in the bin."]
    for _ in range(2):
        assert send(client, packed({"a.jsonl": download})) == ({"differing": 1}, said)
    (other,) = binned(client)
    assert (games(client), other["money"] == corrected[0]["money"]) == (corrected, False)


def test_a_game_is_completed_by_a_record_that_has_its_colours(client):
    unturned = as_jsonl(Record(GAME.with_actions(without_secrets(GAME.actions))))
    assert send(client, unturned)[0] == {"added": 1}
    assert not games(client)[0]["finished"]
    assert send(client, GOOD)[0] == {"updated": 1}
    assert [(game["id"], game["winners"]) for game in games(client)] == [(1, GAME.game.winners)]
    assert send(client, unturned)[0] == {"already_here": 1}


def test_guessing_at_a_secret_colour_by_importing_tells_nothing(client, table):
    start_game(table, cards="phones")
    submit(table, commands.TakeSeat("A"), "phone")
    act(table, "finish", "phone", pile="winner", camel="blue")
    public = client.get("/api/games/1/record.jsonl").text
    guesses = [public.replace('"pile"', f'"camel": "{camel}", "pile"') for camel in ("blue", "red")]
    assert send(client, guesses[0]) == send(client, guesses[1])


def test_a_game_that_is_twice_in_a_zip_is_added_once_and_other_players_make_another(client):
    files = {"a.jsonl": GOOD, "b.JSONL": GOOD, "c.jsonl": GOOD.replace('"A"', '"Z"')}
    assert send(client, packed(files)) == ({"added": 2, "already_here": 1}, [])


def test_a_zip_that_would_pass_the_limit_adds_nothing(client, table, monkeypatch):
    monkeypatch.setattr(importing, "MOST_GAMES", 7)
    files = {f"{n}.jsonl": as_jsonl(Record(random_game(n))) for n in range(8)}
    start_game(table)
    assert "at most 7 games" in client.post("/api/games", data=packed(files)).json["error"]
    assert len(games(client)) == 1


def test_an_empty_table_takes_a_zip_beyond_the_limit(client, monkeypatch):
    monkeypatch.setattr(importing, "MOST_GAMES", 2)
    files = {f"{n}.jsonl": as_jsonl(Record(random_game(n))) for n in range(3)}
    assert send(client, packed(files))[0] == {"added": 3}


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2024-03-09T19:30:00", "2024-03-09T19:30"),
        ("2024-03-09 19:30", "2024-03-09T19:30"),
        ("2024-03-09T19:30:00.5+01:00", "2024-03-09T19:30"),
        ("2024-03-09T19:30Z", "2024-03-09T19:30"),
        ("2024-03-09", "2024-03-09T00:00"),
    ],
)
def test_dates_are_read_as_people_write_them(client, written, kept):
    assert send(client, with_header(GOOD, started=written))[1] == []
    assert games(client)[0]["started"] == kept


def test_an_impossible_date_is_named_and_not_kept(client):
    (warning,) = send(client, with_header(GOOD, started="2024-13-45T99:99"))[1]
    assert '"2024-13-45T99:99" is no date' in warning
    assert games(client)[0]["started"] > "2025"


def test_imports_go_by_date_and_this_tables_games_by_their_order(client, table, monkeypatch):
    class Clock:
        @staticmethod
        def now():
            return datetime.fromisoformat(today)

    monkeypatch.setattr(table, "calendar", Clock)
    today = "2026-05-01"
    start_game(table)
    today = "1970-01-01"
    start_game(table)
    for date in ("2024-03-09", "2026-06-01", "2023-01-01"):
        send(client, with_header(GOOD, started=date))
    assert [game["id"] for game in games(client)] == [4, 2, 1, 3, 5]


def test_every_member_is_read_or_named(client):
    other = as_jsonl(Record(random_game(4)))
    slip = with_header(GOOD, startd="2024-03-09")
    files = {
        "a.json": slip,
        "b.jsonl.txt": other,
        "c.txt": "Dear Sam",
        "d.pdf": "",
        "__MACOSX/._a": "",
    }
    fates, said = send(client, packed(files))
    assert (fates, len(said)) == ({"added": 2}, 3)
    assert said[0] == 'a.json: the key "startd" is ignored; should it be "started"?'
    assert said[1].startswith("skipped c.txt: line 1: ")
    assert said[2] == "skipped d.pdf: it is not a game record"


def test_a_slip_in_an_action_is_named_with_its_line(client):
    text = GOOD.partition("\n")[0] + '\n\n{"action": "ticket", "camel": "red", "palyer": "B"}'
    assert send(client, text)[1] == ['line 3: the key "palyer" is ignored; should it be "player"?']


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (packed({"a.jsonl": GOOD, "b.JSONL": GOOD[:-20]}), "b.JSONL: line"),
        (packed({"a.jsonl": GOOD})[:-30], "the zip file is damaged"),
        (packed({}), "holds no game record"),
        (packed({"a.jsonl": " " * 5_000_001}), "a.jsonl: the file is over 5 MB"),
        (packed({"a.jsonl": GOOD}, zipfile.ZIP_LZMA), "a.jsonl is packed in a way"),
        (packed({"a.jsonl": GOOD}, zipfile.ZIP_BZIP2), "a.jsonl is packed in a way"),
        (b"PK\x01\x02" * 30_000, "at most 20000 files"),
    ],
    ids=["bad record", "cut short", "empty", "huge", "lzma", "bzip2", "many"],
)
def test_a_bad_zip_is_refused_whole(client, content, error):
    assert error in client.post("/api/games", data=content).json["error"]
    assert client.get("/api/games").json["count"] == 0
    assert client.get("/api/state").json["importing"] is None


def test_rendered_dice_count_in_neither_the_leaderboard_nor_the_test_of_the_dice(client, table):
    start_game(table)
    roll(table, "blue 1")
    assert client.get("/api/games").json["fairness"]
    submit(table, sighting(rolled("red", 1), rendered=True))
    press(table)
    finish_race(table)
    download = client.get("/api/games/1/record.jsonl").text
    send(client, with_header(download, identity="another"))
    found = client.get("/api/games").json
    assert (found["count"], found["leaderboard"], found["fairness"]) == (2, [], [])


def test_the_whole_of_a_deleted_game_replaces_its_beginning(client):
    whole = with_header(GOOD, identity="one")
    send(client, whole)
    client.delete("/api/games/1")
    send(client, "\n".join(whole.splitlines()[:10]))
    assert (send(client, whole)[0], games(client)[0]["finished"]) == ({"updated": 1}, True)


def test_a_date_that_was_mended_in_the_file_is_a_version_that_can_be_looked_at(client):
    send(client, with_header(GOOD, identity="one", started="1970-01-01"))
    assert send(client, with_header(GOOD, identity="one", started="2026-03-09"))[0] == {
        "differing": 1
    }
    assert (
        client.get("/api/games/2").status_code,
        client.post("/api/games/2/resume").status_code,
    ) == (200, 404)
    client.post("/api/games/2/restore")
    assert [game["started"] for game in games(client)] == ["2026-03-09T00:00"]


@pytest.mark.parametrize(
    "content",
    [b"SQLite format 3\0\xff", packed({"data/games.sqlite": "", "data/profile-2.json": ""})],
    ids=["alone", "zipped"],
)
def test_a_database_is_refused_with_what_to_do(client, content):
    assert "copy the whole data folder" in client.post("/api/games", data=content).json["error"]
