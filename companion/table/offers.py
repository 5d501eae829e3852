"""Rolls that the camera has seen and nobody has confirmed yet. An offer never expires."""

from collections.abc import Container, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial, reduce

from companion.messages import Message, as_message, message
from companion.rules import words
from companion.rules.game import Game
from companion.rules.record import Record
from companion.rules.track import Position
from companion.table.sightings import Reading

MOST_WAITING = 6
AFTER_DISMISSED = "doubt.after_dismissed"  # which may have been a roll that was misread
MOVE_UNDONE = "doubt.move_undone"
_TURNED = "doubt.turned"
_UNASKED = "doubt.unasked"  # the roll came in a computer's turn, before it had asked for one


def _pair(code: str, first: Message, second: Message) -> Message:
    return message(code, first=first, second=second)


@dataclass(frozen=True)
class Offer:
    number: int  # of its die
    die: Reading
    picture: bytes
    beside: frozenset[int]  # the dice that lay there when it came
    roller: str | None = None
    named: bool = False  # a player said who rolled; otherwise the roller follows the turn
    caveats: tuple[Message, ...] = ()  # the table's own doubts, whatever the reader thinks
    asked_by: str | None = None  # the computer that was waiting for a roll when it came
    took_pick: str | None = None  # who had been picked to play out of turn when it came
    missed: tuple[int | None, ...] = ()  # serials of computers' moves since it was thrown
    rendered: bool = False  # by the demo
    is_overtaken: bool = False  # by a correction or a restart, whatever else it is doubted for
    questioned: bool = False  # someone is dealing with it, so no countdown may confirm it
    deadline: float | None = None  # when the countdown will

    def reading(self, position: Position) -> Reading:
        return self.die.among(position.pyramid)

    def is_out(self, position: Position) -> bool:
        return self.reading(position).body not in position.pyramid

    def doubt(self, position: Position) -> Message | None:
        """All of them, since whoever has checked one confirms the roll."""
        doubts, own = self.caveats, self.reading(position).doubt
        if own and not self.has_caveat(own.code):
            doubts += (as_message(own),)
        return reduce(partial(_pair, "doubt.also"), doubts) if doubts else None

    def has_caveat(self, code: str) -> bool:
        return any(caveat.code == code for caveat in self.caveats)

    def picked(self, computers: Container[str]) -> str | None:
        """The person who is said to have rolled it."""
        return self.roller if self.named and self.roller not in computers else None

    def unasked(self, computers: Container[str]) -> "Offer":
        """It is doubted for as long as it falls to one of these that had not asked for it."""
        is_unasked = self.roller in computers and self.roller != self.asked_by
        return self.doubted(_UNASKED) if is_unasked else self.cleared(_UNASKED)

    def doubted(self, code: str, **params: object) -> "Offer":
        if self.has_caveat(code):
            return self
        return replace(self, caveats=(*self.caveats, message(code, **params)))

    def cleared(self, code: str) -> "Offer":
        return replace(self, caveats=tuple(one for one in self.caveats if one.code != code))

    def turned_to(self, die: Reading) -> "Offer":
        return self.cleared(_TURNED).doubted(_TURNED, camel=die.camel, value=die.value)

    @property
    def turned(self) -> bool:
        """Its die shows another face than its picture does."""
        return self.has_caveat(_TURNED)

    def chores(self, record: Record) -> Message | None:
        """The waiting roll hides the computers' moves, so a notice says what to do for them."""
        theirs = (step for step in record.history.steps if step.action.player in record.computers)
        steps = (step for step in theirs if step.action.serial in self.missed)
        if not (chores := list(filter(None, (words.chore(s, record.options.way) for s in steps)))):
            return None
        return message("notice.moved_first", chores=reduce(partial(_pair, "chore.both"), chores))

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


def with_rolls_owed(offers: Sequence[Offer], owed: Set[str]) -> tuple[Offer, ...]:
    """While a computer that has asked for a roll has none waiting, any die may be that one."""
    is_open = bool(owed - {offer.roller for offer in offers})
    return tuple(offer.doubted("doubt.computers") if is_open else offer for offer in offers)


def answered(offers: Iterable[Offer], computer: str) -> tuple[Offer, ...]:
    """That computer has had the roll that it asked for, and has asked for none of these."""
    return tuple(
        replace(offer, asked_by=None).unasked([computer]) if offer.asked_by == computer else offer
        for offer in offers
    )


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
