"""The table as someone is describing it, which need not be legal until they have finished."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.rules import notation
from companion.rules.actions import Hand
from companion.rules.game import Game, holders_in
from companion.rules.hands import hands_of, holders
from companion.rules.parsing import one_of
from companion.rules.scoring import Player
from companion.table import changes
from companion.table.changes import Change, LegState


@dataclass
class Deal:
    """Who holds each ticket of one leg."""

    tickets: dict[str, list[str | None]]  # by camel, from the top of its stack
    pyramid: dict[int, str | None]
    partners: dict[str, str]  # both ways round

    @classmethod
    def of(cls, players: Sequence[Player], game: Game) -> "Deal":
        hands, edition = hands_of(players), game.edition
        tickets = {camel: holders(hands, camel, edition) for camel in edition.racers}
        rollers = [player.name for player in players for _ in range(player.pyramid_tickets)]
        partners = {player.name: player.partner for player in players if player.partner}
        return cls(tickets, dict(enumerate(rollers)), partners)

    def pair(self, name: str, other: str | None) -> None:
        self.partners = {a: b for a, b in self.partners.items() if not {a, b} & {name, other}}
        self.partners |= {name: other, other: name} if other else {}

    def hands(self, game: Game, dice_out: int) -> tuple[Hand, ...]:
        def hand(name: str) -> Hand:
            tickets = tuple(
                (camel, printed)
                for camel, stack in self.tickets.items()
                for printed, holder in zip(game.edition.tickets, stack, strict=True)
                if holder == name
            )
            rolls = sum(self.pyramid.get(place) == name for place in range(dice_out))
            return Hand(name, tickets, rolls, self.partners.get(name))

        return tuple(map(hand, game.names))


@dataclass
class Draft:
    game: Game
    stacks: dict[int, list[str]]
    tiles: dict[int, int]
    pyramid: set[str]
    deals: dict[int, Deal]  # by leg: this one, and the one just settled
    cards: list[tuple[str, str, int | None]]  # player, pile, and place in the game's, if any
    named_owners: dict[int, str]
    lifted: list[str] = field(default_factory=list)  # the owners of tiles that were taken off
    money: dict[str, int] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    to_leg: int | None = None
    leg_state: LegState = "on"
    vouched: bool = False

    @classmethod
    def of(cls, game: Game, made: Sequence[Change] = ()) -> "Draft":
        position = game.position
        held = {leg: holders_in(game, leg) for leg in (game.leg, len(game.legs)) if leg}
        draft = cls(
            game,
            notation.stacks_json(position.stacks),
            {tile.space: tile.effect for tile in position.tiles},
            set(position.pyramid),
            {leg: Deal.of(players, game) for leg, players in held.items() if players},
            [(card.player, card.pile, place) for place, card in enumerate(game.cards)],
            {tile.space: tile.owner for tile in position.tiles if tile.owner},
        )
        for change in made:
            draft._take(change)
        return draft

    @property
    def leg(self) -> int:
        return self.to_leg or self.game.leg

    @property
    def owners(self) -> dict[int, str]:
        """A tile that was moved keeps its owner, and a new one is that of someone who has none."""
        owners = dict(self.named_owners)
        for space in (space for space in self.tiles if space not in owners and self.game.names):
            free = (n for n in (*self.lifted, *self.game.names) if n not in owners.values())
            owners[space] = next(free, self.game.names[0])
        return owners

    def dice_out(self, leg: int) -> int:
        if leg <= len(self.game.legs):
            return self.game.legs[-1].position.dice_out
        return len(self.game.edition.dice) - len(self.pyramid)

    def hands(self, leg: int) -> tuple[Hand, ...]:
        return self.deals[leg].hands(self.game, self.dice_out(leg)) if leg in self.deals else ()

    def _name(self, written: str | None) -> str:
        return notation.player_from(written, '"player"', self.game.names)

    def _take(self, change: Change) -> None:
        edition = self.game.edition
        match change:
            case changes.PutCamel(camel, space):
                self.stacks = {s: [c for c in on if c != camel] for s, on in self.stacks.items()}
                self.stacks.setdefault(space, []).append(one_of(camel, '"camel"', edition.camels))
            case changes.PutTile(space, 0):
                self.tiles.pop(space, None)
                self.lifted += [self.named_owners.pop(space)] if space in self.named_owners else []
            case changes.PutTile(space, effect):
                self.tiles[space] = effect
            case changes.OwnTile(space, player) if space in self.tiles:
                self.named_owners[space] = self._name(player)
            case changes.PutDie(die, inside):
                dice = {one_of(die, '"die"', edition.dice)}
                self.pyramid = self.pyramid | dice if inside else self.pyramid - dice
            case changes.GiveTicket(leg, camel, place, player) if leg in self.deals:
                if place < len(stack := self.deals[leg].tickets.get(camel, [])):
                    stack[place] = player and self._name(player)
            case changes.GivePyramidTicket(leg, place, player) if leg in self.deals:
                self.deals[leg].pyramid[place] = player and self._name(player)
            case changes.Pair(leg, player, other) if leg in self.deals:
                self.deals[leg].pair(self._name(player), other and self._name(other))
            case changes.AddCard(player, pile):
                self.cards.append((self._name(player), pile, None))
            case changes.RemoveCard(player, pile, place):
                own = [n for n, card in enumerate(self.cards) if card[:2] == (player, pile)]
                for gone in own[place : place + 1]:
                    del self.cards[gone]
            case changes.SetMoney(player, amount):
                self.money[self._name(player)] = amount
            case changes.SetPlayer(role, player):
                self.roles[role] = self._name(player)
            case changes.SetLeg(number):
                self.to_leg = number
            case changes.SetLegState(state):
                self._end_leg(state)
            case changes.Vouch(on):
                self.vouched = on

    def _end_leg(self, state: LegState) -> None:
        """A leg that was paid with real coins takes its tickets, tiles and dice with it."""
        self.leg_state = state
        if state == "paid":
            self.tiles, self.named_owners, self.pyramid = {}, {}, set(self.game.edition.dice)
            self.deals[self.game.leg], self.to_leg = Deal.of((), self.game), self.leg + 1
