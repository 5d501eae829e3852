"""How many of the server's threads each kind of request may hold. The rest are for taps."""

from contextlib import AbstractContextManager
from typing import Literal

from flask import current_app

from companion.running import analysis
from companion.running.lanes import Lane

Work = Literal["past", "pictures", "large files"]

MOST_STREAMS = 24
_PLACES: dict[Work, int] = {"past": 6, "pictures": 4, "large files": 1}
_FOR_TAPS = 8
THREADS = MOST_STREAMS + sum(_PLACES.values()) + 2 * analysis.PLACES + _FOR_TAPS


def lanes() -> dict[Work, Lane]:
    return {work: Lane(places) for work, places in _PLACES.items()}


def turn(work: Work) -> AbstractContextManager[None]:
    lane: Lane = current_app.extensions["lanes"][work]
    return lane.turn()
