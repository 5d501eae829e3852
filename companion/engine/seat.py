"""A game as one seat knows it, in the arrays that the engine works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile

import numpy as np

from companion.engine import tallies
from companion.engine.outlook import Outlook, open_spaces, outlook, race_odds, tile_effects
from companion.engine.tallies import CARDS, MOVES, PARTNERS, TICKETS, TILES
from companion.rules.actions import PILES, Action, Finish, Partner, Roll, Ticket, Tile
from companion.rules.editions import HouseRule
from companion.rules.game import Game, apply
from companion.rules.history import History, Step
from companion.solver import cards
from companion.solver.cards import Clue, Piles
from companion.solver.kernels import OFFSET, Array

ROLL = 0  # the number of that move; see `tallies` for the others
_MOST_TILE_MOVES = 2  # between one roll and the next
_SURE_ENOUGH = 0.6  # that a paper card is still in the hand, for it to be worth suggesting
_LEVEL_MONEY = 10  # what everyone is taken to have while balances are hidden


@lru_cache(maxsize=512)
def _ticket_columns(tickets: tuple[tuple[str, int], ...], racers: tuple[str, ...]) -> list[int]:
    held = [[printed for colour, printed in tickets if colour == camel] for camel in racers]
    return [*map(len, held), *map(sum, held), *(max(values, default=0) for values in held)]


def _rows(game: Game) -> Array:
    names, racers = game.names, game.edition.racers
    tiles = {tile.owner: tile.space + OFFSET for tile in game.position.tiles}
    return np.array(
        [
            [
                player.pyramid_tickets,
                names.index(player.partner) if player.partner else -1,
                tiles.get(player.name, 0),
                *_ticket_columns(player.tickets, racers),
            ]
            for player in game.players
        ]
    )


def dawdled(steps: Sequence[Step], name: str) -> bool:
    """Moving a tile makes a rival roll first, so two strong players would do it for ever."""
    since_a_roll = takewhile(lambda step: not isinstance(step.action, Roll), reversed(steps))
    own = (step.action for step in since_a_roll if step.action.player == name)
    return sum(isinstance(action, Tile) for action in own) >= _MOST_TILE_MOVES


@dataclass(frozen=True)
class Seat:
    """`game` holds no secret but this seat's own. More `batches` give sharper odds."""

    game: Game
    name: str
    clues: tuple[Clue, ...]
    batches: int
    odds: Outlook
    piles: Piles
    has_dawdled: bool = False  # then it leaves its tile alone until the next roll
    rolled: bool = False  # the seat has chosen to roll, and the die has not been seen
    plays_cards: bool = True

    @classmethod
    def of(
        cls,
        history: History,
        name: str,
        batches: int,
        own_cards: bool = True,
        balances: bool = True,
    ) -> "Seat":
        """Without `own_cards` it knows only what the whole table does. The race must be on.

        Without `balances` it takes everyone to have the same money.
        """
        game = history.game.known_to(name if own_cards else None)
        if not balances:
            game = replace(
                game, players=tuple(replace(p, money=_LEVEL_MONEY) for p in game.players)
            )
        return cls.at(
            game, name, cards.clues(history, race_odds), batches, dawdled(history.steps, name)
        )

    @classmethod
    def at(
        cls, game: Game, name: str, clues: tuple[Clue, ...], batches: int, has_dawdled: bool = False
    ) -> "Seat":
        return cls(
            game,
            name,
            clues,
            batches,
            outlook(game.position, batches),
            cards.piles(game, clues),
            has_dawdled,
        )

    @cached_property
    def number(self) -> int:
        return self.game.names.index(self.name)

    @cached_property
    def _holdings(self) -> tuple[Array, int, Array, bool]:
        rows, game = _rows(self.game), self.game
        rows[self.number, tallies.ROLLS] += self.rolled
        copies_rolls = HouseRule.PARTNER_BETS_ONLY not in game.position.house_rules
        return rows, self.number, np.array(game.edition.tickets), copies_rolls

    @cached_property
    def _tile_effects(self) -> tuple[int, Array, Array]:
        return tile_effects(self.game.position, self.name, self.batches)

    @cached_property
    def legal(self) -> Array:
        """For each move, whether it is open to this seat."""
        game, legal = self.game, np.zeros(MOVES, bool)
        rows, spaces = self._holdings[0], self._tile_effects[0]
        taken = rows[:, tallies.COUNT : tallies.PRINTED].sum(0)
        legal[ROLL] = True
        legal[TICKETS:CARDS] = taken < len(game.edition.tickets)
        legal[CARDS:PARTNERS] = np.tile(self.piles.in_hand[self.number] > _SURE_ENOUGH, 2)
        legal[CARDS:PARTNERS] &= self.plays_cards
        if game.has_partnerships and rows[self.number, tallies.PARTNER] < 0:
            here = np.array([not player.away for player in game.players])
            legal[PARTNERS : PARTNERS + len(rows)] = here & (rows[:, tallies.PARTNER] < 0)
            legal[PARTNERS + self.number] = False
        if not self.has_dawdled:
            legal[TILES:] = (spaces >> 2 + OFFSET + np.arange(MOVES - TILES) // 2) & 1
        return legal

    @cached_property
    def gains(self) -> Array:
        """[move, seat]: what each move adds, at once, to what each seat can expect."""
        odds = self.odds
        gains = tallies.quick_gains(*self._holdings, odds[:2], self._tile_effects[1:])
        cards = odds.race * (self.piles.prizes[self.number] + 1) - 1
        gains[CARDS:PARTNERS, self.number] = cards.ravel()
        return gains

    @cached_property
    def leg_pays(self) -> Array:
        """[seat, podium], with the fees that each tile can expect."""
        rows, _, _, copies_rolls = self._holdings
        fees = self.odds.landings[rows[:, tallies.TILE]] * (rows[:, tallies.TILE] > 0)
        pays: Array = tallies.leg_pays(rows, copies_rolls)[0] + fees[:, None]
        return pays

    @property
    def standing(self) -> Array:
        """Each seat's money, with what its holdings can be expected to pay."""
        cards = (self.piles.pays * self.odds.race).sum((1, 2))
        total: Array = self.leg_pays @ self.odds.podiums + cards
        return total + [player.money for player in self.game.players]

    @property
    def features(self) -> Array:
        game, position = self.game, self.game.position
        kinds = (self.rolled, position.rolls_left, game.has_partnerships, bool(game.edition.crazy))
        facts = np.array([*kinds, open_spaces(position, None)])
        return tallies.features(*self._holdings, facts, self.odds[:5], self.piles)

    def action(self, move: int) -> Action | None:
        """None is a roll."""
        racers, name = self.game.edition.racers, self.name
        if move >= TILES:
            space, side = divmod(move - TILES, 2)
            return Tile(2 + space, 1 - 2 * side, player=name)
        if move >= PARTNERS:
            return Partner(self.game.names[move - PARTNERS], player=name)
        if move >= CARDS:
            pile, camel = divmod(move - CARDS, 5)
            return Finish(PILES[pile], racers[camel], player=name)
        return Ticket(racers[move - TICKETS], player=name) if move else None

    def move_of(self, action: Action | None) -> int:
        racers = self.game.edition.racers
        match action:
            case Ticket():
                return TICKETS + racers.index(action.camel)
            case Finish():
                return CARDS + 5 * PILES.index(action.pile) + racers.index(str(action.camel))
            case Partner():
                return PARTNERS + self.game.names.index(action.other)
            case Tile():
                return TILES + 2 * (action.space - 2) + (action.effect < 0)
        return ROLL

    def after(self, move: int, afresh: bool = False) -> "Seat":
        """With that move made. A tile changes the race odds only if they are made `afresh`."""
        if not (action := self.action(move)):
            return replace(self, rolled=True)
        game = apply(self.game, action)
        if isinstance(action, Finish):
            clues = (*self.clues, ())  # its colour is known
            return replace(self, game=game, clues=clues, piles=cards.piles(game, clues))
        if not isinstance(action, Tile):
            return replace(self, game=game)
        if afresh:
            return replace(self, game=game, odds=outlook(game.position, self.batches))
        (_, podiums, landings), odds = self._tile_effects, self.odds
        place = action.space + OFFSET, int(action.effect < 0)
        changed = odds._replace(
            podiums=odds.podiums + podiums[place], landings=odds.landings + landings[place]
        )
        return replace(self, game=game, odds=changed)
