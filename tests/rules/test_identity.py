import json
from dataclasses import replace

import pytest

from companion.rules.errors import Malformed
from companion.rules.identity import identified
from companion.rules.record import Record, parse_record, record_lines
from tests.games import random_game
from tests.tapping import PureTable, act, edit, history, redo, roll, start_game, undo

LINES = record_lines(Record(random_game(3, edition=2, players=3)))


def identity(lines):
    return identified(parse_record("\n".join(lines))).identity


def serials(table):
    return [action.serial for action in history(table).actions]


def test_a_records_identity_comes_from_who_played_what_and_not_from_how_it_is_written():
    plain = [json.loads(line) for line in LINES]
    for entry in plain[1:]:
        for key in ("serial", "leg", "player", *["camel"] * (entry["action"] == "finish")):
            del entry[key]
    assert identity(map(json.dumps, plain)) == identity(LINES)
    others = [line.replace('"A"', '"Z"') for line in LINES]
    assert len({identity(LINES), identity(others), identity(LINES[:-1])}) == 3


def test_an_action_keeps_its_serial_through_corrections_and_none_is_given_twice():
    table = PureTable()
    start_game(table)
    roll(table, "red 1", "blue 1")
    edit(table, "insert", 0, shift=True, action="ticket", camel="red", serial=1)
    edit(table, "replace", 1, action="roll", camel="red", value=2)
    assert serials(table) == [3, 1, 2]
    act(table, "ticket", camel="red")
    undo(table)
    redo(table)
    assert serials(table) == [3, 1, 2, 4]
    undo(table)
    restarted = parse_record("\n".join(record_lines(table.state.live.record)))
    table.state = replace(table.state, live=replace(table.state.live, record=restarted))
    act(table, "ticket", camel="blue")
    assert serials(table) == [3, 1, 2, 5]


def test_undoing_the_deletion_of_one_of_two_like_actions_brings_back_that_one():
    table = PureTable()
    start_game(table)
    for _ in range(2):
        act(table, "ticket", camel="red", player="A")
    edit(table, "delete", 0)
    assert serials(table) == [2]
    undo(table)
    assert serials(table) == [1, 2]


def test_a_line_that_was_copied_gets_a_serial_of_its_own():
    line = '{"action": "ticket", "camel": "red", "serial": 7}'
    actions = parse_record("\n".join([LINES[0], line, line])).history.actions
    assert [action.serial for action in actions] == [7, 8]


@pytest.mark.parametrize("skip", ["ticket", "match"])
def test_a_record_may_not_skip_legs_for_ever(skip):
    match = {"action": "match", "stacks": json.loads(LINES[0])["stacks"], "to_leg": 1}
    ahead = {
        "ticket": {"action": "ticket", "camel": "red", "leg": 500},
        "match": match | {"to_leg": 500},
    }
    lines = [LINES[0], *map(json.dumps, [match, ahead[skip]] * 900)]
    assert parse_record("\n".join(lines[:5])).history.game.leg == 500
    with pytest.raises(Malformed, match="at most 1000 legs"):
        parse_record("\n".join(lines))
