"""Warnings that come from how a repair was entered, which its result alone does not show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.messages import Message, message
from companion.rules.actions import Correction, Finish, LateCard, Match, Roll
from companion.rules.game import Game, hands_in
from companion.rules.hands import turns_held
from companion.rules.history import History, Step
from companion.rules.record import Record
from companion.rules.words import told
from companion.table.changes import AddCard, Change, OwnTile, PutCamel, PutTile, SetPlayer
from companion.table.moments import game_at, is_overtaken, moments
from companion.table.rounds import since_passed_over


def _of_late_roll(history: History, index: int) -> Iterator[Message]:
    """A roll that is given to a player who was passed over may have come before the turns since."""
    step = history.steps[index]
    if step.problem or not isinstance(step.action, Roll) or not (move := step.after.move):
        return
    since = since_passed_over(history.steps[:index], step.action.player)
    if since and (step.ends_leg or move.tile not in (None, *since[0].before.position.tiles)):
        yield message("warns.late_roll", action=told(since[0]))


def of_turn(before: History, after: History, index: int) -> Iterator[Message]:
    if len(after.steps) > len(before.steps) and not isinstance(after.actions[index], LateCard):
        last = replace(before, steps=before.steps[:index]).last_played
        if last and isinstance(last.action, Correction):
            yield message("warns.set_just_before")
    elif len(after.steps) == len(before.steps):
        action = after.actions[index]
        if isinstance(action, Finish) and action.camel and not action.paper:
            yield message("warns.colour_stays")
        if action.player != before.actions[index].player:
            yield from _of_late_roll(after, index)


def of_paper(before: Record, after: History) -> Iterator[Message]:
    """A card that a correction enters has no colour, and so is on paper even for a phone."""
    if before.options.cards == "phones":
        on_phones = {action.player for action in before.history.actions if action.by_phone}
        for name in sorted(replace(before, history=after).on_paper - before.on_paper):
            if name in on_phones:
                yield message("warns.now_on_paper", player=name)


def _writes_over_rolls(history: History, rest: Sequence[Change]) -> bool:
    """Camels that could not be set when they were entered are set now, whatever has been rolled."""
    camels = [change for change in rest if isinstance(change, PutCamel)]
    since = min((place for place, _ in moments(history, camels)), default=len(history.steps))
    return any(isinstance(action, Roll) for action in history.actions[since:])


def _legs_ended(between: Sequence[Step], edited: History) -> set[int]:
    """By these steps as they were played, or only now that there are changes before them."""
    serials = {step.action.serial for step in between}
    steps = (*between, *(step for step in edited.steps if step.action.serial in serials))
    return {step.before.leg for step in steps if step.after.leg != step.before.leg}


def _guessed_owners(
    before: History, edited: History, changes: Sequence[Change], begun: int
) -> Iterator[Message]:
    """Also of a tile that has earned its pound and left the board since."""
    named = {change.space for change in changes if isinstance(change, OwnTile)}
    laid = {change.space for change in changes if isinstance(change, PutTile)} - named
    games = (game_at(before, begun), before.game)
    had_one = {None, *(tile.owner for game in games for tile in game.position.tiles)}
    matches = (action for action in edited.actions[begun:] if isinstance(action, Match))
    owners = {tile.space: tile.owner for match in matches for tile in match.position.tiles}
    for space in sorted(laid & owners.keys()):
        if owners[space] not in had_one:
            yield message("warns.owner_guessed", player=owners[space], space=space)


def _turns_added(old: Game, new: Game) -> int:
    """To this leg, as its tickets show."""
    if new.over or new.leg != old.leg:
        return 0
    return turns_held(hands_in(new, new.leg)) - turns_held(hands_in(old, old.leg))


def of_changes(
    before: History, edited: History, changes: Sequence[Change], rest: Sequence[Change], begun: int
) -> Iterator[Message]:
    """`rest` are those of the changes that could not stand where they were entered."""
    places = [place for place, _ in moments(before, changes)]
    if is_overtaken(before, changes):
        yield message("warns.entered_before")
    if _writes_over_rolls(before, rest):
        yield message("warns.over_rolls")
    if legs := _legs_ended(before.steps[begun : max(places)], edited):
        yield message("warns.two_legs", leg=min(legs))
    yield from _guessed_owners(before, edited, changes, min(places))
    old, new = before.game.turn, edited.game.turn
    if new and old and not any(isinstance(one, SetPlayer) for one in changes):
        if new != old:
            yield message("warns.turn_moves", new=new, old=old)
        elif _turns_added(before.game, edited.game) % len(edited.game.present):
            yield message("warns.check_next", player=new)
    piles = {change.pile for change in changes if isinstance(change, AddCard)}
    if any(card.pile in piles for card in before.game.cards):
        yield message("warns.card_on_top")
