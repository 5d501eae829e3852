"""Warnings for a correction that changes the piles of finish cards."""

from collections.abc import Container, Iterator

from companion.messages import Message, message
from companion.rules.actions import Finish, HandOver, LateCard
from companion.rules.history import History


def _of_unseen_cards(
    before: History, after: History, computers: Container[str]
) -> Iterator[Message]:
    """A phone's or a computer's is on no real pile, and makes a later one of its colour void."""
    was, now = ({(one.serial, one.player) for one in h.actions} for h in (before, after))
    counted = (step.action for step in before.steps if not step.problem)
    for card in (one for one in counted if isinstance(one, Finish)):
        if (card.by_phone or card.player in computers) and (card.serial, card.player) not in now:
            yield message("warns.card_not_on_paper", player=card.player)
    may_hold_one = set()
    for one in after.actions:
        if isinstance(one, HandOver) or (type(one) is Finish and one.by_phone):
            may_hold_one.add(one.player)
        is_new_card = isinstance(one, LateCard) and (one.serial, one.player) not in was
        if is_new_card and one.player in may_hold_one:
            yield message("warns.card_after_own", player=one.player)


def _of_order(before: History, after: History) -> Iterator[Message]:
    """A late card was placed only among the cards that its pile then had."""
    old, new = before.game, after.game
    serials = {action.serial for action in before.actions}
    late = {a.pile for a in after.actions if isinstance(a, LateCard) and a.serial in serials}
    for pile in sorted({card.pile for card in new.cards}):
        was, order = ([c.player for c in game.cards if c.pile == pile] for game in (old, new))
        if order == was:
            continue
        if len(order) > 1:
            yield message("warns.card_order", pile=pile, players=order)
        if order and any(card.paper for card in old.cards if card.pile == pile):
            yield message("warns.check_colours", pile=pile)
        if pile in late and len(order) > len(was):
            yield message("warns.late_card")


def of_piles(before: History, after: History, computers: Container[str]) -> list[Message]:
    return [*_of_unseen_cards(before, after, computers), *_of_order(before, after)]
