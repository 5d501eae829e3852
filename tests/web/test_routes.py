import csv
import io
import json
import re
import threading
from dataclasses import replace

import pytest
from hypothesis import given

from companion.table import commands
from companion.web import limits
from companion.web.app import create_app
from tests.dice import rolled
from tests.junk import damaged
from tests.rules.test_record import POSITION
from tests.tapping import (
    act,
    choose,
    finish_race,
    roll,
    see,
    start_game,
    submit,
)


def post(client, table, path, **body):
    return client.post(path, json={"version": table.state.version, **body})


def test_an_illegal_action_is_answered_with_its_rule(client, table):
    start_game(table)
    answer = post(client, table, "/api/actions", action="tile", space=2, effect=1)
    assert (answer.status_code, answer.json["rule"]) == (409, 12)


def test_health_names_each_part(client):
    health = client.get("/healthz").json
    assert (health["ok"], health["camera"]["ok"], health["storage"]["ok"]) == (True, False, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "192.0.2.7:8000", "Origin": "http://192.0.2.7:8000"}, 200),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 403),
    ],
)
def test_other_sites_cannot_act_on_the_table(client, table, headers, status):
    answer = client.post("/api/setup", json={"edition": 1, "players": []}, headers=headers)
    assert (answer.status_code, table.state.setup is not None) == (status, status == 200)


def test_the_pin_guards_corrections_calibration_pictures_and_deletion_but_not_play(parts, table):
    client = create_app(parts, pin="2468").test_client()
    start_game(table)
    assert post(client, table, "/api/actions", action="ticket", camel="red").status_code == 200
    guarded = [
        *(
            ("POST", p)
            for p in ("undo", "hold", "edit", "teach/take", "teach/area", "seats/free", "shutdown")
        ),
        *(("GET", path) for path in ("camera.jpg", "offer/1.jpg", "corrections.zip", "report.zip")),
        *(("DELETE", path) for path in ("games/1", "corrections")),
    ]
    assert {
        client.open(f"/api/{path}", method=method, json={"version": 2}).json["code"]
        for method, path in guarded
    } == {"pin"}
    assert client.post("/api/unlock", json={"pin": "2468"}).status_code == 200
    assert post(client, table, "/api/undo").status_code == 200


def test_guessing_the_pin_is_slowed(parts):
    client = create_app(parts, pin="2468").test_client()
    answers = [client.post("/api/unlock", json={"pin": str(pin)}) for pin in range(2463, 2469)]
    assert [answer.status_code for answer in answers] == [403] * 5 + [429]


def test_the_page_shuts_down_only_where_that_is_allowed(parts, client):
    calls = []
    assert client.post("/api/shutdown").status_code == 409
    create_app(replace(parts, power_off=lambda: calls.append("off"))).test_client().post(
        "/api/shutdown"
    )
    assert calls == ["off"]


def test_streams_past_the_limit_are_refused_politely_until_one_closes(client):
    streams = [client.get("/api/events") for _ in range(limits.MOST_STREAMS)]
    assert client.get("/api/events").json["code"] == "busy"
    streams.pop().close()
    assert client.get("/api/events").status_code == 200


def test_a_huge_request_is_refused(client):
    answer = client.post("/api/games", data=b" " * 1_000_001)
    assert (answer.status_code, answer.json["error"]) == (413, "a request may hold at most 1 MB")


def test_a_game_survives_export_and_import(client, table):
    start_game(table, ["<b>", "=1+1", "Zoë 🐪"])
    finish_race(table)
    record = client.get("/api/games/1/record.jsonl").data
    assert client.post("/api/games", data=record).json == {
        "id": 1,
        "added": 0,
        "already_here": 1,
        "updated": 0,
        "differing": 0,
        "binned": 0,
        "warnings": [],
        "warning_messages": [],
    }
    record = re.sub(rb'"identity": "[^"]*"', b'"identity": "another"', record)
    copy = client.post("/api/games", data=record.decode().encode("utf-16")).json["id"]
    assert client.get(f"/api/games/{copy}/record.jsonl").data == record
    assert client.get("/api/games").json["leaderboard"][0]["games"] == 2
    rows = list(
        csv.DictReader(io.StringIO(client.get("/api/games/1/record.csv").data.decode("utf-8-sig")))
    )
    assert [row["player"] for row in rows[:3]] == ["<b>", "'=1+1", "Zoë 🐪"]
    for game in (1, copy):
        assert client.delete(f"/api/games/{game}").status_code == 200
        assert client.get(f"/api/games/{game}").status_code == 404
    assert client.get("/api/state").json["phase"] == "idle"
    start_game(table)
    assert client.delete("/api/games/3").status_code == 409


@pytest.mark.parametrize("separator", ",;")
def test_no_name_is_a_formula_however_a_spreadsheet_splits_the_rows(client, table, separator):
    start_game(table, ["Al;=1+1;", '"; @x', "-2"])
    roll(table, "red 1", "blue 1", "green 1")
    text = client.get("/api/games/1/record.csv").data.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert '"roll"' in text
    assert "the spreadsheet (CSV)" in client.post("/api/games", data=text.encode()).json["error"]


def test_a_name_must_be_visible(client):
    body = {"edition": 1, "players": ["A", "\u200b"]}
    assert "nothing that can be seen" in client.post("/api/setup", json=body).json["error"]


def test_the_replay_gives_a_legs_last_roll_to_that_leg(client, table):
    start_game(table)
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1")
    last = client.get("/api/games/1").json["frames"][-1]
    assert (last["of_leg"], last["leg"]) == (1, 2)


