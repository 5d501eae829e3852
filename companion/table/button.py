"""The button and the countdown. Neither has a screen, so a refusal becomes a notice."""

from dataclasses import replace

from companion.messages import Message, message
from companion.rules.errors import CamelUpError
from companion.table import allowing, commands, computers, mending, playing, revealing, showing
from companion.table.commands import Origin, Sender
from companion.table.errors import Stale
from companion.table.state import Over, TableState

# In seconds.
COUNTDOWN = 3.0  # before a sure reading confirms itself, if the table chose that
DOUBLE_PRESS = 0.4
SECOND_THOUGHT = 1.2  # the same, if the second would do something else that cannot be meant yet
_LATE_HOLD = 3.0  # after Not a roll; such a hold began within a second of it
_SAME_SLIP = 7.0  # a hold so soon after a page's correction may be for what that has mended

_NEVER_OFFERED = ("notice.leaning", "notice.several")  # a hold may be meant to throw those away


def why_not(state: TableState) -> Message | None:
    """Why a press would not confirm a roll now."""
    if not state.racing or not state.game:
        return message("press.no_race")
    if not state.offers and state.teaching:
        return message("press.teaching")
    if not state.offers:
        return message("press.tidying" if state.tidying else "press.no_roll")
    position, offer = state.game.position, state.offers[0]
    if offer.is_out(position):
        return message("press.die_out", die=offer.reading(position).body)
    doubt = offer.doubt(position)
    return message("press.unsure", doubt=doubt) if doubt else None


def _confirmed(state: TableState, origin: Origin) -> TableState:
    if reason := why_not(state):
        return state.saying(message("press.refused", reason=reason))
    try:
        command = commands.Confirm(state.version, state.offers[0].number)
        return replace(playing.confirm(state, command, origin), pressed_at=origin.now)
    except CamelUpError as refusal:
        return state.with_offers_questioned().saying(refusal.message)


def press(state: TableState, command: commands.Press, origin: Origin) -> TableState:
    """Confirm a sure offer, or with none, have the camera look again.

    A press on the heels of a confirmed roll is dropped in silence.
    """
    heels = SECOND_THOUGHT if state.is_more_to_press else DOUBLE_PRESS
    if state.pressed_at is not None and origin.now - state.pressed_at < heels:
        return state
    state.expect(command.version)
    if allowed := allowing.allowed_by_press(state, origin):
        return allowed
    if revealing.has_cards_to_turn(state):
        return revealing.turn_cards(state, commands.TurnCards(), origin)
    if state.computer_is in ("pausing", "held") and not state.offers:
        return computers.carry_on(state, commands.CarryOn(state.version), origin)
    if state.racing and not (state.offers or state.teaching or state.tidying):
        return state.wanting_a_look()
    return _confirmed(state, origin)


def touch(state: TableState, _command: commands.Touch, origin: Origin) -> TableState:
    if not state.offers or state.offers[0].deadline is None:
        return state
    return playing.question(state, commands.Question(state.offers[0].number), origin)


def hold(state: TableState, command: commands.Hold, origin: Origin) -> TableState:
    """Dismiss the offer, or with none waiting, undo."""
    try:
        state.expect(command.version)
        is_late = state.dismissed_at is not None and origin.now - state.dismissed_at < _LATE_HOLD
        if is_late and (command.undo or command.offer is not None):
            raise Stale("refused.roll_went")
        if command.offer is not None:
            return playing.dismissed(state, command.offer)
        if state.offers and command.undo:
            raise Stale("refused.roll_came")
        if state.offers:
            return playing.dismissed(state, state.offers[0].number)
        is_held = origin.sender is Sender.BUTTON or command.undo
        if is_held and state.notice and state.notice.message.code in _NEVER_OFFERED:
            return state.saying(message("press.nothing_to_dismiss"))
        is_too = state.mended_at is not None and origin.now - state.mended_at < _SAME_SLIP
        if is_too and origin.sender is Sender.BUTTON:
            return replace(state, mended_at=None).saying(message("press.just_corrected"))
        return mending.undo(state, commands.Undo(state.version, command.undo), origin)
    except CamelUpError as refusal:
        if isinstance(refusal, Stale) and origin.sender is not Sender.BUTTON:
            raise
        return state.saying(refusal.message)


def tick(state: TableState, _command: commands.Tick, origin: Origin) -> TableState:
    if later := showing.moved_on(state, origin):
        return later
    if state.teaching and origin.now >= state.teaching.until:
        return replace(state, teaching=None)
    if isinstance(state.phase, Over) and state.phase.due and origin.now >= state.phase.due:
        return revealing.next_card(state, origin.now)
    deadline = state.offers[0].deadline if state.offers else None
    return _confirmed(state, origin) if deadline is not None and origin.now >= deadline else state


def not_saved(state: TableState, command: commands.NotSaved, _: Origin) -> TableState:
    # Otherwise the countdown would try for ever.
    return state.with_offers_questioned().saying(command.reason)


def with_countdown(state: TableState, now: float) -> TableState:
    """Start or stop the first offer's countdown, to suit the state."""
    if not state.offers:
        return state
    offer = state.offers[0]
    wanted = state.any_game().record.options.auto_confirm and not offer.questioned
    deadline = (offer.deadline or now + COUNTDOWN) if wanted and not why_not(state) else None
    return state.with_race(offers=(replace(offer, deadline=deadline), *state.offers[1:]))
