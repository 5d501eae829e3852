import pytest

from companion.messages import english
from companion.rules.errors import CamelUpError
from companion.table import commands
from companion.table.errors import Refused
from tests.dice import rolled
from tests.tapping import (
    act,
    confirm,
    edit,
    finish_race,
    history,
    redo,
    roll,
    see,
    send,
    set_up,
    submit,
    undo,
)


def reveal(table, card, camel):
    send(table, commands.Reveal, card=card, camel=camel)


def test_an_edit_across_legs_changes_the_money_and_can_be_undone_and_redone(table):
    act(table, "ticket", camel="green")
    roll(table, "yellow 1", "purple 1", "blue 1", "red 1", "green 1", "blue 2")
    assert table.state.game.money["A"] == 3
    edit(table, "replace", 5, action="roll", camel="green", value=3)  # from fourth to second
    assert table.state.game.money["A"] == 5
    undo(table)
    assert table.state.game.money["A"] == 3
    redo(table)
    assert table.state.game.money["A"] == 5


def test_an_action_made_illegal_is_flagged_and_comes_back_once_repaired(table):
    roll(table, "purple 1")
    act(table, "tile", space=5, effect=1)
    edit(table, "replace", 0, action="roll", camel="purple", value=2)
    assert "a camel stands on space 5" in english(history(table).steps[1].problem)
    assert (table.state.game.position.tiles, table.state.game.turn) == ((), "C")
    edit(table, "replace", 0, action="roll", camel="purple", value=3)
    assert (len(table.state.game.position.tiles), history(table).provisional) == (1, False)


def test_adding_the_missed_die_lets_the_waiting_roll_and_later_bets_into_the_next_leg(table):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1")
    act(table, "ticket", camel="red")
    see(table, rolled("blue", 3))
    edit(table, "insert", 2, action="roll", camel="black", value=1, player="C")
    confirm(table)
    assert [step.before.leg for step in history(table).steps] == [1, 1, 1, 1, 1, 2, 2]
    assert not history(table).provisional


def test_a_leg_left_short_can_be_let_run_on(table):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 1", "black 1")
    edit(table, "delete", 4)
    assert history(table).steps[4].short_leg == 1
    edit(table, "reflow", 4)
    assert (history(table).provisional, history(table).steps[4].ends_leg) == (False, True)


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
    assert table.state.game.money == {"A": 12, "B": 4, "C": 4}
    assert (table.state.game.leg, table.state.game.position.unit("blue")[0]) == (2, 11)


def test_paper_cards_are_asked_for_at_the_end_and_can_be_corrected(table):
    act(table, "finish", pile="loser", camel="red")
    act(table, "finish", pile="winner", player="A")
    assert [card.camel for card in table.state.game.cards] == [None, None]
    with pytest.raises(CamelUpError):
        reveal(table, 0, "red")
    finish_race(table)
    before, (winner, *_, loser) = table.state.game.money["A"], table.state.game.position.ranking
    reveal(table, 0, loser)
    reveal(table, 1, winner)
    assert table.state.game.money["A"] == before - 2
    reveal(table, 0, winner)
    assert not table.state.game.scored
    reveal(table, 1, loser)
    assert (table.state.game.money["A"], table.state.game.winners) == (before + 16, ["A"])


def test_a_turned_paper_card_that_changes_pile_is_asked_for_again(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    reveal(table, 0, "blue")
    edit(table, "replace", 0, action="finish", pile="loser")
    assert [(card.pile, card.camel) for card in table.state.game.cards] == [("loser", None)]


def test_a_turned_paper_card_is_asked_for_again_when_its_owner_had_played_one_before_it(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    reveal(table, 0, "blue")
    edit(table, "insert", 0, action="finish", pile="winner", player="A", no_turn=True)
    assert [card.camel for card in table.state.game.cards] == [None, None]


@pytest.mark.parametrize(
    "change",
    [{"op": "delete"}, {"op": "replace", "action": "finish", "pile": "loser"}],
    ids=["deleted", "moved"],
)
def test_a_turned_paper_card_is_asked_for_again_when_its_owners_earlier_one_goes(table, change):
    for player in "AAB":
        act(table, "finish", pile="winner", player=player)
    finish_race(table)
    for card, camel in enumerate(("blue", "red", "green")):
        reveal(table, card, camel)
    edit(table, index=0, **change)
    winners = [card for card in table.state.game.cards if card.pile == "winner"]
    assert [(card.player, card.camel) for card in winners] == [("A", None), ("B", "green")]


def test_turns_from_before_a_seat_went_to_the_computer_still_move_along(table):
    for camel in ("red", "blue"):
        act(table, "ticket", camel=camel)
    act(table, "hand_over", player="B", level=1)
    edit(table, "insert", 0, shift=True, action="ticket", camel="green")
    assert [action.player for action in history(table).actions[:3]] == ["A", "B", "C"]


def test_a_finished_game_does_not_leak_into_the_next(table):
    act(table, "finish", pile="loser")
    finish_race(table)
    submit(table, commands.Rematch())
    assert table.state.setup.names == ("A", "B", "C")
    set_up(table, "AB", edition=1)
    for camel in table.state.setup.edition.camels:
        submit(table, commands.Place(camel, 1))
    submit(table, commands.Start())
    assert (table.state.game.money, table.state.game.cards, table.state.game.legs) == (
        {"A": 3, "B": 3},
        (),
        (),
    )
    assert not table.state.live.can_undo


def test_undo_keeps_only_the_actions_that_an_edit_changed(table):
    for n in range(300):
        act(table, "tile", space=(5, 7, 9, 11)[n % 4], effect=1)
    before = history(table)
    edit(table, "replace", 1, action="tile", space=7, effect=-1)
    assert table.state.live.undos[-1].actions == (before.actions[1],)
    undo(table)
    assert history(table) == before
