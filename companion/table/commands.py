"""Everything that can be asked of the table. Most are the bodies of routes; see docs/api.md."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Annotated, Literal

from msgspec import Struct

from companion.messages import Message
from companion.rules.actions import Action
from companion.rules.editions import MOST_PLAYERS, HouseRule
from companion.rules.entries import ActionEntry, Camel, EditionNumber, Name, Space, Value
from companion.rules.parsing import wanting, whole
from companion.rules.record import MOST_ACTIONS, CardsChoice, OddsChoice, Options, Record
from companion.table.changes import Intention
from companion.table.filing import Filing
from companion.table.people import Person
from companion.table.settings import Chosen
from companion.table.sightings import Sighting

LARGEST_NUMBER = 2**53
Number = Annotated[int, whole(0, LARGEST_NUMBER)]
Index = Annotated[int, whole(0, MOST_ACTIONS)]


class Sender(Flag):
    """`rights.py` says what each may send."""

    HOST = auto()  # a page that has given the PIN, or any if none is set
    LOCAL = auto()  # such a page on the service's own computer, where only that will do
    GUEST = auto()  # a page that has not
    SEAT = auto()  # a phone
    BUTTON = auto()
    CAMERA = auto()
    CLOCK = auto()
    COMPUTER = auto()


@dataclass(frozen=True)
class Origin:
    """When a command came, and from whom. This is the state's only source of time and chance."""

    sender: Sender
    now: float  # seconds, on a clock that only goes forwards
    date: str
    token: str  # never the same twice, for whatever needs an identity
    phone: str | None = None  # the digest of its token, if the sender is a seat


class _Command(Struct, frozen=True):
    pass


class Versioned(_Command, frozen=True):
    """A command that names the version of the game that its sender saw."""

    version: Number


# Starting and keeping games


class SetUp(_Command, frozen=True):
    edition: EditionNumber
    players: list[Name]
    starter: Annotated[int, whole(0, MOST_PLAYERS - 1)] = 0
    house_rules: frozenset[HouseRule] = frozenset()
    options: Options = Options()
    under_way: bool = False


class Rematch(_Command, frozen=True):
    pass


class Place(_Command, frozen=True):
    camel: Camel
    space: Space


class AnswerSecondRoll(_Command, frozen=True):
    use: bool


class Start(_Command, frozen=True):
    pass


class StartDemo(_Command, frozen=True):
    """A whole set-up at once, with rendered dice. The first player is the person."""

    players: list[Name]
    placed: dict[str, int]
    stand_in: bool  # the demo's camera is not the table's own


class CancelSetup(_Command, frozen=True):
    pass


class ChooseOptions(_Command, frozen=True):
    odds: OddsChoice | None = None
    hints: bool | None = None
    hide_money: bool | None = None
    cards: CardsChoice | None = None
    auto_confirm: bool | None = None
    hints_for: Name | None = None  # an empty name takes them away
    way: Literal["pieces", "cardboard"] | None = None


class ChooseCaller(_Command, frozen=True):
    """One device speaks for the table. The last to ask gets the part."""

    device: Annotated[str, wanting("wanted.device", pattern=r"^[\w-]{1,40}\Z")]
    on: bool = True


class ChooseShow(_Command, frozen=True):
    """For the shared screens. None ends it."""

    show: Literal["recap", "tutorial"] | None = None
    edition: EditionNumber | None = None  # to teach, if not the one on the table


class ChooseSettings(_Command, frozen=True):
    """None leaves a setting as it is."""

    changes: Chosen
    unproven: str | None = None  # a device for which the button must answer first


class ForgetPin(_Command, frozen=True):
    pass


class Resume(_Command, frozen=True):
    game: int
    record: Record


class Import(_Command, frozen=True):
    filings: tuple[Filing, ...]
    seats: dict[str, str] = {}  # of the first, as a backup has them


class Delete(_Command, frozen=True):
    game: int
    record: Record


class Restore(_Command, frozen=True):
    """Bring a game back from the bin. Another version of it goes there in its place."""

    game: int
    record: Record
    other: tuple[int, Record] | None = None


class EmptyBin(_Command, frozen=True):
    games: tuple[int, ...]


class BackUp(_Command, frozen=True):
    """It is allowed if it leaves no backup wanted."""

    device: str
    vouched_for: bool  # by the PIN, or by being the service's own computer
    with_secrets: bool = False  # of games that are not on the table


# Playing


class Timing(Versioned, frozen=True):
    """What a request for an action has beside the action's own keys."""

    before_roll: bool = False


class Act(Versioned, frozen=True):
    action: ActionEntry
    before_roll: bool = False  # it was made before the rolls that wait, and only tapped after them


class LetAct(Versioned, frozen=True):
    player: Name


class Confirm(Versioned, frozen=True):
    """Accept an offer, perhaps as another face. It was another roll if it was not `misread`."""

    offer: Number
    camel: Camel | None = None
    value: Value | None = None
    player: Name | None = None
    misread: bool = True


class NameRoller(_Command, frozen=True):
    offer: Number
    player: Name


class Dismiss(_Command, frozen=True):
    offer: Number


class Question(_Command, frozen=True):
    offer: Number


class ComputerMoves(Versioned, frozen=True):
    action: Action | None  # None asks for a roll


class CarryOn(Versioned, frozen=True):
    pass


class Press(_Command, frozen=True):
    version: Number | None  # the real button sees no page


class RefusePress(_Command, frozen=True):
    """No, to a device that asks for a press of the real button."""


class Touch(_Command, frozen=True):
    """The button has gone down. It may become a hold, so no countdown may confirm the roll."""


class Hold(_Command, frozen=True):
    """With the game as it was when the button went down, two seconds ago."""

    version: Number | None
    offer: Number | None = None
    undo: bool = False  # no roll was waiting


class Tick(_Command, frozen=True):
    """Time has passed. It comes several times a second."""


class NotSaved(_Command, frozen=True):
    """A change was refused that has no sender to be told."""

    reason: Message


# Mending


class Undo(Versioned, frozen=True):
    pick: bool = False  # whoever made that move, if it was out of turn


class TakeBack(Versioned, frozen=True):
    """A phone undoes its own last move."""


class Redo(Versioned, frozen=True):
    pass


class Edit(Versioned, frozen=True):
    op: Literal["insert", "replace", "delete", "reflow"]
    index: Index
    action: ActionEntry | None = None
    shift: bool = False  # later actions that were in turn stay in turn


class Repair(Versioned, frozen=True):
    """The version is that of its preview."""

    intention: Intention


class Reveal(Versioned, frozen=True):
    card: Index
    camel: Camel


class TurnCards(_Command, frozen=True):
    """Go on with the ceremony, through the cards whose colours the table has."""

    at_once: bool = False


# Seats


class TakeSeat(_Command, frozen=True):
    name: Name


class Arrive(_Command, frozen=True):
    name: Name


class TurnAway(_Command, frozen=True):
    name: Name


class RegisterPeople(_Command, frozen=True):
    people: tuple[Person, ...]


class LeaveSeat(_Command, frozen=True):
    pass


class FreeSeat(_Command, frozen=True):
    name: Name


class AcknowledgeSeats(_Command, frozen=True):
    """The host has read the notices about seats."""


# The camera's use


class KeepTeaching(_Command, frozen=True):
    """Someone is still at the teach-in, which begins if it may and has not."""

    begin: bool = True


class StopTeaching(_Command, frozen=True):
    pass


class UseDemo(_Command, frozen=True):
    on: bool = True


Command = _Command | Sighting
