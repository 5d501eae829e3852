"""A game, and `apply`, which gives the game after one more action."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from companion.rules import hands, scoring, track
from companion.rules.actions import (
    PILES,
    Action,
    Card,
    Finish,
    Hand,
    HandOver,
    Join,
    LateCard,
    Match,
    Partner,
    Recount,
    Roll,
    RosterChange,
    Ticket,
    Tile,
)
from companion.rules.editions import LAST_SPACE, MOST_PLAYERS, PARTNERS_FROM, Edition, HouseRule
from companion.rules.errors import IllegalAction
from companion.rules.scoring import CardResult, Player, Settlement
from companion.rules.track import Move, PlacedTile, Position


@dataclass(frozen=True)
class Game:
    """With no players, it follows the race alone."""

    position: Position
    players: tuple[Player, ...] = ()  # in seat order; their money leaves out finish cards
    seat_to_act: int = 0
    starting_seat: int = 0  # who holds the starting marker
    cards: tuple[Card, ...] = ()  # oldest first
    legs: tuple[Settlement, ...] = ()
    move: Move | None = None  # what the last action did, if it was a roll

    @property
    def edition(self) -> Edition:
        return self.position.edition

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def turn(self) -> str | None:
        return self.players[self.seat_to_act].name if self.players else None

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if not player.away)

    @property
    def has_partnerships(self) -> bool:
        return self.edition.partnerships and len(self.present) >= PARTNERS_FROM

    @property
    def may_hold_partners(self) -> bool:
        """A partnership lasts its leg, whoever leaves."""
        return self.edition.partnerships and len(self.players) >= PARTNERS_FROM

    @property
    def over(self) -> bool:
        return self.position.race_over

    @property
    def leg(self) -> int:
        """The number of the leg being played, or of the last one."""
        return len(self.legs) + (not self.over)

    @property
    def card_results(self) -> tuple[CardResult, ...]:
        return scoring.score_cards(self.players, self.cards, self.position) if self.over else ()

    @property
    def scored(self) -> bool:
        """The race is over and every finish card has been turned."""
        return self.over and all(card.camel for card in self.cards)

    @property
    def money(self) -> dict[str, int]:
        money = {player.name: player.money for player in self.players}
        for result in self.card_results:
            money[result.card.player] += result.change
        return money

    @property
    def winners(self) -> list[str]:
        money = self.money if self.scored else {}
        return [name for name in money if money[name] == max(money.values())]

    def player(self, name: str | None) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise IllegalAction(10, "illegal.stranger" if name else "illegal.no_players", player=name)

    def tickets_left(self, camel: str) -> tuple[int, ...]:
        """The printed values still on offer, top first."""
        left = list(self.edition.tickets)
        for held, printed in (ticket for player in self.players for ticket in player.tickets):
            if held == camel:
                left.remove(printed)
        return tuple(left)

    def cards_in_hand(self, name: str) -> list[str]:
        """The colours that this player is not known to have played."""
        played = {card.camel for card in self.cards if card.player == name}
        return [camel for camel in self.edition.racers if camel not in played]

    def seat_from(self, seat: int) -> int:
        """That seat or the next whose player is not away."""
        while self.players[seat % len(self.players)].away:
            seat += 1
        return seat % len(self.players)

    def after_player(self, name: str) -> str:
        return self.names[self.seat_from(self.names.index(name) + 1)]

    def known_to(self, name: str | None) -> "Game":
        """As a player knew it at this moment of the race, whatever has been turned since."""
        cards = (card if card.player == name else replace(card, camel=None) for card in self.cards)
        return self if self.over else replace(self, cards=tuple(cards))


def new_game(position: Position, names: Sequence[str]) -> Game:
    """The first name starts."""
    return Game(position, tuple(Player(name) for name in names))


def apply(game: Game, action: Action) -> Game:
    """The game after an action. Raises IllegalAction, which names the rule."""
    game = replace(game, move=None)
    if isinstance(action, Recount):
        return _recount(game, action)
    if game.over:
        raise IllegalAction(28, "illegal.race_over")
    if isinstance(action, Match):
        return _match(game, action)
    if isinstance(action, RosterChange):
        return _roster_changed(game, action)
    name = action.player or game.turn
    if name and not isinstance(action, LateCard):
        game = _pass_turn(game, name, action.leaves_turn_with(game.turn))
    match action:
        case Roll():
            return _roll(game, name, action)
        case Tile():
            position = _with_tile(game.position, name, action.space, action.effect)
            return replace(game, position=position)
        case Ticket():
            return _ticket(game, game.player(name), action)
        case Finish():
            return _finish(game, game.player(name), action)
        case Partner():
            return _partner(game, game.player(name), _present(game, action.other))


def end_leg(game: Game) -> Game:
    """Settle the leg as the camels stand, and start the next unless the race is over."""
    position = game.position
    accounts = scoring.settle(game.players, position.ranking, position.house_rules)
    players = tuple(
        Player(player.name, player.money + account.change, skipped=player.skipped, away=player.away)
        for player, account in zip(game.players, accounts, strict=True)
    )
    return replace(
        game,
        position=position if game.over else position.next_leg(),
        players=players,
        starting_seat=game.seat_to_act,
        legs=(*game.legs, Settlement(position, accounts, game.players)),
    )


def choices(game: Game, name: str | None) -> Iterator[Action]:
    """Every legal action but a roll. A card already played in secret cannot be ruled out."""
    racers = game.edition.racers
    candidates: list[Action] = [
        *(Ticket(camel, player=name) for camel in racers),
        *(Tile(s, effect, player=name) for s in tile_spaces(game, name) for effect in (1, -1)),
        *(Partner(other, player=name) for other in game.names),
        *(Finish(pile, camel, player=name) for pile in PILES for camel in racers),
    ]
    return (action for action in candidates if is_legal(game, action))


def tile_spaces(game: Game, name: str | None) -> list[int]:
    """Where a tile may go. This is asked for every player after every action, so it is lean."""
    spaces = []
    for space in range(2, LAST_SPACE + 1):
        with suppress(IllegalAction):
            _with_tile(game.position, name, space, 1)
            spaces.append(space)
    return [] if game.over else spaces


def is_legal(game: Game, action: Action) -> bool:
    try:
        apply(game, action)
    except IllegalAction:
        return False
    return True


def _with(game: Game, name: str, **changes: Any) -> Game:
    players = tuple(replace(p, **changes) if p.name == name else p for p in game.players)
    return replace(game, players=players)


def _present(game: Game, name: str | None) -> Player:
    if (player := game.player(name)).away:
        raise IllegalAction(10, "illegal.away", player=name)
    return player


def _roster_changed(game: Game, action: RosterChange) -> Game:
    """Whoever was in turn still is, unless they leave."""
    name = str(action.player)
    if isinstance(action, Join):
        return _joined(game, name, action)
    _present(game, name)
    if isinstance(action, HandOver):
        return game
    if len(game.present) == 1:
        raise IllegalAction(10, "illegal.last_player", player=name)
    game = _with(game, name, away=True, skipped=False)
    turn, marker = map(game.seat_from, (game.seat_to_act, game.starting_seat))
    return replace(game, seat_to_act=turn, starting_seat=marker)


def _joined(game: Game, name: str, action: Join) -> Game:
    if not game.players:
        raise IllegalAction(10, "illegal.no_players")
    if name in game.present:
        raise IllegalAction(10, "illegal.playing_already", player=name)
    if name in game.names:
        player = replace(game.player(name), away=False)
        if action.after in (None, name):
            return _with(game, name, away=False)
    elif len(game.players) == MOST_PLAYERS:
        raise IllegalAction(10, "illegal.table_full", most=MOST_PLAYERS)
    else:
        player = Player(name) if action.money is None else Player(name, action.money)
    players = [other for other in game.players if other.name != name]
    place = players.index(game.player(action.after)) + 1 if action.after else len(players)
    seated = replace(game, players=(*players[:place], player, *players[place:]))
    turn, marker = (
        seated.names.index(game.names[n]) for n in (game.seat_to_act, game.starting_seat)
    )
    return replace(seated, seat_to_act=turn, starting_seat=marker)


def _pass_turn(game: Game, name: str, is_kept: bool) -> Game:
    player, count = _present(game, name), len(game.players)
    seat = game.players.index(player)
    players = list(game.players)
    players[seat] = replace(player, skipped=False)
    if is_kept:
        return replace(game, players=tuple(players))
    for ahead in range((seat - game.seat_to_act) % count):
        passed = (game.seat_to_act + ahead) % count
        players[passed] = replace(players[passed], skipped=not players[passed].away)
    return replace(game, players=tuple(players), seat_to_act=game.seat_from(seat + 1))


def _roll(game: Game, name: str | None, action: Roll) -> Game:
    position, move = track.roll(game.position, action.camel, action.value)
    game = replace(game, position=position, move=move)
    if name:
        game = _with(game, name, pyramid_tickets=game.player(name).pyramid_tickets + 1)
    if move.tile and move.tile.owner:
        game = _with(game, move.tile.owner, money=game.player(move.tile.owner).money + 1)
    return end_leg(game) if position.leg_over else game


def _with_tile(position: Position, name: str | None, space: int, effect: int) -> Position:
    if name and not effect:
        raise IllegalAction(12, "illegal.tile_back")
    if not name:  # tiles have no owners, so one that lies there is turned over or lifted
        position = track.lift_tile(position, space)
    return track.place_tile(position, PlacedTile(space, effect, name)) if effect else position


def _ticket(game: Game, player: Player, action: Ticket) -> Game:
    if action.camel not in game.edition.racers:
        raise IllegalAction(2, "illegal.crazy_bet", camel=action.camel)
    left = game.tickets_left(action.camel)
    if not left:
        raise IllegalAction(11, "illegal.no_ticket", camel=action.camel)
    return _with(game, player.name, tickets=(*player.tickets, (action.camel, left[0])))


def _finish(game: Game, player: Player, action: Finish) -> Game:
    if action.camel and action.camel not in game.edition.racers:
        raise IllegalAction(2, "illegal.crazy_bet", camel=action.camel)
    card = Card(player.name, action.pile, action.camel, action.paper)
    return replace(game, cards=hands.checked((*game.cards, card), game.edition))


def _partner(game: Game, player: Player, other: Player) -> Game:
    if not game.has_partnerships:
        raise IllegalAction(15, "illegal.no_partnerships")
    if player.name == other.name:
        raise IllegalAction(15, "illegal.own_partner", player=player.name)
    for one in (player, other):
        if one.partner:
            raise IllegalAction(15, "illegal.has_partner", player=one.name)
    return _with(_with(game, player.name, partner=other.name), other.name, partner=player.name)


def _seat(game: Game, name: str) -> int:
    return game.seat_from(game.players.index(game.player(name)))


def _match(game: Game, action: Match) -> Game:
    parts = (part for part in action.untouched if part in ("stacks", "tiles", "pyramid"))
    position = replace(action.position, **{part: getattr(game.position, part) for part in parts})
    if position.rolls_left < 0 or (position.leg_over and not action.end_leg):
        raise IllegalAction(23, "illegal.match_ends_leg")
    for name, money in action.money:
        game = _with(game, game.player(name).name, money=money)
    if action.to_leg:
        passed_over = (Settlement(position, ()),) * (action.to_leg - game.leg)
        game = replace(game, legs=(*game.legs, *passed_over)[: action.to_leg - 1])
    if action.hands is not None:
        players = hands.dealt(game.players, action.hands, position, game.may_hold_partners)
        game = replace(game, players=tuple(replace(p, skipped=False) for p in players))
    for owner in (*(c.player for c in action.cards or ()), *(t.owner for t in position.tiles)):
        if owner and owner not in game.names:
            raise IllegalAction(10, "illegal.stranger", player=owner)
    if action.cards is not None:
        game = replace(game, cards=hands.laid(action.cards, game.cards, game.edition))
    if action.player and "turn" not in action.untouched:
        game = replace(game, seat_to_act=_seat(game, action.player))
    if action.starting_marker:
        game = replace(game, starting_seat=_seat(game, action.starting_marker))
    game = replace(game, position=position)
    return end_leg(game) if action.end_leg else game


def holders_in(game: Game, leg: int) -> tuple[Player, ...] | None:
    """The players with what they hold in this leg, or held in the one just settled."""
    if leg == game.leg and not game.over:
        return game.players
    return game.legs[-1].players if leg == len(game.legs) else None


def hands_in(game: Game, leg: int) -> tuple[Hand, ...]:
    """Those of `holders_in`, or none."""
    return hands.hands_of(holders_in(game, leg) or ())


def _recount(game: Game, action: Recount) -> Game:
    if (holders := holders_in(game, action.of_leg)) is None:
        raise IllegalAction(26, "illegal.recount_leg", leg=action.of_leg)
    is_settled = action.of_leg <= len(game.legs)
    if action.next_player:
        seat = _seat(game, action.next_player)
        marker = seat if is_settled else game.starting_seat
        game = replace(game, seat_to_act=seat, starting_seat=marker)
    if not is_settled:
        players = hands.dealt(holders, action.hands, game.position, game.may_hold_partners)
        return replace(game, players=players)
    then, position = game.legs[-1], game.legs[-1].position
    holders = hands.dealt(holders, action.hands, position, game.may_hold_partners)
    accounts = scoring.settle(holders, position.ranking, position.house_rules)
    for paid, due in zip(then.accounts, accounts, strict=True):
        player = game.player(due.player)
        money = player.money - paid.change + due.change
        floor = money if HouseRule.ALLOW_DEBT in position.house_rules else 0
        game = _with(game, player.name, money=max(money, floor))
    return replace(game, legs=(*game.legs[:-1], Settlement(position, accounts, holders)))
