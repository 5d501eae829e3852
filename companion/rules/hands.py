"""Dealing a leg's tickets and the finish cards as the real table has them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.rules.actions import Card, Hand
from companion.rules.editions import Edition
from companion.rules.errors import IllegalAction
from companion.rules.scoring import Player
from companion.rules.track import Position


def hands_of(players: Sequence[Player]) -> tuple[Hand, ...]:
    return tuple(Hand(p.name, p.tickets, p.pyramid_tickets, p.partner) for p in players)


def turns_held(hands: Sequence[Hand]) -> int:
    partners = sum(bool(hand.partner) for hand in hands)
    return sum(len(hand.tickets) + hand.pyramid_tickets for hand in hands) + partners // 2


def holders(hands: Sequence[Hand], camel: str, edition: Edition) -> list[str | None]:
    """For each ticket of a colour, from the top of its stack: who has it."""
    found: list[str | None] = [None] * len(edition.tickets)
    for one in hands:
        for printed in (printed for colour, printed in one.tickets if colour == camel):
            found[list(zip(edition.tickets, found, strict=True)).index((printed, None))] = (
                one.player
            )
    return found


def partners_in(hands: Sequence[Hand], allowed: bool) -> dict[str, str]:
    """Either of a pair may name the other."""
    partners: dict[str, str] = {}
    for one, other in ((hand.player, hand.partner) for hand in hands if hand.partner):
        if not allowed:
            raise IllegalAction(15, "illegal.no_partnerships")
        if one == other:
            raise IllegalAction(15, "illegal.own_partner", player=one)
        for player, partner in ((one, other), (other, one)):
            if partners.setdefault(player, partner) != partner:
                raise IllegalAction(15, "illegal.has_partner", player=player)
    return partners


def dealt(
    players: Sequence[Player], hands: Sequence[Hand], position: Position, partnerships: bool
) -> tuple[Player, ...]:
    """The players with these hands, and with nothing where they have none. Raises IllegalAction."""
    edition, by_name = position.edition, {hand.player: hand for hand in hands}
    for (camel, printed), held in Counter(t for hand in hands for t in hand.tickets).items():
        if camel not in edition.racers or held > edition.tickets.count(printed):
            raise IllegalAction(11, "illegal.no_such_ticket", camel=camel, printed=printed)
    for hand in hands:
        if hand != Hand(hand.player) and all(hand.player != one.name for one in players):
            raise IllegalAction(10, "illegal.stranger", player=hand.player)
    held, rolled = sum(hand.pyramid_tickets for hand in hands), position.dice_out
    if players and held != rolled:
        raise IllegalAction(13, "illegal.pyramid_tickets", count=rolled, held=held)
    partners = partners_in(hands, partnerships)

    def holding(player: Player) -> Player:
        hand = by_name.get(player.name, Hand(player.name))
        held = replace(player, tickets=hand.tickets, pyramid_tickets=hand.pyramid_tickets)
        return replace(held, partner=partners.get(player.name))

    return tuple(map(holding, players))


def laid(cards: Sequence[Card], known: Sequence[Card], edition: Edition) -> tuple[Card, ...]:
    """These cards, each with the colour of a known card of its player and pile if it has none."""
    left, result = list(known), []
    for card in cards:
        same = next((k for k in left if (k.player, k.pile) == (card.player, card.pile)), None)
        if same:
            left.remove(same)
        result.append(card if card.camel or not same else same)
    return checked(result, edition)


def checked(cards: Sequence[Card], edition: Edition) -> tuple[Card, ...]:
    """Each player has each colour once. But one who goes over to paper has them all again, so of
    a paper card and one that the table held in the same colour, the later is void.
    Raises IllegalAction.
    """
    colours = Counter((card.player, card.camel, card.paper) for card in cards if card.camel)
    for player, count in Counter(card.player for card in cards).items():
        if count > len(edition.racers):
            raise IllegalAction(14, "illegal.no_card", player=player)
    for (player, _, _), count in colours.items():
        if count > 1:  # the colour may be a secret, so the message leaves it out
            raise IllegalAction(14, "illegal.card_played", player=player)
    played = [(card.player, card.camel) for card in cards]
    voids = (bool(card.camel) and played[n] in played[:n] for n, card in enumerate(cards))
    pairs = zip(cards, voids, strict=True)
    return tuple(card if card.void == void else replace(card, void=void) for card, void in pairs)
