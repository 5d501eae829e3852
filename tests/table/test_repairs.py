"""Whatever single slip is made, a repair gives back the game that was really played."""

import random
from dataclasses import replace

import pytest

from companion.messages import english
from companion.rules.actions import Roll
from companion.rules.entries import RollEntry
from companion.rules.errors import CamelUpError
from companion.rules.history import History
from companion.rules.knowledge import without_secrets
from companion.rules.notation import action_json
from companion.rules.record import Record, parse_record, record_lines
from companion.table import commands, edits
from companion.table.differences import differences
from tests.games import START, random_game
from tests.tapping import PureTable, act, edit, finish_race, history, roll, send, start_game, submit

STACKS = {str(s): [c for c in START if START[c] == s] for s in START.values()}


def bare(action):
    return action_json(replace(action, player=None, leg=None))


def tapped_in(true, until, slip, index, rng):
    """A table that slipped and played on, or None if the page would have refused something."""
    table = PureTable()
    submit(table, commands.Resume(1, Record(History(true.start))))
    for n, action in enumerate(true.actions[:until]):
        entries = [bare(action)]
        if n == index and slip == "misattribute":
            entries[0]["player"] = rng.choice([p for p in true.start.names if p != action.player])
        elif n == index:
            entries = [] if slip == "omit" else entries * 2
        try:
            for entry in entries:
                act(table, **entry)
        except CamelUpError:
            return None
    return table


@pytest.mark.parametrize("slip", ["omit", "repeat", "misattribute"])
@pytest.mark.parametrize("seed", range(6))
def test_any_one_slip_is_repaired_up_to_a_round_later(slip, seed):
    rng, true, repaired = random.Random(seed), random_game(seed), 0
    true = true.with_actions(without_secrets(true.actions))
    for index, action in enumerate(true.actions):
        until = index + 1 + rng.randint(0, len(true.start.names))
        if not (table := tapped_in(true, until, slip, index, rng)):
            continue
        if slip == "omit":
            edit(table, "insert", index, True, **bare(action))
        elif slip == "repeat":
            edit(table, "delete", index + 1, True)
        else:
            edit(table, "replace", index, True, **bare(action), player=action.player)
        assert history(table) == true.with_actions(true.actions[:until]), index
        repaired += 1
    assert repaired > len(true.actions) / 5


def players(table):
    return "".join(action.player for action in history(table).actions)


def test_a_shift_stops_at_a_turn_that_was_out_of_turn_on_purpose(table):
    roll(table, "blue 1", "red 1")
    act(table, "ticket", camel="red", player="A")
    roll(table, "green 1")
    edit(table, "insert", 0, True, action="ticket", camel="blue")
    assert players(table) == "ABCAB"
    edit(table, "insert", 0, False, action="ticket", camel="green")
    assert players(table) == "AABCAB"


def test_a_shift_leaves_a_card_with_the_phone_that_played_it(table):
    start_game(table, cards="phones")
    submit(table, commands.TakeSeat("A"), "phone")
    act(table, "finish", "phone", pile="winner", camel="red")
    edit(table, "insert", 0, True, action="ticket", camel="blue")
    assert table.state.game.cards[0].player == "A"


@pytest.mark.parametrize("shift", [False, True])
def test_a_second_correction_does_not_merge_two_legs(table, shift):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "black 1")
    edit(table, "insert", 4, shift, action="roll", camel="purple", value=1)
    edit(table, "delete", 1, shift)
    assert [step.before.leg for step in history(table).steps] == [1, 1, 1, 1, 2]
    assert history(table).steps[4].short_leg == 1


HANDS = {
    "A": {"tickets": [["green", 5], ["blue", 3]], "pyramid_tickets": 0},
    "B": {"tickets": [["purple", 5]], "pyramid_tickets": 4},
    "C": {"tickets": [["blue", 5]], "pyramid_tickets": 1},
}


