"""Between the written entries and the rules' own positions, names and actions."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from companion.messages import message
from companion.rules import entries, track
from companion.rules.actions import (
    Action,
    Card,
    Finish,
    Hand,
    HandOver,
    Join,
    LateCard,
    Leave,
    Match,
    Partner,
    Recount,
    Roll,
    Ticket,
    Tile,
)
from companion.rules.editions import EDITIONS, MOST_PLAYERS, Edition, HouseRule
from companion.rules.entries import (
    MOST_MONEY,
    ActionEntry,
    CardEntry,
    HandEntry,
    MatchEntry,
    PositionEntry,
)
from companion.rules.errors import Malformed
from companion.rules.game import Game
from companion.rules.parsing import Place, at, between, one_of, parse, shown, unwanted
from companion.rules.track import PlacedTile, Position, Stacks

LONGEST_NAME = 40
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell


def stacks_from(written: Mapping[int, Sequence[str]], edition: Edition) -> Stacks:
    for space, stack in written.items():
        for camel in stack:
            one_of(camel, message("place.camel_on", space=space), edition.camels)
    placed = [camel for stack in written.values() for camel in stack]
    for camel in edition.camels:
        if placed.count(camel) != 1:
            raise Malformed("input.camel_once", camel=camel, times=placed.count(camel))
    return track.as_stacks(written)


def _board(
    entry: PositionEntry | MatchEntry,
    edition: Edition,
    house_rules: frozenset[HouseRule],
    owners: Mapping[int, str],
) -> Position:
    listed = edition.dice if entry.pyramid is None else entry.pyramid
    place = message("place.each_entry", place='"pyramid"')
    dice = frozenset(one_of(die, place, edition.dice) for die in listed)
    if len(dice) < len(listed):
        raise Malformed("input.die_twice")
    position = Position(edition, stacks_from(entry.stacks, edition), dice, (), house_rules)
    for space, effect in (entry.tiles or {}).items():
        with at(message("place.tile_on", space=space)):
            owner = owners.get(space)
            if owner and any(tile.owner == owner for tile in position.tiles):
                raise Malformed("input.one_tile", player=owner)
            position = track.place_tile(position, PlacedTile(space, effect, owner))
    return position


def parse_position(value: object) -> Position:
    entry = parse(value, PositionEntry, message("place.position"))
    return _board(entry, EDITIONS[entry.edition], entry.house_rules, {})


def stacks_json(stacks: Stacks) -> dict[int, list[str]]:
    return {space: list(camels) for space, camels in stacks}


def dice_inside(position: Position) -> list[str]:
    return [die for die in position.edition.dice if die in position.pyramid]


def folded(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def names_from(names: Sequence[str], edition: Edition) -> tuple[str, ...]:
    """No names at all means a race without players."""
    if names and not edition.fewest_players <= len(names) <= MOST_PLAYERS:
        limits = {"fewest": edition.fewest_players, "most": MOST_PLAYERS}
        raise Malformed("input.player_count", edition=edition.number, given=len(names), **limits)
    stripped = tuple(map(name_from, names))
    if len(set(map(folded, names))) < len(names):
        raise Malformed("input.same_name")
    return stripped


def name_from(name: str) -> str:
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise Malformed("input.name_length", longest=LONGEST_NAME, found=shown(name))
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name.strip()):
        raise Malformed("input.name_control", found=shown(name))
    return name.strip()


def joining_as(written: str | None, names: Sequence[str]) -> str:
    """A new name, or that of someone who has played in this game."""
    if written is None:
        raise unwanted(None, '"player"', message("wanted.text"))
    return next((name for name in names if folded(name) == folded(written)), name_from(written))


def check_visible(names: Sequence[str]) -> None:
    """For new names only: a stored game must open whatever its names are."""
    for name in names:
        if all(unicodedata.category(c)[0] in "CZM" or c in _BLANK_LETTERS for c in name):
            raise Malformed("input.name_invisible", found=shown(name))


def player_from(written: str | None, place: Place, names: Sequence[str]) -> str:
    if written in names:
        return str(written)
    for name in names:
        if written is not None and folded(written) == folded(name):
            return name
    raise unwanted(written, place, message("wanted.player"))


def _hands(written: Mapping[str, HandEntry], names: Sequence[str]) -> tuple[Hand, ...]:
    hands = tuple(
        Hand(
            player_from(name, message("place.each_key", place='"hands"'), names),
            hand.tickets,
            hand.pyramid_tickets,
            None if hand.partner is None else player_from(hand.partner, '"partner"', names),
        )
        for name, hand in written.items()
    )
    if len({hand.player for hand in hands}) < len(hands):
        raise Malformed("input.same_name")
    return hands


def _card(entry: CardEntry, game: Game) -> Card:
    camel = one_of(str(entry.camel), '"camel"', game.edition.racers) if entry.camel else None
    return Card(
        player_from(entry.player, '"player"', game.names),
        entry.pile,
        camel,
        entry.paper and bool(camel),
    )


def _match(entry: MatchEntry, game: Game) -> Match:
    house_rules, names = game.position.house_rules, game.names
    lowest = -MOST_MONEY if HouseRule.ALLOW_DEBT in house_rules else 0
    each_name = message("place.each_key", place='"money"')
    money = tuple(
        (
            player_from(name, each_name, names),
            between(amount, message("place.money_of", player=name), lowest, MOST_MONEY),
        )
        for name, amount in (entry.money or {}).items()
    )
    given = entry.tile_owners or {}
    owners = {
        space: player_from(given.get(space), message("place.owner_of", space=space), names)
        for space in (entry.tiles or {} if names else ())
    }
    marker, cards = entry.starting_marker, entry.face_down
    return Match(
        _board(entry, game.edition, house_rules, owners),
        tuple(dict(money).items()),
        None if entry.hands is None else _hands(entry.hands, names),
        None if cards is None else tuple(_card(card, game) for card in cards),
        entry.to_leg,
        None if marker is None else player_from(marker, '"starting_marker"', names),
        entry.end_leg,
        entry.untouched,
        money_lost=entry.money_withheld and not money,
    )


def action_from(entry: ActionEntry, game: Game) -> Action:
    """An action in terms of this game's camels and players. It may still be illegal."""

    def camel(written: str) -> str:
        return one_of(written, '"camel"', game.edition.camels)

    action: Action
    match entry:
        case entries.RollEntry():
            action = Roll(camel(entry.camel), entry.value)
        case entries.TicketEntry():
            action = Ticket(camel(entry.camel))
        case entries.TileEntry():
            action = Tile(entry.space, entry.effect)
        case entries.FinishEntry():
            action = (LateCard if entry.no_turn else Finish)(
                entry.pile,
                entry.camel and camel(entry.camel),
                paper=entry.paper and bool(entry.camel),
            )
        case entries.PartnerEntry():
            action = Partner(player_from(entry.other, '"with"', game.names))
        case MatchEntry():
            action = _match(entry, game)
        case entries.RecountEntry():
            turn = entry.next_player and player_from(entry.next_player, '"next_player"', game.names)
            action = Recount(entry.of_leg, _hands(entry.hands, game.names), turn)
        case entries.JoinEntry():
            after = None if entry.after is None else player_from(entry.after, '"after"', game.names)
            name = joining_as(entry.player, game.names)
            return Join(after, entry.money, player=name, leg=entry.leg, serial=entry.serial)
        case entries.LeaveEntry():
            action = Leave()
        case entries.HandOverEntry():
            action = HandOver(entry.level)
    in_turn = entry.player is None and not isinstance(action, Leave | HandOver)
    player = None if in_turn else player_from(entry.player, '"player"', game.names)
    action = replace(action, by_phone=entry.by_phone, keeps_turn=entry.keeps_turn)
    return replace(action, player=player, leg=entry.leg, serial=entry.serial)


