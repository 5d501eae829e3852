import io
import json
import re
import zipfile

import pytest

from tests.running import wait_for
from tests.tapping import (
    finish_race,
    roll,
    start_game,
)
from tests.web.test_routes import post


def seated(app, name):
    phone = app.test_client()
    assert phone.post("/api/seat/take", json={"name": name}).status_code == 200
    return phone


def test_a_seat_acts_only_for_itself_and_only_in_its_turn(app, client, table):
    start_game(table)
    a, b = seated(app, "A"), seated(app, "B")
    ticket = {"action": "ticket", "camel": "red"}
    refused = [
        post(b, table, "/api/seat/actions", **ticket),
        post(a, table, "/api/seat/actions", **ticket, player="B"),
        post(a, table, "/api/actions", **ticket, player="B"),
        post(client, table, "/api/seat/actions", **ticket),
    ]
    assert [answer.status_code for answer in refused] == [403] * 4
    assert post(a, table, "/api/seat/actions", **ticket).json["seat"]["name"] == "A"
    assert table.state.game.player("A").tickets == (("red", 5),)


def test_the_tablet_can_free_a_seat(app, client, table):
    start_game(table)
    old = seated(app, "A")
    assert app.test_client().post("/api/seat/take", json={"name": "A"}).status_code == 409
    client.post("/api/seats/free", json={"name": "A"})
    assert "seat" in seated(app, "A").get("/api/seat/state").json
    assert "seat" not in old.get("/api/seat/state").json


def test_phone_cards_are_turned_without_being_named(app, client, table):
    start_game(table, cards="phones")
    card = {"action": "finish", "pile": "winner", "camel": "red"}
    own = post(seated(app, "A"), table, "/api/seat/actions", **card).json["seat"]
    assert own["cards"] == [
        {"player": "A", "pile": "winner", "camel": "red", "paper": False, "void": False}
    ]
    finish_race(table)
    game = client.post("/api/ceremony", json={}).json["game"]
    assert (game["scored"], game["cards"][0]["camel"]) == (True, "red")


@pytest.mark.usefixtures("solving")
def test_nothing_that_others_can_see_depends_on_a_secret_colour(app, client, table):
    """Two games that differ only in A's card must look the same to the table and to B."""
    start_game(table)
    a, b = seated(app, "A"), seated(app, "B")
    stacks = {"16": ["blue"], "3": ["red", "green", "yellow", "purple"], "9": ["black", "white"]}
    winning_roll = {"action": "roll", "camel": "blue", "value": 3}

    def seen_with(camel):
        start_game(table, cards="phones", odds="shown", hints=True)
        match = {"action": "match", "stacks": stacks}
        post(client, table, "/api/edit", op="insert", index=0, action=match)
        post(a, table, "/api/seat/actions", action="finish", pile="winner", camel=camel)
        roll(table, "red 1", "green 1")
        wait_for(table, lambda: table.snapshots.latest.odds.public.sharp)
        game, seen = f"/api/games/{table.state.live.id}", []
        for viewer, path in ((client, "/api/events"), (b, "/api/seat/events")):
            with viewer.get(path) as events:
                state = json.loads(next(m for m in events.response if m.startswith(b"data:"))[5:])
            state["events"] = [event | {"number": 0} for event in state["events"][-8:]]
            seen.append(state | {"revision": 0, "version": 0, "game_id": 0})
        exports = [client.get(game + end) for end in ("", "/record.jsonl", "/record.csv")]
        everything = zipfile.ZipFile(io.BytesIO(client.get("/api/games/all.zip").data))
        assert [answer.status_code for answer in exports] == [200] * 3
        texts = [*(answer.data for answer in exports), everything.read(everything.namelist()[-1])]
        seen += [re.sub(rb'"(started|identity)": "[^"]*"', b"", text) for text in texts]
        assert client.get(game + "/review").json["message"]["code"] == "refused.review_unfinished"
        seen.append(client.get("/api/log").json["log"])
        seen.append(client.get("/api/games").json["games"][0] | {"id": 0, "started": ""})
        for index, action in (
            (4, winning_roll),
            (4, {"action": "finish", "pile": "loser", "camel": "blue"}),
        ):
            seen.append(
                post(
                    client, table, "/api/edit/preview", op="insert", index=index, action=action
                ).json
            )
        seen.append(post(client, table, "/api/edit/preview", op="delete", index=1).json)
        assert [preview.get("error") for preview in seen[-3:]] == [None] * 3
        seen[-3:] = [preview | {"version": 0} for preview in seen[-3:]]
        return seen, a.get("/api/seat/state").json["seat"]

    (blue, own_blue), (purple, own_purple) = seen_with("blue"), seen_with("purple")
    assert blue == purple
    assert own_blue["hints"] != own_purple["hints"]