def test_a_table_that_tapped_only_its_rolls_is_paid_exactly_at_the_legs_end(table):
    roll(table, "green 3", "red 1", "blue 1", "purple 1", "black 1")
    edit(table, "insert", 5, action="recount", of_leg=1, hands=HANDS)
    assert table.state.game.money == {"A": 3 + 5 - 1, "B": 3 + 1 + 4, "C": 3 - 1 + 1}
    assert (history(table).leg_just_ended, table.state.game.turn) == (True, "C")
    record = table.state.live.record
    assert parse_record("\n".join(record_lines(record))) == record
    assert record_lines(record)[0].startswith('{"format": 2')


def test_the_last_legs_tickets_can_be_put_right_after_the_race(table):
    finish_race(table)
    game = table.state.game
    rolled, before = game.legs[-1].position.dice_out, game.legs[-1].players[2].money
    hands = {"A": {"pyramid_tickets": rolled}, "C": {"tickets": [[game.position.ranking[0], 5]]}}
    edit(table, "insert", len(history(table).steps), action="recount", of_leg=game.leg, hands=hands)
    assert table.state.game.money["C"] == before + 5


def test_a_ticket_that_is_put_back_is_on_offer_again(table):
    act(table, "ticket", camel="red")
    act(table, "ticket", camel="red")
    edit(table, "insert", 2, action="recount", of_leg=1, hands={"B": {"tickets": [["red", 3]]}})
    assert table.state.game.tickets_left("red") == (5, 2, 2)


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ({"A": {"tickets": [["red", 5]]}, "B": {"tickets": [["red", 5]]}}, "not that many red 5"),
        ({"A": {"tickets": [["black", 5]]}}, "not that many black 5"),
        ({"A": {"pyramid_tickets": 1}}, "0 dice are out"),
        ({"A": {"partner": "B"}}, "six or more players"),
    ],
)
def test_hands_that_cannot_be_are_refused(table, hands, reason):
    with pytest.raises(CamelUpError, match=reason):
        edit(table, "insert", 0, action="recount", of_leg=1, hands=hands)


def match(table, **parts):
    everything = {"hands": {}, "face_down": [], "money": table.state.game.money, "stacks": STACKS}
    edit(table, "insert", len(history(table).steps), action="match", **everything | parts)


def test_a_match_that_begins_the_next_leg_does_not_pay_the_old_tickets_again(table):
    act(table, "ticket", camel="purple")
    roll(table, "red 1")
    match(table, to_leg=2, money={"A": 8, "B": 4, "C": 3}, starting_marker="C", player="C")
    assert not history(table).leg_just_ended
    roll(table, "purple 3", "red 1", "blue 1", "green 1", "black 1")
    assert (table.state.game.money, table.state.game.leg) == ({"A": 10, "B": 5, "C": 5}, 3)


def test_joining_in_mid_leg_pays_a_pyramid_ticket_for_every_die(table):
    inside = ["blue", "red", "green", "grey"]
    with pytest.raises(CamelUpError, match="2 pyramid tickets must be held"):
        match(table, pyramid=inside)
    match(table, pyramid=inside, hands={"C": {"pyramid_tickets": 2}})
    roll(table, "blue 1", "red 1", "green 1")
    assert table.state.game.money == {"A": 4, "B": 4, "C": 6}


def test_a_match_can_end_the_leg(table):
    match(table, pyramid=["grey"], hands=HANDS, end_leg=True)
    assert (table.state.game.money, history(table).leg_just_ended) == (
        {"A": 1, "B": 12, "C": 3},
        True,
    )


def test_a_full_match_clears_earlier_flags_and_a_released_one_does_not(table):
    roll(table, "purple 1")
    act(table, "tile", space=5, effect=1)
    edit(table, "replace", 0, action="roll", camel="purple", value=2)
    edit(table, "insert", 2, action="match", stacks=STACKS)
    assert history(table).provisional
    assert record_lines(table.state.live.record)[0].startswith('{"format": 1')
    match(table)
    assert not parse_record("\n".join(record_lines(table.state.live.record))).history.provisional


