"""Applying what a person meant to the game as it is by then.

A change describes the real table at the moment it was entered. So it goes into the game at that
moment, and moves that were made since are played on top of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from companion.messages import Message, message
from companion.rules import notation
from companion.rules.actions import Finish, Match, Roll, RosterChange, Tile
from companion.rules.entries import FinishEntry, MatchEntry, RecountEntry, Untouched
from companion.rules.errors import CamelUpError
from companion.rules.hands import turns_held
from companion.rules.history import History, Step, is_same
from companion.rules.record import Record
from companion.table import cautions, edits
from companion.table.changes import (
    OF_ONE_LEG,
    OF_THE_RACE,
    AddCard,
    Change,
    GivePyramidTicket,
    Intention,
    PutDie,
    RemoveCard,
    SetMoney,
    TurnRepair,
    Vouch,
)
from companion.table.commands import Edit
from companion.table.draft import Draft
from companion.table.errors import Refused
from companion.table.live_game import LiveGame
from companion.table.moments import fingerprint, game_at, moments


class Repaired(NamedTuple):
    history: History
    what: Message
    first: int  # the index of the first action that it touched
    seen: int | None = None  # how many actions the game had when it was begun
    warnings: Sequence[Message] = ()  # of what it may write over


def _place_after(history: History, serial: int | None) -> int:
    """If that action has been undone since, the one before it will do."""
    serials = [action.serial or 0 for action in history.actions]
    if serial in serials:
        return serials.index(serial) + 1
    return max((n for n, other in enumerate(serials, 1) if other < (serial or 0)), default=0)


def _turn_repaired(record: Record, turn: TurnRepair, opened: int | None) -> Repaired:
    history, action = record.history, turn.action
    index = _place_after(history, turn.turn) - (turn.op != "insert")
    if turn.op != "insert" and (index < 0 or history.actions[index].serial != turn.turn):
        raise Refused("refused.turn_gone")
    if turn.op == "insert" and turn.player not in (None, game_at(history, index).turn):
        raise Refused("refused.gap_gone", player=turn.player)
    if turn.op == "replace" and turn.player:
        action = structs.replace(notation.entry_of(history.actions[index]), player=turn.player)
    while isinstance(action, FinishEntry) and action.no_turn and game_at(history, index).over:
        index -= 1
    edited = edits.edit(record, Edit(0, turn.op, index, action, turn.shift))
    warnings = [*cautions.of_turn(history, edited[0], index), *cautions.of_paper(record, edited[0])]
    if turn.basis not in (None, fingerprint(history.actions[: turn.count])):
        return Repaired(*edited, index, None, [message("warns.corrected_since"), *warnings])
    seen = min((count for count in (turn.count, opened) if count is not None), default=None)
    return Repaired(*edited, index, seen if turn.op == "insert" else None, warnings)


def _next_by_count(history: History, draft: Draft, leg: int, marker: str | None) -> str | None:
    """Who follows a leg's turns, if tickets show that there were more or fewer than were tapped."""
    game, held = draft.game, turns_held(draft.hands(leg))
    steps = [step for step in history.steps if step.before.leg == leg]
    is_plain = not any(isinstance(step.action, Match | RosterChange) for step in steps)
    if game.over or not is_plain or (held == turns_held(Draft.of(game).hands(leg)) and not marker):
        return None
    then = steps[-1].before if steps and leg < game.leg else game
    name = marker or then.names[then.starting_seat]
    others = sum(type(step.action) in (Tile, Finish) for step in steps)
    for _ in range(held + others):
        name = then.after_player(name)
    return name


