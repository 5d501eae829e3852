"""What the routes add for the caller, the payouts, one seat's hints and the languages."""

import pytest

from companion.rules.record import parse_record
from tests.running import wait_for
from tests.tapping import act, choose, roll, start_game


def caller(client, device, on=True):
    return client.post("/api/caller", json={"device": device, "on": on})


def test_the_last_device_to_ask_is_the_caller_and_none_can_silence_another(client):
    assert [caller(client, name).json["caller"] for name in ("one", "two")] == ["one", "two"]
    assert caller(client, "one", on=False).json["caller"] == "two"
    assert caller(client, "two", on=False).json["caller"] is None
    assert caller(client, "<b>" * 30).status_code == 400


def test_every_legs_payouts_are_kept_without_giving_a_hidden_balance_away(client, table):
    start_game(table, hide_money=True)
    for _ in range(4):
        act(table, "ticket", camel="blue", player="A")
    for _ in range(2):
        for face in ("green 3", "red 1", "yellow 1", "purple 1", "black 1"):
            act(table, "roll", camel=face.split()[0], value=int(face[-1]), player="B")
    legs = client.get("/api/payouts").json["legs"]
    assert [(leg["leg"], leg["accounts"]["A"]["change"]) for leg in legs] == [(1, -4), (2, 0)]
    choose(table, hide_money=False)
    assert client.get("/api/payouts").json["legs"][0]["accounts"]["A"]["change"] == -3


@pytest.mark.parametrize("odds", ["off", "after_leg", "shown"])
def test_hints_for_one_seat_are_in_no_other_view(app, client, table, solving, odds):
    start_game(table, odds=odds, hints_for="c")
    phones = {name: app.test_client() for name in "AC"}
    for name, phone in phones.items():
        phone.post("/api/seat/take", json={"name": name})
    roll(table, "green 3", "red 1", "yellow 1", "purple 1", "black 1")
    wait_for(table, lambda: table.snapshots.latest.odds.private)
    if odds != "off":
        wait_for(table, lambda: table.snapshots.latest.odds.public.sharp)
    assert phones["C"].get("/api/seat/state").json["seat"]["hints"]["player"] == "C"
    assert phones["A"].get("/api/seat/state").json["seat"]["hints"] is None
    public = client.get("/api/state").json
    assert (public["odds"] is None, "hints" in (public["odds"] or {})) == (odds == "off", False)
    assert parse_record(client.get("/api/games/1/record.jsonl").text).options.hints_for == "C"


def test_hints_go_only_to_a_player_and_can_be_taken_away(client, table):
    start_game(table)
    assert client.post("/api/options", json={"hints_for": "Z"}).status_code == 400
    changes = [{"hints_for": "B"}, {"odds": "shown"}, {"hints_for": ""}]
    states = [client.post("/api/options", json=change).json for change in changes]
    assert [state["game"]["options"]["hints_for"] for state in states] == ["B", "B", None]
    assert states[-1]["notice"]["text"] == "B no longer gets hints."


@pytest.mark.parametrize(
    ("query", "language"),
    [("language=it&language=DE-at", "de"), ("language=../en", "en"), ("", "en")],
)
def test_the_first_known_language_is_served(client, query, language):
    assert client.get(f"/catalogue?{query}").json["language"] == language
