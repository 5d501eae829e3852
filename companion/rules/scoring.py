"""Who is paid what, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.rules.actions import PILES, Card
from companion.rules.editions import FINISH_PRIZES, STARTING_MONEY, HouseRule
from companion.rules.track import Position


@dataclass(frozen=True)
class Player:
    name: str
    money: int = STARTING_MONEY
    tickets: tuple[tuple[str, int], ...] = ()  # camel and printed value
    pyramid_tickets: int = 0
    partner: str | None = None
    skipped: bool = False  # passed over by someone acting out of turn
    away: bool = False


@dataclass(frozen=True)
class Line:
    kind: Literal["ticket", "pyramid", "partner"]
    amount: int
    camel: str | None = None
    printed: int | None = None


@dataclass(frozen=True)
class Account:
    """One player's part of a leg's settlement."""

    player: str
    lines: tuple[Line, ...]
    change: int  # what passes between bank and player, after the floor at 0

    @property
    def payout(self) -> int:
        """The sum of the lines, before the floor."""
        return sum(line.amount for line in self.lines)


@dataclass(frozen=True)
class Settlement:
    position: Position  # as the leg ended
    accounts: tuple[Account, ...]
    players: tuple[Player, ...] | None = None  # before it; None for a leg that a match passed over


@dataclass(frozen=True)
class CardResult:
    card: Card
    amount: int
    change: int  # after the floor at 0


def ticket_value(printed: int, place: int) -> int:
    """What a betting ticket pays when its camel comes in `place` (0 is first)."""
    return (printed, 1)[place] if place < 2 else -1


def finish_prize(right_before: int) -> int:
    return FINISH_PRIZES[min(right_before, len(FINISH_PRIZES) - 1)]


def _floored(money: int, amount: int, house_rules: frozenset[HouseRule]) -> int:
    return amount if HouseRule.ALLOW_DEBT in house_rules else max(amount, -money)


def _ticket_lines(player: Player, ranking: Sequence[str]) -> list[Line]:
    return [
        Line("ticket", ticket_value(printed, ranking.index(camel)), camel, printed)
        for camel, printed in player.tickets
    ]


def settle(
    players: Sequence[Player], ranking: Sequence[str], house_rules: frozenset[HouseRule]
) -> tuple[Account, ...]:
    """Each player's account if the leg ends with this ranking, leader first."""
    accounts = []
    for player in players:
        lines = _ticket_lines(player, ranking)
        if player.pyramid_tickets:
            lines.append(Line("pyramid", player.pyramid_tickets))
        for partner in (other for other in players if other.name == player.partner):
            choices = _ticket_lines(partner, ranking)
            if partner.pyramid_tickets and HouseRule.PARTNER_BETS_ONLY not in house_rules:
                choices.append(Line("pyramid", 1))
            best = max(choices, key=lambda line: line.amount, default=None)
            if best and best.amount > 0:
                lines.append(replace(best, kind="partner"))
        change = _floored(player.money, sum(line.amount for line in lines), house_rules)
        accounts.append(Account(player.name, tuple(lines), change))
    return tuple(accounts)


def in_scoring_order(cards: Sequence[Card]) -> list[Card]:
    """The winner pile, then the loser pile, each oldest first."""
    return sorted(cards, key=lambda card: PILES.index(card.pile))


def right_cards(position: Position) -> dict[str, str]:
    """The colour that pays on each pile."""
    return {"winner": position.ranking[0], "loser": position.ranking[-1]}


def score_cards(
    players: Sequence[Player], cards: Sequence[Card], position: Position
) -> tuple[CardResult, ...]:
    """Turn the cards over in order, as far as the first whose colour is still secret."""
    money = {player.name: player.money for player in players}
    answers = right_cards(position)
    right = dict.fromkeys(PILES, 0)
    results = []
    for card in in_scoring_order(cards):
        if card.camel is None:
            break
        amount = 0 if card.void else -1
        if card.camel == answers[card.pile] and not card.void:
            amount = finish_prize(right[card.pile])
            right[card.pile] += 1
        change = _floored(money[card.player], amount, position.house_rules)
        money[card.player] += change
        results.append(CardResult(card, amount, change))
    return tuple(results)