def _match(draft: Draft, turn: str | None) -> MatchEntry | None:
    """With only what was touched, or None if that is no more than a recount can say."""
    game, was = draft.game, Draft.of(draft.game)
    everything = draft.vouched
    ends_leg = draft.leg_state != "on"
    new_leg = draft.leg != game.leg or ends_leg
    stacks = {space: stack for space, stack in draft.stacks.items() if stack}
    camels, tiles = stacks != was.stacks, (draft.tiles, draft.owners) != (was.tiles, was.owners)
    dice = draft.pyramid != was.pyramid
    marker = draft.roles.get("marker") or (turn or game.turn if draft.leg_state == "paid" else None)
    if not (everything or new_leg or camels or tiles or dice or draft.money or marker):
        return None
    touched: dict[Untouched, object] = {
        "stacks": camels,
        "tiles": tiles or ends_leg,
        "pyramid": dice or ends_leg,
        "turn": turn,
        "flags": None,
    }
    hands = notation.hand_entries(draft.hands(game.leg))
    return MatchEntry(
        stacks,  # type: ignore[arg-type]
        draft.tiles,  # type: ignore[arg-type]
        dict(draft.owners),
        sorted(draft.pyramid),  # type: ignore[arg-type]
        (game.money if draft.vouched else {}) | draft.money,
        hands if everything or ends_leg or dice else None,
        None,
        draft.to_leg,
        marker,
        draft.leg_state == "pay",
        untouched=(*(part for part in touched if not (touched[part] or everything)), "cards"),
        player=turn,
    )


def _edits(history: History, place: int, draft: Draft) -> Iterator[Edit]:
    """Each is to be made in turn, and moves the later ones along by one."""
    game, was, earlier = (
        draft.game,
        Draft.of(draft.game),
        replace(history, steps=history.steps[:place]),
    )
    paid, marker, turn = len(game.legs), None, draft.roles.get("turn")
    is_dealt = draft.hands(game.leg) != was.hands(game.leg)
    if draft.hands(paid) != was.hands(paid):
        settled = max((n for n, s in enumerate(earlier.steps, 1) if s.ends_leg), default=place)
        marker = _next_by_count(earlier, draft, paid, None)
        if turn and settled == place and not is_dealt and not game.over:  # they start the new leg
            marker, turn = turn, None
        hands = notation.hand_entries(draft.hands(paid))
        yield Edit(0, "insert", settled, RecountEntry(paid, hands, marker))
        place += 1
    if game.over:
        return
    if is_dealt and draft.leg == game.leg:
        turn = turn or _next_by_count(earlier, draft, game.leg, marker)
    match = _match(draft, turn)
    if (is_dealt or (turn and not match)) and not (match and match.hands is not None):
        hands = notation.hand_entries(draft.hands(game.leg))
        yield Edit(0, "insert", place, RecountEntry(game.leg, hands, turn))
        place += 1
    if match:
        yield Edit(0, "insert", place, match)


def _with_cards(record: Record, place: int, draft: Draft) -> tuple[History, list[Message]]:
    """Cards come and go as turns do, so that the piles still follow later corrections."""
    history, said, after = record.history, [], len(record.history.steps) - place
    kept = {known for _, _, known in draft.cards}
    for gone in reversed([n for n in range(len(draft.game.cards)) if n not in kept]):
        place = len(history.steps) - after
        history, what = edits.without_card(replace(record, history=history), place, gone)
        said.append(what)
    for player, pile, _ in (card for card in draft.cards if card[2] is None):
        card = FinishEntry(pile, no_turn=True, player=player)  # type: ignore[arg-type]
        adding = Edit(0, "insert", len(history.steps) - after, card)
        history, what = edits.edit(replace(record, history=history), adding)
        said.append(what)
    return history, said


def _entered(record: Record, place: int, made: Sequence[Change]) -> tuple[Record, list[Message]]:
    history, said = _with_cards(record, place, Draft.of(game_at(record.history, place), made))
    place += len(history.steps) - len(record.history.steps)
    made = [change for change in made if not isinstance(change, AddCard | RemoveCard)]
    for edit in list(_edits(history, place, Draft.of(game_at(history, place), made))):
        history, what = edits.edit(replace(record, history=history), edit)
        said.append(what)
    return replace(record, history=history), said


class Progress(NamedTuple):
    record: Record  # with the changes that were made before its last moves
    said: list[Message]
    rest: list[Change]  # which describe the table as it is now
    has_dropped: bool  # some could not stand where they were entered, and mean nothing now


