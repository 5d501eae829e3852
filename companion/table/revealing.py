"""Turning the finish cards over, which writes each colour where its card was played."""

from dataclasses import replace

from companion.messages import message
from companion.rules.actions import PILES, Action, Card, Finish, Match
from companion.rules.history import History
from companion.rules.knowledge import known_to
from companion.rules.parsing import between, one_of
from companion.table import commands, events
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.state import Over, TableState

_PAUSE, _CALLED_PAUSE = 1.5, 3.8  # seconds after each card, without and with a caller


def _face_down_again(action: Action, card: Card) -> Action:
    def is_it(other: Finish | Card) -> bool:
        is_held = card.paper and not other.paper  # then this one is void instead
        return (other.player, other.camel) == (card.player, card.camel) and not is_held

    if isinstance(action, Match) and action.cards:
        cards = (
            replace(one, camel=None, paper=False) if is_it(one) else one for one in action.cards
        )
        return replace(action, cards=tuple(cards))
    return (
        replace(action, camel=None, paper=False)
        if isinstance(action, Finish) and is_it(action)
        else action
    )


def _turned(history: History, played: int, card: Card) -> History:
    """If its player's card of that colour was turned already, that one is asked about again."""
    actions = [s.action if s.problem else _face_down_again(s.action, card) for s in history.steps]
    index, place = history.card_sources[played]
    match source := actions[index]:
        case Finish():
            actions[index] = replace(source, camel=card.camel, paper=card.paper)
        case Match(cards=tuple(cards)):
            actions[index] = replace(source, cards=(*cards[:place], card, *cards[place + 1 :]))
    return history.with_actions(actions)


def reveal(state: TableState, command: commands.Reveal, origin: Origin) -> TableState:
    """Name a paper card, or change one whose colour is known."""
    live = state.playing()
    game = live.game
    if not game.over or not game.cards:
        raise Refused("refused.cards_face_down")
    in_order = sorted(range(len(game.cards)), key=lambda n: PILES.index(game.cards[n].pile))
    played = in_order[between(command.card, '"card"', 0, len(in_order) - 1)]
    old, camel = game.cards[played], one_of(command.camel, '"camel"', game.edition.racers)
    if old.camel and old.player in live.record.only_computers:
        raise Refused("refused.computers_card", player=old.player)
    history = _turned(
        live.history, played, Card(old.player, old.pile, camel, old.paper or not old.camel)
    )
    what = message("change.card_turned", player=old.player, pile=old.pile, camel=camel)
    turned = state.with_game(live.changed(history, what), what)
    if old.camel is None:
        count = max(live.record.turned or 0, command.card + 1)
        turned = _with_turned(turned, count, origin.now + _pause(state))
    for was, now in zip(game.cards, history.game.cards, strict=True):
        if was.camel and not now.camel:
            said = message("notice.card_again", player=was.player, pile=was.pile, camel=camel)
            turned = turned.saying(said)
    if old.player in live.record.only_computers:
        turned = turned.saying(message("notice.card_guessed", player=old.player))
    return _announced(state, turned)


def _with_turned(state: TableState, cards: int, due: float | None) -> TableState:
    live = state.any_game()
    return replace(state, live=replace(live, record=live.record.turning(cards)), phase=Over(due))


def _announced(before: TableState, after: TableState) -> TableState:
    return after.announcing(
        *events.of_cards(*(known_to(s.any_game().record) for s in (before, after)))
    )


def _pause(state: TableState) -> float:
    return _CALLED_PAUSE if state.caller else _PAUSE


def has_cards_to_turn(state: TableState) -> bool:
    """Whether the ceremony has come to a card that nobody needs to name."""
    return isinstance(state.phase, Over) and state.any_game().record.holds_next_card


def next_card(state: TableState, now: float) -> TableState:
    """One step of the ceremony: a card, a wait for a paper one, or the podium."""
    if not has_cards_to_turn(state):
        return replace(state, phase=Over())
    count = state.any_game().record.cards_turned + 1
    return _announced(state, _with_turned(state, count, now + _pause(state)))


def turn_cards(state: TableState, command: commands.TurnCards, origin: Origin) -> TableState:
    """Secrets wait for this, so that a race that was ended by mistake gives none away."""
    if not isinstance(state.phase, Over) or (state.phase.due and not command.at_once):
        return state
    if command.at_once and has_cards_to_turn(state):
        return _announced(state, _with_turned(state, len(state.any_game().game.card_results), None))
    return next_card(state, origin.now)
