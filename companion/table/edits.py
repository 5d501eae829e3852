"""Corrections to a game's past. Each gives a new history and says what it did."""

from dataclasses import replace

from companion.rules import notation, words
from companion.rules.actions import PILES, Action, Finish
from companion.rules.fields import Json, integer, word
from companion.rules.history import History, Step, without_secrets
from companion.table.errors import Refused


def told(step: Step) -> str:
    """A step in words that anyone may hear."""
    return words.sentence(without_secrets([step.action])[0], step.before)


def _entered(data: object, history: History, old: Action | None) -> Action:
    """A card's colour cannot be entered this way, but a card that changes pile keeps its own."""
    action = replace(notation.parse_action(data, history.start), leg=old.leg if old else None)
    if old and not action.player:
        action = replace(action, player=old.player)
    if isinstance(action, Finish):
        own = old.camel if isinstance(old, Finish) and old.player == action.player else None
        return replace(action, camel=own)
    return action


def edit(history: History, request: Json) -> tuple[History, str]:
    """Insert, replace or delete at `index`, or `reflow`: let legs from there end by their dice."""
    actions = list(history.actions)
    operation = word(request.get("op"), '"op"', ("insert", "replace", "delete", "reflow"))
    index = integer(request.get("index"), '"index"', 0, len(actions) - (operation != "insert"))
    if operation == "delete":
        del actions[index]
        return history.with_actions(actions), f"Deleted: {told(history.steps[index])}"
    if operation == "reflow":
        actions[index:] = [replace(action, leg=None) for action in actions[index:]]
        return history.with_actions(actions), "Let the short leg run on"
    old = actions.pop(index) if operation == "replace" else None
    actions.insert(index, _entered(request.get("action"), history, old))
    edited = history.with_actions(actions)
    step = edited.steps[index]
    if step.problem:
        raise Refused(step.problem)
    return edited, f"{'Corrected' if old else 'Added'}: {told(step)}"


def reveal(history: History, request: Json) -> tuple[History, str]:
    """Give the colour of a finish card, counted in scoring order.

    If its player's card of that colour was turned already, that one is asked about again.
    """
    game, actions = history.game, list(history.actions)
    if not game.over or not game.cards:
        raise Refused("finish cards are turned over when the race has ended")
    played = {
        n: a
        for n, a in enumerate(actions)
        if isinstance(a, Finish) and not history.steps[n].problem
    }
    order = sorted(played, key=lambda n: PILES.index(played[n].pile))
    chosen = order[integer(request.get("card"), '"card"', 0, len(order) - 1)]
    camel, player = (
        word(request.get("camel"), '"camel"', game.edition.racers),
        played[chosen].player,
    )
    for n, card in played.items():
        if n == chosen or (card.player, card.camel) == (player, camel):
            actions[n] = replace(card, camel=camel if n == chosen else None)
    return history.with_actions(actions), f"{player}'s {played[chosen].pile} card is {camel}"
