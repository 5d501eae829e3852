"""What has happened since a person last played, and what is still to be done about it."""

from collections.abc import Sequence

from msgspec import Struct

from companion.messages import Message, message
from companion.rules import words
from companion.rules.actions import Finish, NoTurn, Roll, RosterChange
from companion.rules.history import Step
from companion.rules.knowledge import Known
from companion.web.views.board import Face

_MOST_CHORES = 7  # all but one of a full table
_MOST_RECENT = 24  # steps


class LastAction(Struct, frozen=True):
    message: Message
    player: str | None
    face: Face | None  # if it was a roll
    move_messages: list[Message]
    paper_card: bool


class Chore(Struct, frozen=True):
    player: str | None
    message: Message


def recent(known: Known) -> list[Step]:
    """A person's last move and the computers' since, without comings and goings."""
    steps: list[Step] = []
    for step in reversed(known.history.steps[-_MOST_RECENT:]):
        if isinstance(step.action, RosterChange):
            continue
        steps.insert(0, step)
        if not _is_computers(known, step):
            break
    return steps


def _is_computers(known: Known, step: Step) -> bool:
    return step.action.player in known.computers and not isinstance(step.action, NoTurn)


def chores(known: Known, steps: Sequence[Step]) -> list[Chore]:
    found: list[Chore] = []
    for step in reversed(steps[-_MOST_CHORES:]):
        if not _is_computers(known, step) or not (said := words.chore(step, known.options.way)):
            break
        found.insert(0, Chore(step.action.player, said))
    return found


def _pyramid_ticket(known: Known, step: Step) -> list[Message]:
    is_due = known.options.way == "cardboard" and step.before.leg == known.history.game.leg
    if not (is_due and step.after.move and _is_computers(known, step)) or step.ends_leg:
        return []
    return [message("chore.pyramid", player=step.action.player)]


def still_due(known: Known, steps: Sequence[Step]) -> list[Message]:
    """The fees and pyramid tickets of rolls that a computer's move has followed."""
    due = []
    for step in steps[:-1]:
        if not step.problem and (move := step.after.move):
            fee = words.fee(move, step.after.edition, known.options.way)
            due += [*filter(None, [fee]), *_pyramid_ticket(known, step)]
    return due


def last_action(known: Known, steps: Sequence[Step]) -> LastAction | None:
    if not steps:
        return None
    step = steps[-1]
    action, move = step.action, None if step.problem else step.after.move
    moves = words.move_words(move, step.after.position, known.options.way) if move else []
    face = Face(action.camel, action.value) if move and isinstance(action, Roll) else None
    on_paper = isinstance(action, Finish) and action.player in known.with_paper
    moves += _pyramid_ticket(known, step) if move else []
    return LastAction(words.told(step), action.player, face, moves, on_paper)
