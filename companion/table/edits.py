"""Corrections to a game's past. Each gives a new history and says what it did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.messages import Message, message
from companion.rules import notation
from companion.rules.actions import (
    Action,
    Finish,
    HandOver,
    Join,
    LateCard,
    Match,
    NoTurn,
    Recount,
    Roll,
    RosterChange,
)
from companion.rules.carrying import carried, turn_is_counted
from companion.rules.entries import ActionEntry, JoinEntry
from companion.rules.game import holders_in
from companion.rules.history import History, Step
from companion.rules.knowledge import without_secrets
from companion.rules.parsing import between, unwanted
from companion.rules.record import Record
from companion.rules.renaming import names_in
from companion.rules.words import told
from companion.table.commands import Edit
from companion.table.errors import Refused
from companion.table.latecomers import with_players_there
from companion.table.moments import game_at
from companion.table.rounds import with_turn_kept


def _entered(entry: ActionEntry | None, history: History, old: Action | None) -> Action:
    """A card's colour cannot be entered this way, but a phone's card keeps its own."""
    if not entry:
        raise unwanted(None, '"action"', message("wanted.object"))
    (action,) = without_secrets([notation.action_from(entry, history.game)])
    action = replace(action, leg=old.leg if old else None, serial=old.serial if old else None)
    if isinstance(action, Join) and action.player not in history.game.names:
        notation.check_visible([str(action.player)])
    if old and not action.player:
        action = replace(action, player=old.player)
    action = replace(action, by_phone=False, keeps_turn=False)
    if old and old.player == action.player:
        action = replace(action, by_phone=old.by_phone, keeps_turn=old.keeps_turn)
    if isinstance(action, Finish) and isinstance(old, LateCard):
        action = LateCard(**vars(action))
    if isinstance(action, Finish) and isinstance(old, Finish) and old.player == action.player:
        # A paper card's colour was read off the pile that it was thought to be on.
        is_kept = not old.paper or old.pile == action.pile
        return replace(action, camel=old.camel, paper=old.paper) if is_kept else action
    if isinstance(action, Roll) and isinstance(old, Roll):
        return replace(action, picture=old.picture)
    return action


def _pinned(step: Step) -> Action:
    """Its action, tied to the leg in which it now lies, so that another edit merges no legs."""
    action, leg = step.action, step.before.leg
    return replace(action, leg=leg) if (action.leg or 0) < leg else action


def _check_names(history: History) -> None:
    """Nobody may be named before they have joined, even by a flagged action."""
    known = set(history.start.names)
    for action in (s.action for s in history.steps if s.problem or isinstance(s.action, NoTurn)):
        known |= {str(action.player)} if isinstance(action, Join) else set()
        for name in set(names_in(action)) - known:
            raise Refused("refused.not_joined_yet", player=name)


def _asked_as(history: History, index: int) -> tuple[str | None, int]:
    """A paper card's colour is named for a player's first card on a pile, or second, and so on."""
    card, earlier = history.actions[index], history.actions[:index]
    assert isinstance(card, Finish)
    on_paper = (one for one in earlier if isinstance(one, Finish) and (one.paper or not one.camel))
    return card.player, sum((one.player, one.pile) == (card.player, card.pile) for one in on_paper)


def _rewritten(
    history: History, index: int, entered: Sequence[Action], later: Sequence[Action]
) -> History:
    """With these actions from `index` on. Nothing set by hand later undoes the correction."""
    edited = history.spliced(index, len(history.steps), [*entered, *later])
    _check_names(edited)
    places = {action.serial: n for n, action in enumerate(history.actions)}
    for n, kept in enumerate(later):
        was, place = places[kept.serial], index + len(entered) + n
        within = history.steps[index].before.leg if place == was else None
        action = carried(history.steps[was], edited.steps[place], within)
        if isinstance(action, Finish) and action.paper:
            is_misread = _asked_as(history, was) != _asked_as(edited, place)
            action = replace(action, camel=None, paper=False) if is_misread else action
        if action != edited.steps[place].action:  # the players of the rest may still follow it
            edited = edited.spliced(place, len(edited.steps), [action, *later[n + 1 :]])
    return edited.with_actions(map(_pinned, edited.steps))


def _with_levels(record: Record, history: History) -> Iterator[tuple[Action, int | None]]:
    """Each action, and the level of the computer that had its player's seat by then, if any."""
    levels: dict[str, int | None] = dict(record.options.computers)
    for action in history.actions:
        if isinstance(action, HandOver):
            levels[str(action.player)] = action.level
        yield action, levels.get(str(action.player))


def _in_turn(steps: Sequence[Step], record: Record, entered: Sequence[Action]) -> Iterator[Action]:
    """The actions, without their players as far as the first whose player was not just in turn."""
    following = True
    by_computers = {one.serial for one, level in _with_levels(record, record.history) if level}
    match [*entered[-1:], *(step.action for step in steps[:1])]:
        case [Roll(serial=None, player=name), Roll() as later] if name in (None, later.player):
            by_computers.discard(later.serial)  # it took the next player's die for its own
    for step in steps:
        action = _pinned(step)
        is_untouched = isinstance(action, Match) and "turn" in action.untouched
        leaves_the_turn = is_untouched or step.keeps_turn
        if isinstance(action, LateCard | RosterChange) or leaves_the_turn or turn_is_counted(step):
            yield action
            continue
        has_colour = isinstance(action, Finish) and bool(action.camel) and not action.paper
        from_phone = action.by_phone or (record.options.cards == "phones" and has_colour)
        surely_theirs = from_phone or action.serial in by_computers
        if isinstance(action, Match) or surely_theirs or action.player != step.before.turn:
            following = following and isinstance(action, Recount)
        yield replace(action, player=None) if following else action


