"""Everything that a page shows, for the table or for one seat."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Struct, UnsetType

from companion.messages import Message, message
from companion.rules import knowledge, notation
from companion.rules.actions import Card
from companion.rules.editions import EDITIONS
from companion.rules.record import Options, Record
from companion.running.snapshots import STARTING, Snapshot
from companion.solver.answers import Hints, Odds
from companion.table import seats
from companion.table.events import Event
from companion.table.setup import Placed, Setup
from companion.table.state import ComputerIs, Idle, Over, Racing, SettingUp, ShowKind, TableState
from companion.web.english import with_english
from companion.web.views.board import EditionView, edition_view
from companion.web.views.game import GameView, game_view
from companion.web.views.health import Health, health_view
from companion.web.views.people import looks_in

PhaseName = Literal["idle", "setting_up", "racing", "over"]
_PHASES: dict[type, PhaseName] = {
    Idle: "idle",
    SettingUp: "setting_up",
    Racing: "racing",
    Over: "over",
}
_EDITIONS = [edition_view(edition) for edition in EDITIONS.values()]


class SetupView(Struct, frozen=True):
    edition: EditionView
    players: tuple[str, ...]
    house_rules: list[str]
    options: Options
    stacks: dict[int, list[str]]
    choices: dict[str, list[int]]
    unplaced: list[str]
    doubtful: list[str]
    second_roll: tuple[Placed, ...]
    instruction_message: Message
    under_way: bool


class UsualView(Struct, frozen=True):
    """What New game begins with."""

    edition: int
    players: tuple[str, ...]
    starter: int
    house_rules: list[str]
    options: Options


class OfferView(Struct, frozen=True):
    number: int
    roller: str | None
    camel: str
    value: int
    die: str
    confidence: float
    sure: bool
    doubt_message: Message | None
    already_out: bool
    overtaken: bool
    has_picture: bool
    countdown: float | None  # seconds left


class NoticeView(Struct, frozen=True):
    number: int
    message: Message
    has_picture: bool


class SeatNoticeView(Struct, frozen=True):
    message: Message
    in_play: bool


class Ceremony(Struct, frozen=True):
    shown: int  # how many cards have been turned
    running: bool


class ShowView(Struct, frozen=True):
    kind: ShowKind
    token: str
    edition: int


class SeatView(Struct, frozen=True):
    name: str
    money: int
    last_change: int | None  # in the last leg paid, after the floor at 0
    cards: list[Card]
    cards_in_hand: list[str]
    may_act: bool
    may_confirm: bool  # the first offer is this player's roll, or a computer's
    may_undo: bool
    holds_cards: bool  # or else its player's are on paper
    hints: Hints | None


class StateView(Struct, frozen=True):
    boot: str
    revision: int
    version: int
    phase: PhaseName
    game_id: int | None
    game: GameView | None
    setup: SetupView | None
    usual: UsualView | None
    arrivals: list[str]  # whose phones wait for a seat
    looks: dict[str, int]
    editions: list[EditionView]
    offers: list[OfferView]
    acting: str | None
    picked: str | None
    computer_is: ComputerIs | None  # if one is in turn
    late_rollers: list[str]  # computers that are out of turn, and lack a roll that they asked for
    tidying: bool
    joined_late: bool
    put_right_messages: tuple[Message, ...] | None  # after a correction, in place of other orders
    teaching: bool
    importing: int | None  # per cent
    demo: Literal["offered", "on"] | None
    can_start_demo: bool
    caller: str | None
    ceremony: Ceremony | None
    show: ShowView | None
    notice: NoticeView | None
    events: tuple[Event, ...]
    can_undo: bool
    can_redo: bool
    can_shut_down: bool
    seats: list[str]
    seat_notices: list[SeatNoticeView]
    odds: Odds | None
    health: Health
    warning_messages: list[Message]
    seat: SeatView | UnsetType = UNSET
    arrived_as: str | UnsetType = UNSET
    lost_seat: str | UnsetType = UNSET  # the table freed it, and this phone has taken none since


def _setup(setup: Setup) -> SetupView:
    return SetupView(
        edition=edition_view(setup.edition),
        players=setup.names,
        house_rules=sorted(setup.house_rules),
        options=setup.options,
        stacks=notation.stacks_json(setup.stacks),
        choices={camel: setup.choices(camel) for camel in setup.edition.camels},
        unplaced=setup.unplaced,
        doubtful=sorted(one.camel for one in setup.placed if not one.sure),
        second_roll=setup.second_roll,
        instruction_message=setup.instruction,
        under_way=setup.under_way,
    )


def _usual(state: TableState) -> UsualView | None:
    setup = state.setup if state.setup and state.setup.options.way != "virtual" else state.usual
    if not setup:
        return None
    starter = setup.listed.index(setup.names[0]) if setup.names else 0
    rules = sorted(map(str, setup.house_rules))
    return UsualView(setup.edition_number, setup.listed, starter, rules, setup.options)


def _looks(state: TableState) -> dict[str, int]:
    register, setup = state.register, state.setup
    if state.live and not setup:
        return looks_in(state.live.record, register)
    computers = setup.options.computers if setup else {}
    people = {name: register.called(name) for name in (setup.listed if setup else state.arrivals)}
    return register.looks(
        {n: p for n, p in people.items() if n not in computers} | dict.fromkeys(computers)
    )


def _offers(state: TableState, now: float) -> list[OfferView]:
    views = []
    for ahead, offer in enumerate(state.offers):
        # What will be in the pyramid for a later offer is not known yet.
        position = state.playing().game.position
        position = position.next_leg() if ahead else position
        die, doubt = offer.reading(position), offer.doubt(position)
        views.append(
            OfferView(
                number=offer.number,
                roller=offer.roller,
                camel=die.camel,
                value=die.value,
                die=die.body,
                confidence=round(min(die.confidence, 0.5 if offer.caveats else 1.0), 3),
                sure=not doubt,
                doubt_message=doubt,
                already_out=offer.is_out(position),
                overtaken=offer.is_overtaken,
                has_picture=bool(offer.picture),
                countdown=None if offer.deadline is None else offer.deadline - now,
            )
        )
    return views


def _notice(state: TableState) -> NoticeView | None:
    if not (notice := state.notice):
        return None
    return NoticeView(notice.number, notice.message, bool(state.notice_picture))


def ceremony_view(state: TableState) -> Ceremony | None:
    phase = state.phase
    if not isinstance(phase, Over):
        return None
    record, running = state.any_game().record, phase.due is not None
    return Ceremony(record.cards_turned, running) if running or record.turned is not None else None


def _demo(snapshot: Snapshot) -> Literal["offered", "on"] | None:
    state, camera = snapshot.state, snapshot.camera
    missing = camera.kind == "pi" and camera.problem not in (None, STARTING)
    return "on" if state.demo else "offered" if missing and not state.racing else None


def _seat(snapshot: Snapshot, phone: str | None) -> SeatView | None:
    state = snapshot.state
    name, game = state.seat_of(phone), state.game
    if not name or not game:
        return None
    record = state.any_game().record
    hints = snapshot.odds.private if snapshot.odds else None
    return SeatView(
        name=name,
        **vars(knowledge.own(record, name)),
        may_act=not game.over
        and (state.picked or game.turn) == name
        and name not in record.computers,
        may_undo=bool(state.racing and state.racing.may_take_back == name),
        holds_cards=record.options.cards == "phones" and name not in record.on_paper,
        may_confirm=bool(state.offers) and state.offers[0].roller in (name, state.computer),
        hints=hints if hints and hints.player == name else None,
    )


class _Made(NamedTuple):
    revision: int
    plain: dict[str, Any]
    text: bytes


class Presenter:
    """Makes the state's JSON once a revision, however many pages ask for it together."""

    def __init__(self, can_shut_down: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._can_shut_down, self._clock = can_shut_down, clock
        self._boot = secrets.token_hex(4)  # revisions count afresh after a restart
        self._game: tuple[Record, GameView] | None = None
        self._making = threading.Lock()
        self._shown: _Made | None = None

    def _game_view(self, record: Record) -> GameView:
        made = self._game
        if not made or made[0] is not record:
            made = self._game = (record, game_view(knowledge.known_to(record)))
        return made[1]

    def _public(self, snapshot: Snapshot) -> StateView:
        state, live = snapshot.state, snapshot.state.live
        warnings = [*snapshot.warnings, *[message("odds.failed")] * snapshot.solver_failed]
        warnings += snapshot.camera.faults.values()
        return StateView(
            boot=self._boot,
            revision=snapshot.revision,
            version=state.version,
            phase=_PHASES[type(state.phase)],
            game_id=live.id if live else None,
            game=self._game_view(live.record) if live else None,
            setup=_setup(state.setup) if state.setup else None,
            usual=_usual(state),
            arrivals=list(state.arrivals),
            looks=_looks(state),
            editions=_EDITIONS,
            offers=_offers(state, self._clock()),
            acting=state.acting,
            picked=state.picked,
            computer_is=state.computer_is,
            late_rollers=sorted(state.late_rollers),
            tidying=state.tidying,
            joined_late=bool(state.racing and state.racing.joined_late),
            put_right_messages=state.to_put_right,
            teaching=bool(state.teaching),
            importing=snapshot.importing,
            demo=_demo(snapshot),
            can_start_demo=snapshot.camera.leaves_room_for_demo,
            caller=state.caller,
            ceremony=ceremony_view(state),
            show=ShowView(show.kind, show.token, show.edition) if (show := state.show) else None,
            notice=_notice(state),
            events=state.events,
            can_undo=bool(live and live.can_undo),
            can_redo=bool(live and live.redos),
            can_shut_down=self._can_shut_down,
            seats=[
                name for name in (state.game.names if state.game else ()) if name in state.seated
            ],
            seat_notices=[SeatNoticeView(seats.told(n), n.after > 0) for n in state.seat_notices],
            odds=snapshot.odds.public if snapshot.odds else None,
            health=health_view(snapshot),
            warning_messages=warnings,
        )

    def _made(self, snapshot: Snapshot) -> _Made:
        with self._making:
            if not self._shown or self._shown.revision != snapshot.revision:
                plain = with_english(self._public(snapshot))
                self._shown = _Made(snapshot.revision, plain, msgspec.json.encode(plain))
            return self._shown

    def json(self, snapshot: Snapshot, phone: str | None = None) -> bytes:
        """A phone's own seat adds what only that player may see."""
        shown = self._shown
        if not shown or shown.revision != snapshot.revision:
            shown = self._made(snapshot)
        if seat := _seat(snapshot, phone):
            return msgspec.json.encode(shown.plain | {"seat": with_english(seat)})
        for name in (n for n, waiting in snapshot.state.arrivals.items() if waiting == phone):
            return msgspec.json.encode(shown.plain | {"arrived_as": name})
        if (
            snapshot.state.setup
            and (kept := snapshot.state.seat_of(phone)) in snapshot.state.setup.names
        ):
            key = "lost_seat" if kept in snapshot.state.arrivals else "arrived_as"
            return msgspec.json.encode(shown.plain | {key: kept})
        if lost := snapshot.state.unseated.get(phone or ""):
            return msgspec.json.encode(shown.plain | {"lost_seat": lost})
        return shown.text
