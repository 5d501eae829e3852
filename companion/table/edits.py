"""Corrections to a game's past. Each gives a new history and says what it did."""

from dataclasses import replace

from companion.messages import Message, message
from companion.rules import notation
from companion.rules.actions import PILES, Action, Finish
from companion.rules.entries import ActionEntry
from companion.rules.history import History
from companion.rules.parsing import between, one_of, unwanted
from companion.rules.words import told
from companion.table.commands import Edit, Reveal
from companion.table.errors import Refused


def _entered(entry: ActionEntry | None, history: History, old: Action | None) -> Action:
    """A card's colour cannot be entered this way, but a card that changes pile keeps its own."""
    if not entry:
        raise unwanted(None, '"action"', message("wanted.object"))
    action = replace(notation.action_from(entry, history.start), leg=old.leg if old else None)
    if old and not action.player:
        action = replace(action, player=old.player)
    if isinstance(action, Finish):
        own = old.camel if isinstance(old, Finish) and old.player == action.player else None
        return replace(action, camel=own)
    return action


def edit(history: History, request: Edit) -> tuple[History, Message]:
    """Insert, replace or delete at `index`, or `reflow`: let legs from there end by their dice."""
    steps = history.steps
    index = between(request.index, '"index"', 0, len(steps) - (request.op != "insert"))
    if request.op == "delete":
        what = message("change.deleted", action=told(steps[index]))
        return history.spliced(index, index + 1, []), what
    if request.op == "reflow":
        loosened = [replace(step.action, leg=None) for step in steps[index:]]
        return history.spliced(index, len(steps), loosened), message("change.reflowed")
    old = steps[index].action if request.op == "replace" else None
    edited = history.spliced(index, index + bool(old), [_entered(request.action, history, old)])
    step = edited.steps[index]
    if step.problem:
        raise Refused("refused.because", reason=step.problem)
    return edited, message("change.corrected" if old else "change.added", action=told(step))


def reveal(history: History, request: Reveal) -> tuple[History, Message]:
    """Give the colour of a finish card, counted in scoring order.

    If its player's card of that colour was turned already, that one is asked about again.
    """
    game, actions = history.game, list(history.actions)
    if not game.over or not game.cards:
        raise Refused("refused.cards_face_down")
    played = {
        n: a
        for n, a in enumerate(actions)
        if isinstance(a, Finish) and not history.steps[n].problem
    }
    order = sorted(played, key=lambda n: PILES.index(played[n].pile))
    chosen = order[between(request.card, '"card"', 0, len(order) - 1)]
    camel, player = one_of(request.camel, '"camel"', game.edition.racers), played[chosen].player
    for n, card in played.items():
        if n == chosen or (card.player, card.camel) == (player, camel):
            actions[n] = replace(card, camel=camel if n == chosen else None)
    what = message("change.card_turned", player=player, pile=played[chosen].pile, camel=camel)
    return history.with_actions(actions), what
