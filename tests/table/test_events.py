import msgspec

from companion.table import commands
from tests.dice import rolled
from tests.tapping import act, finish_race, press, roll, see, send, start_game, submit, undo


def latest(table):
    return [
        {k: v for k, v in msgspec.to_builtins(e).items() if k != "number"} for e in table.events
    ]


def test_a_roll_tells_who_moved_what_where_and_who_is_paid(table):
    act(table, "tile", space=4, effect=-1)
    event = rolled("blue", 3)
    see(table, event)
    press(table)
    assert latest(table) == [
        {"type": "rolled", "player": "B", "die": "blue", "camel": "blue", "value": 3,
         "offer": event.number},
        {
            "type": "camel_moved", "camel": "blue", "carried": ("red",), "start": 1, "end": 3,
            "tile": {"space": 4, "effect": -1, "owner": "A"},
            "met": ("yellow", "purple"), "under": True, "instead": None,
        },
        {"type": "fee_paid", "player": "A", "space": 4, "amount": 1},
        {"type": "turn_passed", "player": "C"},
    ]  # fmt: skip


def test_a_leg_is_settled_once_and_an_undo_is_an_event_of_its_own(table):
    act(table, "ticket", camel="green")
    roll(table, "green 3", "red 1", "blue 1", "purple 1", "black 1")
    (settled,) = (event for event in latest(table) if event["type"] == "leg_settled")
    assert (settled["ranking"][:2], settled["payouts"]) == (
        ("green", "purple"),
        {"A": 6, "B": 2, "C": 2},
    )
    number = table.events[-1].number
    undo(table)
    assert [(e["type"]) for e in latest(table)] == ["corrected", "noticed"]
    assert table.events[0].number == number + 1


def test_a_card_has_no_colour_until_it_is_turned(table):
    start_game(table, cards="phones")
    submit(table, commands.TakeSeat("A"), "phone")
    act(table, "finish", "phone", pile="loser", camel="red")
    assert latest(table)[0] == {"type": "card_played", "player": "A", "pile": "loser"}
    finish_race(table)
    assert latest(table)[-1]["type"] == "race_ended"
    press(table)
    assert [e["type"] for e in latest(table)] == ["card_turned", "game_ended"]


def test_a_paper_card_ends_the_game_when_it_is_turned(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    assert latest(table)[-1]["type"] == "race_ended"
    send(table, commands.Reveal, card=0, camel=table.state.game.position.ranking[0])
    assert [(e["type"], e.get("amount")) for e in latest(table)] == [
        ("card_turned", 8),
        ("game_ended", None),
    ]
