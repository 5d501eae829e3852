import re

import pytest

from companion.rules.record import parse_record
from companion.table import commands
from companion.table.commands import Sender
from companion.table.errors import Forbidden
from companion.table.rights import SENDERS
from companion.table.step import _HANDLERS
from companion.web.app import create_app
from tests.conftest import opened
from tests.tapping import roll, start_game
from tests.web.conftest import parts_of
from tests.web.test_phones import seated

OPEN_TO_A_SEAT = "seat/.*|actions|offer/(confirm|question)|caller|what-if|lock|unlock"


def test_every_command_has_its_senders():
    assert {right for right in SENDERS if isinstance(right, type)} == set(_HANDLERS)


@pytest.mark.parametrize("sender", [Sender.CAMERA, Sender.CLOCK, Sender.COMPUTER, Sender.GUEST])
def test_a_sender_without_the_right_changes_nothing(table, sender):
    start_game(table)
    roll(table, "red 1")
    before = table.state
    with pytest.raises(Forbidden):
        table.submit(commands.Undo(before.version), sender)
    assert table.state is before


def test_a_seated_phone_is_refused_by_every_other_route_that_changes_anything(app, table):
    start_game(table)
    phone = seated(app, "A")
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
            if not re.fullmatch(f"/api/({OPEN_TO_A_SEAT})", rule.rule):
                answer = phone.open(re.sub("<.*>", "1", rule.rule), method=method, json={})
                assert answer.json["message"]["code"] == "refused.seated_at_table", rule


def test_a_look_at_anothers_cards_is_told_to_the_phone_and_kept_by_the_game(tmp_path):
    with opened(tmp_path) as table:
        app = create_app(parts_of(table)[0])
        start_game(table, cards="phones")
        owner = app.test_client().post("/api/seat/take", json={"name": "A"})
        cookie = {"Cookie": owner.headers["Set-Cookie"].partition(";")[0]}
        roll(table, "red 1")
        app.test_client().post("/api/seats/free", json={"name": "A"})
        seated(app, "A").post("/api/seat/leave")
    with opened(tmp_path) as table:
        device = create_app(parts_of(table)[0]).test_client(use_cookies=False)
        assert [n["in_play"] for n in device.get("/api/state").json["seat_notices"]] == [True] * 3
        device.post("/api/seats/seen")
        assert device.get("/api/seat/state", headers=cookie).json["lost_seat"] == "A"
        assert "lost_seat" not in device.get("/api/seat/state").json
        again = device.post("/api/seat/take", json={"name": "A"}, headers=cookie).json
        assert "lost_seat" not in again and not table.state.unseated
        record = parse_record(device.get("/api/games/1/record.jsonl").text)
        assert len(device.get("/api/games/1").json["seat_changes"]) == 3
    assert [(one.seat, one.after) for one in record.seat_changes] == [
        ("freed", 1),
        ("taken", 1),
        ("left", 1),
    ]
    assert len(record.history.actions) == 1
