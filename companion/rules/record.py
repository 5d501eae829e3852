"""A game record: a header, then one action a line. See docs/formats.md."""

import json
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Struct

from companion.messages import Message, message
from companion.rules import notation
from companion.rules.actions import Join, LateCard, Match, Recount, RosterChange
from companion.rules.editions import EDITIONS, HouseRule
from companion.rules.entries import Camel, EditionNumber, Level, Name, Serial, Space
from companion.rules.errors import Malformed
from companion.rules.game import Game, new_game
from companion.rules.history import History, Step
from companion.rules.parsing import at, parse, parse_json, wanting, whole
from companion.rules.scoring import Player
from companion.rules.track import Position

FORMAT = 3
MOST_ACTIONS = 2000

OddsChoice = Literal["off", "shown", "after_leg"]
CardsChoice = Literal["paper", "phones"]
# What lies on the table: only the camels, dice, tiles and paper cards; the coins and tickets too;
# the camels and dice of a race without players; or nothing, since the dice are rendered.
Way = Literal["pieces", "cardboard", "race", "virtual"]
Identity = Annotated[str, wanting("wanted.identity", pattern=r"^[\w-]{1,64}\Z")]


class Options(Struct, frozen=True):
    """How the table wants to play. None of it changes a result."""

    odds: OddsChoice = "off"
    hints: bool = False
    hide_money: bool = False
    cards: CardsChoice = "paper"
    auto_confirm: bool = False
    hints_for: Name | None = None  # a handicap: this player's phone gets hints in any case
    computers: dict[str, Level] = {}  # the seats that the engine plays at the start, and how well
    way: Way = "cardboard"

    def among(self, names: Sequence[str]) -> "Options":
        """Raises Malformed if they name someone who is not playing."""
        name = self.hints_for and notation.player_from(self.hints_for, '"hints_for"', names)
        place = message("place.each_key", place='"computers"')
        computers = {notation.player_from(n, place, names): v for n, v in self.computers.items()}
        helped = name if name and name not in computers else None
        way = "race" if not names else "cardboard" if self.way == "race" else self.way
        return msgspec.structs.replace(self, hints_for=helped, computers=computers, way=way)


class SeatChange(Struct, frozen=True):
    """Whoever holds a seat can read its cards, so the game remembers each change of hands."""

    player: Name
    seat: Literal["taken", "left", "freed"]
    after: Annotated[int, whole(0, MOST_ACTIONS)]  # actions


