"""A game record: a header, then one action a line. See docs/formats.md."""

import json
from dataclasses import dataclass, field, fields, replace

from companion.rules import notation
from companion.rules.errors import Malformed
from companion.rules.fields import Json, at, boolean, integer, keyed, parse_json, word
from companion.rules.game import Game, new_game
from companion.rules.history import History
from companion.rules.track import Position

FORMAT = 1
MOST_ACTIONS = 2000
_CHOICES = {"odds": ("off", "shown", "after_leg"), "cards": ("paper", "phones")}


@dataclass(frozen=True)
class Options:
    """How the table wants to play. None of it changes a result."""

    odds: str = "off"
    hints: bool = False
    hide_money: bool = False
    cards: str = "paper"
    auto_confirm: bool = False

    def updated(self, value: object) -> "Options":
        given, options = keyed(value, '"options"'), self
        for name in (option.name for option in fields(self) if option.name in given):
            what, choices = f'the option "{name}"', _CHOICES.get(name)
            choice = word(given[name], what, choices) if choices else boolean(given[name], what)
            options = replace(options, **{name: choice})  # type: ignore[arg-type]
        return options


@dataclass(frozen=True)
class Record:
    history: History
    options: Options = field(default_factory=Options)


def parse_header(value: object) -> tuple[Game, Options]:
    header = keyed(value, "the header")
    if "action" in header and "edition" not in header:
        raise Malformed("the record must begin with its header, not with an action")
    if integer(header.get("format", FORMAT), '"format"', 1, 10**6) > FORMAT:
        raise Malformed(f"format {header['format']} needs a newer camelup; this one reads {FORMAT}")
    edition = notation.parse_edition(header.get("edition"))
    names = notation.parse_names(header.get("players"), edition)
    stacks = notation.parse_stacks(header.get("stacks"), edition)
    house_rules = notation.parse_house_rules(header.get("house_rules"))
    position = Position(edition, stacks, frozenset(edition.dice), (), house_rules)
    return new_game(position, names), Options().updated(header.get("options") or {})


def parse_record(text: str) -> Record:
    """Raises Malformed, with the line, also for an illegal action that is not marked "flagged"."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbered = [(f"line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        raise Malformed("the record is empty")
    if len(numbered) > MOST_ACTIONS + 1:
        raise Malformed(f"a record holds at most {MOST_ACTIONS} actions")
    with at(numbered[0][0]):
        start, options = parse_header(parse_json(numbered[0][1]))
    actions, excused = [], []
    for place, line in numbered[1:]:
        with at(place):
            data = keyed(parse_json(line), "an action")
            actions.append(notation.parse_action(data, start))
            excused.append(data.get("flagged") is True)
    history = History(start).with_actions(actions)
    for (place, _), step, flagged in zip(numbered[1:], history.steps, excused, strict=True):
        if step.problem and not flagged:
            raise Malformed(f"{place}: {step.problem}")
    return Record(history, options)


def header_json(start: Game, options: Options) -> Json:
    return {
        "format": FORMAT,
        "edition": start.edition.number,
        "players": list(start.names),
        "stacks": notation.stacks_json(start.position.stacks),
        "house_rules": sorted(start.position.house_rules),
        "options": vars(options),
    }


def record_lines(record: Record) -> list[str]:
    """Every colour is included: give `history.known_to(None)` for what may be shown."""
    rows = [header_json(record.history.start, record.options)]
    for step in record.history.steps:
        rows.append(notation.action_json(step.action) | ({"flagged": True} if step.problem else {}))
    return [json.dumps(row, ensure_ascii=False) for row in rows]


def result_json(history: History) -> Json:
    """How a game stands, as `camelup replay` gives it."""
    game = history.game
    return {
        "money": game.money,
        "stacks": notation.stacks_json(game.position.stacks),
        "ranking": list(game.position.ranking),
        "turn": None if game.over else game.turn,
        "over": game.over,
        "winners": game.winners,
        "legs": [{"payouts": {a.player: a.payout for a in leg.accounts}} for leg in game.legs],
        "provisional": history.provisional,
    }
