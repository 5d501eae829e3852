"""Moves that are made out of their order in a round. Nobody is to play twice because of them."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from companion.messages import message
from companion.rules.actions import NoTurn
from companion.rules.history import History, Step
from companion.table.state import TableState


def since_passed_over(steps: Sequence[Step], name: str | None) -> list[Step]:
    """The turns from the one that passed this player over, unless they have played since."""
    turns = (step for step in reversed(steps) if not isinstance(step.action, NoTurn))
    since = list(takewhile(lambda step: step.action.player != name, turns))[::-1]
    return list(dropwhile(lambda step: step.before.turn != name or step.keeps_turn, since))


def _played_ahead(steps: Sequence[Step]) -> list[Step]:
    """If the last move makes up for a turn in which its player was passed over: the turns since."""
    if not steps or isinstance((last := steps[-1]).action, NoTurn):
        return []
    name = last.action.player
    return [] if name == last.before.turn else since_passed_over(steps[:-1], name)


def with_turn_kept(history: History, computers: Container[str]) -> History:
    """If a correction has made a computer's last move a late one, whoever was due still is."""
    if not _played_ahead(history.steps) or history.actions[-1].player not in computers:
        return history
    *earlier, last = history.actions
    return history.with_actions([*earlier, replace(last, keeps_turn=True)])


def _has_played(steps: Sequence[Step], name: str) -> bool:
    """In this round, ahead of someone who has now had their turn."""
    its = (n for n, s in enumerate(steps) if s.action.player == name)
    last = max((n for n in its if not isinstance(steps[n].action, NoTurn)), default=None)
    if last is None or _played_ahead(steps[: last + 1]):  # that made up for the round before
        return False
    if steps[last].keeps_turn:
        return not since_passed_over(steps, name)
    return any(step is steps[last] for step in _played_ahead(steps))


def without_playing_twice(state: TableState) -> TableState:
    """The computer waits to be told, since a person may have been in turn after all."""
    live, name = state.playing(), state.computer
    if not name or not _has_played(steps := live.history.steps, name):
        return state
    due = steps[-1].before.turn if _played_ahead(steps) else live.game.after_player(name)
    said = message("notice.computer_again", computer=name, player=due)
    return state.with_race(computer_is="held").saying(said)
