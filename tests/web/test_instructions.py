"""What the table is told to do is true, suits its way to play, and stays long enough."""

import pytest

from companion.rules.actions import Ticket
from companion.table import commands
from tests.tapping import act, edit, redo, roll, start_game, submit, undo
from tests.web.test_people import state


def computer(table, action):
    submit(table, commands.ComputerMoves(table.state.version, action))


def stand(table, **stacks):
    board = {space[1:]: camels.split() for space, camels in stacks.items()}
    edit(table, "insert", 0, action="match", stacks=board | {"16": ["black", "white"]})


@pytest.mark.parametrize(
    ("way", "fee", "chore", "put_back"),
    [
        ("cardboard", "A gets £1 for", "Give B the red 5 ticket.", "the dice, all tickets and"),
        ("pieces", "A earns £1 from", "B takes the red 5 ticket.", "the dice and"),
    ],
)
def test_a_fee_and_a_legs_payouts_stay_until_a_person_plays(
    client, table, way, fee, chore, put_back
):
    start_game(table, computers={"B": 1}, way=way)
    act(table, "tile", space=6, effect=1)
    for face in ("blue 1", "red 1", "green 1", "black 1", "purple 3"):
        camel, value = face.split()
        act(table, "roll", camel=camel, value=int(value), player="A")
    computer(table, Ticket("red"))
    game = state(client)["game"]
    assert game["due"] == [f"{fee} the cheering tile on 6"]
    assert [one["text"] for one in game["chores"]] == [chore]
    assert game["settlement"]["put_back"] == f"Put back {put_back} the tile on 6."
    assert game["settlement"]["accounts"]["A"]["fees"] == 1
    act(table, "ticket", camel="red")
    assert (state(client)["game"]["due"], state(client)["game"]["settlement"]) == ([], None)


@pytest.mark.parametrize(
    ("way", "told"), [("cardboard", ["Give A a pyramid ticket."]), ("pieces", [])]
)
def test_a_computers_roll_comes_with_its_pyramid_ticket(client, table, way, told):
    start_game(table, computers={"A": 1, "B": 1}, way=way)
    computer(table, None)
    roll(table, "purple 1")
    assert state(client)["game"]["last"]["move"][1:] == told
    computer(table, Ticket("red"))
    assert state(client)["game"]["due"] == told


@pytest.mark.parametrize(
    ("stack", "told"),
    [
        ("red", "red stays on 2"),
        ("green red", "red stays on 2, but goes under green"),
        ("green red blue", "red and blue stay on 2, but go under green"),
    ],
)
def test_a_camel_that_is_booed_back_is_not_told_to_move(client, table, stack, told):
    start_game(table)
    rest = [c for c in ("blue", "green", "yellow", "purple") if c not in stack]
    stand(table, _2=stack, _1=" ".join(rest))
    act(table, "tile", space=3, effect=-1)
    roll(table, "red 1")
    assert state(client)["game"]["last"]["move"][0] == told


@pytest.mark.parametrize(
    ("way", "cardboard"),
    [("pieces", []), ("cardboard", ["A gives £1 to the bank.", "B gives back a pyramid ticket."])],
)
def test_an_undo_says_what_to_take_back(client, table, way, cardboard):
    start_game(table, way=way)
    stand(table, _1="green red blue", _2="yellow purple")
    act(table, "tile", space=4, effect=1)
    roll(table, "red 3")
    undo(table)
    pieces = ["Move red and blue to 1, on top of green.", "Put the red die back in the pyramid."]
    assert state(client)["put_right"] == pieces + cardboard
    redo(table)
    assert state(client)["put_right"][:2] == [
        "Move red and blue to 5.",
        "Take the red die out of the pyramid.",
    ]
    act(table, "finish", pile="loser")
    assert state(client)["put_right"] is None
    undo(table)
    assert state(client)["put_right"] == ["C takes the top card of the loser pile back."]


def test_a_repair_repeats_no_order(client, table):
    start_game(table)
    roll(table, "red 1")
    edit(table, "insert", 1, action="recount", of_leg=1, hands={"B": {"pyramid_tickets": 1}})
    shown = state(client)
    assert (shown["put_right"], shown["notice"]["text"]) == (
        [],
        "The tickets of leg 1 were corrected.",
    )
