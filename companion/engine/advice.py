"""The engine's best moves, each with its reason in a line."""

from dataclasses import replace

from msgspec import structs

from companion.engine.outlook import race_odds
from companion.engine.player import BATCHES
from companion.engine.seat import Seat
from companion.engine.weighing import Weighed, weigh
from companion.messages import Message, english, message
from companion.rules.actions import PILES, Action, Finish, Partner, Ticket, Tile
from companion.rules.game import Game, apply
from companion.rules.history import History
from companion.solver import cards, report, worth
from companion.solver.answers import Advice, Hints, Odds
from companion.solver.leg import landing_chances, leg_odds
from companion.solver.race import RaceOdds
from companion.solver.worth import Worth

SHOWN = 3
_LEVEL_MONEY = 10  # what everyone is taken to have while balances are hidden
_WORTH_SAYING = 0.3  # pounds


def _order(action: Action | None, game: Game) -> Message:
    match action:
        case Ticket():
            printed = game.tickets_left(action.camel)[0]
            return message("advice.ticket", camel=action.camel, printed=printed)
        case Tile():
            side = game.edition.tile_side(action.effect)
            return message("advice.tile", side=side, space=action.space)
        case Finish(camel=None):
            return message("advice.card", pile=action.pile)
        case Finish():
            return message("advice.open_card", camel=action.camel, pile=action.pile)
        case Partner():
            return message("advice.partner", other=action.other)
    return message("advice.roll")


def _percent(chance: float) -> int:
    """Never 0 for the possible, nor 100 for the uncertain."""
    whole = round(100 * chance)
    return min(max(whole, 1), 99) if 1e-9 < chance < 1 - 1e-9 else whole


def _tile_reason(seat: Seat, move: int, tile: Tile) -> Message:
    game, gains = seat.game, seat.gains[move]
    after = apply(game, tile)
    fees = worth.expected_fees(after, seat.name) - worth.expected_fees(game, seat.name)
    victim = min((n for n in range(len(gains)) if n != seat.number), key=lambda n: gains[n])
    chance = _percent(landing_chances(after.position)[tile.space])
    reasons = [
        (_WORTH_SAYING, message("reason.wait")),
        (fees, message("reason.fees", chance=chance)),
        (gains[seat.number] - fees, message("reason.own_tickets")),
        (-gains[victim], message("reason.rival_tickets", other=game.names[victim])),
    ]
    return max(reasons, key=lambda reason: reason[0])[1]


def _card_reason(seat: Seat, card: Finish, race: RaceOdds) -> Message:
    pile = PILES.index(card.pile)
    if not card.camel:
        first = all(other.pile != card.pile for other in seat.game.cards)
        return message("reason.first_card" if first else "reason.later_card")
    camel = seat.game.edition.racers.index(card.camel)
    return message(
        ("reason.winner", "reason.loser")[pile],
        chance=_percent((race.winner, race.loser)[pile][camel]),
        prize=round(seat.piles.prizes[seat.number, pile, camel]),
    )


def _reason(seat: Seat, move: int, action: Action | None, race: RaceOdds) -> Message:
    position = seat.game.position
    match action:
        case Ticket():
            camel = position.edition.racers.index(action.camel)
            first, second = leg_odds(position).places[:2, camel]
            return message("reason.ticket", first=_percent(first), second=_percent(second))
        case Tile():
            return _tile_reason(seat, move, action)
        case Finish():
            return _card_reason(seat, action, race)
        case Partner():
            return message("reason.partner", other=action.other)
    return message("reason.last_roll" if position.rolls_left == 1 else "reason.roll")


def advice(
    seat: Seat, one: Weighed, weighed: list[Weighed], race: RaceOdds, colours: bool = True
) -> Advice:
    """For one of the weighed moves. Without `colours`, a finish card is known by its pile alone."""
    game, action = seat.game, seat.action(one.move)
    pounds = worth.worth_of(game, action, race, seat.piles)
    if isinstance(action, Finish) and not colours:
        action = replace(action, camel=None)
    order, reason = _order(action, game), _reason(seat, one.move, action, race)
    if one is weighed[0] and one.lead < max(other.lead for other in weighed) - _WORTH_SAYING:
        behind = seat.standing.argmax() != seat.number
        reason = message("reason.gamble" if behind else "reason.safe")
    return Advice(
        **structs.asdict(report.move_worth(Worth(action, pounds), game)),
        behind=weighed[0].score - one.score,
        advice=english(order),
        advice_message=order,
        reason=english(reason),
        reason_message=reason,
    )


def distinct(seat: Seat, weighed: list[Weighed], colours: bool = True) -> list[Weighed]:
    """Only the best of those that a reader could not tell apart, and of the tiles."""
    kinds: dict[object, Weighed] = {}
    for one in weighed:
        action = seat.action(one.move)
        hidden = action.pile if isinstance(action, Finish) and not colours else action
        kinds.setdefault(Tile if isinstance(action, Tile) else hidden, one)
    return list(kinds.values())


def _best(seat: Seat, race: RaceOdds, colours: bool) -> list[Advice]:
    weighed = weigh(seat)
    best = distinct(seat, weighed, colours)
    best = sorted([*best, *(one for one in weighed if one not in best)][:SHOWN], key=weighed.index)
    return [advice(seat, one, weighed, race, colours) for one in best]


def _by_pile(moves: list[Worth], seat: Seat) -> list[Worth]:
    """One card for each pile, without its colour: the best that is likely to be in the hand."""
    kept: dict[Action | None, Worth] = {}
    for move in moves:
        if not isinstance(move.action, Finish):
            kept[move.action] = move
        elif seat.legal[seat.move_of(move.action)]:
            hidden = replace(move.action, camel=None)
            kept.setdefault(hidden, Worth(hidden, move.pounds))
    return list(kept.values())


def hints(
    history: History, race: RaceOdds, *, own_cards: bool, colours: bool, balances: bool = True
) -> Hints:
    """For the player in turn. The flags say what may be used, and whether cards may be named."""
    name = str(history.game.turn)
    seat = Seat.of(history, name, BATCHES, own_cards)
    if not balances:
        level = tuple(replace(player, money=_LEVEL_MONEY) for player in seat.game.players)
        seat = replace(seat, game=replace(seat.game, players=level))
    moves = worth.worth_of_moves(seat.game, name, race, seat.piles)
    found = report.hints(seat.game, name, moves if colours else _by_pile(moves, seat))
    return structs.replace(found, best=_best(seat, race, colours))


def whole_answer(history: History, race: bool) -> Odds:
    """For a record, on what the whole table knows."""
    game = history.game.known_to(None)
    answer = report.whole_answer(game, race=race, clues=cards.clues(history, race_odds))
    if not answer.hints or not answer.race or game.over:
        return answer
    seat = Seat.of(history, answer.hints.player, BATCHES, own_cards=False)
    best = _best(seat, report.rough_odds(game.position), colours=True)
    return structs.replace(answer, hints=structs.replace(answer.hints, best=best))
