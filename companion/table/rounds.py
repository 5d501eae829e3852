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


def has_gone_back(state: TableState) -> bool:
    """Whether the turn is before that of a computer which had already asked for its roll."""
    steps = state.playing().history.steps
    return any(not since_passed_over(steps, name) for name in state.late_rollers)


def _is_late(steps: Sequence[Step]) -> bool:
    """Whether the last move makes up for a turn in which its player was passed over."""
    if not steps or isinstance((last := steps[-1]).action, NoTurn):
        return False
    name = last.action.player
    return name != last.before.turn and bool(since_passed_over(steps[:-1], name))


def with_turn_kept(history: History, computers: Container[str]) -> History:
    """If a correction has made a computer's last move a late one, whoever was due still is."""
    if not _is_late(history.steps) or history.actions[-1].player not in computers:
        return history
    *earlier, last = history.actions
    return history.with_actions([*earlier, replace(last, keeps_turn=True)])


def _due_instead(history: History, computer: str) -> str | None:
    """Who may be next, if the computer in turn has played already in this round."""
    turns = [step for step in history.steps if not isinstance(step.action, NoTurn)]
    players = [step.action.player for step in turns]
    if computer not in players:
        return None
    its, last = len(players) - players[::-1].index(computer), history.steps[-1]
    if turns[its - 1].keeps_turn and not _is_late(turns[:its]):
        return None if since_passed_over(turns, computer) else history.game.after_player(computer)
    due = last.before.turn
    has_passed_on = last is turns[-1] and not last.keeps_turn
    return due if has_passed_on and due not in players[its - 1 :] else None


def without_playing_twice(state: TableState) -> TableState:
    """The computer waits to be told, since a person may have been in turn after all."""
    if not state.computer or not (due := _due_instead(state.playing().history, state.computer)):
        return state
    said = message("notice.computer_again", computer=state.computer, player=due)
    return state.with_race(computer_is="held").saying(said)


def with_reason_to_wait(restored: TableState) -> TableState:
    """A restart forgets the notice, though the computer is still held."""
    return without_playing_twice(restored) if restored.computer_is == "held" else restored
