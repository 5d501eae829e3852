"""The table's state: one frozen value for the whole evening."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import structs

from companion.messages import Message, message
from companion.rules.game import Game
from companion.rules.record import SeatChange
from companion.table.errors import Refused, Stale
from companion.table.events import Event, LookWanted, Noticed
from companion.table.filing import Facts, Filing
from companion.table.live_game import LiveGame
from companion.table.offers import Offer
from companion.table.people import Register
from companion.table.recalling import recalled, to_store
from companion.table.settings import Chosen
from companion.table.setup import Setup
from companion.table.sightings import Reading

_PLAIN_FACTS = ("next_game", "seats", "seat_notices", "unseated", "usual")


@dataclass(frozen=True)
class Idle:
    """There is no game yet."""


@dataclass(frozen=True)
class TappedIn:
    """A roll that was entered by hand before the camera saw its die."""

    die: str
    face: tuple[str, int]
    when: float
    ended_leg: bool


def _may_be_tidying(live: LiveGame) -> bool:
    """After a restart, nobody knows whether the last leg's dice are back in the pyramid."""
    is_between_legs = live.game.legs and not live.game.position.dice_out
    return bool(is_between_legs) and live.record.options.way != "virtual"


# A computer in turn gives the table time, unless it is hurried. After a correction it is held,
# or it would play an undone move again at once. To roll, it needs a person's hand.
ComputerIs = Literal["pausing", "hurried", "held", "rolling"]


@dataclass(frozen=True)
class Racing:
    offers: tuple[Offer, ...] = ()  # oldest first
    picked: str | None = None  # who makes the next action after them, out of turn
    last_die: int | None = None  # of a settled leg: tidying up lasts while it lies there
    tapped_in: TappedIn | None = None
    dismissed: int | None = None  # since the last roll: it may be the next one's die, misread
    next_doubt: str | None = None  # the code of one for each die that comes, until such a roll
    computer_is: ComputerIs = "pausing"
    bound_to_roll: frozenset[str] = frozenset()  # computers that have asked for a roll, and lack it
    asked_at: float | None = None  # when one last did
    turn_changed_at: float | None = None  # by a correction
    counted: tuple[tuple[int, int], ...] = ()  # dice in view, with the index of each one's roll
    look_wanted: int | None = None  # the event that asked the camera, until that has answered
    may_take_back: str | None = None  # whose move it was, until the next move or die
    joined_late: bool = False  # it was begun under way, and nothing else has been entered yet


@dataclass(frozen=True)
class Over:
    """The race has ended. Finish cards may still be face down."""

    due: float | None = None  # when the ceremony goes on by itself
    held: bool = False  # a correction was made, so no computer turns a card unasked


@dataclass(frozen=True)
class SettingUp:
    setup: Setup
    behind: Idle | Racing | Over  # what cancelling goes back to


Phase = Idle | SettingUp | Racing | Over


@dataclass(frozen=True)
class Teaching:
    """The dice under the camera are being taught, and are no rolls."""

    until: float  # then it lapses, so that a forgotten page does not spoil the evening


@dataclass(frozen=True)
class Demo:
    """Rendered dice stand in for a missing camera, but only in games begun for them."""

    first_game: int

    @classmethod
    def of(cls, live: LiveGame | None) -> "Demo | None":
        is_due = live and live.record.options.way == "virtual" and not live.game.over
        return cls(live.id) if live and is_due else None


@dataclass(frozen=True)
class PressWanted:
    """A device waits for the button to allow it something."""

    question: Message
    device: str
    until: float
    notice: int | None  # the number of the one that asks; None once the button has answered


ShowKind = Literal["podium", "recap", "tutorial"]


@dataclass(frozen=True)
class Show:
    kind: ShowKind
    token: str  # tells one showing from the next
    until: float
    edition: int


