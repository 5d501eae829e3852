"""The engine's best moves, each with its reason in a line."""

from dataclasses import replace

from msgspec import structs

from companion.engine.outlook import race_odds
from companion.engine.player import BATCHES
from companion.engine.seat import Seat
from companion.engine.weighing import Weighed, shortfall, weigh
from companion.messages import Message, message
from companion.rules.actions import PILES, Action, Finish, Partner, Ticket, Tile
from companion.rules.game import Game, apply
from companion.rules.history import History
from companion.solver import cards, report, worth
from companion.solver.answers import Advice, Hints, Odds
from companion.solver.leg import landing_chances, leg_odds
from companion.solver.race import RaceOdds
from companion.solver.worth import Worth

SHOWN = 3
_WORTH_SAYING, _NOTICEABLY = 0.3, 0.15  # pounds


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


def _why_ahead(seat: Seat, one: Weighed, richer: Weighed, balances: bool) -> Message | None:
    """For a move that is put before one that pays more. A tile's own reason says that already."""
    if one.lead < richer.lead:
        if not balances:
            return message("reason.wins_more")
        return message("reason.gamble" if seat.standing.argmax() != seat.number else "reason.safe")
    own, other = (type(seat.action(each.move)) for each in (one, richer))
    if own is Tile:
        return None
    can_wait = other is Finish and own is not Finish
    return message("reason.card_can_wait" if can_wait else "reason.leaves_less")


def advised(
    seat: Seat,
    moves: list[Weighed],
    weighed: list[Weighed],
    race: RaceOdds,
    colours: bool = True,
    balances: bool = True,
) -> list[Advice]:
    """For some of the weighed moves. Without `colours`, a card is known by its pile alone."""
    game, found = seat.game, []
    pounds = {one: worth.worth_of(game, seat.action(one.move), race, seat.piles) for one in moves}
    for one in moves:
        action = seat.action(one.move)
        if isinstance(action, Finish) and not colours:
            action = replace(action, camel=None)
        order, reason = _order(action, game), _reason(seat, one.move, action, race)
        below = (other for other in moves if other.score <= one.score)
        richest = max(below, key=pounds.__getitem__)
        if pounds[richest] > pounds[one] + _NOTICEABLY:
            reason = _why_ahead(seat, one, richest, balances) or reason
        found.append(
            Advice(
                **structs.asdict(report.move_worth(Worth(action, pounds[one]), game)),
                behind=shortfall(one, weighed),
                advice_message=order,
                reason_message=reason,
            )
        )
    return found


def distinct(seat: Seat, weighed: list[Weighed], colours: bool = True) -> list[Weighed]:
    """Only the best of those that a reader could not tell apart, and of the tiles."""
    kinds: dict[object, Weighed] = {}
    for one in weighed:
        action = seat.action(one.move)
        hidden = action.pile if isinstance(action, Finish) and not colours else action
        kinds.setdefault(Tile if isinstance(action, Tile) else hidden, one)
    return list(kinds.values())


def _best(seat: Seat, race: RaceOdds, colours: bool, balances: bool = True) -> list[Advice]:
    weighed = weigh(seat)
    best = distinct(seat, weighed, colours)
    best = sorted([*best, *(one for one in weighed if one not in best)][:SHOWN], key=weighed.index)
    return advised(seat, best, weighed, race, colours, balances)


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


def hints(history: History, race: RaceOdds, *, private: bool, balances: bool = True) -> Hints:
    """For the player in turn. Only `private` ones use that player's cards, or name a colour."""
    name = str(history.game.turn)
    seat = Seat.of(history, name, BATCHES, own_cards=private, balances=balances)
    moves = worth.worth_of_moves(seat.game, name, race, seat.piles)
    found = report.hints(seat.game, name, moves if private else _by_pile(moves, seat))
    return structs.replace(found, best=_best(seat, race, private, balances))


def whole_answer(history: History, race: bool) -> Odds:
    """For a record, on what the whole table knows."""
    game = history.game.known_to(None)
    answer = report.whole_answer(game, race=race, clues=cards.clues(history, race_odds))
    if not answer.hints or not answer.race or game.over:
        return answer
    seat = Seat.of(history, answer.hints.player, BATCHES, own_cards=False)
    best = _best(seat, report.rough_odds(game.position), colours=True)
    return structs.replace(answer, hints=structs.replace(answer.hints, best=best))
