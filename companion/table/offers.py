"""Rolls that the camera has seen and nobody has confirmed yet."""

from dataclasses import dataclass, replace

from companion.rules.track import Position
from vision.die import Die
from vision.watcher import Event, Gone, Leaning, Rolled, Several, Turned

MOST_WAITING = 6


@dataclass(frozen=True)
class Offer:
    number: int  # the watcher's, for the die
    die: Die
    picture: bytes
    beside: frozenset[int]  # the dice that lay there when it came
    questioned: bool = False  # someone has begun to correct it, so no countdown may confirm it
    turned: Die | None = None  # what it shows now, if someone has turned it over

    def reading(self, position: Position) -> Die:
        die = self.die.among(position.pyramid)
        if self.turned:
            now = f"{self.turned.camel} {self.turned.value}"
            return replace(die, caveat=f"it was moved, and now shows {now}")
        return die


class Offers:
    """A queue, oldest first. An offer never expires."""

    def __init__(self) -> None:
        self.waiting: list[Offer] = []
        self.lying: dict[int, Die] = {}
        self._last_die: int | None = None  # of a settled leg, until it is picked up

    @property
    def first(self) -> Offer | None:
        return self.waiting[0] if self.waiting else None

    @property
    def tidying(self) -> bool:
        return self._last_die in self.lying

    def track(self, event: Event) -> None:
        """Keep up with what lies on the table, whether or not a game is on."""
        match event:
            case Rolled() | Turned():
                self.lying[event.number] = event.die
            case Several():
                self.lying |= event.dice
            case Gone():
                self.lying.pop(event.number, None)

    def consider(self, event: Event) -> str | None:
        """Queue, amend or withdraw an offer. Returns what the table should be told, if anything."""
        if self.tidying and isinstance(event, Rolled):
            return "Not counted as a roll: pick up the last leg's last die first."
        match event:
            case Rolled() if len(self.waiting) >= MOST_WAITING:
                return "Not counted: too many rolls are waiting to be confirmed."
            case Rolled():
                beside = frozenset(self.lying) - {event.number}
                self.waiting.append(Offer(event.number, event.die, event.picture, beside))
            case Several() if not self.tidying:
                self.waiting = [offer for offer in self.waiting if offer.number not in event.dice]
                return f"{len(event.dice)} dice came at once, so nothing was recorded. Roll again."
            case Leaning() if not self.tidying:
                return f"The {event.die.body} die is leaning, so nothing was recorded. Roll again."
            case Turned():
                self.waiting = [
                    replace(offer, turned=event.die) if offer.number == event.number else offer
                    for offer in self.waiting
                ]
        return None

    def leg_settled(self, offer: Offer | None, die: str) -> int:
        """Tidying looks like rolling: drop what came beside the leg's last die, and count it."""
        same = [number for number, lying in self.lying.items() if lying.body == die]
        self._last_die = offer.number if offer else max(same, default=None)
        before = len(self.waiting)
        self.waiting = [other for other in self.waiting if self._last_die not in other.beside]
        return before - len(self.waiting)

    def stop_tidying(self) -> None:
        self._last_die = None
