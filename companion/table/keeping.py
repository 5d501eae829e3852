"""The table's part in keeping games: importing, the bin, and who may have a backup."""

from dataclasses import replace

from companion.messages import message
from companion.rules.identity import identified
from companion.rules.knowledge import withheld
from companion.table import commands, starting
from companion.table.allowing import unless_allowed
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.filing import Filing
from companion.table.state import Idle, SettingUp, TableState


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


def back_up(state: TableState, command: commands.BackUp, origin: Origin) -> TableState:
    record, question = state.live and state.live.record, message("notice.backup_wanted")
    is_secret = bool(record and (withheld(record) or not record.money_shown))
    needs_a_press = is_secret and not command.vouched_for
    if needs_a_press and (asking := unless_allowed(state, question, command.device, origin)):
        return asking
    state = replace(state, press_wanted=None)
    told = is_secret or command.with_secrets
    return state.saying(message("notice.backed_up")) if told else state