def _parts(changes: list[Change], later: Sequence[Step]) -> list[list[Change]]:
    """What of these might stand before the later steps, the most first.

    A die may still lack its pyramid ticket. If it has been tapped since, its camel was not moved.
    """
    rolled = {s.before.edition.die_of(s.action.camel) for s in later if isinstance(s.action, Roll)}
    is_tapped = any(isinstance(change, PutDie) and change.die in rolled for change in changes)
    no_dice: list[Change] = [
        change for change in changes if not isinstance(change, PutDie | GivePyramidTicket)
    ]
    money: list[Change] = [change for change in changes if isinstance(change, SetMoney)]
    return [part for part in (changes, [] if is_tapped else no_dice, money) if part]


def is_vouched(live: LiveGame, intention: Intention) -> bool:
    """That may not copy a hidden balance."""
    typed = {change.player for change in intention.changes if isinstance(change, SetMoney)}
    last = next((c for c in reversed(intention.changes) if isinstance(c, Vouch)), None)
    return bool(last and last.on) and (live.record.money_shown or typed >= set(live.game.names))


def so_far(live: LiveGame, intention: Intention) -> Progress:
    """Changes that cannot stand where they were entered, half made as they may be, move on."""
    if intention.game != live.id:
        raise Refused("refused.stale", change=message("change.another_game"))
    record, said, rest = live.record, list[Message](), list[Change]()
    steps, has_dropped = live.history.steps, False
    vouched = is_vouched(live, intention)
    meant = [change for change in intention.changes if vouched or not isinstance(change, Vouch)]
    entered = moments(live.history, meant)
    for n, (place, made) in enumerate(entered):
        rest += made
        if place == len(steps):
            continue
        at = len(record.history.steps) - (len(steps) - place)
        for part in _parts(rest, steps[place:]):
            with suppress(CamelUpError):
                edited, words = _entered(record, at, part)
                if len(edited.history.to_repair) <= len(record.history.to_repair):
                    record, said, rest = edited, said + words, [c for c in rest if c not in part]
                    break
        following = entered[n + 1][0] if n + 1 < len(entered) else len(steps)
        unplaced = len(rest)
        if game_at(live.history, following).leg != game_at(live.history, place).leg:
            rest = [change for change in rest if not isinstance(change, OF_ONE_LEG)]
        if any(isinstance(step.action, Roll) for step in steps[place:following]):
            # Their places are now other people's.
            rest = [change for change in rest if not isinstance(change, GivePyramidTicket)]
        has_dropped = has_dropped or len(rest) < unplaced
    return Progress(record, said, rest, has_dropped)


def next_player(record: Record, rest: Sequence[Change]) -> str | None:
    """As these changes would leave it, if they can stand yet."""
    with suppress(CamelUpError):
        record, _ = _entered(record, len(record.history.steps), rest)
    return record.history.game.turn


def _summary(said: Sequence[Message]) -> Message:
    said = [one for one in said if one.code != "change.next_player"] or said
    if all(one == said[0] for one in said):
        return said[0]
    only_tickets = all(one.code == "change.recounted" for one in said)
    return message("change.recounted_both" if only_tickets else "change.matched")


def repaired(live: LiveGame, intention: Intention) -> Repaired:
    record, said, rest, has_dropped = so_far(live, intention)
    if intention.turn:
        return _turn_repaired(live.record, intention.turn, intention.opened)
    if record.history.game.over and any(isinstance(change, OF_THE_RACE) for change in rest):
        raise Refused("refused.race_has_ended")
    record, last = _entered(record, len(record.history.steps), rest)
    if not (said := said + last):
        raise Refused("refused.nothing_changed")
    history = record.history
    pairs = enumerate(zip(history.actions, live.history.actions, strict=False))
    first = next((n for n, pair in pairs if not is_same(*pair)), len(live.history.steps))
    begun = min(place for place, _ in moments(live.history, intention.changes))
    if intention.opened is not None:
        begun = min(begun, intention.opened)  # an entry is decided on before it is made
    warnings = list(cautions.of_changes(live.history, history, intention.changes, rest, begun))
    warnings += [message("warns.left_out")] * has_dropped
    warnings += [message("warns.vouched")] * is_vouched(live, intention)
    return Repaired(history, _summary(said), first, begun, warnings)