@dataclass(frozen=True)
class Record:
    history: History
    options: Options = field(default_factory=Options)
    started: str | None = None  # by the table's clock, which is only shown
    turned: int | None = None  # finish cards, from the end of the race until all have been
    seat_changes: tuple[SeatChange, ...] = ()
    identity: str | None = None  # the same on every table; see `identity.py`
    demo: bool = False  # it was played with rendered dice
    people: Mapping[str, str] = field(default_factory=dict)  # the identity behind each name
    seconds: int = 0  # of play, if it was timed

    def continued(self, history: History) -> "Record":
        """With another history. A race that ends, even for the second time, has turned no card."""
        turned = self.turned if self.history.game.over else 0
        options = self.options
        if options.hints_for and options.hints_for not in history.game.names:
            options = msgspec.structs.replace(options, hints_for=None)
        changed = replace(self, history=history, options=options)
        return changed.turning(turned if history.game.over else None)

    def turning(self, cards: int | None) -> "Record":
        game = self.history.game
        is_all = cards is not None and game.scored and cards >= len(game.cards)
        return replace(self, turned=None if is_all else cards)

    @property
    def computers(self) -> dict[str, int]:
        """The seats that the engine plays now."""
        levels = {**self.options.computers, **self.history.handed_over}
        return {name: level for name, level in levels.items() if level}

    @property
    def only_computers(self) -> dict[str, int]:
        """The seats that no person has had."""
        return {
            n: v for n, v in self.options.computers.items() if n not in self.history.handed_over
        }

    @property
    def on_paper(self) -> frozenset[str]:
        """Those with a card whose colour the table was not told as it was played."""
        return frozenset(c.player for c in self.history.game.cards if c.paper or not c.camel)

    @property
    def cards_turned(self) -> int:
        """In scoring order. With no count, as many as have their colours."""
        known = len(self.history.game.card_results)
        return known if self.turned is None else min(self.turned, known)

    @property
    def holds_next_card(self) -> bool:
        """Whether the next card to be turned has its colour here, so that nobody need name it."""
        return self.cards_turned < len(self.history.game.card_results)

    @property
    def finished(self) -> bool:
        return self.history.game.scored and self.turned is None

    @property
    def money_shown(self) -> bool:
        return not self.options.hide_money or self.finished or self.cards_turned > 0

    @property
    def odds_shown(self) -> bool:
        odds = self.options.odds
        return odds == "shown" or (odds == "after_leg" and self.history.leg_just_ended)

    @property
    def hints_shown(self) -> bool:
        options, turn = self.options, self.history.game.turn
        return options.hints and options.odds == "shown" and turn not in (None, *self.computers)

    @property
    def lone_player(self) -> str | None:
        """One who plays only against computers, and so needs no phone to keep a card secret."""
        people = [name for name in self.history.game.names if name not in self.only_computers]
        return people[0] if len(people) == 1 and self.options.cards == "phones" else None

    @property
    def hints_on_phone(self) -> bool:
        """Whether the player in turn gets hints of their own, which may use their secrets."""
        turn, options = self.history.game.turn, self.options
        is_helped = turn is not None and turn == options.hints_for
        return is_helped or (self.hints_shown and options.cards == "phones")


class _Opening(Struct):
    """What tells a header of ours from an action or a later release's header."""

    format: Annotated[int, whole(1, 10**6)] = 1
    edition: Any = None
    action: Any = None


class Header(Struct):
    edition: EditionNumber
    players: list[Name]
    stacks: dict[Space, list[Camel]]
    house_rules: frozenset[HouseRule] = frozenset()
    options: Options = Options()
    turned: Annotated[int, whole(0, MOST_ACTIONS)] | None = None
    seat_changes: tuple[SeatChange, ...] = ()
    identity: Identity | None = None
    last_serial: Serial | None = None
    demo: bool = False
    people: dict[Name, Identity] = {}
    seconds: Annotated[int, whole(0, 10**9)] = 0
    started: Any = None
    withheld: Any = None  # what an export left out


def date_if_valid(value: object) -> str | None:
    """To the minute, as the clock on the wall had it. Other programs may use this key otherwise.

    >>> [date_if_valid(one) for one in ("2024-03-09 19:30:59+01:00", "2024-03-09", "2024-13-45")]
    ['2024-03-09T19:30', '2024-03-09T00:00', None]
    """
    try:
        date = datetime.fromisoformat(str(value).strip().upper())
    except ValueError:
        return None
    return date.replace(tzinfo=None).isoformat(timespec="minutes")


def parse_header(value: object) -> Record:
    opening = parse(value, _Opening, message("place.header"))
    if opening.action and not opening.edition:
        raise Malformed("input.header_first")
    if opening.format > FORMAT:
        raise Malformed("input.newer_format", found=opening.format, known=FORMAT)
    header = parse(value, Header, message("place.header"))
    edition = EDITIONS[header.edition]
    names = notation.names_from(header.players, edition)
    stacks = notation.stacks_from(header.stacks, edition)
    position = Position(edition, stacks, frozenset(edition.dice), (), header.house_rules)
    history = History(new_game(position, names), (), header.last_serial or 0)
    return Record(
        history,
        header.options,
        date_if_valid(header.started),
        header.turned,
        header.seat_changes,
        header.identity,
        header.demo,
        header.people,
        header.seconds,
    )


