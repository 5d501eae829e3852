"""A die as it was read, and how sure that reading is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision import balance
from vision.balance import NO_CAST, Balance
from vision.faces import CAMELS, VALUES, Array, die_of
from vision.networks import Spot
from vision.quality import Quality
from vision.remarks import Remark, remark

SURE = 0.96
PLAINLY_SEEN = 0.85
SURELY_A_DIE = 0.95


def chances(logits: Array) -> Array:
    weights: Array = np.exp(logits - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Die:
    edition: int
    spot: Spot
    is_die: float
    camels: Array  # the chance of each of the edition's camels
    values: Array  # the chances of 1, 2 and 3; what is missing is a face the game does not have
    normal: Array  # x and y of the top face's unit normal
    look: Array  # see `vision.looks`
    features: Array  # the network's, scaled to length 1
    first_thought: tuple[str, int]  # the face before any correction was taken into account
    caveat: Remark | None = None  # a reason for doubt that the chances do not show
    quality: Quality = field(default_factory=Quality)
    balance: Balance = field(default_factory=Balance)  # what was undone in order to read it
    table: Array = field(default_factory=lambda: np.zeros(3))  # its chroma
    suspicion: Remark | None = None  # why the chances allow for another face

    @property
    def camel(self) -> str:
        return CAMELS[self.edition][int(self.camels.argmax())]

    @property
    def value(self) -> int:
        return VALUES[int(self.values.argmax())]

    @property
    def face(self) -> tuple[str, int]:
        return self.camel, self.value

    @property
    def body(self) -> str:
        """The physical die: its camel's name, or grey."""
        return die_of(self.camel, self.edition)

    @property
    def pale_ink(self) -> bool:
        return bool(self.look[2] > 0)

    @property
    def shows_white(self) -> bool:
        return self.pale_ink or self.body == "white"

    @property
    def faint(self) -> bool:
        """By its looks alone, it is more likely something else than a die."""
        return self.is_die < 0.5

    @property
    def confidence(self) -> float:
        """The chance that this is a die and that both camel and value are right."""
        chance = float(self.is_die * self.camels.max() * self.values.max())
        return min(chance, 0.5) if self.caveat else chance

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def doubt(self) -> Remark | None:
        if self.sure or self.caveat:
            return self.caveat
        if self.suspicion:
            return self.suspicion
        if self.quality.burnt:
            return remark("doubt.bright")
        if self.balance.cast != NO_CAST:
            return remark("doubt.cast", tint=balance.colour_of(self.balance.cast))
        doubts = {
            "doubt.die": self.is_die,
            "doubt.colour": self.camels.max(),
            "doubt.number": self.values.max(),
        }
        return remark(min(doubts, key=doubts.__getitem__))

    def among(self, dice: Collection[str]) -> "Die":
        """The reading, given that only these dice can be rolled. What is plainly seen stands."""
        possible = np.array([die_of(c, self.edition) in dice for c in CAMELS[self.edition]])
        chances = self.camels * possible
        if chances.sum() < 1 - PLAINLY_SEEN:
            return self
        # The game may be out of step with the table, so the other dice keep a little weight.
        # Under a suspicion they keep enough that the pyramid alone makes no die sure.
        chances = chances + self.camels * ~possible * (0.1 if self.suspicion else 0.03)
        return replace(self, camels=chances / chances.sum())


def vote(readings: Sequence[Die]) -> Die:
    """One reading from several frames of a die at rest."""
    return replace(
        readings[-1],
        is_die=float(np.mean([die.is_die for die in readings])),
        camels=np.mean([die.camels for die in readings], 0),
        values=np.mean([die.values for die in readings], 0),
        normal=np.mean([die.normal for die in readings], 0),
        suspicion=next((die.suspicion for die in readings if die.suspicion), None),
        caveat=next((die.caveat for die in readings if die.caveat), None),
    )
