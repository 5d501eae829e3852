"""`camelup odds`, `replay` and `review`."""

import json
from argparse import Namespace
from pathlib import Path

from companion.cli.files import read_text
from companion.rules import notation, words
from companion.rules.errors import Malformed
from companion.rules.fields import Json, at, parse_json
from companion.rules.history import History
from companion.rules.record import parse_record, result_json
from companion.rules.track import Position

MOST_POSITIONS = 5000


def _history(path: Path) -> History:
    with at(str(path)):
        return parse_record(read_text(path)).history


def replay(args: Namespace) -> None:
    history = _history(args.file)
    result, game = result_json(history), history.game
    if args.json:
        print(json.dumps(result))
        return
    for number, leg in enumerate(game.legs, 1):
        payouts = "".join(f"  {account.player} {account.payout:+}" for account in leg.accounts)
        first, second, *_ = leg.position.ranking
        print(f"Leg {number}: {first} first, {second} second{payouts}")
    for turned in game.card_results:
        card = turned.card
        print(f"{card.pile.capitalize()} pile: {card.player}, {card.camel}, {turned.change:+}")
    print(
        "Track:", "  ".join(f"{space}: {' '.join(stack)}" for space, stack in game.position.stacks)
    )
    if game.players:
        print("Money:", ", ".join(f"{name} {money}" for name, money in game.money.items()))
    if history.provisional:
        print("Provisional: some actions are flagged for repair.")
    if not game.over:
        print(
            f"Leg {game.leg} is under way" + (f", with {game.turn} to play." if game.turn else ".")
        )
    elif not game.scored:
        print("The race is over; finish cards are still face down.")
    else:
        print(f"Won by {words.listed(game.winners or game.position.ranking[:1])}.")


def _positions(path: Path) -> list[Position] | Position:
    with at(str(path)):
        data = parse_json(read_text(path))
        if not isinstance(data, list):
            return notation.parse_position(data)
        if len(data) > MOST_POSITIONS:
            raise Malformed(f"a file holds at most {MOST_POSITIONS} positions")
        positions = []
        for number, one in enumerate(data, 1):
            with at(f"position {number}"):
                positions.append(notation.parse_position(one))
        return positions


def odds(args: Namespace) -> None:
    is_record = args.file.suffix.lower() == ".jsonl"
    given = _history(args.file).known_to(None).game if is_record else _positions(args.file)
    from companion.solver import report  # after the input is checked: numba is slow to load

    answers = [
        report.whole_answer(one, race=not args.leg_only)
        for one in (given if isinstance(given, list) else [given])
    ]
    if args.json:
        print(json.dumps(answers if isinstance(given, list) else answers[0]))
    else:
        print("\n\n".join(map(_odds_in_words, answers)))


def _odds_in_words(answer: Json) -> str:
    columns = dict(zip(("1st", "2nd", "3rd", "4th", "last"), answer["leg"]["places"], strict=True))
    if race := answer.get("race"):
        columns |= {"wins": race["winner"], "loses": race["loser"]}
    lines = [" " * 7 + "".join(f"{name:>8}" for name in columns) + "   tickets"]
    for camel, tickets in answer["tickets"].items():
        chances = "".join(f"{column[camel]:8.1%}" for column in columns.values())
        lines.append(
            f"{camel:7}{chances}   "
            + "  ".join(f"{n}: {worth:+.2f}" for n, worth in tickets.items())
        )
    if race:
        margin = f"within {100 * race['margin']:.2f} points (95%)" if race["margin"] else "exact"
        lines.append(f"Places in the leg are exact; the race is {margin}.")
    lines.append(
        "Landed on: " + "  ".join(f"{s}: {p:.0%}" for s, p in answer["landing"].items() if p)
    )
    if expected := answer.get("expected"):
        lines.append(
            "Expected from this leg: " + ", ".join(f"{n} {v:+.2f}" for n, v in expected.items())
        )
    if hints := answer.get("hints"):
        lines.append(f"Moves for {hints['player']}, in pounds:")
        lines += [f"  {move['worth']:+.2f}  {move['words']}" for move in hints["moves"]]
        lines.append(hints["assumptions"])
    return "\n".join(lines)


def review(args: Namespace) -> None:
    history = _history(args.file)
    from companion.solver import review as reviewer

    found = reviewer.review(history)
    if args.json:
        print(json.dumps(found))
        return
    first_of_leg = {moment["leg"]: moment for moment in reversed(found["timeline"])}
    for label, moment in [
        *((f"Leg {n} begins", m) for n, m in sorted(first_of_leg.items())),
        ("Last", found["timeline"][-1]),
    ]:
        chances = ", ".join(f"{camel} {p:.0%}" for camel, p in moment["winner"].items())
        print(f"{label}: {chances}" + "".join(f" | {n} {m}" for n, m in moment["money"].items()))
    if turn := found["turning_point"]:
        swing = f"{turn['camel']} went from {turn['from']:.0%} to {turn['to']:.0%}"
        print(f"\nThe race turned in leg {turn['leg']}: {turn['words']}, and {swing}.")
    for name, player in found["players"].items():
        split = f"judgement {player['judgement']:+.1f}, luck {player['luck']:+.1f}"
        print(f"\n{name}: {player['winnings']:+} = {split}")
        if best := player["best"]:
            print(f"  best, leg {best['leg']}: {best['words']} (worth {best['worth']:+.1f})")
        if worst := player["costliest"]:
            cost = f"{worst['cost']:.1f} less than: {worst['instead']}"
            print(f"  costliest, leg {worst['leg']}: {worst['words']} ({cost})")
    print(f"\n{found['assumptions']}")
