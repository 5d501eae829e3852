"""A game as its list of actions, which may have been corrected after the event.

An action that a correction made illegal stays in the list, flagged and without effect. Each
action remembers the leg in which it was entered, so that a leg left short of a die is settled
and flagged where it ended, and does not swallow the first roll of the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from companion.messages import Message
from companion.rules.actions import Action, Match, Recount
from companion.rules.editions import MOST_LEGS
from companion.rules.errors import IllegalAction
from companion.rules.game import Game, apply, end_leg


@dataclass(frozen=True)
class Step:
    action: Action  # names its player
    before: Game
    after: Game
    problem: Message | None = None  # why the action has no effect
    short_leg: int | None = None  # a leg that ended just before this action, short of dice

    @property
    def ends_leg(self) -> bool:
        """Whether a leg was paid by it, or paid afresh."""
        old, new = self.before.legs, self.after.legs
        if isinstance(self.action, Match):
            return self.action.end_leg and not self.problem
        return new is not old and bool(new)

    @property
    def is_full_match(self) -> bool:
        """Whether it set everything, so that nothing earlier matters any more."""
        match = self.action
        if not isinstance(match, Match) or self.problem:
            return False
        return None not in (match.hands, match.cards) and len(match.money) == len(
            self.after.players
        )


@dataclass(frozen=True)
class History:
    start: Game
    steps: tuple[Step, ...] = ()

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)

    @property
    def leg_just_ended(self) -> bool:
        return bool(self.steps) and self.steps[-1].ends_leg

    @cached_property
    def to_repair(self) -> list[int]:
        """The indexes of the flagged steps that no full match has made good."""
        flagged = [n for n, step in enumerate(self.steps) if step.problem or step.short_leg]
        later = range(flagged[0], len(self.steps)) if flagged else ()
        matched = max((n for n in later if self.steps[n].is_full_match), default=-1)
        return [n for n in flagged if n > matched]

    @property
    def provisional(self) -> bool:
        """Something is flagged for repair, so the money may yet change."""
        return bool(self.to_repair)

    def then(self, action: Action) -> "History":
        """One more action, which must be legal. Raises IllegalAction."""
        game = self.game
        action = replace(action, player=action.player or game.turn, leg=game.leg)
        return History(self.start, (*self.steps, Step(action, game, apply(game, action))))

    def with_actions(self, actions: Iterable[Action]) -> "History":
        """The same start with another list of actions, flagging what does not fit."""
        wanted, kept = list(actions), 0
        for step, action in zip(self.steps, wanted, strict=False):
            if step.action is not action and step.action != action:
                break
            kept += 1
        return self.spliced(kept, len(self.steps), wanted[kept:])

    def spliced(self, first: int, stop: int, actions: Iterable[Action]) -> "History":
        """With these actions in place of those from `first` up to `stop`."""
        steps = list(self.steps[:first])
        game = steps[-1].after if steps else self.start
        for action in (*actions, *(step.action for step in self.steps[stop:])):
            steps.append(_step(game, action))
            game = steps[-1].after
        return History(self.start, tuple(steps))


def _step(game: Game, action: Action) -> Step:
    short_leg = None
    if action.leg and action.leg > game.leg and not game.over:
        short_leg = game.leg
        # A long way is cut short, so that the legs played after it can still be written down.
        action = replace(action, leg=min(action.leg, max(MOST_LEGS, game.leg + 1)))
        while (action.leg or 0) > game.leg:
            game = end_leg(game)
    action = replace(action, player=action.player or game.turn, leg=action.leg or game.leg)
    try:
        return Step(action, game, apply(game, action), None, short_leg)
    except IllegalAction as refusal:
        return Step(action, game, _turn_taken(game, action), refusal.message, short_leg)


def _turn_taken(game: Game, action: Action) -> Game:
    """A flagged action was still somebody's turn at the real table."""
    if action.player not in game.names or isinstance(action, Recount):
        return game
    return replace(game, seat_to_act=(game.names.index(action.player) + 1) % len(game.players))