def _is_entered_again(steps: Sequence[Step], index: int) -> bool:
    match [step.action for step in steps[index : index + 2]]:
        case [Roll() as roll, Roll() as again]:
            return (roll.camel, roll.value) == (again.camel, again.value)
    return False


def _is_missing_die(history: History, index: int, entered: Action) -> bool:
    """Whether a move that follows a short leg is changed into a roll which that leg lacks."""
    step, game = history.steps[index], game_at(history, index)
    if not step.short_leg or isinstance(step.action, Roll) or not isinstance(entered, Roll):
        return False
    return game.edition.die_of(entered.camel) in game.position.pyramid


def _given_to_a_computer(record: Record, edited: History, first_later: int) -> int | None:
    """The index of the first card, or shifted turn, that is newly a computer's."""
    players = {action.serial: action.player for action in record.history.actions}
    for index, (action, level) in enumerate(_with_levels(record, edited)):
        is_new = players.get(action.serial) != action.player
        is_shifted = index >= first_later and not isinstance(action, NoTurn)
        if (is_shifted or isinstance(action, Finish)) and is_new and level:
            return index
    return None


def _edited(record: Record, request: Edit, index: int, shifted: int) -> History:
    """Of the later actions, at most the first `shifted` move to other players."""
    history, op = record.history, request.op
    steps = history.steps
    old = _pinned(steps[index]) if op == "replace" else None
    entered = [] if op in ("delete", "reflow") else [_entered(request.action, history, old)]
    if old and _is_missing_die(history, index, entered[0]):
        entered = [replace(entered[0], leg=None)]
    later: Sequence[Step] = steps[index + (op in ("replace", "delete")) :]
    entered, later = with_players_there(history, index, entered, later)
    actions = [*_in_turn(later[:shifted], record, entered), *map(_pinned, later[shifted:])]
    if op == "reflow":
        actions = [replace(action, leg=None) for action in actions]
    elif op == "delete" and request.shift and _is_entered_again(steps, index):
        # The copy ends this leg. The table may have paid the next a die early, so that is flagged.
        actions[0] = replace(actions[0], leg=None)
    edited = _rewritten(history, index, entered, actions)
    # A computer makes only its own moves, and it would have to invent the colour of a card.
    if (card := _given_to_a_computer(record, edited, index + len(entered))) is None:
        return edited
    if not 0 <= card - index - len(entered) < shifted:
        raise Refused("refused.computer_plays", player=edited.actions[card].player)
    return _edited(record, request, index, card - index - len(entered))


def _unknown_cards(record: Record, history: History) -> int:
    cards = history.game.cards
    return sum(card.player in record.only_computers and not card.camel for card in cards)


def edit(record: Record, request: Edit) -> tuple[History, Message]:
    """Insert, replace or delete at `index`, or `reflow`: let legs from there end by their dice."""
    steps, op = record.history.steps, request.op
    index = between(request.index, '"index"', 0, len(steps) - (op != "insert"))
    edited = _edited(record, request, index, len(steps) if request.shift else 0)
    edited = with_turn_kept(edited, record.computers)
    if _unknown_cards(record, edited) > _unknown_cards(record, record.history):
        raise Refused("refused.computers_cards")
    if op in ("delete", "reflow"):
        deleted = message("change.deleted", action=told(steps[index]))
        return edited, deleted if op == "delete" else message("change.reflowed")
    if isinstance(edited.actions[index], Join) and not isinstance(request.action, JoinEntry):
        index += 1  # its player's coming has moved in front of it
    step = edited.steps[index]
    if step.problem:
        raise Refused("refused.because", reason=step.problem)
    if isinstance(step.action, LateCard) and any(one.sets_cards for one in edited.steps[index:]):
        raise Refused("refused.piles_set_later")
    if isinstance(step.action, Recount):
        leg, player = step.action.of_leg, step.action.next_player
        if player and holders_in(step.before, leg) == holders_in(step.after, leg):
            return edited, message("change.next_player", player=player)
        return edited, message("change.recounted", leg=leg)
    if isinstance(step.action, Match):
        return edited, message("change.matched")
    added = "change.corrected" if op == "replace" else "change.added"
    return edited, message(added, action=told(step))


def without_card(record: Record, before: int, place: int) -> tuple[History, Message]:
    """Take away one of the cards that lie after the first `before` actions, and no other."""
    history = record.history
    index, within = replace(history, steps=history.steps[:before]).card_sources[place]
    step = history.steps[index]
    if not isinstance(step.action, Match):
        return edit(record, Edit(0, "delete", index))
    cards = step.after.cards[:within] + step.after.cards[within + 1 :]
    match = replace(step.action, cards=cards)
    return history.spliced(index, index + 1, [match]), message("change.matched")
