"""Each player's chance to win, as if all were equally strong.

The network has no part in this. It learnt from the engine's seat among weaker players, so it
favours whoever it is asked on behalf of.
"""

import numpy as np

from companion.engine.seat import Seat
from companion.engine.weighing import shares, totals
from companion.solver.kernels import Array

_USUAL_TURN = 1.5  # pounds
# What the rest of the game adds to a seat's money is uncertain by about this many pounds.
# Fitted to who won simulated games.
_DOUBT_AT_THE_END, _DOUBT_PER_ROLL = 0.8, 0.68


def _tempo(seat: Seat) -> Array:
    """What each seat gains by its turn coming sooner, so that an ordinary move changes nothing."""
    count = len(seat.game.players)
    waits = (np.arange(count) - seat.number) % count
    tempo = _USUAL_TURN * (1 - waits / count)
    best = seat.gains[seat.legal, seat.number].max()
    tempo[seat.number] = (best + _USUAL_TURN) / 2  # people often miss it
    return tempo


def chances_to_win(seat: Seat) -> Array:
    """For each seat, when this one is to move."""
    ways, money = totals(seat)
    doubt = np.hypot(_DOUBT_AT_THE_END, _DOUBT_PER_ROLL * seat.odds.length[0] ** 0.5)
    return shares(ways, money + _tempo(seat), float(doubt))
