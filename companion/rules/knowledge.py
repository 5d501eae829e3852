"""What each viewer may know of a game. Every view, export, hint and computer player starts here.

There are two secrets: the colour of a finish card until it has been turned, and, if the table
chose to hide them, the balances until the first card has.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from companion.rules.actions import Action, Card, Finish, Match
from companion.rules.game import Game
from companion.rules.history import History, Step
from companion.rules.record import Record
from companion.rules.scoring import in_scoring_order


@dataclass(frozen=True)
class Known(Record):
    """A record with no colour that its viewer may not know. Only `known_to` makes one.

    Its games still count everyone's money, which may be passed on only if `money_shown`.
    """

    card_is_due: bool = False  # the next card to be turned is one whose colour the table holds
    lone_hand: list[str] | None = None  # the unplayed cards of the one person among computers
    with_paper: frozenset[str] = frozenset()  # `on_paper`, which the colours here cannot tell


@dataclass(frozen=True)
class Own:
    """What only one player knows."""

    money: int
    last_change: int | None  # in the last leg paid, after the floor at 0
    cards: list[Card]
    cards_in_hand: list[str]


def _with_only(is_known: Callable[[Card], bool], cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card if is_known(card) else Card(card.player, card.pile, None) for card in cards)


def _action(action: Action, is_known: Callable[[Card], bool], money_shown: bool) -> Action:
    if isinstance(action, Finish) and action.camel:
        card = Card(action.player or "", action.pile, action.camel, action.paper)
        return action if is_known(card) else replace(action, camel=None, paper=False)
    if isinstance(action, Match):
        if action.money and not money_shown:
            blanks = tuple((name, 0) for name, _ in action.money)
            action = replace(action, money=blanks, money_hidden=True)
        return replace(action, cards=action.cards and _with_only(is_known, action.cards))
    return action


def without_secrets(actions: Iterable[Action], money_shown: bool = True) -> list[Action]:
    """With no card's colour at all."""
    return [_action(action, lambda _: False, money_shown) for action in actions]


def _face(card: Card) -> tuple[object, ...]:
    return card.player, card.pile, card.camel, card.paper


def _history(record: Record, turned: Collection[object], player: str | None) -> History:
    """Nothing is replayed, so what is legal, flagged or paid stays as it is."""
    money_shown = record.money_shown

    def is_known(card: Card) -> bool:
        return card.player == player or _face(card) in turned

    @cache
    def known_cards(cards: tuple[Card, ...]) -> tuple[Card, ...] | None:
        return None if (known := _with_only(is_known, cards)) == cards else known

    def known_game(game: Game) -> Game:
        return replace(game, cards=cards) if (cards := known_cards(game.cards)) else game

    steps, last, known_last = [], record.history.start, record.history.start
    for step in record.history.steps:
        before = known_last if step.before is last else known_game(step.before)
        last, known_last = step.after, known_game(step.after)
        action = _action(step.action, is_known, money_shown)
        same = action is step.action and before is step.before and known_last is last
        steps.append(
            step if same else Step(action, before, known_last, step.problem, step.short_leg)
        )
    return replace(record.history, steps=tuple(steps))


def known_to(record: Record, player: str | None = None) -> Known:
    """The game as one player knows it, or with none, as the table's page and the television do."""
    game, turned, lone = record.history.game, record.cards_turned, record.lone_player
    open_cards = set(map(_face, in_scoring_order(game.cards)[:turned]))
    history = record.history if record.finished else _history(record, open_cards, player)
    return Known(
        **vars(replace(record, history=history)),
        card_is_due=record.holds_next_card,
        lone_hand=game.cards_in_hand(lone) if lone and lone not in record.on_paper else None,
        with_paper=record.on_paper,
    )


def secrets_in(history: History) -> dict[tuple[str, int, int], object]:
    """Whatever is or was a secret, by its kind, its action, and its place in a match."""
    found: dict[tuple[str, int, int], object] = {}
    for index, action in enumerate(history.actions):
        if isinstance(action, Finish):
            found["colours", index, 0] = action.camel
        elif isinstance(action, Match):
            found["balances", index, 0] = not action.money_hidden and action.money
            found |= {("colours", index, n): c.camel for n, c in enumerate(action.cards or ())}
    return {place: secret for place, secret in found.items() if secret}


def withheld(record: Record) -> list[str]:
    """The kinds of secret that it holds, and that the table does not know."""
    hidden = secrets_in(record.history).keys() - secrets_in(known_to(record).history).keys()
    return sorted({kind for kind, _, _ in hidden})


def known_if(record: Record, corrected: History) -> Known:
    """For a preview. A correction that would end the race turns no card and shows no balance."""
    turned = record.cards_turned if not record.finished else None
    return known_to(replace(record, history=corrected, turned=turned))


def own(record: Record, player: str) -> Own:
    game = record.history.game
    results = game.card_results[: record.cards_turned]
    prizes = sum(result.change for result in results if result.card.player == player)
    accounts = game.legs[-1].accounts if game.legs else ()
    return Own(
        money=game.player(player).money + prizes,
        last_change=next((one.change for one in accounts if one.player == player), None),
        cards=[card for card in game.cards if card.player == player],
        cards_in_hand=game.cards_in_hand(player),
    )