def test_hidden_balances_stay_on_the_server_until_the_end(client, table):
    start_game(table, hide_money=True)
    assert client.get("/api/state").json["game"]["money"] == {}
    assert client.get("/api/games/1").json["frames"][0]["money"] == {}
    assert b"money" not in client.get("/api/games/1/record.csv").data
    finish_race(table)
    assert client.get("/api/state").json["game"]["money"] == table.state.game.money


def test_the_game_goes_on_if_the_solver_fails(client, table, odds_loop, monkeypatch):
    stop = threading.Event()
    stop.set()
    monkeypatch.setattr("companion.running.odds.warm_up", lambda _: 1 / 0)
    odds_loop.run(stop)
    start_game(table, odds="shown")
    state = post(client, table, "/api/actions", action="ticket", camel="red").json
    assert "odds have failed" in state["warnings"][0]


def test_a_preview_changes_nothing(client, table):
    start_game(table)
    act(table, "tile", space=4, effect=1)
    roll(table, "green 1")
    action = {"action": "roll", "camel": "green", "value": 2}
    found = post(client, table, "/api/edit/preview", op="replace", index=1, action=action).json
    assert (found["change"], found["after"]["stacks"]["5"]) == ({"A": 1, "B": 0, "C": 0}, ["green"])
    assert table.state.game.money["A"] == 3


@pytest.mark.usefixtures("solving")
def test_odds_follow_the_tables_choice(client, table):
    def odds():
        table.snapshots.wait_for(lambda now: not now.odds or now.odds.public.sharp, 60)
        return client.get("/api/state").json["odds"]

    start_game(table)
    assert odds() is None
    assert "hints" not in client.post("/api/what-if", json=POSITION).json
    choose(table, odds="shown")
    at_the_start = odds()
    assert at_the_start["race"]["margin"] <= 0.001
    assert "hints" not in at_the_start
    choose(table, hints=True)
    assert odds()["hints"]["player"] == "A"
    choose(table, odds="after_leg")
    assert odds() is None
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1")
    assert (odds()["race"], len(odds()["chart"])) == (at_the_start["race"], 1)
    act(table, "ticket", camel="red")
    assert odds() is None


ROLL = {"action": "roll", "camel": "blue", "value": 2, "player": "B"}
MATCH = {"action": "match", **POSITION, "tile_owners": {"5": "A"}, "money": {"B": 7}}
HAND = {"tickets": [["red", 5]], "pyramid_tickets": 1}
WHOLE_MATCH = {
    "hands": {"A": HAND, "B": {"pyramid_tickets": 2}},
    "face_down": [{"player": "A", "pile": "loser"}],
    **{"to_leg": 3, "starting_marker": "C", "end_leg": True},
}
REQUESTS = [
    ("setup", {"edition": 2, "players": ["A", "B", "C"], "starter": 1, "options": {"hints": True}}),
    ("setup/place", {"camel": "blue", "space": 2}),
    ("acting", {"player": "B"}),
    ("teach/restart", {"edition": 1}),
    ("options", {"odds": "shown", "cards": "paper"}),
    ("actions", ROLL),
    ("actions", {"action": "tile", "space": 9, "effect": 1}),
    ("offer/confirm", {"offer": 1, "camel": "red", "value": 1}),
    ("edit", {"op": "replace", "index": 0, "action": ROLL}),
    ("edit/preview", {"op": "insert", "index": 1, "action": MATCH}),
    ("edit", {"op": "insert", "index": 1, "action": MATCH}),
    ("edit", {"op": "insert", "index": 1, "action": MATCH | WHOLE_MATCH, "shift": True}),
    (
        "edit",
        {
            "op": "insert",
            "index": 1,
            "action": {"action": "recount", "of_leg": 1, "hands": {"A": HAND}},
        },
    ),
    ("reveal", {"card": 0, "camel": "red"}),
    ("offer/roller", {"offer": 1, "player": "C"}),
    ("setup/second-roll", {"use": True}),
    ("camera/demo", {"on": False}),
    ("seats/free", {"name": "A"}),
    ("teach/area", {"area": [0.1, 0.1, 0.9, 0.9]}),
    ("teach/swap", {"one": "red", "other": "blue"}),
    ("camera/pause", {"paused": True}),
    ("unlock", {"pin": "1234"}),
    ("games", {"edition": 2, "players": [], "stacks": POSITION["stacks"]}),
]


@pytest.mark.parametrize(("path", "valid"), REQUESTS)
def test_a_damaged_request_never_breaks_the_server(client, table, path, valid):
    start_game(table)
    roll(table, "red 1")
    if path == "setup/place":
        submit(table, commands.Rematch())
    if path == "reveal":
        for _ in range(12):
            act(table, "finish", pile="winner")
        finish_race(table)
    if path.startswith("offer/"):
        see(table, replace(rolled("green", 1), number=1))

    codes = set()

    @given(damaged(valid | {"version": "latest", "unknown": 0}))
    def throw(body):
        if isinstance(body, dict) and body.get("version") == "latest":
            body["version"] = table.state.version
        answer = client.post(f"/api/{path}", data=json.dumps(body))
        assert answer.status_code == 200 or (answer.status_code < 500 and answer.json["error"])
        assert client.get("/api/state").status_code == 200
        codes.add(answer.json.get("code"))

    throw()
    needs_more = ("setup/second-roll", "camera/pause", "unlock")  # than this table has
    assert "malformed" in codes and (None in codes or path in needs_more), "it never got through"
