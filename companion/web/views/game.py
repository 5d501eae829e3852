"""A game as anyone at the table may see it."""

from collections import Counter
from itertools import zip_longest

from msgspec import UNSET, Struct, UnsetType, structs

from companion.messages import Message
from companion.rules import scoring, words
from companion.rules.actions import Finish, Partner
from companion.rules.game import Game, is_legal, tile_spaces
from companion.rules.knowledge import Known
from companion.rules.record import Options, Way
from companion.rules.scoring import Account, Line, Player
from companion.rules.stakes import Outcome
from companion.rules.standings import Finisher, standings
from companion.web.views import news, stakes
from companion.web.views.board import Board, EditionView, board_fields, edition_view
from companion.web.views.news import Chore, LastAction
from companion.web.views.past import LogEntry, flagged_entries


class AccountView(Struct, frozen=True):
    lines: tuple[Line, ...]
    payout: int
    change: int
    fees: int  # which its tile has earned, and which were paid at once


class LegalMoves(Struct, frozen=True):
    tickets: list[str]
    tile: list[int]
    finish: bool
    partner: list[str]


class PlayerView(Struct, frozen=True):
    name: str
    tickets: tuple[tuple[str, int], ...]
    pyramid_tickets: int
    partner: str | None
    skipped: bool
    cards: int
    if_ended: AccountView
    may: LegalMoves
    away: bool
    on_paper: bool


class CardView(Struct, frozen=True):
    player: str
    pile: str
    by_computer: bool
    void: bool
    camel: str | UnsetType | None = UNSET  # once the race is over; null while it is face down
    amount: int | UnsetType = UNSET  # once it has been scored
    change: int | UnsetType = UNSET


class NextCard(Struct, frozen=True):
    """The paper card that is to be turned over now."""

    index: int
    colours: list[str]  # that it can be
    first_of_pile: bool


class SettlementView(Struct, frozen=True):
    leg: int
    ranking: tuple[str, ...]
    tiles: list[int]
    accounts: dict[str, AccountView]
    put_back_message: Message
    tidied: bool  # a die has been rolled since


class Payouts(Struct, frozen=True):
    legs: list[SettlementView]  # oldest first


class GameView(Board, frozen=True):
    edition: EditionView
    house_rules: list[str]
    options: Options
    actions: int
    action_kinds: list[str]  # that this game has
    past_action_kinds: list[str]  # or had, before somebody left
    only_computers: list[str]  # seats that no person has played
    turn: str | None
    starting_marker: str | None
    players: list[PlayerView]
    ranking: tuple[str, ...]
    rolls_left: int
    tickets: dict[str, tuple[int, ...]]
    tile_spaces: list[int]  # in a race without players
    cards: list[CardView]
    piles: dict[str, str]  # the camel that each pile would pay on now
    next_card: NextCard | None
    last: LastAction | None
    chores: list[Chore]  # for the computers' moves since a person's, or since a roll
    before_chores: LastAction | None  # that roll or move
    due_messages: list[Message]  # fees and pyramid tickets from before the computers' moves
    stake_message: Message | None
    last_roll: tuple[Outcome, ...]
    hand: list[str] | None  # the cards of a lone player, who plays them on the table's page
    settlement: SettlementView | None
    scored: bool
    winners: list[str]
    standings: list[Finisher]  # once it is scored
    flagged: list[LogEntry]


def _account(account: Account, money_shown: bool, fees: int = 0) -> AccountView:
    """The floor at 0 would give a hidden balance away."""
    change = account.change if money_shown else account.payout
    return AccountView(account.lines, account.payout, change, fees)


def _player(known: Known, player: Player, if_ended: AccountView) -> PlayerView:
    game, name = known.history.game, player.name
    may = LegalMoves(
        tickets=[c for c in game.edition.racers if game.tickets_left(c) and not game.over],
        tile=tile_spaces(game, name),
        finish=is_legal(game, Finish("winner", player=name)),
        partner=[other for other in game.names if is_legal(game, Partner(other, player=name))],
    )
    cards = sum(card.player == name for card in game.cards)
    holdings = (player.tickets, player.pyramid_tickets, player.partner, player.skipped)
    return PlayerView(name, *holdings, cards, if_ended, may, player.away, name in known.with_paper)


