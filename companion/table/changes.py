"""A repair as its maker means it: only what they changed, with turns named by their serials."""

from typing import Annotated, Literal

from msgspec import Struct

from companion.rules.editions import DICE_PER_LEG, MOST_LEGS
from companion.rules.entries import ActionEntry, Camel, Die, Leg, Money, Name, Pile, Serial, Space
from companion.rules.parsing import wanting, whole
from companion.rules.record import MOST_ACTIONS

MOST_CHANGES = 300
LegState = Literal["on", "pay", "paid"]  # it goes on, is to be paid now, or was paid with coins


class TurnRepair(Struct, frozen=True, omit_defaults=True):
    op: Literal["insert", "replace", "delete", "reflow"]
    turn: Serial | None = None  # for an insert, the one that it follows, if any
    action: ActionEntry | None = None
    player: Name | None = None  # who made the move in truth, or for an insert, who was asked about
    shift: bool = False
    count: Annotated[int, whole(0, MOST_ACTIONS)] | None = None  # of actions, when it was begun
    basis: int | None = None  # and their `fingerprint`


class _Change(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="change"):
    after: Serial | None = None  # the game's last action when this was entered
    count: Annotated[int, whole(0, MOST_ACTIONS)] = 0  # and how many it had
    basis: int | None = None  # and their `fingerprint`


class PutCamel(_Change, frozen=True, tag="camel"):
    camel: Camel
    space: Space


class PutTile(_Change, frozen=True, tag="tile"):
    space: Space
    effect: Annotated[int, whole(-1, 1)]  # 0 lifts it


class OwnTile(_Change, frozen=True, tag="owner"):
    space: Space
    player: Name


class PutDie(_Change, frozen=True, tag="die"):
    die: Die
    inside: bool


class GiveTicket(_Change, frozen=True, tag="ticket"):
    leg: Leg
    camel: Camel
    place: Annotated[int, whole(0, 3)]  # in its stack, from the top
    player: Name | None = None


class GivePyramidTicket(_Change, frozen=True, tag="pyramid"):
    leg: Leg
    place: Annotated[int, whole(0, DICE_PER_LEG)]
    player: Name | None = None


class Pair(_Change, frozen=True, tag="partner"):
    leg: Leg
    player: Name
    other: Name | None = None


class AddCard(_Change, frozen=True, tag="add_card"):
    player: Name
    pile: Pile


class RemoveCard(_Change, frozen=True, tag="remove_card"):
    player: Name
    pile: Pile
    place: Annotated[int, whole(0, 100)]  # among that player's on that pile, oldest first


class SetMoney(_Change, frozen=True, tag="money"):
    player: Name
    amount: Money


class SetPlayer(_Change, frozen=True, tag="player"):
    role: Literal["turn", "marker"]
    player: Name


class SetLeg(_Change, frozen=True, tag="leg"):
    number: Annotated[int, whole(1, MOST_LEGS)]


class SetLegState(_Change, frozen=True, tag="leg_state"):
    state: LegState


class Vouch(_Change, frozen=True, tag="vouch"):
    """Whatever has not been changed is right too, so nothing earlier needs repairing."""

    on: bool


Change = (
    PutCamel
    | PutTile
    | OwnTile
    | PutDie
    | GiveTicket
    | GivePyramidTicket
    | Pair
    | AddCard
    | RemoveCard
    | SetMoney
    | SetPlayer
    | SetLeg
    | SetLegState
    | Vouch
)
OF_ONE_LEG = (PutTile, OwnTile, PutDie, SetLegState)  # they mean nothing once that has been settled
OF_THE_RACE = (*OF_ONE_LEG, PutCamel, SetMoney, SetLeg, Vouch)  # they need one that is still on


class Intention(Struct, frozen=True):
    """One turn put right, or changes to the table in the order in which they were entered."""

    game: Serial
    turn: TurnRepair | None = None
    changes: Annotated[list[Change], wanting("wanted.changes", max_length=MOST_CHANGES)] = []
    # How many actions the game had when its first sheet was opened.
    opened: Annotated[int, whole(0, MOST_ACTIONS)] | None = None
