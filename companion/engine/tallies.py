"""Compiled sums over what the players hold: what it will pay, and what the network is told.

`seats` has a row for each player, with the columns below.
"""

import numpy as np

from companion.solver.compiling import compiled
from companion.solver.kernels import OFFSET, SPACES, Array

ROLLS, PARTNER, TILE = 0, 1, 2  # pyramid tickets; a seat or -1; a space, as in the kernels, or 0
COUNT, PRINTED, HIGHEST = 3, 8, 13  # of the tickets held, each for five racers

# Every move has a fixed number: the roll, five tickets, ten cards, eight partners, thirty tiles.
TICKETS, CARDS, PARTNERS, TILES, MOVES = 1, 6, 16, 24, 54

_QUEUE = 6  # the best tickets on offer that the network hears of
FEATURES = 67


@compiled
def _flag(truth: object) -> float:
    return 1.0 if truth else 0.0


@compiled
def _pair(podium: int) -> tuple[int, int]:
    first, other = divmod(podium, 4)
    return first, other + (other >= first)


@compiled
def leg_pays(seats: Array, copies_rolls: bool) -> tuple[Array, Array]:
    """[seat, podium]: what the leg pays, and what a partner would get from that seat."""
    pays, shared = np.zeros((len(seats), 20)), np.zeros((len(seats), 20))
    for seat, row in enumerate(seats):
        held = 0
        for camel in range(5):
            held += row[COUNT + camel]
        for podium in range(20):
            first, second = _pair(podium)
            losing = held - row[COUNT + first] - row[COUNT + second]
            pays[seat, podium] = row[PRINTED + first] + row[COUNT + second] - losing + row[ROLLS]
            one = row[COUNT + second] > 0 or (copies_rolls and row[ROLLS] > 0)
            shared[seat, podium] = max(row[HIGHEST + first], 1 if one else 0)
    for seat, row in enumerate(seats):
        for podium in range(20 if row[PARTNER] >= 0 else 0):
            pays[seat, podium] += shared[row[PARTNER], podium]
    return pays, shared


@compiled
def _dot(one: Array, other: Array) -> float:
    total = 0.0
    for index in range(len(one)):
        total += one[index] * other[index]
    return total


@compiled
def _chances(podiums: Array) -> Array:
    """[first or second, racer]"""
    chances = np.zeros((2, 5))
    for podium in range(20):
        first, second = _pair(podium)
        chances[0, first] += podiums[podium]
        chances[1, second] += podiums[podium]
    return chances


@compiled
def _insert(best: Array, value: float) -> None:
    """Keep `best` as the highest values so far, in order."""
    for index in range(len(best)):
        if value > best[index]:
            best[index], value = value, best[index]


@compiled
def _taken(seats: Array, camel: int) -> int:
    count = 0
    for row in seats:
        count += row[COUNT + camel]
    return count


@compiled
def quick_gains(
    seats: Array, mover: int, tickets: Array, copies_rolls: bool, leg: tuple[Array, Array],
    tile_effects: tuple[Array, Array],
) -> Array:  # fmt: skip
    """[move, seat]: what a move adds to each seat's expected pay in this leg, if it is legal."""
    (podiums, landings), (podium_changes, landing_changes) = leg, tile_effects
    gains, chances = np.zeros((MOVES, len(seats))), _chances(podiums)
    pays, shared = leg_pays(seats, copies_rolls)
    partner, own_tile = seats[mover, PARTNER], seats[mover, TILE]
    gains[0, mover] = 1
    for podium in range(20 if partner >= 0 and copies_rolls else 0):
        gains[0, partner] += podiums[podium] * (shared[mover, podium] == 0)
    for camel in range(5):
        printed = tickets[min(_taken(seats, camel), len(tickets) - 1)]
        gains[TICKETS + camel, mover] = (
            (printed + 1) * chances[0, camel] + 2 * chances[1, camel] - 1
        )
        for podium in range(20 if partner >= 0 else 0):
            first, second = _pair(podium)
            value = printed if first == camel else (1 if second == camel else 0)
            gains[TICKETS + camel, partner] += podiums[podium] * max(
                value - shared[mover, podium], 0
            )
    for other in range(len(seats)):
        gains[PARTNERS + other, mover] = _dot(podiums, shared[other])
        gains[PARTNERS + other, other] = _dot(podiums, shared[mover])
    for move in range(TILES, MOVES):
        space, side = 2 + OFFSET + (move - TILES) // 2, (move - TILES) % 2
        for seat, row in enumerate(seats):
            fees = landing_changes[space, side, row[TILE]] if row[TILE] else 0.0
            if seat == mover:
                fees = landings[space] + landing_changes[space, side, space]
                fees -= landings[own_tile] if own_tile else 0.0
            gains[move, seat] = _dot(podium_changes[space, side], pays[seat]) + fees
    return gains


@compiled
def _add_queue(
    queue: Array, chances: Array, taken: Array, tickets: Array, scale: float, best: Array
) -> None:
    """Add the worths of the best tickets on offer, in order. `chances` sum to `scale`."""
    best[:] = 0
    for camel in range(5):
        for index in range(taken[camel], len(tickets)):
            _insert(best, (tickets[index] + 1) * chances[0, camel] + 2 * chances[1, camel] - scale)
    for index in range(len(queue)):
        queue[index] += max(best[index], 0.6 * scale)  # anything less would be passed over


