"""`camelup odds`, `replay` and `review`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.cli.files import read_text
from companion.messages import Message, english, listed, message
from companion.rules import notation
from companion.rules.entries import PositionEntry
from companion.rules.errors import Malformed
from companion.rules.history import History
from companion.rules.parsing import at, misspelt, parse_json
from companion.rules.record import parse_record
from companion.rules.slips import slips
from companion.rules.track import Position
from companion.solver.answers import Odds
from companion.web.english import ODDS_ASSUME, REVIEWS_ASSUME, with_english

MOST_POSITIONS = 5000


def _json(answer: object) -> str:
    return json.dumps(with_english(answer))


def _warn(path: Path, warnings: Iterable[Message]) -> None:
    for words in dict.fromkeys(map(english, warnings)):
        print(f"camelup: {path}: {words}", file=sys.stderr)


def _history(path: Path, text: str | None = None) -> History:
    with at(str(path)):
        text = text or read_text(path)
        history = parse_record(text).history
    _warn(path, slips(text))
    return history


def _result(history: History) -> dict[str, object]:
    game = history.game
    return {
        "money": game.money,
        "stacks": notation.stacks_json(game.position.stacks),
        "ranking": game.position.ranking,
        "turn": None if game.over else game.turn,
        "over": game.over,
        "winners": game.winners,
        "legs": [{"payouts": {a.player: a.payout for a in leg.accounts}} for leg in game.legs],
        "provisional": history.provisional,
    }


def replay(args: Namespace) -> None:
    history = _history(args.file)
    game = history.game
    if args.json:
        print(_json(_result(history)))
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
        print(f"Won by {listed(game.winners or game.position.ranking[:1])}.")


def _is_record(path: Path, text: str) -> bool:
    """By its name, or else by a first line that is a whole object, with more lines after it."""
    first, _, rest = text.strip().partition("\n")
    if path.suffix.lower() == ".jsonl" or first.replace('"', "").startswith("number,"):
        return True
    try:
        header = parse_json(first)
    except Malformed:
        return False
    return bool(rest) and isinstance(header, dict) and "players" in map(str.lower, header)


def _positions(path: Path, text: str) -> list[Position] | Position:
    with at(str(path)):
        data = parse_json(text)
        if not isinstance(data, list):
            position = notation.parse_position(data)
            _warn(path, misspelt(data, PositionEntry))
            return position
        if len(data) > MOST_POSITIONS:
            raise Malformed("input.many_positions", most=MOST_POSITIONS)
        positions = []
        for number, one in enumerate(data, 1):
            with at(message("place.position_number", number=number)):
                positions.append(notation.parse_position(one))
    _warn(path, (warning for one in data for warning in misspelt(one, PositionEntry)))
    return positions


def _with_progress(positions: list[Position]) -> Iterator[Position]:
    """On a terminal, a count shows while each is worked on, and is wiped before its answer."""
    shown = sys.stderr.isatty()
    for number, position in enumerate(positions, 1):
        if shown:
            print(f"\rPosition {number} of {len(positions)}", end="", file=sys.stderr, flush=True)
        yield position


def _print_each(answers: Iterator[Odds], as_json: bool) -> None:
    """Each is printed as soon as it is known. As JSON they are one list, on one line."""
    opening, between, closing = ("[", ", ", "]") if as_json else ("", "\n", "")
    on_one_screen = sys.stdout.isatty()
    for number, answer in enumerate(answers):
        if sys.stderr.isatty():
            print("\r" + " " * 24 + "\r", end="", file=sys.stderr, flush=True)
        text = _json(answer) if as_json else _odds_in_words(answer) + "\n"
        ending = "\n" if as_json and on_one_screen else ""  # or the count would overwrite it
        print((between if number else opening) + text, end=ending, flush=True)
        opening = ""
    print(opening + closing, end="\n" if as_json else "")


def odds(args: Namespace) -> None:
    with at(str(path := args.file)):
        text = read_text(path)
    is_record = _is_record(path, text)
    given = _history(path, text) if is_record else _positions(path, text)
    from companion.solver import report  # after the input is checked: numba is slow to load

    race = not args.leg_only
    if isinstance(given, list):
        answers = (report.whole_answer(one, race=race) for one in _with_progress(given))
        _print_each(answers, args.json)
        return
    if isinstance(given, History):
        from companion.engine import advice

        answer = advice.whole_answer(given, race)
    else:
        answer = report.whole_answer(given, race=race)
    print((_json if args.json else _odds_in_words)(answer))


def _odds_in_words(answer: Odds) -> str:
    assert answer.leg and answer.tickets and answer.landing
    columns = dict(zip(("1st", "2nd", "3rd", "4th", "last"), answer.leg.places, strict=True))
    if race := answer.race:
        columns |= {"wins": race.winner, "loses": race.loser}
    lines = [" " * 7 + "".join(f"{name:>8}" for name in columns) + "   tickets"]
    for camel, tickets in answer.tickets.items():
        chances = "".join(f"{column[camel]:8.1%}" for column in columns.values())
        lines.append(
            f"{camel:7}{chances}   "
            + "  ".join(f"{n}: {worth:+.2f}" for n, worth in tickets.items())
        )
    if race:
        margin = f"within {100 * race.margin:.2f} points (95%)" if race.margin else "exact"
        lines.append(f"Places in the leg are exact; the race is {margin}.")
    lines.append("Landed on: " + "  ".join(f"{s}: {p:.0%}" for s, p in answer.landing.items() if p))
    if expected := answer.expected:
        lines.append(
            "Expected from this leg: " + ", ".join(f"{n} {v:+.2f}" for n, v in expected.items())
        )
    if hints := answer.hints:
        lines.append(f"Moves for {hints.player}, in pounds:")
        lines += [f"  {move.worth:+.2f}  {english(move.message)}" for move in hints.moves]
        lines.append(ODDS_ASSUME)
        lines += ["The engine's choice, best first:"] * bool(hints.best)
        for move in hints.best:
            lines.append(f"  {english(move.advice_message)}. {english(move.reason_message)}")
    return "\n".join(lines)


def review(args: Namespace) -> None:
    history = _history(args.file)
    from companion.engine import review as reviewer

    found = reviewer.review(history)
    if args.json:
        print(_json(found))
        return
    first_of_leg = {moment.leg: moment for moment in reversed(found.timeline)}
    for label, moment in [
        *((f"Leg {n} begins", m) for n, m in sorted(first_of_leg.items())),
        ("Last", found.timeline[-1]),
    ]:
        chances = ", ".join(f"{camel} {p:.0%}" for camel, p in moment.winner.items())
        players = (f" | {n} £{m}, {moment.chances[n]:.0%}" for n, m in moment.money.items())
        print(f"{label}: {chances}" + "".join(players))
    if turn := found.turning_point:
        swing = f"{turn.camel} went from {turn.before:.0%} to {turn.after:.0%}"
        print(f"\nThe race turned in leg {turn.leg}: {english(turn.message)}, and {swing}.")
    for name, player in found.players.items():
        split = f"judgement {player.judgement:+.1f}, luck {player.luck:+.1f}"
        other = f", other {player.other:+.1f}" if abs(player.other) >= 0.05 else ""
        print(f"\n{name}: {player.winnings:+} = {split}, rivals {player.rivals:+.1f}{other}")
        if player.accuracy is not None:
            print(f"  accuracy {player.accuracy:.0f} of 100, over {len(player.decisions)} moves")
        if best := player.best:
            print(f"  best, leg {best.leg}: {english(best.message)} (worth {best.worth:+.1f})")
        if worst := player.costliest:
            cost = f"{worst.cost:.1f} less than: {english(worst.instead_message)}"
            print(f"  costliest, leg {worst.leg}: {english(worst.message)} ({cost})")
    print(f"\n{REVIEWS_ASSUME}")
