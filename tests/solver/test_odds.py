import random
from collections import Counter

import numpy as np
import pytest

from companion.rules import track
from companion.rules.editions import HouseRule
from companion.rules.notation import parse_position
from companion.solver.leg import landing_chances, leg_odds
from companion.solver.race import ROUGH, SHARP, race_odds, sharpening
from tests.games import position, position_json, random_game


def outcomes(board):
    """Every way a leg can end by the pure rules: its position, its landings and its chance."""
    if board.leg_over:
        yield board, (), 1.0
        return
    for die in board.pyramid:
        faces = [
            (c, v) for c in (board.edition.crazy if die == "grey" else [die]) for v in (1, 2, 3)
        ]
        for face in faces:
            after, move = track.roll(board, *face)
            landed = move.tile.space if move.tile else move.end
            for end, landings, chance in outcomes(after):
                yield end, (landed, *landings), chance / len(faces) / len(board.pyramid)


@pytest.mark.parametrize("house_rules", [(), *((rule,) for rule in HouseRule), tuple(HouseRule)])
@pytest.mark.parametrize("seed", range(6))
def test_leg_odds_equal_the_pure_rules(seed, house_rules):
    boards = [s.after.position for s in random_game(seed, 1 + seed % 2, 6, house_rules).steps]
    short = [board for board in boards if board.rolls_left <= 3]
    for board in [*random.Random(seed).sample(short, 3), *short[-2:]]:
        places, landings, reached = np.zeros((5, 5)), Counter(), Counter()
        for end, landed, chance in outcomes(board):
            places[range(5), [board.edition.racers.index(camel) for camel in end.ranking]] += chance
            hit_once = {tile.space for tile in board.tiles} - {tile.space for tile in end.tiles}
            for space in (*hit_once, *(space for space in landed if space not in hit_once)):
                landings[space] += chance  # a tile that has gone home earns no second fee
            reached.update(dict.fromkeys(landed, chance))
        spaces = range(1, 17)
        assert leg_odds(board).places == pytest.approx(places)
        assert leg_odds(board).landings[1:17] == pytest.approx([landings[s] for s in spaces])
        assert landing_chances(board) == pytest.approx({s: reached[s] for s in spaces})


def test_an_early_finish_has_its_full_weight():
    board = position({16: "blue", 15: "green"}, pyramid="blue green", edition=1)
    assert race_odds(board).winner[:2] == pytest.approx([0.5, 0.5])


def test_the_grey_die_is_as_likely_as_another_and_the_sixth_stays_inside():
    board = position({5: "blue", 6: "red"}, pyramid="blue grey")
    assert leg_odds(board).places[0, 0] == pytest.approx(0.5)


def test_tiles_count_for_this_leg_only():
    for edition, pyramid in ((1, ""), (2, "grey")):
        plain = position({9: "blue", 10: "green"}, pyramid=pyramid, edition=edition)
        tiled = position({9: "blue", 10: "green"}, [(11, -1)], pyramid, edition)
        assert race_odds(tiled, ROUGH).winner == pytest.approx(race_odds(plain, ROUGH).winner)


def test_a_finished_race_is_certain():
    odds = race_odds(position({17: "red", 2: "blue green yellow purple"}))
    assert (odds.winner.tolist(), odds.loser.tolist(), odds.margin) == (
        [0, 0, 1, 0, 0],
        [1, 0, 0, 0, 0],
        0,
    )


@pytest.mark.parametrize(("stacks", "loser"), [({19: "red"}, 4), ({-2: "white blue", 9: "red"}, 0)])
def test_a_position_past_either_line_is_read_and_certain(stacks, loser):
    odds = race_odds(parse_position(position_json(position(stacks)) | {"edition": 2}))
    assert (odds.winner[2], odds.loser[loser], odds.margin) == (1, 1, 0)


def race_by_the_rules(rng, board):
    while not board.race_over:
        board = board.next_leg() if board.leg_over else board
        die = rng.choice(sorted(board.pyramid))
        camel = rng.choice(board.edition.crazy) if die == "grey" else die
        board, _ = track.roll(board, camel, rng.randint(1, 3))
    return board.ranking


@pytest.mark.parametrize("edition", [1, 2])
def test_race_odds_agree_with_races_run_by_the_pure_rules(edition):
    stacks = {
        7: "yellow",
        8: "green blue",
        9: "orange white" if edition == 1 else "black red purple",
    }
    board, rng = position(stacks, [(10, -1)], "blue green yellow", edition), random.Random(1)
    races = [race_by_the_rules(rng, board) for _ in range(4000)]
    odds = race_odds(board)
    for place, chances in ((0, odds.winner), (-1, odds.loser)):
        seen = [
            sum(race[place] == camel for race in races) / 4000 for camel in board.edition.racers
        ]
        noise = (
            4 * np.sqrt(chances * (1 - chances) / 4000) + SHARP
        )  # of the 4,000, not the solver's
        assert (abs(chances - seen) <= noise).all()
    assert odds.margin == 0 if edition == 1 else 0 < odds.margin <= SHARP


def race_worked_out(board):
    """Winner and loser by the pure rules, roll by roll, and the chance that was left out."""
    racers, boards = board.edition.racers, {board: 1.0}
    odds = np.zeros((2, len(racers)))
    while boards:
        later = Counter()
        for board, chance in boards.items():
            for die in board.pyramid:
                faces = [(camel, v) for camel in board.edition.camels_of(die) for v in (1, 2, 3)]
                share = chance / len(board.pyramid) / len(faces)
                for after, _ in (track.roll(board, *face) for face in faces):
                    if after.race_over:
                        odds[0, racers.index(after.ranking[0])] += share
                        odds[1, racers.index(after.ranking[-1])] += share
                    else:
                        later[after.next_leg() if after.leg_over else after] += share
        boards = {board: chance for board, chance in later.items() if chance > 1e-8}
    return odds, 1 - odds[0].sum()


def test_sampled_race_odds_are_within_their_stated_margin_of_the_true_ones():
    stacks = {16: "yellow purple", 15: "green blue", 14: "red", 9: "black white"}
    board = position(stacks, pyramid="red grey")
    true, left_out = race_worked_out(board)
    odds = race_odds(board)
    assert left_out < SHARP / 10 and SHARP / 2 < odds.margin <= SHARP
    assert abs(np.array([odds.winner, odds.loser]) - true).max() <= SHARP


def test_the_same_position_sharpens_through_the_same_figures():
    once, again = (
        [(o.margin, *o.winner) for o in sharpening(position({2: "blue"}))] for _ in range(2)
    )
    assert once == again
    assert once[0][0] <= ROUGH
    assert once[-1][0] <= SHARP