@dataclass(frozen=True)
class TableState:
    phase: Phase = Idle()
    live: LiveGame | None = None
    version: int = 0  # rises with each change to any live game
    latest: Message = field(default_factory=lambda: message("change.moved_on"))
    next_game: int = 1
    seats: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # game, name, digest
    seat_notices: tuple[SeatChange, ...] = ()  # until the host has read them
    unseated: Mapping[str, str] = field(default_factory=dict)  # a digest, and the seat it lost
    register: Register = field(default_factory=Register)
    settings: Chosen = field(default_factory=Chosen)
    usual: Setup | None = None  # what New game begins with
    arrivals: Mapping[str, str] = field(default_factory=dict)  # a name, and the phone that waits
    lying: Mapping[int, Reading] = field(default_factory=dict)  # the dice in the camera's view
    cut_off: tuple[Offer, ...] = ()  # rolls that waited when the race ended, in case it has not
    teaching: Teaching | None = None
    demo: Demo | None = None
    pressed_at: float | None = None  # when a roll was last confirmed that a press may be meant for
    is_more_to_press: bool = False  # a press would now do something else
    dismissed_at: float | None = None  # when a page or the camera last said that a roll was none
    mended_at: float | None = None  # when the last correction was made, if by a page
    moved_at: float | None = None  # when the game last changed
    show: Show | None = None
    caller: str | None = None  # the device that speaks
    notice: Noticed | None = None
    notice_picture: bytes | None = None  # what the camera saw, if the notice is about that
    events: tuple[Event, ...] = ()  # the latest, oldest first
    to_put_right: tuple[Message, ...] | None = None  # after a correction, in place of other orders
    press_wanted: PressWanted | None = None
    filings: tuple[Filing, ...] = ()  # only within a step, which hands them on

    @classmethod
    def restored(cls, facts: Facts, live: LiveGame | None, version: int) -> "TableState":
        offers = recalled(facts.waiting, live.game.edition) if live else ()
        race = Racing(
            offers=offers,
            picked=facts.picked,
            next_doubt="doubt.put_back" if live and _may_be_tidying(live) else None,
            computer_is="held" if facts.held else "rolling" if facts.rolling else "pausing",
            bound_to_roll=frozenset(facts.bound_to_roll),
            joined_late=facts.joined_late,
        )
        behind = Idle() if not live else Over(held=facts.held) if live.game.over else race
        kept = {name: getattr(facts, name) for name in _PLAIN_FACTS}
        phase = SettingUp(facts.setup, behind) if facts.setup else behind
        demo = Demo.of(live)
        if facts.setup:
            demo = Demo(facts.next_game) if facts.setup.options.way == "virtual" else None
        cut_off = offers if isinstance(behind, Over) else ()
        return cls(phase, live, version, demo=demo, cut_off=cut_off, **kept)

    @property
    def facts(self) -> Facts:
        kept = {name: getattr(self, name) for name in _PLAIN_FACTS}
        match self.phase.behind if isinstance(self.phase, SettingUp) else self.phase:
            case Racing(offers, picked, computer_is=computer_is, joined_late=late) as race:
                kept |= {"picked": picked, "held": computer_is == "held", "joined_late": late}
                kept |= {
                    "waiting": to_store(offers, self.any_game().game.position),
                    "rolling": computer_is == "rolling",
                    "bound_to_roll": tuple(sorted(race.bound_to_roll)),
                }
            case Over(held=held):
                kept |= {
                    "waiting": to_store(self.cut_off, self.any_game().game.position),
                    "held": held,
                }
        return Facts(game=self.live.id if self.live else None, setup=self.setup, **kept)

    def filing(self, *filings: Filing) -> "TableState":
        numbered, next_game = [], self.next_game
        for one in filings:
            number = one.number or max(one.old_number, next_game)
            numbered.append(replace(one, number=number))
            next_game = max(next_game, number + 1)
        return replace(self, filings=(*self.filings, *numbered), next_game=next_game)

    @property
    def setup(self) -> Setup | None:
        return self.phase.setup if isinstance(self.phase, SettingUp) else None

    @property
    def game(self) -> Game | None:
        """The game on the table, unless another is being set up."""
        return self.live.game if self.live and not self.setup else None

    @property
    def racing(self) -> Racing | None:
        return self.phase if isinstance(self.phase, Racing) else None

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.racing.offers if self.racing else ()

    @property
    def picked(self) -> str | None:
        return self.racing.picked if self.racing else None

    @property
    def look_wanted(self) -> int | None:
        return self.racing.look_wanted if self.racing else None

    @property
    def tidying(self) -> bool:
        return bool(self.racing and self.racing.last_die in self.lying)

    @property
    def acting(self) -> str | None:
        """The player who was picked, or else the one whose roll waits, or else the one in turn."""
        if self.picked:
            return self.picked
        return self.offers[0].roller if self.offers else self.game.turn if self.game else None

    @property
    def computer(self) -> str | None:
        """The computer whose turn it is, unless someone is acting out of turn."""
        if not self.racing or self.acting != (live := self.any_game()).game.turn:
            return None
        return self.acting if self.acting in live.record.computers else None

    @property
    def computer_is(self) -> ComputerIs | None:
        return self.racing.computer_is if self.racing and self.computer else None

    @property
    def owed_a_roll(self) -> frozenset[str]:
        """Wherever the turn has gone since, the pyramid may be shaken for these computers."""
        if not self.racing:
            return frozenset()
        live = self.any_game()
        return self.racing.bound_to_roll.intersection(live.record.computers, live.game.present)

    @property
    def late_rollers(self) -> frozenset[str]:
        return self.owed_a_roll - {self.game.turn if self.game else None}

    @property
    def edition(self) -> int:
        """Whose dice the camera should look for."""
        playing = self.setup or self.game
        return playing.edition.number if playing else 2

    @property
    def seated(self) -> Mapping[str, str]:
        if not self.live:
            return {}
        names = self.live.game.names  # a join may have been undone
        return {n: phone for n, phone in self.seats.get(self.live.id, {}).items() if n in names}

    def seat_of(self, phone: str | None) -> str | None:
        return next((name for name, digest in self.seated.items() if digest == phone), None)

    def any_game(self) -> LiveGame:
        """The live game, even behind a set-up. Raises Refused."""
        if not self.live:
            raise Refused("refused.no_game")
        return self.live

    def playing(self) -> LiveGame:
        """The game that is being played. Raises Refused."""
        if self.setup:
            raise Refused("refused.setting_up")
        return self.any_game()

    def expect(self, version: int | None) -> None:
        if version not in (None, self.version):
            raise Stale("refused.stale", change=self.latest)

    def with_race(self, **changes: Any) -> "TableState":
        return replace(self, phase=replace(self.racing, **changes)) if self.racing else self

    def wanting_a_look(self) -> "TableState":
        asked = replace(self, notice=None).announcing(LookWanted())
        return asked.with_race(look_wanted=asked.events[-1].number)

    def with_offers_questioned(self) -> "TableState":
        """No countdown will confirm a roll that is waiting now."""
        return self.with_race(offers=tuple(replace(o, questioned=True) for o in self.offers))

    def with_game(self, live: LiveGame, what: Message) -> "TableState":
        """The next version, in the phase that suits this game."""
        race = self.racing or Racing(self.cut_off if isinstance(self.phase, Over) else ())
        phase: Phase = replace(
            race,
            picked=None,
            computer_is="pausing",
            look_wanted=None,
            may_take_back=None,
            turn_changed_at=None,
            joined_late=False,
        )
        if live.game.over:
            phase = self.phase if isinstance(self.phase, Over) else Over()
        return replace(
            self,
            phase=phase,
            live=live,
            cut_off=race.offers if live.game.over else (),
            version=self.version + 1,
            latest=what,
            notice=None,
            to_put_right=None,
        )

    def announcing(self, *events: Event) -> "TableState":
        last = self.events[-1].number if self.events else 0
        numbered = (structs.replace(event, number=n) for n, event in enumerate(events, last + 1))
        return replace(self, events=(*self.events, *numbered))

    def saying(self, said: Message, picture: bytes | None = None) -> "TableState":
        """With a notice, which every screen shows until the game moves on."""
        told = self.announcing(Noticed(said))
        notice = Noticed(said, number=told.events[-1].number)
        return replace(told, notice=notice, notice_picture=picture)
