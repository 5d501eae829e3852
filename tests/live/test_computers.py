from dataclasses import replace
from itertools import product

import pytest

from companion.engine import player
from companion.rules.actions import Finish, Roll, Ticket
from companion.rules.history import History
from companion.rules.record import Options, Record
from companion.running import computers, odds
from companion.table import commands
from tests.games import game_at
from tests.running import running, wait_for
from tests.tapping import act, history, notice, put_on_table, send, start_game, submit, undo


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(computers, "PAUSES", (0, 0, 0))


def test_after_an_undo_a_computer_waits_to_be_asked_even_through_a_restart(tmp_path):
    with running(tmp_path) as service:
        table = service.table
        start_game(table, computers={"A": 3})
        wait_for(table, lambda: table.state.game.turn == "B")
        (move,) = history(table).actions
        undo(table)
        send(table, commands.CarryOn)
        wait_for(table, lambda: table.state.game.turn == "B")
        undo(table)
        assert table.state.computer_is == "held"
    with running(tmp_path) as service:
        table = service.table
        assert table.state.computer_is == "held"
        send(table, commands.CarryOn)
        wait_for(table, lambda: table.state.game.turn == "B")
        assert history(table).actions == (move,)


def test_a_computer_whose_move_is_refused_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.table.live_game.MOST_ACTIONS", 0)
    monkeypatch.setattr(player, "choose", lambda *_: Ticket("red"))
    with running(tmp_path) as service:
        start_game(table := service.table, computers={"A": 3})
        wait_for(table, lambda: table.state.notice)
        assert notice(table).startswith("The computer cannot play: ")


def test_a_computer_that_chooses_an_illegal_move_rolls_instead(tmp_path, monkeypatch):
    monkeypatch.setattr(player, "choose", lambda *_: Ticket("black"))
    with running(tmp_path) as service:
        start_game(table := service.table, computers={"A": 3})
        wait_for(table, lambda: table.state.computer_is == "rolling")


def test_its_secret_card_outlasts_a_restart(tmp_path):
    start = game_at({14: "blue", 9: "red", 3: "black white"})
    with running(tmp_path) as service:
        put_on_table(service.table, Record(History(start), Options(computers={"A": 3})))
        wait_for(service.table, lambda: service.table.state.game.cards)
    with running(tmp_path) as service:
        assert service.table.state.game.cards[0].camel == "blue"


def test_hidden_balances_change_no_computers_move(tmp_path):
    def moves(table, hide_money):
        """Its moves when far behind and far ahead, in several positions."""
        for leader, rivals_money in product(range(9, 14), (0, 60)):
            start = game_at({leader: "blue", leader - 1: "red", 3: "black white"})
            own, *rivals = start.players
            players = (replace(own, money=25), *(replace(p, money=rivals_money) for p in rivals))
            options = Options(hide_money=hide_money, computers={"A": 3})
            record = Record(History(replace(start, players=players)), options)
            submit(table, commands.Resume(table.state.version + 1, record))
            wait_for(table, lambda: history(table).steps or table.state.computer_is == "rolling")
            yield history(table).actions

    with running(tmp_path) as service:
        shown, hidden = (list(moves(service.table, hide)) for hide in (False, True))
    assert shown[::2] != shown[1::2] and hidden[::2] == hidden[1::2]


def test_a_card_whose_colour_an_export_left_out_is_still_turned(tmp_path):
    played = History(game_at({14: "blue", 9: "red", 3: "black white"})).then(Finish("winner"))
    with running(tmp_path) as service:
        table = service.table
        put_on_table(table, Record(played, Options(computers={"A": 3})))
        act(table, "roll", camel="blue", value=3)
        wait_for(table, lambda: table.state.game.scored)
        assert table.state.game.winners == ["A"]
        assert table.state.notice.message.code == "notice.card_guessed"
        undo(table)
        undo(table)
        assert not any(isinstance(action, Roll) for action in history(table).actions)


@pytest.mark.parametrize("broken", [(player, "choose"), (odds, "warm_up")])
def test_if_the_engine_fails_the_computer_rolls(tmp_path, monkeypatch, broken):
    monkeypatch.setattr(*broken, lambda *_: 1 / 0)
    with running(tmp_path) as service:
        start_game(service.table, computers={"A": 3})
        wait_for(service.table, lambda: service.table.state.computer_is == "rolling")
        act(service.table, "roll", camel="red", value=1)
        assert service.table.state.game.turn == "B"
