"""People who came or went before the page was told."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from companion.rules.actions import Action, Join, LateCard, Leave, NoTurn, Partner, RosterChange
from companion.rules.game import Game
from companion.rules.history import History, Step
from companion.table.moments import game_at

_ROUNDS_OFFERED = 2  # once a guest has a turn there, the rounds before it are offered


def _late_joins(game: Game, entered: Sequence[Action], later: Sequence[Step]) -> list[Step]:
    """Whoever played this turn was there by then, though they were added or marked back later."""
    turns = (action for action in entered if not isinstance(action, RosterChange))
    # A late card has no time of its own, so it may be from before its player went away.
    absent = {
        name
        for turn in turns
        for name in (turn.player, turn.other if isinstance(turn, Partner) else None)
        if name not in (game.names if isinstance(turn, LateCard) else game.present)
    }
    return [s for s in later if isinstance(s.action, Join) and s.action.player in absent]


def _brought_forward(late: Step, between: Sequence[Step]) -> tuple[Action, list[Step]]:
    """A coming, moved in front of these steps, and the steps. Everyone keeps their seat."""
    order, seated, steps = late.after.names, set([*between, late][0].before.names), []
    for step in (late, *between):
        name = str(step.action.player)
        if isinstance(step.action, Join) and name in set(order) - seated:
            before = (other for other in reversed(order[: order.index(name)]) if other in seated)
            step = replace(step, action=replace(step.action, after=next(before, None)))
            seated.add(name)
        steps.append(step)
    return replace(steps[0].action, leg=None), steps[1:]


def _back_for_the_turn(game: Game, entered: Sequence[Action]) -> list[Action]:
    """Whoever was marked away before their last turn was tapped leaves just after it."""
    match entered:
        case [turn] if not isinstance(turn, NoTurn) and turn.player in game.names:
            if turn.player not in game.present:
                return [Join(player=turn.player), turn, Leave(player=turn.player)]
    return list(entered)


def _without_late_leave(entered: Sequence[Action], later: Sequence[Step]) -> tuple[Step, ...]:
    """If someone is now said to have gone earlier, they do not go again."""
    gone = {action.player for action in entered if isinstance(action, Leave)}
    theirs = (s for s in later if isinstance(s.action, Join | Leave) and s.action.player in gone)
    first = next(theirs, None)
    return tuple(s for s in later if s is not first or isinstance(s.action, Join))


def with_players_there(
    history: History, index: int, entered: Sequence[Action], later: Sequence[Step]
) -> tuple[list[Action], Sequence[Step]]:
    """The actions to enter at `index` and the steps after, with whoever they name at the table."""
    game, later = game_at(history, index), _without_late_leave(entered, later)
    left = [one.player for one in history.actions[:index][-1:] if isinstance(one, Leave)]
    joins = _late_joins(game, entered, later)
    if not joins or entered[0].player in left:
        return _back_for_the_turn(game, entered), later
    late = joins[0]
    place = next(n for n, step in enumerate(later) if step is late)
    join, between = _brought_forward(late, later[:place])
    if not isinstance(entered[0], LateCard):
        return [join, *entered], (*between, *later[place + 1 :])
    # A card that takes no turn does not say that they stayed, so they come again as before.
    visit = [replace(join, serial=None), *entered, Leave(player=join.player)]
    return visit, (*between, *later[place:])


def _passed_over(steps: Sequence[Step], joined: int) -> Iterator[int]:
    """The places at which the turn went past that guest's seat, the latest first."""
    name, order = steps[joined].action.player, steps[joined].after.names
    for place in range(joined, 0, -1):
        last, turn = steps[place - 1], steps[place].before.turn
        if name in last.before.present:
            return
        if isinstance(last.action, NoTurn) or last.action.player not in order or not turn:
            continue
        seat = order.index(last.action.player)
        onward = (*order[seat + 1 :], *order[: seat + 1])
        if name in onward[: onward.index(turn)]:
            yield place


def guests_in_turn(history: History) -> dict[int, list[str]]:
    """By place: who would have played there, had they been added or marked back by then."""
    found: dict[int, list[str]] = {}
    for index, step in enumerate(history.steps):
        if isinstance(step.action, Join) and not step.problem:
            for place in islice(_passed_over(history.steps, index), _ROUNDS_OFFERED):
                found.setdefault(place, []).append(str(step.action.player))
    return found
