"""Who may do what: every command, and every other use of the table, with its senders."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, get_args

from companion.rules.entries import HandOverEntry, JoinEntry
from companion.rules.scoring import in_scoring_order
from companion.table import commands
from companion.table.commands import Command, Origin, Sender
from companion.table.errors import Forbidden, PinNeeded
from companion.table.sightings import Sighting
from companion.table.state import TableState


class Use(Enum):
    """What a device may ask for besides commands."""

    PICTURES = auto()  # the camera's, and the reports that hold them
    CAMERA = auto()  # aiming and teaching it
    STAND_IN = auto()  # shaking the demo's dice, and pausing a film
    POWER = auto()
    CLOCK = auto()  # telling the time


Right = type | Use

_HOST, _TABLE, _SEAT = Sender.HOST, Sender.HOST | Sender.GUEST, Sender.SEAT

SENDERS: dict[Right, Sender] = {
    commands.SetUp: _TABLE,
    commands.Rematch: _TABLE,
    commands.Place: _TABLE,
    commands.AnswerSecondRoll: _TABLE,
    commands.Start: _TABLE,
    commands.StartDemo: _HOST,
    commands.CancelSetup: _TABLE,
    commands.ChooseOptions: _TABLE,
    commands.ChooseCaller: _TABLE | _SEAT,
    commands.ChooseShow: _TABLE,
    commands.ChooseSettings: _HOST,
    commands.ForgetPin: Sender.BUTTON,
    commands.Resume: _HOST,
    commands.Import: _HOST,
    commands.Delete: _HOST,
    commands.Restore: _HOST,
    commands.EmptyBin: Sender.LOCAL,
    commands.BackUp: _HOST,
    commands.UseDemo: _HOST,
    commands.Act: _TABLE | _SEAT,
    commands.LetAct: _TABLE,
    commands.Confirm: _TABLE | _SEAT,
    commands.NameRoller: _TABLE,
    commands.Dismiss: _TABLE,
    commands.RefusePress: _TABLE,
    commands.Question: _TABLE | _SEAT,
    commands.ComputerMoves: Sender.COMPUTER,
    commands.CarryOn: _TABLE,
    commands.Press: _TABLE | Sender.BUTTON,
    commands.Touch: Sender.BUTTON,
    commands.Hold: _TABLE | Sender.BUTTON,
    commands.Tick: Sender.CLOCK,
    commands.NotSaved: _TABLE | Sender.BUTTON | Sender.CAMERA | Sender.CLOCK | Sender.COMPUTER,
    commands.Undo: _HOST,
    commands.TakeBack: _SEAT,
    commands.Redo: _HOST,
    commands.Edit: _HOST,
    commands.Repair: _HOST,
    commands.Reveal: _TABLE | Sender.COMPUTER,
    commands.TurnCards: _TABLE,
    commands.TakeSeat: _SEAT,
    commands.Arrive: _SEAT,
    commands.TurnAway: _TABLE,
    commands.RegisterPeople: _HOST,
    commands.LeaveSeat: _SEAT,
    commands.FreeSeat: _HOST,
    commands.AcknowledgeSeats: _HOST,
    commands.KeepTeaching: Sender.CAMERA,
    commands.StopTeaching: _TABLE | Sender.CAMERA,  # a forgotten teach-in keeps anyone from rolling
    **dict.fromkeys(get_args(Sighting), Sender.CAMERA),
    Use.PICTURES: _HOST,
    Use.CAMERA: _HOST,
    Use.STAND_IN: _TABLE,
    Use.POWER: _HOST,
    Use.CLOCK: _TABLE,
}


def _abandons_a_game(state: TableState, _: Command) -> bool:
    return bool(state.live and not state.live.record.finished)


def _shows_hidden_money(state: TableState, command: commands.ChooseOptions) -> bool:
    return command.hide_money is False and not state.any_game().record.money_shown


def _hands_a_seat_over(_: TableState, command: commands.Act) -> bool:
    """Or gives a late guest more than the usual money."""
    entry = command.action
    return isinstance(entry, HandOverEntry) or (
        isinstance(entry, JoinEntry) and entry.money is not None
    )


def _undoes(state: TableState, command: commands.Hold) -> bool:
    return not state.offers and command.offer is None


def _changes_a_card(state: TableState, command: commands.Reveal) -> bool:
    """Anything but naming a face-down paper card in a way that changes or turns no other."""
    record = state.playing().record
    game = record.history.game
    cards = in_scoring_order(game.cards) if game.over else []
    if not 0 <= command.card < len(cards):
        return False
    card, passed_over = cards[command.card], cards[record.cards_turned : command.card]
    named = [other.camel for other in cards if other.player == card.player and other.paper]
    return bool(card.camel) or command.camel in named or any(other.camel for other in passed_over)


# What a guest may send, except when it does this.
_NEEDS_THE_PIN: dict[type, Callable[[TableState, Any], bool]] = {
    commands.SetUp: _abandons_a_game,
    commands.Rematch: _abandons_a_game,
    commands.Start: _abandons_a_game,
    commands.ChooseOptions: _shows_hidden_money,
    commands.Act: _hands_a_seat_over,
    commands.Hold: _undoes,
    commands.Reveal: _changes_a_card,
}


def require(state: TableState, right: Right, sender: Sender, phone: str | None = None) -> None:
    """Raises Forbidden, as PinNeeded if the PIN would help."""
    if sender in SENDERS[right]:
        return
    if sender is _HOST and Sender.LOCAL in SENDERS[right]:
        raise Forbidden("refused.only_locally")
    if sender is Sender.GUEST and SENDERS[right] & (_HOST | Sender.LOCAL):
        raise PinNeeded("refused.pin")
    if sender is _SEAT and (seat := state.seat_of(phone)):
        raise Forbidden("refused.seated_at_table", player=seat)
    raise Forbidden("refused.no_seat")


def check(state: TableState, command: Command, origin: Origin) -> None:
    require(state, type(command), origin.sender, origin.phone)
    needs_the_pin = _NEEDS_THE_PIN.get(type(command))
    if origin.sender is Sender.GUEST and needs_the_pin and needs_the_pin(state, command):
        raise PinNeeded("refused.pin")
