"""Cards are each player's own affair."""

import pytest

from companion.rules.record import parse_record, record_lines
from companion.table import commands
from companion.web.app import create_app
from tests.dice import rolled
from tests.tapping import act, finish_race, history, roll, see, start_game, submit
from tests.web.test_people import state, tap


@pytest.fixture
def phone(app, table):
    start_game(table, cards="phones", way="pieces")
    device = app.test_client()
    device.post("/api/seat/take", json={"name": "A"})
    return device


def card(device, table, **fields):
    return tap(device, table, "/api/seat/actions", action="finish", pile="winner", **fields)


def reveal(client, table, index, camel):
    return tap(client, table, "/api/reveal", card=index, camel=camel)


def test_phones_and_paper_share_one_pile_in_the_order_of_play(parts, table, phone):
    act(table, "finish", pile="winner", player="C")
    card(phone, table, camel="blue")
    act(table, "finish", pile="winner")
    finish_race(table)
    guest, winner = create_app(parts, pin="1").test_client(), table.state.game.position.ranking[0]
    assert reveal(guest, table, 2, winner).json["code"] == "pin"  # it would turn the phone's too
    reveal(guest, table, 0, winner)
    guest.post("/api/ceremony", json={"at_once": True})
    cards = reveal(guest, table, 2, winner).json["game"]["cards"]
    amounts = [8, 5, 3] if winner == "blue" else [8, -1, 5]
    assert [(one["player"], one["amount"]) for one in cards] == list(
        zip("CAB", amounts, strict=True)
    )


def test_a_dead_phones_owner_goes_on_with_paper_and_no_colour_is_scored_twice(client, table, phone):
    with_dice = [f"{camel} 3" for camel in ("blue", "green", "red", "yellow", "purple")]
    card(phone, table, camel="red")
    act(table, "finish", pile="winner", player="A")
    roll(table, *with_dice[:2])
    assert not phone.get("/api/seat/state").json["seat"]["holds_cards"]
    assert "stays with paper" in card(phone, table, camel="green").json["error"]
    finish_race(table)
    client.post("/api/ceremony", json={"at_once": True})
    assert "red" in state(client)["game"]["next_card"]["colours"]
    first, second = reveal(client, table, 1, "red").json["game"]["cards"]
    assert (first["camel"], first["void"], second["amount"], second["void"]) == (
        "red",
        False,
        0,
        True,
    )
    record = table.state.live.record
    assert (
        parse_record("\n".join(record_lines(record))).history.game.money
        == record.history.game.money
    )
    assert reveal(client, table, 1, "green").json["game"]["cards"][1]["amount"] != 0


def test_where_the_cards_are_kept_can_change_after_one_is_played(client, table, phone):
    card(phone, table, camel="red")
    assert client.post("/api/options", json={"cards": "paper"}).status_code == 200
    assert phone.get("/api/seat/state").json["seat"]["cards"][0]["camel"] == "red"


def test_a_phone_takes_back_its_own_move_and_only_once(table, phone):
    act(table, "ticket", camel="red", player="C")
    card(phone, table, camel="red")
    assert tap(phone, table, "/api/seat/undo").json["seat"]["cards"] == []
    assert tap(phone, table, "/api/seat/undo").status_code == 409
    assert len(history(table).steps) == 1


@pytest.mark.parametrize("since", ["a move", "a die", "a die that was dismissed", "its own roll"])
def test_it_is_too_late_after(table, phone, since):
    if since == "its own roll":
        tap(phone, table, "/api/seat/actions", action="roll", camel="red", value=1)
    else:
        tap(phone, table, "/api/seat/actions", action="ticket", camel="red")
    if since == "a move":
        act(table, "ticket", camel="red")
    elif since.startswith("a die"):
        see(table, rolled("red", 3))
    if since.endswith("dismissed"):
        submit(table, commands.Dismiss(table.state.offers[0].number))
    assert not phone.get("/api/seat/state").json["seat"]["may_undo"]
    assert tap(phone, table, "/api/seat/undo").status_code == 409
