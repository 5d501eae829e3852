"""The compiled inner loops.

A board is one integer with a byte for each camel: (space + 2) * 8 + height in its stack. The
racers take bytes 0 to 4, the crazy camels 5 and 6. So a larger byte is a better place, and a
move is a few operations on all the bytes at once. A "set" below has a 1 in each member's byte.

A leg's `stock` is a bit for each die in the pyramid, then a bit for each space with a tile.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.solver.compiling import compiled

Array = NDArray[Any]

OFFSET = 2  # a crazy camel can end as far back as space -2
SPACES = 22
FIRST, LAST = 1 + OFFSET, 16 + OFFSET
GREY, BLACK, WHITE = 5, 5, 6
TILE_BITS = 6
TRAP = 2  # a tile's effect that ends the count there, to measure the chance of a first landing
ARRANGEMENTS = 15504  # ways to put five camels of one colour on sixteen spaces
_ONES = 0x01010101010101
_RACERS = 0x0101010101
STRIDE = np.uint64(0x9E3779B97F4A7C15)  # SplitMix64's, from one state to the next


@compiled
def scrambled(state: np.uint64) -> np.uint64:
    """SplitMix64's finaliser, from which every sampled die comes."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@compiled
def byte_of(board: int, camel: int) -> int:
    return (board >> (8 * camel)) & 0xFF


@compiled
def _count(camels: int) -> int:
    return ((camels * _ONES) >> 48) & 0xFF


@compiled
def _on(board: int, space: int) -> int:
    differences = ((board >> 3) & (0x1F * _ONES)) ^ (space * _ONES)
    return ((0x20 * _ONES - differences) >> 5) & _ONES


@compiled
def _unit(board: int, camel: int) -> int:
    own = byte_of(board, camel)
    as_high = (((board & (7 * _ONES)) | (8 * _ONES)) - (own & 7) * _ONES) >> 3
    return _on(board, own >> 3) & as_high


@compiled
def moved(board: int, camel: int, end: int, underneath: bool) -> int:
    unit = _unit(board, camel)
    there = _on(board, end) & ~unit
    board += unit * (end * 8 - byte_of(board, camel))
    return board + (there * _count(unit) if underneath else unit * _count(there))


@compiled
def crazy_mover(board: int, ink: int) -> int:
    black, white = byte_of(board, BLACK), byte_of(board, WHITE)
    if abs(black - white) == 1:
        return BLACK if black > white else WHITE
    black_carries = (_unit(board, BLACK) & _RACERS) != 0
    white_carries = (_unit(board, WHITE) & _RACERS) != 0
    if black_carries != white_carries:
        return BLACK if black_carries else WHITE
    return ink


@compiled
def _duels(board: int) -> int:
    """The ranking in ten bits: for each pair of racers, whether the first is ahead."""
    code = 0
    for one in range(5):
        for other in range(one + 1, 5):
            code = 2 * code + (byte_of(board, one) > byte_of(board, other))
    return code


@compiled
def _behind(board: int, camel: int) -> int:
    """How many racers are behind this one."""
    count = 0
    for other in range(5):
        count += byte_of(board, other) < byte_of(board, camel)
    return count