def parse_entry(value: object) -> ActionEntry:
    entry: ActionEntry = parse(value, ActionEntry, message("place.action"))
    return entry


_ENTRIES: dict[type, type[ActionEntry]] = {
    Roll: entries.RollEntry,
    Ticket: entries.TicketEntry,
    Tile: entries.TileEntry,
    Finish: entries.FinishEntry,
    LateCard: entries.FinishEntry,
    Partner: entries.PartnerEntry,
    Match: MatchEntry,
    Recount: entries.RecountEntry,
    Join: entries.JoinEntry,
    Leave: entries.LeaveEntry,
    HandOver: entries.HandOverEntry,
}


def hand_entries(hands: Sequence[Hand]) -> dict[str, HandEntry]:
    return {h.player: HandEntry(h.tickets, h.pyramid_tickets, h.partner) for h in hands}  # type: ignore[arg-type]


def entry_of(action: Action, flagged: bool = False) -> ActionEntry:
    written = {name: value for name, value in vars(action).items() if name != "picture"}
    if written.get("hands") is not None:
        written["hands"] = hand_entries(written["hands"])
    if isinstance(action, LateCard):
        written["no_turn"] = True
    if isinstance(action, Match):
        position, cards = written.pop("position"), written.pop("cards")
        hidden, lost = written.pop("money_hidden"), written.pop("money_lost")
        written |= {
            "face_down": None
            if cards is None
            else [CardEntry(c.player, c.pile, c.camel, c.paper) for c in cards],
            "stacks": stacks_json(position.stacks),
            "tiles": {tile.space: tile.effect for tile in position.tiles},
            "tile_owners": {tile.space: tile.owner for tile in position.tiles if tile.owner},
            "pyramid": dice_inside(position),
            "money": {} if hidden else dict(action.money),
            "money_withheld": hidden or lost,
        }
    return _ENTRIES[type(action)](**written, flagged=flagged)


def action_json(action: Action) -> dict[str, Any]:
    """What was done, without its serial or the device that it came from."""
    written: dict[str, Any] = msgspec.to_builtins(entry_of(action), str_keys=True)
    return {key: value for key, value in written.items() if key not in ("serial", "by_phone")}
