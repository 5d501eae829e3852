"""A game as the JSON that anyone at the table may see. No secret colour passes through here."""

from itertools import zip_longest

from companion.rules import notation, scoring, words
from companion.rules.actions import Finish, Partner
from companion.rules.editions import Edition
from companion.rules.fields import Json
from companion.rules.game import Game, is_legal, tile_spaces
from companion.rules.history import History, without_secrets
from companion.rules.record import Record
from companion.rules.scoring import Account, Player
from companion.table.edits import told


def edition_json(edition: Edition) -> Json:
    return vars(edition) | {"dice": edition.dice}


def money_shown(record: Record) -> bool:
    return record.history.game.over or not record.options.hide_money


def board_json(game: Game, with_money: bool) -> Json:
    money = game.money if with_money else {}
    return notation.position_json(game.position) | {
        "leg": game.leg,
        "money": money,
        "over": game.over,
    }


def _account_json(account: Account) -> Json:
    lines = [vars(line) for line in account.lines]
    return {"lines": lines, "payout": account.payout, "change": account.change}


def _player_json(game: Game, player: Player, if_ended: Account) -> Json:
    name = player.name
    return {
        "name": name,
        "tickets": player.tickets,
        "pyramid_tickets": player.pyramid_tickets,
        "partner": player.partner,
        "skipped": player.skipped,
        "cards": sum(card.player == name for card in game.cards),
        "if_ended": _account_json(if_ended),
        "may": {
            "tile": tile_spaces(game, name),
            "finish": is_legal(game, Finish("winner", player=name)),
            "partner": [
                other for other in game.names if is_legal(game, Partner(other, player=name))
            ],
        },
    }


def _cards_json(game: Game) -> list[Json]:
    cards = []
    for card, result in zip_longest(scoring.in_scoring_order(game.cards), game.card_results):
        shown: Json = {"player": card.player, "pile": card.pile}
        if game.over:
            shown["camel"] = card.camel
        if result:
            shown |= {"amount": result.amount, "change": result.change}
        cards.append(shown)
    return cards


def _settlement_json(history: History) -> Json | None:
    """The leg that the last action ended, or the game's last leg."""
    game = history.game
    if not game.over and not history.leg_just_ended:
        return None
    leg = game.legs[-1]
    return {
        "leg": len(game.legs),
        "ranking": leg.position.ranking,
        "tiles": [tile.space for tile in leg.position.tiles],
        "accounts": {account.player: _account_json(account) for account in leg.accounts},
    }


def _last_json(history: History) -> Json | None:
    if not history.steps:
        return None
    step = history.steps[-1]
    move = None if step.problem else step.after.move
    return {"words": told(step), "move": words.move_words(move, step.after.edition) if move else []}


def log_json(history: History) -> list[Json]:
    return [
        {
            "index": index,
            "leg": step.before.leg,
            "words": told(step),
            "action": notation.action_json(without_secrets([step.action])[0]),
            "problem": step.problem,
            "short_leg": step.short_leg,
        }
        for index, step in enumerate(history.steps)
    ]


def flagged_json(history: History) -> list[Json]:
    return [entry for entry in log_json(history) if entry["problem"] or entry["short_leg"]]


def game_json(record: Record) -> Json:
    history, game = record.history, record.history.game
    position = game.position
    if_ended = scoring.settle(game.players, position.ranking, position.house_rules)
    return board_json(game, money_shown(record)) | {
        "edition": edition_json(game.edition),
        "house_rules": sorted(position.house_rules),
        "options": vars(record.options),
        "actions": len(history.steps),
        "turn": None if game.over else game.turn,
        "starting_marker": game.names[game.starting_seat] if game.players else None,
        "players": [_player_json(game, *pair) for pair in zip(game.players, if_ended, strict=True)],
        "ranking": position.ranking,
        "rolls_left": position.rolls_left,
        "tickets": {camel: game.tickets_left(camel) for camel in game.edition.racers},
        "tile_spaces": [] if game.players else tile_spaces(game, None),
        "cards": _cards_json(game),
        "last": _last_json(history),
        "settlement": _settlement_json(history),
        "scored": game.scored,
        "winners": game.winners,
        "flagged": flagged_json(history) if history.provisional else [],
    }


def preview_json(record: Record, edited: History) -> Json:
    """What a correction would change. Even one that would end the race turns no card over."""
    before = record.history
    if not before.game.over:
        edited = edited.with_actions(without_secrets(edited.actions))
    shown = money_shown(record)
    return {
        "before": board_json(before.game, shown),
        "after": board_json(edited.game, shown),
        "change": {
            name: money - before.game.money[name] for name, money in edited.game.money.items()
        },
        "turn": edited.game.turn,
        "flagged": flagged_json(edited),
    }


def replay_json(record: Record) -> Json:
    history, shown = record.history, money_shown(record)
    frames = [board_json(history.start, shown) | {"words": "The start"}]
    frames += [board_json(step.after, shown) | {"words": told(step)} for step in history.steps]
    return {"edition": edition_json(history.start.edition), "frames": frames}
