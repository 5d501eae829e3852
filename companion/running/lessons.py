"""Ties what the reader learns from a correction to the roll that was corrected."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from calibration.corrections import RollId
from calibration.profiles import Profiles
from companion.rules.actions import Roll
from companion.table.events import Corrected, Event, Rolled
from companion.table.state import TableState
from vision.die import Die
from vision.errors import VisionError

log = logging.getLogger(__name__)


@contextmanager
def _whatever_the_disk_does() -> Iterator[None]:
    try:
        yield
    except VisionError as error:  # the game itself is safe
        log.warning("the corrections were not updated: %s", error)


def follow_the_game(profiles: Profiles, state: TableState) -> None:
    """After an undo, a redo or an edit, a lesson is kept only while its roll stands."""
    if live := state.live:
        rolls = {
            RollId(live.id, step.before.leg, step.action.camel, step.action.value)
            for step in live.history.steps
            if isinstance(step.action, Roll)
        }
        with _whatever_the_disk_does():
            profiles.lessons.withdraw(live.id, rolls)
            profiles.lessons.restore(rolls)


def _learn_from_roll(profiles: Profiles, before: TableState, rolled: Rolled) -> None:
    live, face = before.playing(), (rolled.camel, rolled.value)
    roll = RollId(live.id, live.game.leg, *face)
    profiles.lessons.abandon(roll)
    if rolled.offer is None or (offer := before.offers[0]).turned:
        return
    die, offered = offer.die, offer.reading(live.game.position)
    if not (isinstance(die, Die) and offer.picture):  # it is from before a restart
        return
    with _whatever_the_disk_does():
        if face == die.first_thought:
            if die.caveat:
                profiles.lessons.refute(die)
        elif face != (offered.camel, offered.value):
            profiles.lessons.learn(die, offer.picture, roll, profiles.profile(die.edition))


def learn_from(
    profiles: Profiles, before: TableState, after: TableState, events: Iterable[Event]
) -> None:
    for event in events:
        if isinstance(event, Rolled):
            _learn_from_roll(profiles, before, event)
        elif isinstance(event, Corrected):
            follow_the_game(profiles, after)