def numbered_lines(text: str) -> list[tuple[int, str]]:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [(n, line) for n, line in enumerate(lines, 1) if line.strip()]


def parse_record(text: str) -> Record:
    """Raises Malformed, with the line, also for an illegal action that is not marked "flagged"."""
    numbered = numbered_lines(text)
    if not numbered:
        raise Malformed("input.empty_record")
    if numbered[0][1].replace('"', "").startswith(("number,leg,", "number;leg;")):
        raise Malformed("input.spreadsheet")
    _check_length(numbered)
    places = [message("place.line", number=number) for number, _ in numbered]
    return _record(places, (parse_json(line) for _, line in numbered))


def record_from(entries: object) -> Record:
    """From a JSON list of what a record's lines would hold. Raises Malformed."""
    if not isinstance(entries, list) or not entries:
        raise Malformed("input.not_a_game")
    _check_length(entries)
    places = [message("place.entry", number=number) for number in range(1, len(entries) + 1)]
    return _record(places, iter(entries))


def _check_length(entries: Sized) -> None:
    if len(entries) > MOST_ACTIONS + 1:
        raise Malformed("input.long_record", most=MOST_ACTIONS)


def _record(places: list[Message], values: Iterator[object]) -> Record:
    with at(places[0]):
        begun = parse_header(next(values))
    actions, excused, everyone = [], [], begun.history.start
    for place in places[1:]:
        with at(place):
            entry = notation.parse_entry(next(values))
            actions.append(action := notation.action_from(entry, everyone))
            excused.append(entry.flagged)
        if isinstance(action, Join) and action.player and action.player not in everyone.names:
            everyone = replace(everyone, players=(*everyone.players, Player(action.player)))
    with at(places[0]):
        begun = replace(begun, options=begun.options.among(everyone.names))
    history = begun.history.with_actions(actions)
    for place, step, flagged in zip(places[1:], history.steps, excused, strict=True):
        if step.problem and not flagged:
            raise Malformed("input.at", place=place, reason=step.problem)
    return replace(begun, history=history).turning(begun.turned if history.game.over else None)


def json_line(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value, str_keys=True), ensure_ascii=False)


def _format_needed(history: History) -> int:
    """The lowest, so that programs that know only the first can read all that they should."""
    kinds = {type(step.action) for step in history.steps}
    corrections = history.actions if kinds & {Match, Recount} else ()
    matches = [action for action in corrections if type(action) is Match]
    if (
        kinds.intersection((LateCard, *get_args(RosterChange)))
        or any(card.void for card in history.game.cards)
        or any(type(action) is Recount and action.next_player for action in corrections)
        or any(match.untouched for match in matches)
    ):
        return 3
    return 2 if Recount in kinds or not all(match.is_board_only for match in matches) else 1


def header_line(record: Record, withheld: Sequence[str] = ()) -> str:
    last, serials = record.history.last_serial, (a.serial for a in record.history.actions)
    start: Game = record.history.start
    header = {
        "format": _format_needed(record.history),
        "edition": start.edition.number,
        "players": start.names,
        "stacks": notation.stacks_json(start.position.stacks),
        "house_rules": sorted(start.position.house_rules),
        "options": record.options,
    }
    optional = {
        "started": record.started or None,
        "turned": record.turned,
        "seat_changes": record.seat_changes or None,
        "identity": record.identity,
        "last_serial": None if not last or last in serials else last,
        "demo": record.demo or None,
        "people": record.people or None,
        "seconds": record.seconds or None,
        "withheld": withheld or None,
    }
    return json_line(header | {key: value for key, value in optional.items() if value is not None})


def step_line(step: Step) -> str:
    return json_line(notation.entry_of(step.action, flagged=bool(step.problem)))


def record_lines(record: Record, withheld: Sequence[str] = ()) -> list[str]:
    """Every colour is included: give `knowledge.known_to(record)` for what may be shown."""
    return [header_line(record, withheld), *map(step_line, record.history.steps)]
