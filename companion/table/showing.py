"""What the shared screens show besides the game: the recap, or how to play. Play always ends it."""

from dataclasses import replace

from companion.table import commands
from companion.table.commands import Origin
from companion.table.errors import Refused
from companion.table.state import Over, Show, ShowKind, TableState

# In seconds. The pages keep their own pace, and have finished a little before this.
_LASTS: dict[ShowKind, float] = {"podium": 8, "recap": 45, "tutorial": 63}


def _begun(
    state: TableState, kind: ShowKind, origin: Origin, edition: int | None = None
) -> TableState:
    show = Show(kind, origin.token, origin.now + _LASTS[kind], edition or state.edition)
    return replace(state, show=show)


def _has_result(state: TableState) -> bool:
    if not isinstance(state.phase, Over) or state.phase.due:
        return False
    record = state.any_game().record
    return record.finished and not record.history.provisional


def choose(state: TableState, command: commands.ChooseShow, origin: Origin) -> TableState:
    if command.show == "recap" and not _has_result(state):
        raise Refused("refused.review_unfinished")
    if command.show:
        return _begun(state, command.show, origin, command.edition)
    return replace(state, show=None) if state.show else state


def moved_on(state: TableState, origin: Origin) -> TableState | None:
    """None unless the show's time is up. The recap follows the podium."""
    if not state.show or origin.now < state.show.until:
        return None
    return (
        _begun(state, "recap", origin) if state.show.kind == "podium" else replace(state, show=None)
    )


def following(before: TableState, after: TableState, origin: Origin) -> TableState:
    """After any command."""
    is_same_game = before.game and after.live and before.any_game().id == after.live.id
    if is_same_game and _has_result(after) and not _has_result(before):
        return _begun(after, "podium", origin)
    if not after.show:
        return after
    is_in_the_way = after.version != before.version or after.offers
    has_no_game = after.show.kind != "tutorial" and not _has_result(after)
    return replace(after, show=None) if is_in_the_way or has_no_game else after
