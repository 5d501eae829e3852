"""The lobby, the roster and the register, through the routes."""

import json

import pytest

from companion.engine.player import choose
from companion.rules.actions import Finish
from companion.table import commands
from companion.web.app import create_app
from tests.conftest import opened
from tests.games import START
from tests.tapping import (
    act,
    edit,
    finish_race,
    history,
    notice,
    redo,
    roll,
    set_up,
    start_game,
    submit,
    undo,
)
from tests.web.test_backup import new_table


def state(client):
    return client.get("/api/state").json


def tap(client, table, path="/api/actions", **body):
    return client.post(path, json={"version": table.state.version, **body})


def begin(table):
    for camel, space in START.items():
        submit(table, commands.Place(camel, space))
    submit(table, commands.Start())


def play(table, *names):
    start_game(table, names)
    finish_race(table)


def leaders(client):
    return {row["name"]: row["games"] for row in client.get("/api/games").json["leaderboard"]}


def rename(client, name, to):
    return client.post("/api/players/rename", json={"name": name, "to": to})


def test_a_person_keeps_their_look_whatever_their_seat_and_the_list_keeps_its_order(client, table):
    play(table, "Ana", "Bo", "Cy")
    looks = state(client)["looks"]
    set_up(table, ["cy", "Dee", "ANA"], starter=2)
    shown = state(client)
    assert (shown["setup"]["players"], shown["usual"]["players"]) == (
        ["Ana", "Cy", "Dee"],
        ["Cy", "Dee", "Ana"],
    )
    begin(table)
    assert (
        state(client)["looks"]
        == shown["looks"]
        == {"Ana": looks["Ana"], "Cy": looks["Cy"], "Dee": 3}
    )
    assert [one["name"] for one in client.get("/api/players").json["people"]] == [
        "Ana",
        "Cy",
        "Dee",
        "Bo",
    ]


def test_the_way_to_play_and_the_people_are_remembered_over_a_restart(tmp_path):
    with opened(tmp_path) as table:
        start_game(table, way="pieces")
        submit(table, commands.ChooseOptions(way="cardboard"))
        act(table, "join", player="Dee", after="A")
        act(table, "leave", player="C")
        before = (table.state.usual, table.state.register, table.state.live.record)
    with opened(tmp_path) as table:
        assert (table.state.usual, table.state.register, table.state.live.record) == before
        assert (before[0].names, before[0].options.way) == (("A", "Dee", "B"), "cardboard")


def test_a_phone_that_arrives_before_or_during_the_set_up_has_its_seat(app, client, table):
    early, late = app.test_client(), app.test_client()
    assert early.post("/api/seat/arrive", json={"name": " Ana "}).json["arrived_as"] == "Ana"
    assert late.post("/api/seat/arrive", json={"name": "ana"}).status_code == 409
    set_up(table, ["Ana", "B", "C"])
    late.post("/api/seat/arrive", json={"name": "Dee"})
    begin(table)
    assert [one.get("/api/seat/state").json["seat"]["name"] for one in (early, late)] == [
        "Ana",
        "Dee",
    ]
    assert (table.state.game.names, state(client)["arrivals"]) == (("Ana", "B", "C", "Dee"), [])


def test_once_the_race_is_on_a_new_name_needs_the_tables_tap(app, client, table):
    start_game(table)
    phone = app.test_client()
    phone.post("/api/seat/arrive", json={"name": "Dee"})
    assert tap(phone, table, "/api/seat/actions", action="join", player="Dee").status_code == 403
    assert (table.state.game.names, state(client)["arrivals"]) == (tuple("ABC"), ["Dee"])
    tap(client, table, action="join", player="Dee", after="A")
    assert (notice(table), table.state.seat_notices) == ("Dee joins the game. Give Dee £3.", ())
    assert tap(phone, table, "/api/seat/actions", action="leave", player="A").status_code == 403
    undo(table)
    assert state(client)["put_right"] == ["Dee gives £3 to the bank."]
    assert "seat" not in phone.get("/api/seat/state").json
    redo(table)
    assert phone.get("/api/seat/state").json["seat"]["name"] == "Dee"


def test_a_leaver_is_marked_and_that_game_is_not_in_their_standings(client, table, solving):
    start_game(table)
    roll(table, "red 1")
    act(table, "join", player="Dee")
    act(table, "ticket", camel="red")
    act(table, "leave", player="B")
    finish_race(table)
    left = {one["name"]: one["left_in"] for one in state(client)["game"]["standings"]}
    assert (left, sorted(leaders(client))) == (
        {"A": None, "B": 1, "C": None, "Dee": None},
        ["A", "C", "Dee"],
    )
    review = client.get("/api/games/1/review").json["players"]
    assert {name: one["winnings"] + 3 for name, one in review.items()} == table.state.game.money
    assert "money of Dee" in client.get("/api/games/1/record.csv").text
    assert client.post("/api/setup/rematch").json["setup"]["players"] == ["A", "C", "Dee"]


