import json
from contextlib import suppress

import pytest
from hypothesis import given

from companion.rules.actions import Match, Roll
from companion.rules.errors import CamelUpError, Malformed
from companion.rules.notation import parse_position
from companion.rules.record import Options, Record, parse_record, record_lines
from tests.games import position, random_game
from tests.junk import damaged

STACKS = {"1": ["blue", "red"], "2": ["green"], "3": ["yellow", "purple"], "15": ["black", "white"]}
HEADER = {"format": 1, "edition": 2, "players": list("ABCDEF"), "stacks": STACKS}
POSITION = {"edition": 2, "stacks": STACKS, "tiles": {"5": -1}, "pyramid": ["blue", "red", "grey"]}
ROWS = [
    HEADER | {"house_rules": ["allow_debt"], "options": {"odds": "shown"}},
    {"action": "ticket", "camel": "blue"},
    {"action": "roll", "camel": "white", "value": 2, "leg": 1},
    {"action": "tile", "space": 7, "effect": -1, "player": "D"},
    {"action": "finish", "pile": "winner", "camel": "red"},
    {"action": "partner", "with": "B"},
    {"action": "match", **POSITION, "tile_owners": {"5": "A"}, "money": {"B": 7}},
]


def text(rows):
    return "\n".join(map(json.dumps, rows))


@pytest.mark.parametrize("seed", range(8))
def test_a_record_survives_writing_and_reading(seed):
    record = Record(random_game(seed), Options(odds="shown"))
    assert parse_record("\n".join(record_lines(record))) == record


def test_a_record_as_people_save_it_reads_like_a_clean_one():
    messy = "\ufeff\r\n" + text(ROWS).replace("\n", "  \r\n\r\n").replace('"blue"', '" Blue"')
    messy = messy.replace("grey", "GRAY").replace('"value": 2', '"Value": "2"')
    assert parse_record(messy) == parse_record(text(ROWS))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "empty"),
        (ROWS[1:], "line 1: the record must begin with its header"),
        ([HEADER | {"format": 4}], "needs a newer camelup"),
        ([HEADER | {"players": ["A", "B"]}], "3 to 8 players"),
        ([HEADER | {"players": ["A", "a", "B"]}], "same name"),
        ([HEADER | {"stacks": {"1": ["blue"]}}], "must hold green once"),
        (
            [HEADER | {"house_rules": ["free_money"]}],
            'each entry of "house_rules" must be one of tile_returns',
        ),
        ([HEADER, ROWS[2] | {"value": 4}], 'line 2: "value" must be a whole number from 1 to 3'),
        (
            [HEADER | {"stacks": {"3": ["pink"]}}],
            'entry of "3" in "stacks" must be one of .*blue.*"pink"',
        ),
        ([HEADER | {"stacks": {"17": []}}], 'key of "stacks" must be a whole number from 1 to 16'),
        ([HEADER | {"options": {"hints": "yes"}}], '"hints" must be true or false; not "yes"'),
        ([HEADER | {"players": None}], '"players" must be a list.*it is missing'),
        ([HEADER, {"action": "jump"}], '"action" must be one of roll, ticket.*not "jump"'),
        ([HEADER, ROWS[1] | {"camel": "orange"}], "one of blue, green, red, yellow, purple, black"),
        ([HEADER, ROWS[1] | {"player": "Žofie"}], 'one of the players; not "Žofie"'),
        ([HEADER, ROWS[2] | {"value": True}], "not true"),
        ([HEADER, ROWS[2], ROWS[2]], r"line 3: the grey die is already out.*rule 13"),
        ([HEADER, *[ROWS[1]] * 2001], "at most 2000 actions"),
    ],
)
def test_a_bad_record_is_refused_with_place_and_cause(rows, message):
    with pytest.raises(Malformed, match=message):
        parse_record(text(rows))


def without_first_roll(history):
    first = next(n for n, action in enumerate(history.actions) if isinstance(action, Roll))
    return history.with_actions(history.actions[:first] + history.actions[first + 1 :])


def test_a_missing_roll_does_not_shift_later_legs():
    history = random_game(3, edition=1)
    edited = without_first_roll(history)
    assert [step.short_leg for step in edited.steps if step.short_leg] == [1]
    assert [s.before.leg for s in edited.steps[-20:]] == [s.before.leg for s in history.steps[-20:]]
    assert edited.provisional


@pytest.mark.parametrize("seed", range(8))
def test_flags_and_matches_survive_writing_and_reading(seed):
    history = random_game(seed, edition=2, house_rules=())
    actions = list(without_first_roll(history).actions)
    actions[12:12] = [
        Match(position({7: "blue red"}), (("A", 20),)),
        Roll("red", 1),
        Roll("red", 2),
    ]
    edited = history.with_actions(actions)
    assert any(step.problem for step in edited.steps)
    assert len(edited.steps) == len(actions)
    assert parse_record("\n".join(record_lines(Record(edited)))).history == edited


@given(damaged(ROWS))
def test_a_damaged_record_is_refused_or_reads_back_the_same(rows):
    with suppress(CamelUpError):
        record = parse_record(text(rows if isinstance(rows, list) else [rows]))
        assert parse_record("\n".join(record_lines(record)).encode().decode()) == record


@given(damaged(POSITION))
def test_a_damaged_position_is_refused_or_whole(data):
    with suppress(CamelUpError):
        assert len(parse_position(data).ranking) == 5
