import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.opponents import greedy, plain_greedy
from companion.engine import network
from companion.engine.player import choose, lost_colour
from companion.engine.seat import Seat
from companion.engine.tallies import FEATURES
from companion.engine.training import self_play
from companion.engine.training.dealing import next_roll
from companion.engine.training.fitting import fit, untrained
from companion.rules.actions import Finish, Ticket
from companion.rules.game import apply, choices, is_legal
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.record import Record
from companion.solver.worth import expected_income
from tests.games import any_start, game_at, random_game, with_player


def moments(history, every):
    steps = history.steps
    return [History(history.start, steps[:count]) for count in range(0, len(steps), every)]


@pytest.mark.parametrize("seed", range(6))
def test_the_engine_sees_just_the_legal_moves_under_any_house_rules(seed):
    for history in moments(random_game(seed), 5):
        game = history.game
        seat = replace(Seat.of(history, game.turn, 1), has_dawdled=False)
        moves = np.flatnonzero(seat.legal).tolist()
        assert {seat.action(move) for move in moves} == {None, *choices(game, game.turn)}
        assert [seat.move_of(seat.action(move)) for move in moves] == moves


@pytest.mark.parametrize("seed", range(4))
def test_its_quick_sums_agree_with_the_exact_solver(seed):
    for history in moments(random_game(seed, edition=2, players=6), 17):
        game = history.game
        seat = Seat.of(history, game.turn, 4)
        for action in choices(game, game.turn):
            if not isinstance(action, Finish):
                after = apply(game, action)
                exact = [expected_income(after, n) - expected_income(game, n) for n in game.names]
                assert seat.gains[seat.move_of(action)] == pytest.approx(exact, abs=0.25)


@pytest.mark.parametrize("level", (1, 2, 3))
@pytest.mark.parametrize(("edition", "players"), [(1, 2), (2, 8)])
def test_every_level_plays_a_game_to_its_end(level, edition, players):
    history = History(any_start(random.Random(level), edition, players, ["tile_on_camels"]))
    while not history.game.over:
        action = choose(history, level)
        assert action is None or is_legal(history.game, action)
        history = history.then(action or next_roll(level, history.game))
    assert history.game.scored
    assert len({type(action) for action in history.actions}) >= 3


def test_two_engines_do_not_move_their_tiles_for_ever_to_make_each_other_roll():
    history = History(any_start(random.Random(3), 1, 2))
    while not history.game.over and len(history.steps) < 200:
        history = history.then(choose(history) or next_roll(3, history.game))
    assert history.game.over


def with_other_secrets(history, reader):
    """Every other player's cards are of the next colour instead."""
    racers = history.game.edition.racers

    def changed(action):
        if not isinstance(action, Finish) or action.player == reader:
            return action
        return replace(action, camel=racers[racers.index(action.camel) - 1])

    return history.with_actions(map(changed, history.actions))


@pytest.mark.parametrize("level", (1, 2, 3))
def test_the_answer_does_not_depend_on_others_secret_cards(level):
    compared = 0
    for history in (one for seed in range(3) for one in moments(random_game(seed), 7)):
        name = history.game.turn
        if any(card.player != name for card in history.game.cards):
            other, hidden = (
                with_other_secrets(history, name),
                known_to(Record(history), name).history,
            )
            assert other.game.cards != history.game.cards
            assert choose(history, level) == choose(other, level) == choose(hidden, level)
            seats = [Seat.of(one, name, 1) for one in (history, other)]
            assert np.array_equal(*(seat.features for seat in seats))
            compared += 1
    assert compared > 10


def near_the_line():
    return History(game_at({16: "blue", 9: "red", 8: "green yellow purple", 3: "black white"}))


def test_it_reads_face_down_cards_from_when_they_were_played():
    late = near_the_line().then(Finish("winner")).then(Finish("winner"))
    prizes = Seat.of(late, "C", 1).piles.prizes[2, 0]
    assert prizes[0] == pytest.approx(3, abs=0.3)  # both are surely blue
    assert prizes[1] == pytest.approx(8, abs=0.3)


def test_it_backs_a_sure_winner_once():
    history = near_the_line()
    assert choose(history) == Finish("winner", "blue", player="A")
    for played in (Finish("winner", "blue"), Finish("winner")):
        again = history.then(played).then(Ticket("blue")).then(Ticket("blue"))
        assert choose(again) != Finish("winner", "blue", player="A")
    assert lost_colour(again, "A", "winner") == "blue"


def test_it_gambles_only_when_it_is_behind():
    """Green wins one time in three, and otherwise blue does, on which B has staked everything."""
    game = game_at({16: "blue", 14: "green"}, "AB", pyramid="blue green", edition=1)
    game = with_player(game, "A", money=20)
    game = with_player(game, "B", tickets=(("blue", 5),))

    def choice(money):
        history = History(with_player(game, "B", money=money))
        for action in (Finish("loser", "white"), Finish("loser", "white"), Ticket("yellow")):
            history = history.then(action)
        return choose(history.then(Finish("winner", "blue")))

    assert choice(23).camel == "green"
    assert choice(8).camel == "blue"


def test_the_tournaments_quick_greedy_player_is_the_plain_one():
    for history in moments(random_game(2, edition=1, players=4, house_rules=()), 4):
        assert greedy(history) == plain_greedy(history)


def test_the_training_games_are_seeded():
    first, again = (self_play.experience(range(3), network.shipped()) for _ in range(2))
    assert np.array_equal(first.chosen, again.chosen)
    assert np.array_equal(first.between, again.between)


def test_fitting_carries_a_gain_back_to_the_turn_before():
    """Pairs of turns, with a gain after the second that the first feature foretells."""
    rng = np.random.default_rng(0)
    rows = np.zeros((30000, FEATURES), "f4")
    rows[:, 0] = np.repeat(rng.normal(size=15000), 2)
    rows[1::2, 1] = 1
    following = np.where(rows[:, 1], -1, np.arange(30000) + 1)
    found = self_play.Experience(rows, rows, np.zeros(30000), rows[:, 0] * rows[:, 1], following)
    layers = untrained(rng)
    fit(layers, [found], rng)
    assert np.abs(network.foresee(layers, rows) - rows[:, 0]).mean() < 0.1
