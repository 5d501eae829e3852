"""What the next roll can decide, worked out over every face that is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.rules import track
from companion.rules.editions import VALUES
from companion.rules.game import Game
from companion.rules.track import Position

_MOST_NAMED = 3  # faces, in a list that can still be taken in at a glance
_UNLIKELY = 0.25


@dataclass(frozen=True)
class Outcome:
    camel: str  # the face; the grey die is named by its ink
    value: int
    leader: str
    ends_race: bool


@dataclass(frozen=True)
class Stake:
    """These faces, and no others, end the race, save or spoil a bet, or change the leg's winner."""

    kind: Literal["ends", "saves", "spoils", "overtakes"]
    faces: tuple[Outcome, ...]
    camel: str | None = None  # that is bet on, or leads now
    player: str | None = None
    amount: int = 0  # what their tickets pay if it wins the leg

    @property
    def is_brief(self) -> bool:
        return len(self.faces) <= _MOST_NAMED


def outcomes(position: Position) -> tuple[Outcome, ...]:
    edition = position.edition
    dice = (die for die in edition.dice if die in position.pyramid and not position.leg_over)
    faces = [(camel, value) for die in dice for camel in edition.camels_of(die) for value in VALUES]
    rolled = ((face, track.roll(position, *face)[0]) for face in faces)
    return tuple(Outcome(*face, after.ranking[0], after.race_over) for face, after in rolled)


def _chance(position: Position, faces: Sequence[Outcome]) -> float:
    edition = position.edition
    inks = (len(edition.camels_of(edition.die_of(face.camel))) for face in faces)
    return sum(1 / count for count in inks) / (len(VALUES) * len(position.pyramid))


def _bets(game: Game, every: Sequence[Outcome]) -> Iterator[Stake]:
    for player in game.players:
        for camel in dict.fromkeys(camel for camel, _ in player.tickets):
            amount = sum(printed for held, printed in player.tickets if held == camel)
            wins = tuple(face for face in every if face.leader == camel)
            loses = tuple(face for face in every if face.leader != camel)
            if wins and loses and _chance(game.position, wins) <= 0.5:
                yield Stake("saves", wins, camel, player.name, amount)
            elif wins and loses:
                yield Stake("spoils", loses, camel, player.name, amount)


def stake(game: Game) -> Stake | None:
    """The end of the race, or on a leg's last roll the largest bet in doubt, or else the lead."""
    position = game.position
    every = outcomes(position)
    if ending := tuple(face for face in every if face.ends_race):
        return Stake("ends", ending)
    if position.rolls_left != 1 or position.race_over:
        return None
    if bets := list(_bets(game, every)):
        return max(bets, key=lambda bet: bet.amount)
    leader = position.ranking[0]
    others = tuple(face for face in every if face.leader != leader)
    return Stake("overtakes", others, leader) if others else None


def upset(before: Position, after: Position) -> Stake | None:
    """The faces that could have won the leg for its winner, if its last roll was unlikely to."""
    winner = after.ranking[0]
    faces = tuple(face for face in outcomes(before) if face.leader == winner)
    found = Stake("overtakes", faces, winner)
    is_upset = before.rolls_left == 1 and faces and _chance(before, faces) <= _UNLIKELY
    return found if is_upset and found.is_brief else None
