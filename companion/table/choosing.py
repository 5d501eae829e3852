"""How the table wants to play. No choice is a move, so none makes anybody's tap stale."""

from dataclasses import replace

from msgspec import structs

from companion.messages import message
from companion.table import commands
from companion.table.allowing import unless_allowed
from companion.table.commands import Origin
from companion.table.roster import remembering
from companion.table.state import TableState


def options(state: TableState, command: commands.ChooseOptions, _: Origin) -> TableState:
    live = state.any_game()
    given = {name: value for name, value in structs.asdict(command).items() if value is not None}
    old = live.record.options
    new = structs.replace(old, **given).among(live.game.names)
    if new.way != old.way and old.way == "virtual":
        new = structs.replace(new, way=old.way)
    chosen = replace(live.record, options=new)
    state = remembering(replace(state, live=replace(live, record=chosen)))
    if new.hints_for != old.hints_for:
        code = "notice.hints_given" if new.hints_for else "notice.hints_taken"
        state = state.saying(message(code, player=new.hints_for or old.hints_for))
    if chosen.money_shown == live.record.money_shown:
        return state
    return state.saying(
        message("notice.money_shown" if chosen.money_shown else "notice.money_hidden")
    )


def caller(state: TableState, command: commands.ChooseCaller, _: Origin) -> TableState:
    """A device can silence only itself."""
    if command.on == (state.caller == command.device):
        return state
    return replace(state, caller=command.device if command.on else None)


def settings(state: TableState, command: commands.ChooseSettings, origin: Origin) -> TableState:
    question, device = message("notice.pin_wanted"), command.unproven
    if device is not None and (asking := unless_allowed(state, question, device, origin)):
        return asking
    given = {k: v for k, v in structs.asdict(command.changes).items() if v is not None}
    chosen = replace(state, settings=structs.replace(state.settings, **given))
    return chosen if device is None else replace(chosen, press_wanted=None)


def forget_pin(state: TableState, _command: commands.ForgetPin, _: Origin) -> TableState:
    if state.settings.host_pin is None:
        return state
    without = replace(state, settings=structs.replace(state.settings, host_pin=None))
    return without.saying(message("notice.pin_forgotten"))
