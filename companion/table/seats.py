"""Which phone holds which seat, and what the table and a seat may each do."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import replace

from companion.rules.actions import Action, Finish, Match
from companion.rules.record import Record
from companion.table.errors import Forbidden, Refused
from companion.table.store import Store


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def permitted(action: Action, record: Record, seat: str | None) -> Action:
    """A turn as it may be stored, from the table or from a seat. A paper card loses its colour."""
    turn = record.history.game.turn
    if isinstance(action, Match):
        raise Refused("matching the board is a correction, not a turn")
    if seat and action.player != seat:
        raise Forbidden(f"this phone acts only for {seat}")
    if seat and turn != seat:
        raise Forbidden(f"it is {turn}'s turn")
    if not isinstance(action, Finish):
        return action
    if record.options.cards == "paper":
        return replace(action, camel=None)
    if not seat or not action.camel:
        raise Refused("in this game a finish card is played from its owner's phone, by colour")
    return action


class Seats:
    """A seat goes with a name, so it lasts through a rematch. Only tokens' digests are kept."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._digests: dict[str, str] = store.fact("seats", {})

    def taken(self, name: str) -> bool:
        return name in self._digests

    def holder(self, token: str | None) -> str | None:
        digest = _digest(token or "")
        return next(
            (n for n, d in self._digests.items() if secrets.compare_digest(d, digest)), None
        )

    def take(self, name: str) -> str:
        if self.taken(name):
            raise Refused(f"{name}'s seat is taken; the tablet can free it")
        token = secrets.token_urlsafe(24)
        self._keep(self._digests | {name: _digest(token)})
        return token

    def keep_only(self, names: Collection[str]) -> None:
        self._keep({name: digest for name, digest in self._digests.items() if name in names})

    def _keep(self, digests: dict[str, str]) -> None:
        if digests != self._digests:
            self._store.remember(seats=digests)
            self._digests = digests
