"""Which phone holds which seat. Only a digest of each token is kept."""

import hashlib
import secrets
from collections.abc import Collection

from companion.table.errors import Refused
from companion.table.store import Store


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Seats:
    """A seat goes with a name, so it lasts through a rematch."""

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
