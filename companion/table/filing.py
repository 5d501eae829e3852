"""What of the table's state outlasts a restart. `step` says when any of it is to be stored."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from companion.rules.record import Record, SeatChange
from companion.table.setup import Setup

Bin = Literal["deleted", "replaced"]  # why a game is there; another version replaced the second


@dataclass(frozen=True)
class Filing:
    """A game as it is to be stored."""

    number: int | None  # None until it has been given one
    record: Record | None  # None erases it
    bin: Bin | None = None
    place: str | None = None  # the date by which it is listed, if it is not to be the latest
    old_number: int = 0  # which it keeps, if that is still to be given out


class WaitingRoll(Struct, frozen=True):
    camel: str
    value: int
    roller: str | None
    named: bool
    asked_by: str | None
    rendered: bool
    missed: tuple[int | None, ...] = ()


class Facts(Struct, frozen=True, kw_only=True):
    game: int | None = None  # the live one
    next_game: int = 1
    seats: dict[int, dict[str, str]] = {}
    seat_notices: tuple[SeatChange, ...] = ()
    unseated: dict[str, str] = {}
    setup: Setup | None = None
    usual: Setup | None = None
    picked: str | None = None
    held: bool = False
    joined_late: bool = False
    waiting: tuple[WaitingRoll, ...] = ()
    rolling: bool = False  # a computer has asked for a roll
    bound_to_roll: tuple[str, ...] = ()


# The fields of the state and its phases that a restart forgets, by the reason. It keeps the rest.
FLEETING = {
    "the camera sees the dice afresh": (
        *("lying", "counted", "last_die", "tapped_in", "look_wanted", "teaching"),
        *("dismissed", "next_doubt"),
    ),
    "they have been said": ("latest", "notice", "notice_picture", "events", "to_put_right", "show"),
    "their clock starts again": (
        *("pressed_at", "is_more_to_press", "dismissed_at", "mended_at", "asked_at", "moved_at"),
        *("turn_changed_at", "due", "press_wanted", "may_take_back"),
    ),
    "the device asks again": ("caller",),
    "whoever went home without playing would be dealt in next week": ("arrivals",),
}