def test_repairs_work_around_a_guest_but_cannot_unseat_one_who_has_played(client, table):
    start_game(table)
    roll(table, "red 1", "blue 1", "green 1", "yellow 1", "purple 1")
    act(table, "join", player="Dee", after="C")
    act(table, "ticket", camel="red")
    act(table, "ticket", camel="red")
    assert history(table).actions[-1].player == "Dee"
    hands = {"A": {"pyramid_tickets": 5}, "Dee": {}}
    edit(table, "insert", 8, action="recount", of_leg=1, hands=hands)
    assert table.state.game.money == {"A": 8, "B": 3, "C": 3, "Dee": 3}
    refusal = tap(client, table, "/api/edit/preview", op="delete", index=5).json["error"]
    assert refusal == (
        "Dee would then be in the game before joining it. If they played before they were added, "
        "first give them their first turn with “That was someone else”"
    )


def test_a_computer_that_takes_over_paper_cards_plays_none_and_guesses_none(parts, table):
    start_game(table)
    act(table, "finish", pile="winner")
    locked = create_app(parts, pin="1").test_client()
    assert tap(locked, table, action="hand_over", player="A", level=3).json["code"] == "pin"
    act(table, "hand_over", player="A", level=3)
    stacks = {"15": ["blue"], "1": ["red", "green", "yellow", "purple"], "9": ["black", "white"]}
    edit(table, "insert", 2, action="match", stacks=stacks, player="A")
    assert table.state.computer == "A"
    assert not isinstance(choose(history(table), cards=False), Finish)
    act(table, "hand_over", player="A")
    assert state(locked)["game"]["options"]["computers"] == {}
    assert not state(locked)["game"]["cards"][0]["by_computer"]


def test_a_name_is_mended_in_every_game_and_on_the_table(app, client, table):
    play(table, "Anna", "B", "C")
    old = client.get("/api/games/1/record.jsonl").data
    start_game(table, ["Anna", "B", "C"], cards="phones")
    phone = app.test_client()
    phone.post("/api/seat/take", json={"name": "Anna"})
    tap(phone, table, "/api/seat/actions", action="finish", pile="winner", camel="red")
    undo(table)
    assert rename(client, "anna", "Ana").json["game"]["turn"] == "Ana"
    redo(table)
    assert phone.get("/api/seat/state").json["seat"]["cards"][0]["player"] == "Ana"
    assert (leaders(client)["Ana"], "Anna" in client.get("/api/games/1").text) == (1, False)
    new = client.get("/api/games/1/record.jsonl").data
    assert json.loads(new.splitlines()[0])["players"][0] == "Ana"
    assert [client.post("/api/games", data=one).json["already_here"] for one in (old, new)] == [
        1,
        1,
    ]
    assert client.get("/api/bin").json["count"] == 0


def test_a_name_that_was_given_up_is_someone_elses(client, table):
    play(table, "Sam", "B", "C")
    rename(client, "Sam", "Sam B")
    play(table, "Sam", "Sam B", "C")
    assert leaders(client) == {"Sam B": 2, "Sam": 1, "B": 1, "C": 2}


@pytest.mark.parametrize("registered", [True, False], ids=["played here", "imported"])
def test_two_spellings_are_merged_and_parted_and_are_in_the_backup(
    client, table, tmp_path, registered
):
    play(table, "Jon", "B", "C")
    play(table, "John", "B", "C")
    with new_table(tmp_path / "one") as (other_table, other):
        if not registered:
            other.post("/api/games", data=client.get("/api/games/all.zip").data)
            client, table = other, other_table
        assert "have sat in one game" in rename(client, "Jon", "b").json["error"]
        rename(client, "Jon", "John")
        set_up(table, ["jon", "B", "C"])
        assert (leaders(client), table.state.setup.names[0]) == (
            {"John": 2, "B": 2, "C": 2},
            "John",
        )
        with new_table(tmp_path / "two") as (_, restored):
            restored.post("/api/games", data=client.get("/api/backup.zip").data)
            assert restored.get("/api/players").json == client.get("/api/players").json
            restored.post("/api/players/part", json={"name": "Jon"})
            assert leaders(restored) == {"Jon": 1, "John": 1, "B": 2, "C": 2}


def test_a_game_under_way_is_joined_with_the_camels_where_they_stand(client, table):
    set_up(table, under_way=True)
    for camel, space in (START | {"red": 11}).items():
        submit(table, commands.Place(camel, space))
    shown = client.post("/api/setup/start").json
    assert (shown["game"]["stacks"]["11"], shown["game"]["actions"], shown["joined_late"]) == (
        ["red"],
        0,
        True,
    )


def test_a_phone_is_told_when_another_takes_its_name_for_the_next_game(app, client, table):
    start_game(table)
    old, new = app.test_client(), app.test_client()
    old.post("/api/seat/take", json={"name": "A"})
    finish_race(table)
    client.post("/api/setup/rematch")
    new.post("/api/seat/arrive", json={"name": "A"})
    told = old.get("/api/seat/state").json
    assert (told.get("arrived_as"), told["lost_seat"]) == (None, "A")


def test_a_player_out_of_turn_stays_picked_when_their_name_is_mended(client, table):
    start_game(table, ["Ana", "Bo", "Cy"])
    tap(client, table, "/api/acting", player="Cy")
    rename(client, "Cy", "Cyril")
    assert state(client)["acting"] == "Cyril"
