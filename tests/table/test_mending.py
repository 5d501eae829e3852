import threading

import pytest

from companion.rules.errors import CamelUpError
from companion.table import view
from companion.table.errors import Refused, Stale
from companion.table.setup import Setup
from tests.dice import rolled
from tests.running import act, finish_race, roll, start_game


@pytest.fixture(autouse=True)
def _game(table):
    start_game(table)


def edit(table, op, index, **action):
    table.edit({"op": op, "index": index, "action": action}, table.ledger.version)


def reveal(table, card, camel):
    table.reveal({"card": card, "camel": camel}, table.ledger.version)


def test_people_tapping_at_once_make_one_action(table):
    version, refusals = table.ledger.version, []

    def tap():
        try:
            table.act({"action": "ticket", "camel": "red"}, version)
        except Stale as refusal:
            refusals.append(str(refusal))

    threads = [threading.Thread(target=tap) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(table.history.steps) == 1
    assert len(refusals) == 7
    assert "A takes the red 5 ticket" in refusals[0]


def test_an_edit_across_legs_changes_the_money_and_can_be_undone_and_redone(table):
    act(table, "ticket", camel="green")
    roll(table, "yellow 1", "purple 1", "blue 1", "red 1", "green 1", "blue 2")
    assert table.game.money["A"] == 3
    edit(table, "replace", 5, action="roll", camel="green", value=3)  # from fourth to second
    assert table.game.money["A"] == 5
    table.undo(table.ledger.version)
    assert table.game.money["A"] == 3
    table.redo(table.ledger.version)
    assert table.game.money["A"] == 5


def test_an_action_made_illegal_is_flagged_and_comes_back_once_repaired(table):
    roll(table, "purple 1")
    act(table, "tile", space=5, effect=1)
    edit(table, "replace", 0, action="roll", camel="purple", value=2)
    assert "a camel stands on space 5" in view.game_json(table.ledger.live)["flagged"][0]["problem"]
    assert (table.game.position.tiles, table.game.turn) == ((), "C")
    edit(table, "replace", 0, action="roll", camel="purple", value=3)
    assert (len(table.game.position.tiles), table.history.provisional) == (1, False)


def test_adding_the_missed_die_lets_the_waiting_roll_and_later_bets_into_the_next_leg(table):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1")
    act(table, "ticket", camel="red")
    table.see(rolled("blue", 3))
    edit(table, "insert", 2, action="roll", camel="black", value=1, player="C")
    table.press()
    assert [step.before.leg for step in table.history.steps] == [1, 1, 1, 1, 1, 2, 2]
    assert not table.history.provisional


def test_a_leg_left_short_can_be_let_run_on(table):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1", "black 1")
    edit(table, "delete", 4)
    assert table.history.steps[4].short_leg == 1
    edit(table, "reflow", 4)
    assert (table.history.provisional, table.history.steps[4].ends_leg) == (False, True)


def test_an_illegal_correction_is_refused(table):
    roll(table, "blue 1")
    with pytest.raises(Refused, match="rule 13"):
        edit(table, "insert", 1, action="roll", camel="blue", value=2)


def test_matching_the_board_joins_a_game_in_progress(table):
    stacks = {"9": ["blue", "red", "green"], "7": ["yellow", "purple", "black", "white"]}
    board = {
        "stacks": stacks,
        "tiles": {"10": 1},
        "tile_owners": {"10": "B"},
        "pyramid": ["blue", "grey"],
    }
    edit(table, "insert", 0, action="match", money={"A": 12}, player="C", **board)
    roll(table, "blue 1")
    assert table.game.money == {"A": 12, "B": 4, "C": 4}
    assert (table.game.leg, table.game.position.unit("blue")[0]) == (2, 11)


def test_paper_cards_are_asked_for_at_the_end_and_can_be_corrected(table):
    act(table, "finish", pile="loser", camel="red")
    act(table, "finish", pile="winner", player="A")
    assert [card.camel for card in table.game.cards] == [None, None]
    with pytest.raises(CamelUpError):
        reveal(table, 0, "red")
    finish_race(table)
    before, (winner, *_, loser) = table.game.money["A"], table.game.position.ranking
    reveal(table, 0, loser)
    reveal(table, 1, winner)
    assert table.game.money["A"] == before - 2
    reveal(table, 0, winner)
    assert not table.game.scored
    reveal(table, 1, loser)
    assert (table.game.money["A"], table.game.winners) == (before + 16, ["A"])


def test_a_finished_game_does_not_leak_into_the_next(table):
    act(table, "finish", pile="loser")
    finish_race(table)
    table.rematch()
    assert table.setup.names == ("A", "B", "C")
    table.set_up(Setup.parse({"edition": 1, "players": ["A", "B"]}))
    for camel in table.setup.edition.camels:
        table.place(camel, 1)
    table.start()
    assert (table.game.money, table.game.cards, table.game.legs) == ({"A": 3, "B": 3}, (), ())
    assert not table.ledger.can_undo
