"""The game on the table, with what is needed to undo and redo."""

from dataclasses import dataclass, replace

from companion.messages import Message
from companion.rules import words
from companion.rules.actions import Action
from companion.rules.game import Game
from companion.rules.history import History, is_same
from companion.rules.record import MOST_ACTIONS, Record
from companion.rules.renaming import Renaming, action_renamed
from companion.table.errors import Refused

_MOST_UNDOS = 200
_MOST_PICTURES = 100


@dataclass(frozen=True)
class _Splice:
    """A way back: put `actions` in place of those from `first` up to `stop`.

    Only the actions that differ are kept, so an edit costs bytes and not a copy of the game.
    """

    first: int
    stop: int
    actions: tuple[Action, ...]
    what: Message  # the change that this takes back, or makes again


def _way_back(before: History, after: History, what: Message) -> _Splice:
    old, new = before.steps, after.steps
    most = min(len(old), len(new))
    if not most or old[most - 1] is new[most - 1]:  # one only adds to the other, as a turn does
        first = most
    else:
        first = next((n for n in range(most) if not is_same(old[n].action, new[n].action)), most)
    tail = 0
    while tail < most - first and is_same(old[-1 - tail].action, new[-1 - tail].action):
        tail += 1
    replaced = tuple(step.action for step in old[first : len(old) - tail])
    return _Splice(first, len(new) - tail, replaced, what)


@dataclass(frozen=True)
class LiveGame:
    id: int
    record: Record
    undos: tuple[_Splice, ...] = ()
    redos: tuple[_Splice, ...] = ()
    pictures: tuple[tuple[int, bytes], ...] = ()  # of its latest rolls, by `Roll.picture`

    @property
    def history(self) -> History:
        return self.record.history

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def can_undo(self) -> bool:
        return bool(self.undos or self.history.steps)

    def changed(self, history: History, what: Message) -> "LiveGame":
        if len(history.steps) > MOST_ACTIONS:
            raise Refused("refused.long_game", most=MOST_ACTIONS)
        undos = (*self.undos, _way_back(self.history, history, what))[-_MOST_UNDOS:]
        return replace(self, record=self.record.continued(history), undos=undos, redos=())

    def renamed(self, record: Record, new: Renaming) -> "LiveGame":
        def splices(old: tuple[_Splice, ...]) -> tuple[_Splice, ...]:
            return tuple(
                replace(s, actions=tuple(action_renamed(a, new) for a in s.actions)) for s in old
            )

        return replace(self, record=record, undos=splices(self.undos), redos=splices(self.redos))

    def as_demo(self) -> "LiveGame":
        return replace(self, record=replace(self.record, demo=True))

    def with_picture(self, number: int, picture: bytes) -> "LiveGame":
        return replace(self, pictures=(*self.pictures, (number, picture))[-_MOST_PICTURES:])

    def _applying(self, splice: _Splice) -> tuple[Record, _Splice]:
        history = self.history.spliced(splice.first, splice.stop, splice.actions)
        return self.record.continued(history), _way_back(self.history, history, splice.what)

    def undone(self) -> tuple["LiveGame", Message]:
        """Also says what was undone. After a restart, that is always the last action."""
        if not self.can_undo:
            raise Refused("refused.nothing_to_undo")
        steps = self.history.steps
        if self.undos:
            splice = self.undos[-1]
        else:
            splice = _Splice(len(steps) - 1, len(steps), (), words.told(steps[-1]))
        record, back = self._applying(splice)
        undone = replace(self, record=record, undos=self.undos[:-1], redos=(*self.redos, back))
        return undone, splice.what

    def redone(self) -> tuple["LiveGame", Message]:
        if not self.redos:
            raise Refused("refused.nothing_to_redo")
        record, back = self._applying(self.redos[-1])
        redone = replace(self, record=record, undos=(*self.undos, back), redos=self.redos[:-1])
        return redone, back.what
