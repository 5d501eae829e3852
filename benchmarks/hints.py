"""python -m benchmarks.hints [GAMES]: a player who follows the hints, against two simple ones."""

import random
import statistics
import sys
from dataclasses import replace

from companion.rules.actions import Action, Ticket
from companion.rules.game import Game, apply, choices
from companion.solver.race import ROUGH, race_odds
from companion.solver.worth import worth_of_moves
from tests.games import any_roll, any_start


def hinted(game: Game, _: random.Random) -> Action | None:
    """It knows its own cards and nobody else's. None is a roll."""
    cards = tuple(c if c.player == game.turn else replace(c, camel=None) for c in game.cards)
    known = replace(game, cards=cards)
    return worth_of_moves(known, str(game.turn), race_odds(game.position, ROUGH))[0].action


def at_random(game: Game, rng: random.Random) -> Action | None:
    """First a kind of move, then one of that kind."""
    kinds: dict[object, list[Action | None]] = {None: [None]}
    for action in choices(game, game.turn):
        kinds.setdefault(type(action), []).append(action)
    return rng.choice(rng.choice(list(kinds.values())))


def backs_the_leader(game: Game, _: random.Random) -> Action | None:
    leader = game.position.ranking[0]
    return Ticket(leader) if game.tickets_left(leader)[:1] in ((5,), (3,)) else None


PLAYERS = (hinted, at_random, backs_the_leader)


def play(seed: int, edition: int) -> dict[object, int]:
    rng = random.Random(seed)
    seats, game = rng.sample(PLAYERS, 3), any_start(rng, edition, 3)
    while not game.over:
        game = apply(game, seats[game.seat_to_act](game, rng) or any_roll(rng, game))
    return dict(zip(seats, game.money.values(), strict=True))


def interval(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def main(games: int) -> None:
    print("| edition | against | pounds ahead | games ahead, % |\n|---|---|---|---|")
    for edition in (1, 2):
        results = [play(seed, edition) for seed in range(games)]
        for rival in PLAYERS[1:]:
            leads = [float(money[hinted] - money[rival]) for money in results]
            ahead = interval([100.0 * (lead > 0) for lead in leads])
            print(
                f"| {edition} | {rival.__name__.replace('_', ' ')} | {interval(leads)} | {ahead} |"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
