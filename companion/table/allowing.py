"""What a device may do only once someone has pressed the real button for it."""

from dataclasses import replace

from companion.messages import Message
from companion.table.commands import Origin, RefusePress, Sender
from companion.table.state import PressWanted, TableState

_TIME_TO_PRESS = 30.0  # seconds
_REFUSED = -1  # in place of a notice's number


def _is_asking(state: TableState, now: float) -> bool:
    """A press answers only while the screens show the question."""
    wanted, notice = state.press_wanted, state.notice
    return bool(wanted and notice and wanted.notice == notice.number and now < wanted.until)


def unless_allowed(
    state: TableState, question: Message, device: str, origin: Origin
) -> TableState | None:
    """The state that asks, or None if the button has answered this device's question."""
    wanted = state.press_wanted
    pressed = wanted if wanted and wanted.notice is None and origin.now < wanted.until else None
    if pressed and (pressed.question, pressed.device) == (question, device):
        return None
    is_refused = wanted and wanted.notice == _REFUSED and origin.now < wanted.until
    if pressed or is_refused or _is_asking(state, origin.now):
        return state
    asking = state.saying(question)
    wanted = PressWanted(question, device, origin.now + _TIME_TO_PRESS, asking.events[-1].number)
    return replace(asking, press_wanted=wanted)


def allowed_by_press(state: TableState, origin: Origin) -> TableState | None:
    """None if this press is not the answer. The button's twins on the pages never are."""
    wanted = state.press_wanted
    if not wanted or origin.sender is not Sender.BUTTON or state.offers:
        return None
    allowed = replace(wanted, notice=None, until=origin.now + _TIME_TO_PRESS)
    answered = replace(state, press_wanted=allowed, notice=None, pressed_at=origin.now)
    return answered if _is_asking(state, origin.now) else None


def refuse(state: TableState, _command: RefusePress, origin: Origin) -> TableState:
    """For long enough that a page which keeps asking gives up."""
    if not state.press_wanted or not _is_asking(state, origin.now):
        return state
    refused = replace(state.press_wanted, notice=_REFUSED, until=origin.now + _TIME_TO_PRESS)
    return replace(state, press_wanted=refused, notice=None)
