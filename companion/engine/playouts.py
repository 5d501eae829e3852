"""Compiled loops that play the dice out many times. Boards are as in `solver/kernels.py`.

The samples are spread evenly over the first rolls, and a seed gives the same dice whatever the
tiles are, so that the difference between two tiles is much surer than either's figure.
"""

import numpy as np

from companion.solver.compiling import compiled
from companion.solver.kernels import (
    BLACK,
    FIRST,
    GREY,
    LAST,
    SPACES,
    STRIDE,
    Array,
    byte_of,
    crazy_mover,
    moved,
    scrambled,
)

FACES = 21  # three for each racer's die, and six for the grey one


@compiled
def _chance(seed: int, sample: int, leg: int) -> float:
    """A number from 0 to 1."""
    count = np.uint64((seed << 40) + (sample << 8) + leg + 1)
    return float(scrambled(count * STRIDE) >> np.uint64(24)) / 2**40


@compiled
def _draw(luck: float, dice: int, rolls: int, faces: Array) -> None:
    """Fill `faces` with a leg's rolls, each as 3 * camel + value - 1. `luck` decides them all."""
    inside, count = 0, 0  # the dice, four bits each
    for die in range(6):
        if (dice >> die) & 1:
            inside, count = inside | die << 4 * count, count + 1
    digits = int(luck * 2**48)
    for turn in range(rolls):
        digits *= count - turn
        place, digits = 4 * (digits >> 48), (digits & (2**48 - 1)) * 6
        die, side, digits = (inside >> place) & 15, digits >> 48, digits & (2**48 - 1)
        inside = (inside & ((1 << place) - 1)) | (inside >> place + 4) << place
        faces[turn] = 3 * BLACK + side if die == GREY else 3 * die + side // 2


@compiled
def _play(
    board: int, faces: Array, rolls: int, ahead: int, back: int, tiles_return: bool, targets: Array
) -> tuple[int, int, bool]:
    """The board after these rolls, how many were made, and whether the race is over.

    `ahead` and `back` have a bit for each space with a tile. `targets` gets the landings.
    """
    for turn in range(rolls):
        camel, direction = faces[turn] // 3, 1
        value = faces[turn] - 3 * camel + 1
        if camel >= BLACK:
            camel, direction = crazy_mover(board, camel), -1
        target = (byte_of(board, camel) >> 3) + direction * value
        effect = ((ahead >> target) & 1) - ((back >> target) & 1)
        if tiles_return:
            ahead, back = ahead & ~(1 << target), back & ~(1 << target)
        targets[turn], end = target, target + direction * effect
        board = moved(board, camel, end, effect < 0)
        if end < FIRST or end > LAST:
            return board, turn + 1, True
    return board, rolls, False


@compiled
def _places(board: int) -> tuple[int, int, int]:
    """The first, second and last racer."""
    first, second, last = 0, 0, 1 << 12
    for camel in range(5):
        key = byte_of(board, camel) << 3 | camel
        first, second, last = max(first, key), max(second, min(first, key)), min(last, key)
    return first & 7, second & 7, last & 7


@compiled
def _podium(board: int) -> int:
    """The pair of first and second, numbered as in `packing.podiums`."""
    first, second, _ = _places(board)
    return 4 * first + second - (second > first)


@compiled
def _count_landings(landings: Array, targets: Array, made: int, once: bool, share: float) -> None:
    seen = 0
    for turn in range(made):
        if not (once and (seen >> targets[turn]) & 1):
            landings[targets[turn]] += share
        seen |= 1 << targets[turn]


@compiled
def futures(
    leg: tuple[int, int, int, int, int], tiles_return: bool, all_dice: int, count: int, seed: int
) -> tuple[Array, Array, Array, Array]:
    """Play `count` races to their end. `leg` is the board, dice, rolls left, and tiles' bits.

    Returns shares: of each [podium of this leg, winner, loser]; of landings on each space; of
    [next roll, place, racer], where the places are first and second in the leg that is then open
    to bets, winner and loser; and the rolls to come with the share of races that end in this leg
    and at the next roll.
    """
    start, dice, rolls, ahead, back = leg
    outcomes, landings = np.zeros((20, 5, 5)), np.zeros(SPACES)
    by_roll, length = np.zeros((FACES, 4, 5)), np.zeros(3)
    faces, targets, share = np.zeros(5, np.int64), np.zeros(5, np.int64), 1 / count
    for sample in range(count):
        _draw((sample + _chance(seed, sample, 0)) * share, dice, rolls, faces)
        board, made, over = _play(start, faces, rolls, ahead, back, tiles_return, targets)
        _count_landings(landings, targets, made, tiles_return, share)
        podium, next_roll, legs = _podium(board), faces[0], 0
        first, second, _ = _places(board)
        length[1] += share * over
        length[2] += share * (over and made == 1)
        closed = over and made == 1
        while not over:
            legs += 1
            _draw(_chance(seed, sample, legs), all_dice, 5, faces)
            board, more, over = _play(board, faces, 5, 0, 0, False, targets)
            made += more
            if legs == 1 and rolls == 1:
                first, second, _ = _places(board)
        winner, _, loser = _places(board)
        length[0] += share * made
        outcomes[podium, winner, loser] += share
        if not closed:
            for place, camel in enumerate((first, second, winner, loser)):
                by_roll[next_roll, place, camel] += share
    return outcomes, landings, by_roll, length


@compiled
def tile_trials(
    leg: tuple[int, int, int, int, int], tiles_return: bool, spaces: int, count: int
) -> tuple[Array, Array]:
    """How one more tile would change the podiums and the landings: [space, side, ...].

    `spaces` has a bit for each space to try. Side 0 sends camels ahead.
    """
    start, dice, rolls, ahead, back = leg
    podiums, landings = np.zeros((SPACES, 2, 20)), np.zeros((SPACES, 2, SPACES))
    faces, share = np.zeros(5, np.int64), 1 / count
    plain, targets = np.zeros(5, np.int64), np.zeros(5, np.int64)
    for sample in range(count):
        _draw((sample + _chance(0, sample, 0)) * share, dice, rolls, faces)
        board, made, _ = _play(start, faces, rolls, ahead, back, tiles_return, plain)
        podium, untried = _podium(board), spaces
        for turn in range(made):  # a tile that nothing lands on changes nothing
            space = plain[turn]
            tile = untried & 1 << space
            untried &= ~tile
            for side in range(2 if tile else 0):
                more_ahead, more_back = ahead | tile * (1 - side), back | tile * side
                board, rolled, _ = _play(
                    start, faces, rolls, more_ahead, more_back, tiles_return, targets
                )
                podiums[space, side, _podium(board)] += share
                podiums[space, side, podium] -= share
                _count_landings(landings[space, side], targets, rolled, tiles_return, share)
                _count_landings(landings[space, side], plain, made, tiles_return, -share)
    return podiums, landings
