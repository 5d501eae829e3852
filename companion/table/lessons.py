"""Ties what the reader learns from a correction to the roll that was corrected."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from calibration.corrections import RollId
from calibration.shelf import Shelf
from companion.rules.actions import Roll
from companion.table.ledger import Ledger
from companion.table.offers import Offer
from vision.errors import VisionError

log = logging.getLogger(__name__)


@contextmanager
def _whatever_the_disk_does() -> Iterator[None]:
    try:
        yield
    except VisionError as error:  # the game itself is safe
        log.warning("the corrections were not updated: %s", error)


class Lessons:
    def __init__(self, shelf: Shelf, ledger: Ledger) -> None:
        self._shelf, self._ledger = shelf, ledger
        self.follow_the_game()  # the power may have gone between an undo and its lesson

    def _rolls(self) -> list[RollId]:
        game = self._ledger.game_id or 0
        return [
            RollId(game, step.before.leg, step.action.camel, step.action.value)
            for step in self._ledger.live.history.steps
            if isinstance(step.action, Roll)
        ]

    def rolled(self) -> None:
        self._shelf.lessons.abandon(self._rolls()[-1])

    def judged(self, offer: Offer, offered: tuple[str, int]) -> None:
        """A player has said that the offer's picture shows the roll that was just played."""
        roll, die, shelf = self._rolls()[-1], offer.die, self._shelf
        with _whatever_the_disk_does():
            if (roll.camel, roll.value) == die.first_thought:
                if die.caveat:
                    shelf.lessons.refute(die)
            elif (roll.camel, roll.value) != offered:
                shelf.lessons.learn(die, offer.picture, roll, shelf.profile(die.edition))

    def follow_the_game(self) -> None:
        """After an undo, a redo or an edit, a lesson is kept only while its roll stands."""
        if game := self._ledger.game_id:
            rolls = set(self._rolls())
            with _whatever_the_disk_does():
                self._shelf.lessons.withdraw(game, rolls)
                self._shelf.lessons.restore(rolls)
