"""Rolls that the camera has seen and nobody has confirmed yet. An offer never expires."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from companion.messages import Message, as_message, message
from companion.rules.game import Game
from companion.rules.track import Position
from companion.table.sightings import Reading

MOST_WAITING = 6
ITS_ROLL = "doubt.computers"  # a computer has asked for a roll, and the turn has left it
_UNASKED = "doubt.unasked"  # the roll came in a computer's turn, before it had asked for one


@dataclass(frozen=True)
class Offer:
    number: int  # of its die
    die: Reading
    picture: bytes
    beside: frozenset[int]  # the dice that lay there when it came
    roller: str | None = None
    named: bool = False  # a player said who rolled; otherwise the roller follows the turn
    caveat: Message | None = None  # a doubt of the table's own, whatever the reader thinks
    asked_by: str | None = None  # the computer that was waiting for a roll when it came
    missed: Message | None = None  # what to move for computers that played after it was thrown
    rendered: bool = False  # by the demo
    turned: bool = False  # its die shows another face than its picture does
    is_overtaken: bool = False  # by a correction or a restart, whatever else it is doubted for
    questioned: bool = False  # someone is dealing with it, so no countdown may confirm it
    deadline: float | None = None  # when the countdown will

    def reading(self, position: Position) -> Reading:
        return self.die.among(position.pyramid)

    def is_out(self, position: Position) -> bool:
        return self.reading(position).body not in position.pyramid

    def doubt(self, position: Position) -> Message | None:
        doubt = self.caveat or self.reading(position).doubt
        return as_message(doubt) if doubt else None

    def picked(self, computers: Container[str]) -> str | None:
        """The person who is said to have rolled it."""
        return self.roller if self.named and self.roller not in computers else None

    @property
    def _has_lasting_doubt(self) -> bool:
        """A computer's move may clear the doubt that it had not asked."""
        return bool(self.caveat and self.caveat.code != _UNASKED)

    def unasked(self, computers: Container[str]) -> "Offer":
        """It is doubted for as long as it falls to one of these that had not asked for it."""
        if self._has_lasting_doubt:
            return self
        is_unasked = self.roller in computers and self.roller != self.asked_by
        return replace(self, caveat=message(_UNASKED) if is_unasked else None)

    def doubted(self, code: str) -> "Offer":
        return self if self._has_lasting_doubt else replace(self, caveat=message(code))

    def overtaken(self) -> "Offer":
        """The game has changed under it, which may have entered it or passed it to another."""
        return replace(self.doubted("doubt.game_changed"), is_overtaken=True, questioned=True)


def with_rollers(offers: Iterable[Offer], game: Game) -> tuple[Offer, ...]:
    """Each roll that nobody has claimed goes to the player whose turn it would be."""
    seated, player = [], game.turn
    for offer in offers:
        is_named = offer.named and offer.roller in game.names  # a guest's coming can be undone
        seated.append(offer if is_named else replace(offer, roller=player, named=False))
        if roller := seated[-1].roller:
            player = game.after_player(roller)
    return tuple(seated)


def passed_on(offers: Sequence[Offer], game: Game, computers: Container[str]) -> tuple[Offer, ...]:
    """With their rollers. No countdown confirms one that has just become someone else's."""
    return tuple(
        now if was.roller == now.roller else replace(now.unasked(computers), questioned=True)
        for was, now in zip(offers, with_rollers(offers, game), strict=True)
    )


def with_same_rollers(offers: Sequence[Offer], game: Game) -> tuple[Offer, ...]:
    """After a change of turn that says nothing of who rolled. One now out of turn is doubted."""
    return tuple(
        was if was.roller == now.roller else replace(was.overtaken(), named=True)
        for was, now in zip(offers, with_rollers(offers, game), strict=True)
    )
