"""One kind and true award for each player, with the figure that earned it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine import fortunes
from companion.messages import Message, message
from companion.rules.actions import Finish, NoTurn, Ticket
from companion.rules.editions import FINISH_PRIZES
from companion.rules.history import History
from companion.rules.scoring import Line
from companion.rules.standings import Finisher, standings
from companion.solver import report
from companion.solver.answers import Award

_MUCH_LUCK, _FAR_BEHIND, _GOOD_LEG, _JACKPOT = 2, 5, 4, 6  # pounds
_LONG_ODDS = 25  # per cent


class _Feat(NamedTuple):
    title: str
    size: float
    said: Message


# Only whoever did most of a thing, alone, may have one of these. The best stories come first.
_TITLES = (
    *("award.comeback", "award.called_it", "award.long_shot", "award.robbed", "award.luckiest"),
    *("award.tail", "award.toll", "award.jackpot", "award.sharp_eye", "award.partner"),
    "award.shaker",
)
# These claim nothing about anybody else.
_MENTIONS = (
    *("award.good_call", "award.finest_hour", "award.tipster", "award.roadside"),
    *("award.faithful", "award.steady_hand", "award.daring", "award.good_company"),
)


def _of_cards(history: History, name: str) -> Iterator[_Feat]:
    played = (s for s in history.steps if isinstance(s.action, Finish) and not s.problem)
    legs = {step.after.cards[-1]: step.before.leg for step in played}
    for result in history.game.card_results:
        card, amount = result.card, result.amount
        if card.player != name or amount <= 0:
            continue
        facts = {"camel": card.camel, "pile": card.pile, "amount": amount}
        yield _Feat("award.good_call", amount, message("award.card_paid", **facts))
        if amount == FINISH_PRIZES[0] and card in legs:
            title, code = (
                ("award.called_it", "award.named_winner")
                if card.pile == "winner"
                else ("award.tail", "award.named_loser")
            )
            yield _Feat(title, 1, message(code, camel=card.camel, leg=legs[card]))


def _of_legs(history: History, name: str) -> Iterator[_Feat]:
    won: list[tuple[int, Line]] = []
    backed = Counter[str | None]()
    for leg, settled in enumerate(history.game.legs, 1):
        for account in (one for one in settled.accounts if one.player == name):
            won += [(leg, one) for one in account.lines if one.kind == "ticket" and one.amount > 1]
            backed.update(one.camel for one in account.lines if one.kind == "ticket")
            if account.payout >= _GOOD_LEG:
                said = message("award.one_leg", amount=account.payout, leg=leg)
                yield from [_Feat("award.jackpot", account.payout, said)] * (
                    account.payout >= _JACKPOT
                )
                yield _Feat("award.finest_hour", account.payout, said)
    for camel, count in backed.items():
        said = message("award.stood_by", camel=camel, count=count)
        yield from [_Feat("award.faithful", count, said)] * (count > 1)
    if won:
        said = message("award.winning_tickets", count=len(won))
        yield _Feat("award.tipster", len(won), said)
        yield from [_Feat("award.sharp_eye", len(won), said)] * (len(won) > 1)
    winners = {(leg, line.camel) for leg, line in won}
    for step in history.steps:
        taken, leg = step.action, step.before.leg
        is_own = isinstance(taken, Ticket) and taken.player == name and not step.problem
        if is_own and isinstance(taken, Ticket) and (leg, taken.camel) in winners:
            chance = 100 * report.leg_chances(step.before.position).first[taken.camel]
            if 0.5 < chance <= _LONG_ODDS:
                said = message("award.backed", camel=taken.camel, chance=round(chance), leg=leg)
                yield _Feat("award.long_shot", -chance, said)


def _of_totals(history: History, finisher: Finisher, luck: float) -> Iterator[_Feat]:
    name, sources = finisher.name, finisher.sources
    if luck >= _MUCH_LUCK:
        yield _Feat("award.luckiest", luck, message("award.dice_gave", amount=round(luck)))
    if luck <= -_MUCH_LUCK:
        yield _Feat("award.robbed", -luck, message("award.dice_took", amount=round(-luck)))
    if sources.tile:
        said = message("award.fees", amount=sources.tile)
        yield _Feat("award.roadside", sources.tile, said)
        yield from [_Feat("award.toll", sources.tile, said)] * (sources.tile > 1)
    if sources.partner:
        yield _Feat(
            "award.partner", sources.partner, message("award.shared", amount=sources.partner)
        )
    if sources.rolls > 1:
        said = message("award.rolled", count=sources.rolls)
        yield _Feat("award.shaker", sources.rolls, said)
        yield _Feat("award.steady_hand", sources.rolls, said)
    own = (s for s in history.steps if s.action.player == name and not s.problem)
    turns = sum(not isinstance(step.action, NoTurn) for step in own)
    if cards := sum(card.player == name for card in history.game.cards):
        yield _Feat("award.daring", cards, message("award.cards", count=cards))
    yield _Feat("award.good_company", turns, message("award.turns", count=turns))


def _comebacks(history: History, finisher: Finisher) -> Iterator[_Feat]:
    """In the race's second half. The last leg counts too, since its money lacks the cards."""
    for step in history.steps if finisher.place == 1 and not finisher.sources.by_hand else ():
        money = {player.name: player.money for player in step.after.players}
        if step.ends_leg and finisher.name in money:
            gap, leg = max(money.values()) - money[finisher.name], len(step.after.legs)
            said = message("award.was_behind", amount=gap, leg=leg)
            yield from [_Feat("award.comeback", gap, said)] * (
                gap >= _FAR_BEHIND and 2 * leg > history.game.leg
            )


def _feats(history: History, finisher: Finisher, luck: float) -> dict[str, _Feat]:
    """The greatest of each kind."""
    every = [
        *_of_cards(history, finisher.name),
        *_of_legs(history, finisher.name),
        *_of_totals(history, finisher, luck),
        *_comebacks(history, finisher),
    ]
    return {feat.title: feat for feat in sorted(every, key=lambda feat: feat.size)}


def _titles(name: str, feats: dict[str, dict[str, _Feat]]) -> list[str]:
    rivals = [theirs for other, theirs in feats.items() if other != name]
    own = (feats[name][title] for title in _TITLES if title in feats[name])
    return [
        feat.title
        for feat in own
        if all(theirs[feat.title].size < feat.size for theirs in rivals if feat.title in theirs)
    ]


def awards(history: History) -> dict[str, Award]:
    """For a game that is scored, richest first. They differ, as far as the game allows."""
    luck = fortunes.luck(history)
    feats = {one.name: _feats(history, one, luck[one.name]) for one in standings(history)}
    found, given = {}, Counter[str]()
    for name, own in feats.items():
        mentions = [title for title in _MENTIONS if title in own]
        mentions = sorted(mentions[:-1], key=given.__getitem__) + mentions[-1:]
        title = [*_titles(name, feats), *mentions][0]
        given[title] += 1
        found[name] = Award(message(title), own[title].said)
    return found