def _cards(known: Known) -> list[CardView]:
    game, computers = known.history.game, known.only_computers
    return [
        CardView(
            card.player,
            card.pile,
            card.player in computers,
            card.void,
            card.camel if game.over else UNSET,
            *((result.amount, result.change) if result else (UNSET, UNSET)),
        )
        for card, result in zip_longest(scoring.in_scoring_order(game.cards), game.card_results)
    ]


def _next_card(game: Game) -> NextCard | None:
    if not game.over or game.scored:
        return None
    cards, index = scoring.in_scoring_order(game.cards), len(game.card_results)
    on_paper = (card for card in cards[:index] if card.paper)
    first_of_pile = all(card.pile != cards[index].pile for card in on_paper)
    named = [card.camel for card in cards if card.paper and card.player == cards[index].player]
    return NextCard(index, [c for c in game.edition.racers if c not in named], first_of_pile)


def _fees(known: Known) -> Counter[tuple[int, str | None]]:
    """By leg and player."""
    moves = ((s.before.leg, s.after.move) for s in known.history.steps if not s.problem)
    return Counter((leg, move.tile.owner) for leg, move in moves if move and move.tile)


def _settlement(known: Known, number: int, fees: Counter[tuple[int, str | None]]) -> SettlementView:
    game = known.history.game
    leg, put_back = game.legs[number - 1], words.put_back(game, number, known.options.way)
    return SettlementView(
        leg=number,
        ranking=leg.position.ranking,
        tiles=[tile.space for tile in leg.position.tiles],
        accounts={
            one.player: _account(one, known.money_shown, fees[number, one.player])
            for one in leg.accounts
        },
        put_back_message=put_back,
        tidied=not game.over and game.position.dice_out > 0,
    )


def payouts_view(known: Known) -> Payouts:
    """Without the legs that a match passed over, which paid nothing."""
    legs, fees = enumerate(known.history.game.legs, 1), _fees(known)
    return Payouts([_settlement(known, number, fees) for number, leg in legs if leg.accounts])


def _action_kinds(way: Way, has_partners: bool) -> list[str]:
    if way == "race":
        return ["roll", "tile"]
    return ["roll", "ticket", "tile", "finish", *["partner"] * has_partners]


def game_view(known: Known) -> GameView:
    history, game = known.history, known.history.game
    position = game.position
    accounts = scoring.settle(game.players, position.ranking, position.house_rules)
    if_ended = [_account(account, known.money_shown) for account in accounts]
    recent = news.recent(known)
    just_paid = game.over or any(step.ends_leg for step in recent)
    chores = news.chores(known, recent)
    return GameView(
        **board_fields(game, known.money_shown),
        edition=edition_view(game.edition),
        house_rules=sorted(position.house_rules),
        options=structs.replace(known.options, computers=known.computers),
        actions=len(history.steps),
        action_kinds=_action_kinds(known.options.way, game.has_partnerships),
        only_computers=list(known.only_computers),
        past_action_kinds=_action_kinds(known.options.way, game.may_hold_partners),
        turn=None if game.over else game.turn,
        starting_marker=game.names[game.starting_seat] if game.players else None,
        players=[_player(known, *pair) for pair in zip(game.players, if_ended, strict=True)],
        ranking=position.ranking,
        rolls_left=position.rolls_left,
        tickets={camel: game.tickets_left(camel) for camel in game.edition.racers},
        tile_spaces=[] if game.players else tile_spaces(game, None),
        cards=_cards(known),
        piles=scoring.right_cards(position),
        next_card=None if known.card_is_due else _next_card(game),
        last=news.last_action(known, recent),
        chores=chores,
        before_chores=news.last_action(known, recent[: -len(chores)]),
        due_messages=news.still_due(known, recent),
        stake_message=stakes.stake_message(known),
        last_roll=stakes.last_roll(known),
        hand=known.lone_hand,
        settlement=_settlement(known, len(game.legs), _fees(known)) if just_paid else None,
        scored=game.scored,
        winners=game.winners,
        standings=standings(history) if game.scored else [],
        flagged=flagged_entries(known),
    )