@compiled
def play_leg(
    board: int, stock: int, rolls: int, effects: Array, tiles_return: bool, keep_ends: bool
) -> tuple[Array, Array, Array, Array]:
    """Follow every way the leg can go, merging equal states after each roll.

    Returns the chance of each ranking (by `_duels`), the expected landings on each space, and
    with `keep_ends` the boards from which the race goes on and their chances. Those boards are
    then left out of the rankings, which so hold only the races that end in this leg.
    """
    rankings, landings = np.zeros(1024), np.zeros(SPACES)
    boards, stocks, chances = np.full(1, board), np.full(1, stock), np.ones(1)
    count, dice = 1, 0
    for die in range(TILE_BITS):
        dice += (stock >> die) & 1
    if rolls <= 0 and not keep_ends:
        rankings[_duels(board)] = 1
    for left in range(rolls - 1, -1, -1):
        merging = left > 0 or keep_ends
        room = count * (3 * dice + 3) if merging else 1
        bits = 1
        while 1 << bits <= room:
            bits += 1
        slots = np.zeros(1 << bits, np.int32)  # an open hash table of index + 1
        next_boards, next_stocks = np.empty(room, np.int64), np.empty(room, np.int64)
        next_chances, found = np.empty(room), 0
        for state in range(count):
            board, stock = boards[state], stocks[state]
            for face in range(7):
                die = min(face, GREY)
                if not (stock >> die) & 1:
                    continue
                camel, direction, chance = face, 1, chances[state] / (3 * dice)
                if die == GREY:
                    camel, direction, chance = crazy_mover(board, face), -1, chance / 2
                start = byte_of(board, camel) >> 3
                for value in range(1, 4):
                    target, rest = start + direction * value, stock ^ (1 << die)
                    effect = effects[target] * ((stock >> (TILE_BITS + target)) & 1)
                    if effect == effects[target]:  # a tile that has gone home earns no more
                        landings[target] += chance
                    if effect == TRAP:
                        continue
                    if tiles_return:
                        rest &= ~(1 << (TILE_BITS + target))
                    end = target + direction * effect
                    after = moved(board, camel, end, effect < 0)
                    if not merging or end < FIRST or end > LAST:
                        rankings[_duels(after)] += chance
                        continue
                    rest = rest if left else 0
                    mixed = (after + rest * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
                    slot = (mixed >> (64 - bits)) & ((1 << bits) - 1)
                    index = slots[slot] - 1
                    while index >= 0 and (
                        next_boards[index] != after or next_stocks[index] != rest
                    ):
                        slot = (slot + 1) & ((1 << bits) - 1)
                        index = slots[slot] - 1
                    if index >= 0:
                        next_chances[index] += chance
                    else:
                        next_boards[found], next_stocks[found] = after, rest
                        next_chances[found] = chance
                        found += 1
                        slots[slot] = found
        boards, stocks, chances = next_boards, next_stocks, next_chances
        count, dice = found, dice - 1
    return rankings, landings, boards[:count], chances[:count]


@compiled
def _arrangement(board: int) -> int:
    """A number below ARRANGEMENTS for where the racers stand, whatever their colours."""
    number = 0
    for camel in range(5):
        rank = _behind(board, camel)
        top, ways = (byte_of(board, camel) >> 3) - FIRST + rank, 1
        for k in range(rank + 1):  # the binomial coefficient of top and rank + 1
            ways = ways * (top - k) // (k + 1)
        number += ways
    return number


@compiled
def first_edition_table(boards: Array) -> Array:
    """Exact chances to win and to lose from the start of a leg: [arrangement, end, rank].

    `boards` holds every arrangement, the furthest first, with racer 0 last and racer 4 leading.
    Camels only go forwards, so each depends on those before it. Ranks count from the last.
    """
    table = np.zeros((ARRANGEMENTS, 32, 2, 5))  # the second index is the dice left, by rank
    ranks = np.empty(5, np.int64)
    for board in boards:
        here = table[_arrangement(board)]
        for die in range(5):
            for value in range(1, 4):
                end = (byte_of(board, die) >> 3) + value
                after = moved(board, die, end, False)
                for camel in range(5):
                    ranks[camel] = _behind(after, camel)
                following = _arrangement(after) if end <= LAST else 0
                for dice in range(1, 32):
                    if not (dice >> die) & 1:
                        continue
                    rest, count = 0, 0
                    for camel in range(5):
                        count += (dice >> camel) & 1
                        rest |= ((dice >> camel) & 1 & (camel != die)) << ranks[camel]
                    share = 1 / (3 * count)
                    for camel in range(5):
                        for side in range(2):
                            if end > LAST:
                                chance = 1.0 * (ranks[camel] == (0 if side else 4))
                            else:
                                chance = table[following, rest or 31, side, ranks[camel]]
                            here[dice, side, camel] += share * chance
    return table[:, 31].copy()


@compiled
def look_up(table: Array, boards: Array, chances: Array) -> Array:
    """Each racer's chance to win and to lose, summed over boards that start a leg."""
    total = np.zeros((2, 5))
    for index in range(len(boards)):
        number = _arrangement(boards[index])
        for camel in range(5):
            rank = _behind(boards[index], camel)
            for side in range(2):
                total[side, camel] += chances[index] * table[number, side, rank]
    return total


@compiled
def sample_races(boards: Array, chances: Array, draws: Array, races: int, seed: int) -> Array:
    """Count the final rankings (by `_duels`) of second-edition races from the start of a leg.

    Starts are spread evenly over `boards` by their chances. `draws` lists every order in which
    five of the six dice can come out.
    """
    rankings = np.zeros(1024)
    state = np.uint64(seed) * np.uint64(0xD1342543DE82EF95)
    spacing = chances.sum() / races
    phase = (0.5 + seed * 0.6180339887) % 1  # each batch's starts fall between the others'
    start, reached = 0, chances[0]
    for race in range(races):
        while reached < (race + phase) * spacing and start + 1 < len(boards):
            start += 1
            reached += chances[start]
        board, end = boards[start], FIRST
        while FIRST <= end <= LAST:
            state += STRIDE  # one number decides a whole leg
            luck: Any = np.int64(scrambled(state) >> np.uint64(14)) * len(draws)
            draw, ink = luck >> 50, BLACK + ((luck >> 49) & 1)
            for turn in range(5):
                luck = (luck & ((1 << 49) - 1)) * 3
                camel, value = draws[draw, turn], 1 + (luck >> 49)
                if camel == GREY:
                    camel, value = crazy_mover(board, ink), -value
                end = (byte_of(board, camel) >> 3) + value
                board = moved(board, camel, end, False)
                if end < FIRST or end > LAST:
                    break
        rankings[_duels(board)] += 1
    return rankings


@compiled
def value_cards(
    cards: Array, colours: Array, seats: int, prizes: Array
) -> tuple[Array, Array, Array]:
    """The fields of `cards.Piles`. `cards` has each one's seat and pile, oldest first."""
    pays, next_prizes = np.zeros((seats, 2, 5)), np.zeros((seats, 2, 5))
    right = np.zeros((seats, 2, 5))  # the chance that a seat has that racer on that pile so far
    in_hand, earlier = np.ones((seats, 5)), np.zeros(seats)
    for turn in range(len(cards) + 2 * seats):  # the real cards, then one more on each pile
        real = turn < len(cards)
        seat, pile = (cards[turn, 0], cards[turn, 1]) if real else divmod(turn - len(cards), 2)
        for camel in range(5):
            for count in range(seats):  # the chance of each number of right cards before it
                earlier[count] = count == 0
            for rival in range(seats):
                chance = right[rival, pile, camel] * (rival != seat)
                for count in range(seats - 1 if chance else -1, -1, -1):
                    earlier[count] *= 1 - chance
                    earlier[count] += chance * earlier[count - 1] if count else 0
            prize = 0.0
            for count in range(seats):
                prize += earlier[count] * prizes[min(count, len(prizes) - 1)]
            if real:
                pays[seat, pile, camel] += colours[turn, camel] * (prize + 1) - 1
                right[seat, pile, camel] += colours[turn, camel]
                in_hand[seat, camel] -= colours[turn, camel]
            else:
                next_prizes[seat, pile, camel] = prize
    return pays, next_prizes, in_hand
