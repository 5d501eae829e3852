"""A game as its list of actions, which may have been corrected after the event.

An action that a correction made illegal stays in the list, flagged and without effect. Each
action remembers the leg in which it was entered, so that a leg left short of a die is settled
and flagged where it ended, and does not swallow the first roll of the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.messages import Message
from companion.rules.actions import (
    Action,
    Finish,
    HandOver,
    LateCard,
    Leave,
    Match,
    Recount,
    Roll,
    RosterChange,
)
from companion.rules.editions import MOST_LEGS, MOST_SKIPPED
from companion.rules.errors import IllegalAction, Malformed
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
    def keeps_turn(self) -> bool:
        return self.action.leaves_turn_with(self.before.turn)

    @property
    def lacks_money(self) -> bool:
        return isinstance(self.action, Match) and self.action.money_lost

    @property
    def is_flagged(self) -> bool:
        return bool(self.problem or self.short_leg) or self.lacks_money

    @property
    def sets_cards(self) -> bool:
        return isinstance(self.action, Match) and self.action.cards is not None and not self.problem

    @property
    def is_full_match(self) -> bool:
        """Whether it vouches for everything, so that no earlier flag matters any more."""
        match = self.action
        if not isinstance(match, Match) or self.problem or match.hands is None:
            return False
        has_cards = self.sets_cards or match.untouched == ("cards",)
        return has_cards and len(match.money) == len(self.after.players)


@dataclass(frozen=True)
class History:
    start: Game
    steps: tuple[Step, ...] = ()
    last_serial: int = field(default=0, compare=False)  # even if undone, so none is given twice

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)

    @property
    def leg_just_ended(self) -> bool:
        return bool((last := self.last_played) and last.ends_leg)

    @property
    def last_played(self) -> Step | None:
        """The last step, but for comings and goings."""
        return next(
            (s for s in reversed(self.steps) if not isinstance(s.action, RosterChange)), None
        )

    @property
    def last_roll(self) -> Roll | None:
        return next((s.action for s in reversed(self.steps) if isinstance(s.action, Roll)), None)

    @cached_property
    def handed_over(self) -> dict[str, int | None]:
        """The seats that have changed hands, each with the level of its computer now."""
        handovers = (
            step.action for step in self.steps if type(step.action) is HandOver and not step.problem
        )
        return {str(action.player): action.level for action in handovers}

    @property
    def left_in(self) -> dict[str, int]:
        """Those who are away, each with the leg in which they went."""
        away = [player.name for player in self.game.players if player.away]
        leaving = (
            s for s in (self.steps if away else ()) if type(s.action) is Leave and not s.problem
        )
        return {str(s.action.player): s.before.leg for s in leaving if s.action.player in away}

    @property
    def card_sources(self) -> list[tuple[int, int]]:
        """For each of the game's cards: the index of its action, and its place in a match."""
        sources: list[tuple[int, int]] = []
        for index, step in enumerate(self.steps):
            if isinstance(step.action, Finish) and not step.problem:
                sources.append((index, 0))
            elif step.sets_cards:
                sources = [(index, place) for place in range(len(step.after.cards))]
        return sources

    def first_money(self, name: str) -> int:
        games = (self.start, *(step.after for step in self.steps))
        return next(game.player(name).money for game in games if name in game.names)

    @cached_property
    def to_repair(self) -> list[int]:
        """The indexes of the flagged steps that no full match has made good."""
        flagged = [n for n, step in enumerate(self.steps) if step.is_flagged]
        later = range(flagged[0], len(self.steps)) if flagged else ()
        matched = max((n for n in later if self.steps[n].is_full_match), default=-1)
        return [n for n in flagged if n > matched]

    @property
    def provisional(self) -> bool:
        """Something is flagged for repair, so the money may yet change."""
        return bool(self.to_repair)

    def then(self, action: Action) -> "History":
        """One more action, which must be legal. Raises IllegalAction."""
        game, serial = self.game, self.last_serial + 1
        action = replace(action, player=action.player or game.turn, leg=game.leg, serial=serial)
        return History(self.start, (*self.steps, Step(action, game, apply(game, action))), serial)

    def with_actions(self, actions: Iterable[Action]) -> "History":
        """The same start with another list of actions, flagging what does not fit."""
        wanted, kept = list(actions), 0
        for step, action in zip(self.steps, wanted, strict=False):
            if not is_same(step.action, action):
                break
            kept += 1
        return self.spliced(kept, len(self.steps), wanted[kept:])

    def spliced(self, first: int, stop: int, actions: Iterable[Action]) -> "History":
        """With these actions in place of those from `first` up to `stop`. Raises Malformed."""
        steps, later = list(self.steps[:first]), [*actions, *self.actions[stop:]]
        game = steps[-1].after if steps else self.start
        skipped = sum(map(_legs_skipped, (self.start, *(step.after for step in steps)), steps))
        used = {None, *(step.action.serial for step in steps)}
        last = max([self.last_serial, *(action.serial or 0 for action in later)])
        for action in later:
            last += action.serial in used
            steps.append(_step(game, action, last if action.serial in used else action.serial))
            used.add(action.serial)
            game, skipped = steps[-1].after, skipped + _legs_skipped(game, steps[-1])
            if skipped > MOST_SKIPPED:
                raise Malformed("input.many_legs", most=MOST_SKIPPED)
        return History(self.start, tuple(steps), last)


def is_same(one: Action, other: Action) -> bool:
    return one is other or (one == other and one.serial == other.serial)


def _legs_skipped(game: Game, step: Step) -> int:
    reached = len(step.before.legs)
    return max(reached - len(game.legs) - 1, 0) + max(len(step.after.legs) - reached - 1, 0)


def _step(game: Game, action: Action, serial: int | None) -> Step:
    short_leg = None
    if action.leg and action.leg > game.leg and not game.over:
        short_leg = game.leg
        # A long way is cut short, so that the legs played after it can still be written down.
        action = replace(action, leg=min(action.leg, max(MOST_LEGS, game.leg + 1)))
        while (action.leg or 0) > game.leg:
            game = end_leg(game)
    player, leg = action.player or game.turn, action.leg or game.leg
    action = replace(action, player=player, leg=leg, serial=serial)
    try:
        return Step(action, game, apply(game, action), None, short_leg)
    except IllegalAction as refusal:
        return Step(action, game, _turn_taken(game, action), refusal.message, short_leg)


def _turn_taken(game: Game, action: Action) -> Game:
    """A flagged action was still somebody's turn at the real table."""
    if action.player not in game.names or isinstance(action, Recount | RosterChange | LateCard):
        return game
    if action.leaves_turn_with(game.turn):
        return game
    return replace(game, seat_to_act=game.seat_from(game.names.index(action.player) + 1))
