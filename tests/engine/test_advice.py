from dataclasses import replace

import pytest

from companion.engine import advice
from companion.engine.player import choose
from companion.messages import english
from companion.rules import notation
from companion.rules.actions import Finish, Ticket
from companion.rules.history import History
from companion.solver.report import rough_odds
from tests.engine.test_player import moments, near_the_line, with_other_secrets
from tests.games import random_game, with_player


def hints(history, on_phone=False, **more):
    race = rough_odds(history.game.position)
    return advice.hints(history, race, private=on_phone, **more)


@pytest.mark.parametrize("seed", range(3))
def test_there_are_three_with_reasons_and_the_first_is_the_engines_own(seed):
    for history in moments(random_game(seed), 13):
        found, own = hints(history, on_phone=True), choose(history)
        assert len({english(move.advice_message) for move in found.best}) == 3
        assert all(
            english(move.reason_message).endswith(".") and len(english(move.reason_message)) < 80
            for move in found.best
        )
        assert found.best[0].behind == 0 == min(move.behind for move in found.best)
        wanted = notation.action_json(own) if own else {"action": "roll"}
        first = found.best[0]
        assert (first.action, first.camel, first.space) == tuple(
            wanted.get(key) for key in ("action", "camel", "space")
        )
        worths = {english(move.message): move.worth for move in found.moves}
        assert all(move.worth == worths[english(move.message)] for move in found.best)


def test_a_cards_colour_is_named_only_on_a_phone():
    history = near_the_line()
    assert (
        english(hints(history, on_phone=True).best[0].advice_message)
        == "Play blue on the winner pile"
    )
    shared = hints(history)
    assert (english(shared.best[0].advice_message), shared.best[0].camel) == (
        "Play a winner card",
        None,
    )
    cards = [move for move in (*shared.moves, *shared.best) if move.action == "finish"]
    assert "blue" not in repr(cards)
    assert [move.pile for move in shared.moves if move.pile] == ["winner", "loser"]


def test_a_paper_card_that_has_surely_been_played_is_not_advised_again():
    history = near_the_line().then(Finish("winner")).then(Ticket("red")).then(Ticket("red"))
    found = hints(history)
    assert all(move.pile != "winner" for move in found.best)
    assert next(move.worth for move in found.moves if move.pile == "winner") < 0


def test_shared_hints_give_away_no_card_and_no_hidden_balance():
    history = moments(random_game(1), 30)[1]
    assert history.game.cards
    assert hints(history) == hints(with_other_secrets(history, None))
    rich = History(with_player(history.start, history.game.turn, money=40))
    rich = rich.with_actions(replace(action) for action in history.actions)
    assert hints(rich) != hints(history)
    assert hints(rich, balances=False) == hints(history, balances=False)


@pytest.mark.parametrize("balances", (True, False))
def test_a_move_that_is_put_before_a_richer_one_says_why(balances):
    reasons = set()
    for history in (one for seed in range(3) for one in moments(random_game(seed), 4)):
        best = hints(history, balances=balances).best
        if best[0].action != "tile" and max(move.worth for move in best) > best[0].worth + 0.15:
            reasons.add(best[0].reason_message.code.removeprefix("reason."))
    about_standing = {"gamble", "safe"} if balances else {"wins_more"}
    assert reasons & about_standing
    assert reasons <= {"card_can_wait", "leaves_less", *about_standing}