def test_cards_set_by_a_match_keep_known_colours_and_the_rest_are_turned_by_hand(table):
    start_game(table, cards="phones")
    submit(table, commands.TakeSeat("A"), "phone")
    act(table, "finish", "phone", pile="winner", camel="red")
    cards = [{"player": "B", "pile": "winner", "camel": "blue"}, {"player": "A", "pile": "winner"}]
    match(table, face_down=cards)
    assert [card.camel for card in table.state.game.cards] == [None, "red"]
    finish_race(table)
    for card, camel in ((0, "green"), (1, "blue")):
        send(table, commands.Reveal, card=card, camel=camel)
    assert [card.camel for card in table.state.game.cards] == ["green", "blue"]
    assert parse_record("\n".join(record_lines(table.state.live.record))) == table.state.live.record


def test_a_preview_says_who_holds_what_whose_turn_it_is_and_what_moves(table):
    act(table, "ticket", camel="red")
    roll(table, "blue 1")
    request = commands.Edit(0, "insert", 0, RollEntry("green", 2), True)
    edited, _ = edits.edit(table.state.live.record, request)
    found = differences(history(table), edited, 0, True)
    assert [english(said).partition(" If it was not")[0] for said in found] == [
        "2 later turns go to other players.",
        "“A takes the red 5 ticket” then becomes a turn of B.",
        "“B rolls blue 1” then becomes a turn of C.",
        "A holds a pyramid ticket (before: the red 5 ticket).",
        "B holds the red 5 ticket (before: a pyramid ticket).",
        "C holds a pyramid ticket (before: nothing).",
        "The green camel is on 4, not 2.",
        "The stack on 2 is, from the bottom: blue, red.",
        "Out of the pyramid: blue and green.",
        "A plays next, not C.",
    ]


def test_a_game_that_was_imported_in_leg_500_can_be_played_on_and_written_down(table):
    start = table.state.live.history.start
    submit(
        table, commands.Resume(2, Record(History(start).with_actions([Roll("red", 1, leg=500)])))
    )
    roll(table, "blue 1", "green 1", "yellow 1", "purple 1", "red 1")
    assert parse_record("\n".join(record_lines(table.state.live.record))).history.game.leg == 501


def test_a_missed_ticket_counts_although_other_tickets_were_put_right_since(table):
    roll(table, "blue 1", "red 1", "purple 1", "yellow 1", "green 3")
    hands = {"A": {"pyramid_tickets": 2}, "B": {"tickets": [["blue", 5]], "pyramid_tickets": 2}}
    edit(
        table, "insert", 5, action="recount", of_leg=1, hands=hands | {"C": {"pyramid_tickets": 1}}
    )
    edit(table, "insert", 4, True, action="ticket", camel="green")
    assert table.state.game.money == {"A": 3 + 2, "B": 3 + 5 + 1 + 1, "C": 3 + 2}


def test_deleting_a_roll_leaves_a_later_recount_standing(table):
    roll(table, "blue 1", "red 1")
    hands = {
        "A": {"pyramid_tickets": 1},
        "B": {"pyramid_tickets": 1},
        "C": {"tickets": [["blue", 5]]},
    }
    edit(table, "insert", 2, action="recount", of_leg=1, hands=hands)
    edit(table, "delete", 1, True)
    assert (history(table).provisional, table.state.game.player("C").tickets) == (
        False,
        (("blue", 5),),
    )


def test_a_preview_says_when_a_later_match_hides_the_correction(table):
    roll(table, "red 2")
    match(table)
    edited, _ = edits.edit(
        table.state.live.record, commands.Edit(0, "replace", 0, RollEntry("red", 3))
    )
    assert differences(history(table), edited, 0, True)[0].code == "warns.vouched_later"