@compiled
def _best_card(race: Array, prizes: Array, in_hand: Array, scale: float) -> float:
    """The best card's worth on one pile. One that may have been played counts for less."""
    best = 0.0
    for camel in range(5):
        best = max(best, in_hand[camel] * (race[camel] * (prizes[camel] + 1) - scale))
    return best


@compiled
def features(
    seats: Array, mover: int, tickets: Array, copies_rolls: bool, facts: Array,
    odds: tuple[Array, Array, Array, Array, Array], piles: tuple[Array, Array, Array],
) -> Array:  # fmt: skip
    """[seat, feature] just after a move. If that was a roll, the die has not been seen yet.

    `facts` are whether it was a roll, the rolls left before it, whether there are partnerships
    and crazy camels, and the bits of the spaces that are open to tiles.
    """
    (podiums, landings, race, by_roll, length), (_, prizes, in_hand) = odds, piles
    rolled, rolls_left, partnerships, crazy, spaces = facts
    count, chances = len(seats), _chances(podiums)
    pays, shared = leg_pays(seats, copies_rolls)
    taken, no_tickets = np.zeros(5, np.int64), np.zeros(5, np.int64)
    for camel in range(5):
        taken[camel] = _taken(seats, camel)
    now, later, scratch = np.zeros(_QUEUE), np.zeros(_QUEUE), np.zeros(_QUEUE)
    _add_queue(now, chances, taken, tickets, 1.0, scratch)
    cards_later = np.zeros((count, 2))
    for after in by_roll:
        scale = after[0, 0] + after[0, 1] + after[0, 2] + after[0, 3] + after[0, 4]
        if scale:
            _add_queue(
                later, after, no_tickets if rolls_left == 1 else taken, tickets, scale, scratch
            )
        for index in range(2 * count if scale else 0):
            seat, pile = divmod(index, 2)
            worth = _best_card(after[2 + pile], prizes[seat, pile], in_hand[seat], scale)
            cards_later[seat, pile] += max(worth, scale)
    queue, spots, favourites = later if rolled else now, np.zeros(2), np.zeros((3, 2))
    for space in range(SPACES):
        _insert(spots, landings[space] * ((spaces >> space) & 1))
    for camel in range(5):
        _insert(favourites[0], chances[0, camel])
        _insert(favourites[1], race[0, camel])
        _insert(favourites[2], race[1, camel])

    own = np.zeros((count, 18))
    for seat, row in enumerate(seats):
        mean = _dot(podiums, pays[seat])
        spread = 0.0
        for podium in range(20):
            spread += podiums[podium] * (pays[seat, podium] - mean) ** 2
        kept, cards_left, best_partner = 0.0, 0.0, 0.0
        for index in range(10):
            pile, camel = divmod(index, 5)
            kept += in_hand[seat, camel] * race[pile, camel] ** 1.5 * prizes[seat, pile, camel]
            cards_left += in_hand[seat, camel] / 10
        for other in range(count if partnerships and row[PARTNER] < 0 else 0):
            if other != seat and seats[other, PARTNER] < 0:
                best_partner = max(best_partner, _dot(podiums, shared[other]))
        wins = _best_card(race[0], prizes[seat, 0], in_hand[seat], 1.0)
        loses = _best_card(race[1], prizes[seat, 1], in_hand[seat], 1.0)
        wait = (seat - mover - 1) % count
        fees = landings[row[TILE]] if row[TILE] else 0.0
        values = (
            *(wins / 2, loses / 2, cards_later[seat, 0] / 2, cards_later[seat, 1] / 2),
            *(
                _flag(row[TILE] > 0),
                fees,
                abs(spread) ** 0.5 / 2,
                kept / 4,
                cards_left,
                best_partner / 2,
            ),
            *((mean - row[ROLLS]) / 3, _flag(row[PARTNER] >= 0), _dot(podiums, shared[seat]) / 3),
            *(wait / count, _flag(wait == 0), _flag(wait == 1), _flag(seat == mover)),
            queue[min(wait, _QUEUE - 1)] / 2,
        )
        for index, value in enumerate(values):
            own[seat, index] = value

    following, second = (mover + 1) % count, (mover + 2) % count
    common = (
        *(_flag(rolled), _flag(crazy), _flag(partnerships), 2 / count, _flag(count == 2)),
        *(_flag(rolls_left == 1), _flag(rolls_left == 2), _flag(rolls_left == 3)),
        *(_flag(rolls_left == 5), rolled * _flag(rolls_left == 1), length[0] / 15),
        *(min(length[0], 6) / 6, length[1], length[2], rolled * length[2], spots[0], spots[1]),
        *(favourites[0, 0], favourites[0, 1], favourites[1, 0], favourites[1, 1], favourites[2, 0]),
        *(max(own[following, 0], own[following, 1]), max(own[following, 2], own[following, 3])),
        *(own[following, 4], own[following, 6], own[following, 9]),
        *(max(own[second, 0], own[second, 1]), own[second, 4], own[second, 6]),
        *(own[mover, 0], own[mover, 1], own[mover, 4], own[mover, 6], own[mover, 7]),
        *(own[following, 7], own[following, 8]),
    )
    rows = np.zeros((count, FEATURES), np.float32)
    for seat in range(count):
        for index, value in enumerate(common):
            rows[seat, index] = value
        for index in range(_QUEUE):
            rows[seat, len(common) + index] = queue[index] / 2
            rows[seat, len(common) + _QUEUE + index] = later[index] / 2
        for index in range(18):
            rows[seat, len(common) + 2 * _QUEUE + index] = own[seat, index]
    return rows
