"""The routes behind the standings, the link to BG Stats and the tutorial."""

from datetime import date, datetime, timedelta

import pytest

from companion.running.calendar import Calendar
from companion.table import commands
from tests.tapping import act, finish_race, start_game, submit


def play(table, players="ABC", **options):
    start_game(table, players, **options)
    finish_race(table)


@pytest.mark.parametrize("synchronised", [False, True])
def test_only_a_clock_that_is_not_synchronised_takes_the_tablets_date(client, table, synchronised):
    table.calendar = Calendar(lambda: synchronised)
    assert client.post("/api/clock", json={"now": "2041-05-06T20:15"}).status_code == 200
    start_game(table)
    assert table.state.live.record.started[:10] == (
        str(date.today()) if synchronised else "2041-05-06"
    )


@pytest.mark.parametrize("now", ["1970-01-01T00:00", "9999-12-31T23:59", "2026-13-01", 5, None])
def test_a_date_that_cannot_be_right_is_refused(client, now):
    answer = client.post("/api/clock", json={"now": now})
    assert (answer.status_code, "a time such as" in answer.json["error"]) == (400, True)


def test_tonight_is_the_latest_games_until_six_hours_have_passed(client, table):
    table.calendar = Calendar(lambda: False)
    for days, players in ((0, "ABC"), (7, "ABD"), (7, "ABC")):
        table.calendar.told(datetime.now() + timedelta(days=days))
        play(table, players)
    found = client.get("/api/games").json
    assert (found["evening"]["is_tonight"], found["evening"]["finished"]) == (True, 2)
    rows = (found["evening"]["leaderboard"], found["leaderboard"])
    assert [{row["name"]: row["games"] for row in some}["C"] for some in rows] == [1, 2]
    table.calendar.told(datetime.now() + timedelta(days=7, hours=7))
    assert client.get("/api/games").json["evening"]["is_tonight"] is False
    own = client.get("/api/games?player=d").json
    assert ([game["id"] for game in own["games"]], own["leaderboard"]) == ([2], rows[1])


def test_bg_stats_knows_a_renamed_person_and_the_same_play_again(client, table):
    start_game(table)
    table.clock.now += 540
    act(table, "finish", pile="winner")
    finish_race(table)
    assert client.get("/api/games/1").json["bg_stats"] is None
    assert client.get("/api/games/1/recap").status_code == 409
    submit(table, commands.Reveal(table.state.version, 0, table.state.game.position.ranking[0]))
    before = client.get("/api/games/1").json["bg_stats"]
    assert (before["game"]["bggId"], before["durationMin"]) == (260605, 9)
    first, *others = before["players"]
    assert (first["name"], first["score"]) == ("A", table.state.game.money["A"])
    assert [(one["winner"], one["startPlayer"]) for one in (first, *others)] == [
        (True, True),
        *[(False, False)] * 2,
    ]
    client.post("/api/players/rename", json={"name": "A", "to": "Ana"})
    first["name"] = "Ana"
    assert client.get("/api/games/1").json["bg_stats"] == before


@pytest.mark.parametrize("edition", [1, 2])
def test_what_the_tutorial_says_is_what_its_track_shows(client, edition):
    scenes = client.get(f"/api/tutorial/{edition}").json["scenes"]
    frames = {one["frame"]["message"]["code"].partition(".")[2]: one["frame"] for one in scenes}
    said = {name: frame["message"]["params"] for name, frame in frames.items()}
    assert frames["stack"]["move"]["met"] == [said["stack"]["other"]]
    assert frames["carry"]["move"]["carried"] == [said["carry"]["other"]]
    assert frames["lead"]["stacks"]["7"] == [said["carry"]["camel"], said["lead"]["camel"]]
    assert frames["bounce"]["move"]["tile"]["effect"] == 1
    assert (frames["bounce"]["leg"], frames["leg"]["leg"]) == (1, 2)
    assert ("crazy" in frames) == (edition == 2)
