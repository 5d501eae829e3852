"""The table's part in keeping games: importing, the bin, and who may have a backup."""

from dataclasses import replace

from companion.messages import message
from companion.rules.identity import identified
from companion.rules.knowledge import withheld
from companion.table import commands, starting
from companion.table.commands import Origin, Sender
from companion.table.errors import Refused
from companion.table.filing import Filing
from companion.table.state import BackupWanted, Idle, SettingUp, TableState

_TIME_TO_PRESS = 30.0  # seconds


def _is_live(state: TableState, game: int) -> bool:
    return bool(state.live and state.live.id == game)


def _named(filing: Filing, origin: Origin) -> Filing:
    """A bare set-up with no date is a new game each time."""
    record = filing.record
    assert record
    if not (record.identity or record.started or record.history.steps):
        record = replace(record, identity=origin.token)
    dated = replace(identified(record), started=record.started or origin.date)
    return replace(filing, record=dated, place=filing.place or record.started)


def import_games(state: TableState, command: commands.Import, origin: Origin) -> TableState:
    filed = state.filing(*(_named(one, origin) for one in command.filings))
    if command.seats and (game := filed.filings[0].number):
        return replace(filed, seats={**state.seats, game: state.seats.get(game) or command.seats})
    return filed


def delete(state: TableState, command: commands.Delete, _: Origin) -> TableState:
    """Its seats stay, so that nobody else gets at their cards when it is brought back."""
    record = command.record
    if _is_live(state, command.game):
        if not (record := state.any_game().record).history.game.over:
            raise Refused("refused.game_on_table")
        phase = SettingUp(state.setup, Idle()) if state.setup else Idle()
        state = replace(state, phase=phase, live=None, version=state.version + 1)
    return state.filing(Filing(command.game, record, "deleted")).saying(message("notice.binned"))


def restore(state: TableState, command: commands.Restore, origin: Origin) -> TableState:
    state = state.filing(Filing(command.game, command.record))
    if not command.other:
        return state
    game, record = command.other
    seats = state.seats.get(game) or state.seats.get(command.game, {})
    state = replace(state, seats={**state.seats, command.game: seats})
    if _is_live(state, game):
        record, setup = state.any_game().record, state.setup
        state = starting.resume(state, commands.Resume(command.game, command.record), origin)
        state = starting.with_setup(state, setup) if setup else state
    return state.filing(Filing(game, record, "replaced"))


def empty_bin(state: TableState, command: commands.EmptyBin, _: Origin) -> TableState:
    seats = {game: taken for game, taken in state.seats.items() if game not in command.games}
    return replace(state, seats=seats).filing(*(Filing(game, None) for game in command.games))


def with_live_game_filed(before: TableState, after: TableState) -> TableState:
    """A finished game that is changed leaves the finished version in the bin."""
    old, new = before.live, after.live
    if not new or (old and old.record is new.record and before.version == after.version):
        return after
    same_game = old and old.id == new.id and before.register is after.register  # and not renamed
    if old and same_game and old.record.finished and old.history != new.history:
        after = after.filing(Filing(None, old.record, "replaced"))
    return after.filing(Filing(new.id, new.record))


def _is_asking(state: TableState, now: float) -> bool:
    """A press answers only while the screens show the question."""
    wanted, notice = state.backup_wanted, state.notice
    return bool(wanted and notice and wanted.notice == notice.number and now < wanted.until)


def back_up(state: TableState, command: commands.BackUp, origin: Origin) -> TableState:
    record, wanted = state.live and state.live.record, state.backup_wanted
    is_secret = bool(record and (withheld(record) or not record.money_shown))
    pressed = wanted if wanted and wanted.notice is None and origin.now < wanted.until else None
    if not is_secret or command.vouched_for or (pressed and pressed.device == command.device):
        state = replace(state, backup_wanted=None)
        told = is_secret or command.with_secrets
        return state.saying(message("notice.backed_up")) if told else state
    if pressed or _is_asking(state, origin.now):
        return state
    asking = state.saying(message("notice.backup_wanted"))
    wanted = BackupWanted(command.device, origin.now + _TIME_TO_PRESS, asking.events[-1].number)
    return replace(asking, backup_wanted=wanted)


def allowed_by_press(state: TableState, origin: Origin) -> TableState | None:
    """None if this press is not the answer. The button's twins on the pages never are."""
    wanted = state.backup_wanted
    if not wanted or origin.sender is not Sender.BUTTON or state.offers:
        return None
    allowed = replace(wanted, notice=None, until=origin.now + _TIME_TO_PRESS)
    answered = replace(state, backup_wanted=allowed, notice=None, pressed_at=origin.now)
    return answered if _is_asking(state, origin.now) else None
