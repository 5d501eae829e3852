import pytest

from companion.archive import exports, standings
from companion.messages import english
from companion.rules.actions import Finish, Ticket, Tile
from companion.rules.errors import Malformed
from companion.rules.knowledge import known_to
from companion.rules.record import parse_record
from companion.storage.games import summary
from companion.table import commands
from companion.table.errors import Refused
from companion.web.views.game import game_view
from tests.dice import rolled
from tests.tapping import (
    PureTable,
    act,
    confirm,
    edit,
    finish_race,
    history,
    press,
    redo,
    roll,
    see,
    send,
    start_game,
    submit,
    undo,
    wait,
)


@pytest.fixture
def table(table):
    """B is a computer, and it is B's turn."""
    start_game(table, computers={"b": 2})
    act(table, "ticket", camel="red")
    return table


def computer(table, action=None):
    submit(table, commands.ComputerMoves(table.state.version, action))


def view(table):
    return game_view(known_to(table.state.live.record))


def test_nobody_taps_for_a_computer_or_takes_its_seat(table):
    for attempt in (
        lambda: act(table, "ticket", camel="blue"),
        lambda: roll(table, "blue 1"),
        lambda: submit(table, commands.TakeSeat("B"), "a phone"),
    ):
        with pytest.raises(Refused, match="B is a computer"):
            attempt()
    computer(table, Ticket("blue"))
    with pytest.raises(Refused, match="B is a computer"):
        send(table, commands.LetAct, player="B")
    with pytest.raises(Refused, match="no computer is waiting"):
        computer(table, Ticket("blue"))


@pytest.mark.parametrize("computers", [{"Z": 1}, {"B": 4}, {"B": "yes"}])
def test_a_computer_must_have_a_seat_and_a_level(table, computers):
    with pytest.raises(Malformed, match="computers"):
        start_game(table, computers=computers)


def test_every_piece_that_has_to_be_moved_stays_on_the_screen(table):
    start_game(table, "ABCD", computers={"B": 1, "C": 1, "D": 1})
    roll(table, "blue 3")
    for action in (Ticket("blue"), Tile(6, -1), Finish("loser", "red")):
        computer(table, action)
    assert [english(chore.message) for chore in view(table).chores] == [
        "Give B the blue 5 ticket.",
        "Put C's booing tile on 6.",
        "D plays a secret loser card.",
    ]
    assert english(view(table).before_chores.message) == "A rolls blue 3"
    act(table, "ticket", camel="red")
    assert (view(table).chores, view(table).before_chores) == ([], None)


def test_it_asks_for_a_roll_which_any_phone_may_answer(table):
    submit(table, commands.TakeSeat("C"), "c")
    computer(table)
    assert [(type(event).__name__, event.player) for event in table.events] == [("RollWanted", "B")]
    wait(table, 2)
    see(table, rolled("blue", 2))
    assert not table.state.offers[0].doubt(table.state.game.position)
    confirm(table, "c")
    assert table.state.game.player("B").pyramid_tickets == 1
    undo(table)
    with pytest.raises(Refused, match="B is a computer"):  # it has not asked for this one
        act(table, "roll", "c", camel="blue", value=3)
    send(table, commands.CarryOn)
    computer(table)
    act(table, "roll", "c", camel="blue", value=3)
    assert history(table).actions[-1].player == "B"


def test_a_roll_made_too_early_goes_to_the_next_person_or_is_doubted(table):
    see(table, rolled("blue", 2))
    press(table)
    assert len(history(table).steps) == 1
    doubt = table.state.offers[0].doubt(table.state.game.position)
    assert english(doubt) == "the computer had not asked for a roll"
    computer(table, Ticket("green"))
    said = "The computer moved before this roll. Give B the green 5 ticket."
    assert english(table.state.notice.message) == said
    press(table)
    assert table.state.game.player("C").pyramid_tickets == 1
    assert english(table.state.notice.message) == said


def test_after_an_undo_it_waits_to_be_let_play(table):
    computer(table, Ticket("blue"))
    undo(table)
    assert table.state.computer_is == "held"
    with pytest.raises(Refused):
        computer(table, Ticket("blue"))
    redo(table)
    undo(table)
    press(table)
    assert table.state.computer_is == "hurried"
    computer(table, Ticket("blue"))
    assert (table.state.computer_is, table.state.game.turn) == (None, "C")


def test_a_repair_gives_its_moves_to_nobody_else(table):
    computer(table, Ticket("blue"))
    edit(table, "delete", 0, shift=True)
    assert history(table).actions[0].player == "B"


def race_ends(table):
    while not table.state.game.over:
        if table.state.computer_is == "pausing":
            computer(table)
        roll(table, f"{min(table.state.game.position.pyramid - {'grey'})} 3")


def test_its_card_is_secret_among_paper_ones_and_turns_itself_over(table):
    computer(table, Ticket("blue"))
    act(table, "finish", pile="winner")
    act(table, "ticket", camel="red")
    computer(table, Finish("winner", "green"))
    record = table.state.live.record
    assert "green" not in repr(view(table).cards) + exports.as_jsonl(record).splitlines()[-1]
    assert parse_record(exports.as_jsonl(record)).options.computers == {"B": 2}
    race_ends(table)
    assert [card.camel for card in view(table).cards] == [None, None]
    send(table, commands.Reveal, card=0, camel="blue")
    wait(table, 2)
    assert (table.state.live.record.cards_turned, view(table).cards[1].camel) == (2, "green")
    with pytest.raises(Refused, match="its own card"):
        send(table, commands.Reveal, card=1, camel="red")


def test_a_lone_player_plays_cards_without_a_phone(table):
    start_game(table, computers={"B": 1, "C": 1}, cards="phones")
    act(table, "finish", pile="winner", camel="red")
    assert view(table).hand == ["blue", "green", "yellow", "purple"]
    start_game(table, computers={"B": 1}, cards="phones")
    assert view(table).hand is None
    act(table, "finish", pile="winner", camel="red")
    assert table.state.game.cards[0].camel is None


def test_the_leaderboard_keeps_a_computer_apart_from_its_namesake(table):
    race_ends(table)
    games = [summary(1, table.state.live.record)]
    start_game(table)
    finish_race(table)
    games.append(summary(2, table.state.live.record))
    rows = {(row.name, row.computer): row.games for row in standings.leaderboard(games)}
    assert rows == {("A", None): 2, ("B", 2): 1, ("B", None): 1, ("C", None): 2}


def test_a_die_that_was_given_to_a_computer_and_thrown_away_leaves_the_turn_where_it_was():
    start_game(table := PureTable(), computers={"C": 1})
    see(table, rolled("red", 2))
    number = table.state.offers[0].number
    submit(table, commands.NameRoller(number, "C"))
    submit(table, commands.Dismiss(number))
    assert table.state.acting == "A"
