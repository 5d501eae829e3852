import io
import re
import zipfile

import pytest

from companion.web.app import create_app
from tests.dice import rolled
from tests.table.test_repairs import STACKS
from tests.tapping import act, choose, confirm, edit, finish_race, roll, see, start_game
from tests.web.test_phones import seated
from tests.web.test_routes import post


@pytest.fixture
def app(parts):
    return create_app(parts, pin="2468")


@pytest.fixture
def host(app):
    client = app.test_client()
    client.post("/api/unlock", json={"pin": "2468"})
    return client


def test_a_guest_turns_a_paper_card_but_only_the_host_changes_one(client, host, table):
    start_game(table)
    for _ in range(2):
        act(table, "finish", pile="winner", player="A")
    finish_race(table)
    assert post(client, table, "/api/reveal", card=0, camel="red").status_code == 200
    for card, camel in ((0, "blue"), (1, "red")):
        assert post(client, table, "/api/reveal", card=card, camel=camel).json["code"] == "pin"
    assert post(host, table, "/api/reveal", card=0, camel="blue").status_code == 200


def test_only_the_host_shows_hidden_balances_and_the_table_is_told(client, host, table):
    start_game(table, hide_money=True)
    assert client.post("/api/options", json={"hide_money": False}).json["code"] == "pin"
    shown = host.post("/api/options", json={"hide_money": False}).json
    assert shown["notice"]["text"] == "The balances are now shown."


def test_only_the_host_abandons_a_game_and_its_seats_stay_with_it(app, client, host, table):
    start_game(table, cards="phones")
    phone = seated(app, "A")
    post(phone, table, "/api/seat/actions", action="finish", pile="loser", camel="red")
    for path in ("", "/rematch", "/start"):
        assert (
            client.post(f"/api/setup{path}", json={"edition": 1, "players": []}).json["code"]
            == "pin"
        )
    start_game(table, "ADE")
    host.post("/api/seats/free", json={"name": "A"})
    stranger = seated(app, "A")
    assert phone.post("/api/seat/take", json={"name": "D"}).status_code == 200
    host.post("/api/games/1/resume")
    assert "seat" not in stranger.get("/api/seat/state").json
    assert stranger.post("/api/seat/take", json={"name": "A"}).status_code == 409
    assert phone.get("/api/seat/state").json["seat"]["cards"][0]["camel"] == "red"


def test_a_new_game_needs_the_pin_until_the_secret_cards_have_been_turned(app, client, table):
    start_game(table, cards="phones")
    post(seated(app, "A"), table, "/api/seat/actions", action="finish", pile="loser", camel="red")
    finish_race(table)
    assert client.post("/api/setup/rematch").json["code"] == "pin"
    client.post("/api/ceremony", json={})
    assert client.post("/api/setup/rematch").status_code == 200


def test_a_rematch_after_the_end_needs_no_pin(client, table):
    start_game(table)
    finish_race(table)
    assert client.post("/api/setup/rematch").status_code == 200


def test_a_notice_about_a_seat_stays_until_the_host_has_read_it(app, client, host, table):
    start_game(table)
    roll(table, "red 1")
    seated(app, "A").post("/api/seat/leave")
    post(client, table, "/api/press")
    post(client, table, "/api/actions", action="ticket", camel="red")
    assert client.post("/api/seats/seen").json["code"] == "pin"
    notices = client.get("/api/state").json["seat_notices"]
    assert (notices[0]["text"], notices[0]["in_play"]) == ("A phone took the seat of A.", True)
    assert host.post("/api/seats/seen").json["seat_notices"] == []


def test_a_device_can_be_locked_again(host):
    assert host.get("/api/lock").json == {"has_pin": True, "locked": False}
    host.post("/api/lock")
    assert host.get("/api/camera.jpg").json["code"] == "pin"


def test_one_devices_guesses_do_not_lock_the_host_out_and_new_cookies_do_not_help(app):
    def unlock(device, pin, address="192.0.2.1", **more):
        return device.post(
            "/api/unlock", json={"pin": pin}, environ_base={"REMOTE_ADDR": address}, **more
        )

    guest = app.test_client()
    assert [unlock(guest, "0").status_code for _ in range(6)] == [403] * 5 + [429]
    assert unlock(app.test_client(), "2468").status_code == 200
    forgetful = app.test_client(use_cookies=False)
    answers = [
        unlock(forgetful, "0", headers={"Cookie": f"device={n}"}).status_code for n in range(11)
    ]
    assert answers == [403] * 10 + [429]
    assert unlock(app.test_client(), "2468", "192.0.2.2").status_code == 200


def test_a_rolls_picture_stays_beside_it_through_a_correction(client, host, table):
    start_game(table)
    see(table, rolled("blue", 3))
    confirm(table)
    edit(table, "replace", 0, action="roll", camel="blue", value=2)
    edit(table, "insert", 0, True, action="ticket", camel="red")
    path = f"/api/roll/{host.get('/api/log').json['log'][1]['picture']}.jpg"
    assert (host.get(path).data, client.get(path).json["code"]) == (b"picture", "pin")


@pytest.mark.usefixtures("solving")
def test_nothing_that_others_can_see_depends_on_a_hidden_balance(app, host, table):
    """Two games that differ only in A's money must look the same to the table and to B."""
    start_game(table)
    b = seated(app, "B")

    def everything():
        table.snapshots.wait_for(lambda now: now.odds.public.sharp, 60)
        game, end = f"/api/games/{table.state.live.id}", len(table.state.live.history.steps)
        states = [host.get("/api/state").json, b.get("/api/seat/state").json]
        seen = [
            state | {"revision": 0, "version": 0, "game_id": 0, "events": 0} for state in states
        ]
        seen.append([e | {"number": 0, "game": 0} for e in states[0]["events"][-3:]])
        match = {"action": "match", "stacks": STACKS, "money": {"A": 5}}
        answers = [
            *(host.get(game + part) for part in ("", "/record.jsonl", "/record.csv")),
            host.get("/api/log"),
            post(host, table, "/api/edit/preview", op="delete", index=0),
            post(host, table, "/api/edit/preview", op="delete", index=1),
            post(host, table, "/api/edit/preview", op="insert", index=end, action=match),
        ]
        assert {answer.status_code for answer in answers} == {200}
        backup = zipfile.ZipFile(io.BytesIO(host.get("/api/games/all.zip").data))
        texts = [*(answer.data for answer in answers), backup.read(backup.namelist()[-1])]
        seen += [
            re.sub(rb'"(started|version|identity)": ?("[^"]*"|\d+)', b"", text) for text in texts
        ]
        return [*seen, host.get("/api/games").json["games"][0] | {"id": 0, "started": ""}]

    def seen_with(balance):
        start_game(table, hide_money=True, odds="shown", hints=True)
        edit(table, "insert", 0, action="match", stacks=STACKS, money={"A": balance})
        for camel in ("blue", "blue", "red", "red"):
            act(table, "ticket", camel=camel, player="A")
        during = everything()
        roll(table, "purple 3", "yellow 3", "green 3", "black 1", "red 1")
        return during, everything()

    assert seen_with(0) == seen_with(9)
    choose(table, hide_money=False)
    assert b'"money": {"A": 9}' in host.get(f"/api/games/{table.state.live.id}/record.jsonl").data
