"""How long a game has been played. It needs no date, so a wrong clock cannot spoil it."""

from dataclasses import replace

from companion.table.state import TableState

_LONGEST_TURN = 600  # seconds; the rest of a longer wait was a break


def timed(before: TableState, after: TableState, now: float) -> TableState:
    """With the time since the last move added to the game, if it has moved again."""
    old, live = before.live, after.live
    if not live or after.version == before.version:
        return after
    if before.racing and old and old.id == live.id and before.moved_at is not None:
        seconds = old.record.seconds + min(round(now) - round(before.moved_at), _LONGEST_TURN)
        live = replace(live, record=replace(live.record, seconds=seconds))
    return replace(after, live=live, moved_at=now)
