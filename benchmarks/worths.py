"""python -m benchmarks.worths [GAMES]: what the hints said moves were worth, and what they paid."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.evenings import evening, mean_by_game
from companion.engine.outlook import race_odds
from companion.engine.training.dealing import next_roll
from companion.rules import scoring
from companion.rules.actions import Finish, Partner, Roll, Ticket, Tile
from companion.rules.game import Game, apply, is_legal
from companion.rules.history import History, Step
from companion.solver import cards, report, worth


def _takings(game: Game, name: str, later: list[Step], seed: int) -> int:
    """From what the player holds now, with the leg's own dice and the rivals' later tiles."""
    start, rival = game, game.after_player(name)
    actions = (step.action for step in later if step.before.leg == start.leg)
    while len(game.legs) == len(start.legs):
        action = next(actions, None)
        if isinstance(action, Tile) and action.player != name and is_legal(game, action):
            game = apply(game, action)
        elif not action or isinstance(action, Roll):
            game = apply(game, replace(next_roll(seed, game), player=rival))
    account = next(one for one in game.legs[-1].accounts if one.player == name)
    return game.player(name).money - start.player(name).money - account.change + account.payout


def _paid(history: History, index: int, seed: int) -> tuple[str, int]:
    step, end = history.steps[index], history.game
    game, name, leg = step.before, step.action.player, end.legs[step.before.leg - 1]
    match step.action:
        case Ticket(camel):
            place = leg.position.ranking.index(camel)
            return "Ticket", scoring.ticket_value(game.tickets_left(camel)[0], place)
        case Tile():
            later = list(history.steps[index + 1 :])
            with_it, without = (_takings(g, name, later, seed) for g in (step.after, game))
            return "Tile", with_it - without
        case Partner():
            lines = next(one.lines for one in leg.accounts if one.player == name)
            return "Partnership", sum(line.amount for line in lines if line.kind == "partner")
    card = step.after.cards[-1]
    earlier = min(sum(other.pile == card.pile for other in game.cards), 4)
    kind = ("first or second", "third or fourth", "fifth or later")[earlier // 2]
    return f"Card, {kind} on its pile", next(r.amount for r in end.card_results if r.card == card)


def moves(history: History, seed: int) -> Iterator[tuple[str, float, int]]:
    """Each move but the rolls: its kind, its worth as its player knew it, and what it paid."""
    for index, step in enumerate(history.steps):
        if isinstance(step.action, Roll):
            continue
        game, race = step.before.known_to(step.action.player), None
        clues = cards.clues(History(history.start, history.steps[:index]), race_odds)
        if isinstance(step.action, Finish):
            race = report.rough_odds(game.position)
        kind, paid = _paid(history, index, seed)
        yield kind, worth.worth_of(game, step.action, race, cards.piles(game, clues)), paid


def main(games: int) -> None:
    found = defaultdict(lambda: [[] for _ in range(games)])
    for seed in range(games):
        for kind, said, paid in moves(evening(seed)[0], seed):
            found[kind][seed].append((said, paid))
    for kind, by_game in sorted(found.items()):
        said = [said for pairs in by_game for said, _ in pairs]
        paid = mean_by_game([[paid for _, paid in pairs] for pairs in by_game])
        print(f"| {kind} | {len(said):,} | {sum(said) / len(said):.2f} | {paid} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
