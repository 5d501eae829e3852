"""A game as anyone at the table may see it."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from msgspec import UNSET, Struct, UnsetType

from companion.messages import Message
from companion.rules import scoring, words
from companion.rules.actions import Finish, Partner, Roll
from companion.rules.game import Game, is_legal, tile_spaces
from companion.rules.history import Step
from companion.rules.knowledge import Known
from companion.rules.record import Options
from companion.rules.scoring import Account, Line, Player
from companion.rules.standings import Finisher, standings
from companion.web.views.board import Board, EditionView, Face, board_fields, edition_view
from companion.web.views.past import LogEntry, flagged_entries

_MOST_CHORES = 7  # all but one of a full table


class AccountView(Struct, frozen=True):
    lines: tuple[Line, ...]
    payout: int
    change: int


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


class CardView(Struct, frozen=True):
    player: str
    pile: str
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


class Payouts(Struct, frozen=True):
    legs: list[SettlementView]  # oldest first


class LastAction(Struct, frozen=True):
    message: Message
    player: str | None
    face: Face | None  # if it was a roll
    move_messages: list[Message]


class Chore(Struct, frozen=True):
    player: str | None
    message: Message


class GameView(Board, frozen=True):
    edition: EditionView
    house_rules: list[str]
    options: Options
    actions: int
    action_kinds: list[str]  # that this game has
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
    hand: list[str] | None  # the cards of a lone player, who plays them on the table's page
    settlement: SettlementView | None
    scored: bool
    winners: list[str]
    standings: list[Finisher]  # once it is scored
    flagged: list[LogEntry]


def _account(account: Account, money_shown: bool) -> AccountView:
    """The floor at 0 would give a hidden balance away."""
    change = account.change if money_shown else account.payout
    return AccountView(account.lines, account.payout, change)


def _player(game: Game, player: Player, if_ended: AccountView) -> PlayerView:
    name = player.name
    may = LegalMoves(
        tickets=[c for c in game.edition.racers if game.tickets_left(c) and not game.over],
        tile=tile_spaces(game, name),
        finish=is_legal(game, Finish("winner", player=name)),
        partner=[other for other in game.names if is_legal(game, Partner(other, player=name))],
    )
    cards = sum(card.player == name for card in game.cards)
    holdings = (player.tickets, player.pyramid_tickets, player.partner, player.skipped)
    return PlayerView(name, *holdings, cards, if_ended, may)


def _cards(game: Game) -> list[CardView]:
    return [
        CardView(
            card.player,
            card.pile,
            card.camel if game.over else UNSET,
            *((result.amount, result.change) if result else (UNSET, UNSET)),
        )
        for card, result in zip_longest(scoring.in_scoring_order(game.cards), game.card_results)
    ]


def _next_card(game: Game, computers: Collection[str]) -> NextCard | None:
    if not game.over or game.scored:
        return None
    cards, index = scoring.in_scoring_order(game.cards), len(game.card_results)
    on_paper = (card for card in cards[:index] if card.player not in computers)
    first_of_pile = all(card.pile != cards[index].pile for card in on_paper)
    return NextCard(index, game.cards_in_hand(cards[index].player), first_of_pile)


def _settlement(known: Known, number: int) -> SettlementView:
    game = known.history.game
    leg, put_back = game.legs[number - 1], words.put_back(game, number)
    return SettlementView(
        leg=number,
        ranking=leg.position.ranking,
        tiles=[tile.space for tile in leg.position.tiles],
        accounts={one.player: _account(one, known.money_shown) for one in leg.accounts},
        put_back_message=put_back,
    )


def payouts_view(known: Known) -> Payouts:
    """Without the legs that a match passed over, which paid nothing."""
    legs = enumerate(known.history.game.legs, 1)
    return Payouts([_settlement(known, number) for number, leg in legs if leg.accounts])


def _chores(known: Known) -> list[Chore]:
    chores: list[Chore] = []
    for step in reversed(known.history.steps[-_MOST_CHORES:]):
        if step.action.player not in known.options.computers or not (said := words.chore(step)):
            break
        chores.insert(0, Chore(step.action.player, said))
    return chores


def _last(steps: Sequence[Step]) -> LastAction | None:
    if not steps:
        return None
    step = steps[-1]
    told, move = words.told(step), None if step.problem else step.after.move
    moves = words.move_words(move, step.after.position) if move else []
    action = step.action
    face = Face(action.camel, action.value) if move and isinstance(action, Roll) else None
    return LastAction(told, action.player, face, moves)


def _action_kinds(game: Game) -> list[str]:
    if not game.players:
        return ["roll", "tile"]
    return ["roll", "ticket", "tile", "finish", *["partner"] * game.has_partnerships]


def game_view(known: Known) -> GameView:
    history, game = known.history, known.history.game
    position = game.position
    accounts = scoring.settle(game.players, position.ranking, position.house_rules)
    if_ended = [_account(account, known.money_shown) for account in accounts]
    just_paid = game.over or history.leg_just_ended
    computers, chores = known.options.computers, _chores(known)
    return GameView(
        **board_fields(game, known.money_shown),
        edition=edition_view(game.edition),
        house_rules=sorted(position.house_rules),
        options=known.options,
        actions=len(history.steps),
        action_kinds=_action_kinds(game),
        turn=None if game.over else game.turn,
        starting_marker=game.names[game.starting_seat] if game.players else None,
        players=[_player(game, *pair) for pair in zip(game.players, if_ended, strict=True)],
        ranking=position.ranking,
        rolls_left=position.rolls_left,
        tickets={camel: game.tickets_left(camel) for camel in game.edition.racers},
        tile_spaces=[] if game.players else tile_spaces(game, None),
        cards=_cards(game),
        piles=scoring.right_cards(position),
        next_card=None if known.card_is_due else _next_card(game, computers),
        last=_last(history.steps),
        chores=chores,
        before_chores=_last(history.steps[: -len(chores)]),
        hand=known.lone_hand,
        settlement=_settlement(known, len(game.legs)) if just_paid else None,
        scored=game.scored,
        winners=game.winners,
        standings=standings(history) if game.scored else [],
        flagged=flagged_entries(known),
    )
