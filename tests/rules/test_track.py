import pytest

from companion.messages import english
from companion.rules import track, words
from companion.rules.errors import IllegalAction
from tests.games import position

MOVES = {
    "a camel carries its riders": (
        {3: "blue green yellow", 5: "red"}, [], "green 2", {3: "blue", 5: "red green yellow"}),
    "a unit booed home goes underneath": (
        {4: "blue green yellow"}, [(5, -1)], "green 1", {4: "green yellow blue"}),
    "the only crazy carrier moves, with the other on it": (
        {9: "white red black"}, [], "black 2", {7: "white red black"}),
    "the upper crazy camel moves": (
        {9: "white black red"}, [], "white 2", {7: "black red", 9: "white"}),
    "the ink decides when both carry": (
        {9: "white red black blue"}, [], "black 2", {7: "black blue", 9: "white red"}),
    "a crazy camel is not its own rider": (
        {12: "black", 9: "white red"}, [], "black 1", {8: "white red", 12: "black"}),
    "booing sends a crazy camel forwards and under": (
        {10: "black red", 9: "green"}, [(8, -1)], "white 2", {9: "black red green"}),
    "cheering sends a crazy camel further back": (
        {10: "black red", 9: "green"}, [(8, 1)], "white 2", {7: "black red", 9: "green"}),
    "booing a lone crazy camel": ({10: "black"}, [(8, -1)], "black 2", {9: "black"}),
    "cheering on 16 pushes over the line": (
        {14: "blue red", 15: "green"}, [(16, 1)], "blue 2", {17: "blue red", 15: "green"}),
    "booing on 16 sends under 15": (
        {14: "blue red", 15: "green"}, [(16, -1)], "blue 2", {15: "blue red green"}),
    "no tile applies past the line": ({15: "blue"}, [(2, -1)], "blue 3", {18: "blue"}),
}  # fmt: skip


@pytest.mark.parametrize("name", MOVES)
def test_movement(name):
    stacks, tiles, face, wanted = MOVES[name]
    before = position(stacks, tiles)
    after, _ = track.roll(before, face.split()[0], int(face.split()[1]))
    assert {space: " ".join(dict(after.stacks)[space]) for space in wanted} == wanted
    assert after.tiles == before.tiles


def test_reaching_sixteen_is_not_finishing():
    assert not track.roll(position({14: "blue"}), "blue", 2)[0].race_over


def test_racers_carried_over_backwards_rank_last():
    before = position({1: "green", 2: "white blue red", 8: "yellow purple"})
    after, _ = track.roll(before, "black", 3)
    assert after.race_over
    assert after.ranking == ("purple", "yellow", "green", "red", "blue")


def test_a_crazy_camel_crossing_alone_ends_the_race():
    assert track.roll(position({2: "black"}), "black", 2)[0].race_over


def test_the_grey_die_comes_out_once_a_leg():
    after, _ = track.roll(position({}), "black", 1)
    with pytest.raises(IllegalAction, match=r"grey die is already out.*rule 13"):
        track.roll(after, "white", 1)


def test_house_rule_returns_a_tile_that_was_hit():
    before = position({4: "blue"}, [(5, 1), (9, 1)], house_rules=["tile_returns_on_hit"])
    assert [tile.space for tile in track.roll(before, "blue", 1)[0].tiles] == [9]


def test_a_move_is_told_with_its_exception_and_its_fee():
    before = position({12: "black", 10: "white red"}, [(9, 1, "B")])
    _, move = track.roll(before, "black", 1)
    assert [english(said) for said in words.move_words(move, before, "cardboard")] == [
        "white carries red back to 8: only white has a rider",
        "B gets £1 for the cheering tile on 9",
    ]
