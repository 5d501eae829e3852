"""The one writer. Button, camera, clock and pages all change the state through a Table."""

import secrets
import threading
import time
from collections.abc import Callable

from calibration.profiles import Profiles
from companion.archive.archive import Archive
from companion.messages import as_message, message
from companion.running import lessons
from companion.running.calendar import Calendar
from companion.running.snapshots import Snapshot, Snapshots
from companion.storage.store import Store
from companion.table import commands
from companion.table.commands import Command, Origin, Sender
from companion.table.errors import StorageError
from companion.table.sightings import Sighting
from companion.table.state import TableState
from companion.table.step import step

_UNATTENDED = (
    commands.ForgetPin | commands.Touch | commands.Press | commands.Hold | commands.Tick | Sighting
)


class Table:
    """Steps the state, stores it, and only then publishes it. Any thread may submit."""

    def __init__(
        self,
        store: Store,
        profiles: Profiles,
        clock: Callable[[], float] = time.monotonic,
        calendar: Calendar | None = None,
    ) -> None:
        self.profiles, self._store, self._clock = profiles, store, clock
        self.calendar = calendar or Calendar()
        self._writing, self._closed = threading.Lock(), False
        self._archive = Archive(store)
        state, notes = self._archive.opened()
        warnings = (*notes, *map(as_message, profiles.problems))
        stored = (self._archive.games, store.documents, store.problem)
        self.snapshots = Snapshots(Snapshot(state, *stored, warnings))
        lessons.follow_the_game(profiles, state)  # the power may have gone just after an undo

    @property
    def state(self) -> TableState:
        return self.snapshots.latest.state

    def submit(self, command: Command, sender: Sender, phone: str | None = None) -> Snapshot:
        """Returns the snapshot that it made. Raises CamelUpError, and then nothing has changed."""
        with self._writing:
            if self._closed:
                if isinstance(command, _UNATTENDED):
                    return self.snapshots.latest
                raise StorageError("disk.not_saved", reason=message("disk.stopping"))
            date = self.calendar.now().isoformat(timespec="minutes")
            origin = Origin(sender, self._clock(), date, secrets.token_hex(10), phone)
            try:
                return self._commit(command, origin)
            except StorageError as error:
                self.snapshots.publish(disk_problem=self._store.problem)
                if not isinstance(command, _UNATTENDED):
                    raise
                return self._commit(commands.NotSaved(error.message), origin)

    def close(self) -> None:
        """Wait for a write that is under way, and make no more, so that the store can close."""
        with self._writing:
            self._closed = True

    def _commit(self, command: Command, origin: Origin) -> Snapshot:
        before, store = self.state, self._store
        outcome = step(before, command, origin)
        after, events = outcome.state, outcome.events
        if after is before:
            return self.snapshots.latest
        self._archive.save(outcome)
        published = self.snapshots.publish(
            state=after,
            games=self._archive.games,
            documents=store.documents,
            disk_problem=store.problem,
        )
        # Pages are told first, to be quick, but the sender is answered only after the second copy.
        store.flush()
        if store.problem != published.disk_problem:
            published = self.snapshots.publish(disk_problem=store.problem)
        lessons.learn_from(self.profiles, before, after, events)
        return published
