import random
from dataclasses import replace

import numpy as np
import pytest

from companion.engine import fortunes, grading
from companion.engine.player import choose
from companion.engine.review import prepare, review
from companion.engine.training.dealing import next_roll
from companion.messages import english
from companion.rules.actions import Finish, Match, Roll, Ticket, Tile
from companion.rules.history import History
from companion.rules.knowledge import without_secrets
from tests.engine.test_player import moments
from tests.games import any_start, game_at, random_game


def short_race():
    return History(game_at({15: "blue", 14: "red", 2: "green"}, pyramid="blue red"))


def test_a_review_finds_the_blunder_the_turning_roll_and_the_luck():
    found = review(short_race().then(Ticket("green")).then(Ticket("red")).then(Roll("red", 3)))
    assert english(found.turning_point.message) == "C rolls red 3"
    a, b, _ = found.players.values()
    assert (english(a.costliest.message), a.costliest.grade) == (
        "takes the green 5 ticket",
        "blunder",
    )
    assert (a.judgement, a.luck, a.rivals) == pytest.approx((-1, 0, 0))
    assert (b.judgement, b.luck, b.winnings) == pytest.approx((3, 2, 5))
    assert a.accuracy < 10
    assert found.timeline[-1].chances == {"A": 0, "B": 1, "C": 0}
    (puzzle,) = a.puzzles
    assert english(puzzle.choices[puzzle.played].message) == english(a.costliest.message)
    assert english(min(puzzle.choices, key=lambda move: move.behind).message) == english(
        a.costliest.instead_message
    )


def test_a_card_that_is_missed_again_and_again_counts_once(monkeypatch):
    history = History(game_at({14: "blue", 5: "red", 4: "green yellow purple"}))
    for space in (8, 9, 10, 11):
        history = history.then(Tile(space, 1, player="A")).then(Ticket("red", player="B"))

    def for_the_card():
        decisions = review(history).players["A"].decisions
        return [one for one in decisions if "blue on the winner" in english(one.instead_message)]

    (counted,) = for_the_card()
    others = review(history).players["A"].decisions
    assert counted.step in {one.counted_at for one in others}
    monkeypatch.setattr(grading, "once_each", lambda moves: moves)
    assert len(for_the_card()) > 1
    assert counted.cost == max(one.cost for one in for_the_card())


@pytest.mark.parametrize("seed", range(8))
def test_luck_averages_zero_over_the_dice_whatever_is_held(seed):
    """From every kind of position, in games where the players choose at random."""
    for history in moments(random_game(seed, edition=1 + seed // 6), 9):
        game, mean = history.game, 0
        for die in game.position.pyramid:
            faces = [(c, v) for c in game.edition.camels_of(die) for v in (1, 2, 3)]
            for face in faces:
                luck = fortunes.parts(history.then(Roll(*face)).steps[-1], ((), ()), None).luck
                mean = mean + luck / len(faces) / len(game.position.pyramid)
        sampled = game.edition.crazy
        assert mean == pytest.approx([0] * len(game.players), abs=0.08 if sampled else 1e-9)


def test_what_a_rivals_tile_does_is_neither_judgement_nor_luck():
    history = short_race().then(Ticket("red")).then(Tile(16, -1))
    a, b, _ = review(history).players.values()
    assert (a.luck, b.luck, b.rivals) == pytest.approx((0, 0, 0))
    assert abs(a.rivals) > 0.2


@pytest.mark.parametrize("seed", range(3))
def test_the_three_parts_add_up_to_the_winnings(seed):
    history = random_game(seed, players=3, house_rules=["allow_debt"])
    found = review(history)
    for name, player in found.players.items():
        assert player.judgement + player.luck + player.rivals == pytest.approx(player.winnings)
        assert len(player.decisions) == sum(action.player == name for action in history.actions)
        costs = sorted((decision.cost for decision in player.decisions), reverse=True)
        worst = [puzzle.choices[puzzle.played].behind for puzzle in player.puzzles]
        assert worst == costs[:3]
    assert all(sum(m.chances.values()) == pytest.approx(1, abs=1e-3) for m in found.timeline)


def test_the_engine_scores_100_and_random_moves_far_less():
    history = History(any_start(random.Random(3), 1, 2))
    while not history.game.over:
        history = history.then(choose(history) or next_roll(3, history.game))
    assert [player.accuracy for player in review(history).players.values()] == [100, 100]
    careless = review(random_game(3, edition=1, players=2)).players.values()
    assert all(player.accuracy < 60 for player in careless)


def test_a_move_is_graded_on_what_was_known_then():
    def first_grade(*later):
        history = short_race().then(Finish("winner", later[0])).then(Finish("winner", "blue"))
        return review(history.then(later[1])).players["B"].decisions

    assert first_grade("blue", Roll("red", 3)) == first_grade("green", Roll("blue", 3))


def test_the_review_of_an_unfinished_game_does_not_depend_on_secret_colours():
    start = random_game(1, edition=1).start
    blue, green = (
        review(History(start).then(Finish("winner", camel))) for camel in ("blue", "green")
    )
    assert blue == green


def test_corrections_face_down_cards_and_races_without_players_can_be_reviewed():
    history = short_race().then(Finish("winner")).then(Ticket("red", player="C"))
    history = history.then(Match(history.game.position, (("B", 9),))).then(Roll("red", 3))
    found = review(history)
    assert (found.players["B"].winnings, found.players["B"].accuracy) == (0, None)
    assert sum(found.timeline[-1].chances.values()) == 1
    race = review(History(replace(history.start, players=())).then(Roll("red", 3)))
    assert (race.players, race.turning_point.camel) == ({}, "red")


def test_preparing_during_play_does_the_grading():
    history = short_race().then(Ticket("green")).then(Finish("winner", "red")).then(Roll("red", 3))
    grading._weighed.cache_clear()
    assert list(prepare(history.with_actions(without_secrets(history.actions)), 0)) == [1, 2, 3]
    review(history)
    assert grading._weighed.cache_info().misses == 3


@pytest.mark.parametrize("players", (2, 3, 5))
def test_chances_start_nearly_level_and_a_good_move_hardly_changes_them(players):
    history = History(any_start(random.Random(players), 1, players))
    for _ in range(3):
        history = history.then(choose(history) or Ticket("blue"))
    chances = np.array([list(moment.chances.values()) for moment in review(history).timeline])
    assert chances[0] == pytest.approx(1 / players, abs=0.1)
    assert np.abs(np.diff(chances, axis=0)).max() < 0.1
