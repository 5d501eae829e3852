"""What can be done with the stored games: each reads the archive, then commands the writer."""

import threading

from companion.archive import exports, people
from companion.archive.versions import versions_of
from companion.archive.zips import Members
from companion.rules.knowledge import withheld
from companion.rules.record import Record
from companion.running.importing import Imported, Importing
from companion.running.snapshots import Snapshot
from companion.running.table import Table
from companion.storage.games import FACTS, SETTINGS
from companion.table import commands
from companion.table.commands import Sender
from companion.table.errors import ButtonNeeded, Unknown


class PastGames:
    """Any thread may ask. They take turns, so none acts on what another has just changed."""

    def __init__(self, table: Table) -> None:
        self._table, self._turn = table, threading.Lock()

    @property
    def _now(self) -> Snapshot:
        return self._table.snapshots.latest

    def _listed(self, game: int) -> Record:
        if game in self._now.bin:
            raise Unknown("refused.in_bin", game=game)
        return self._now.record(game)

    def resume(self, game: int, sender: Sender) -> Snapshot:
        with self._turn:
            return self._table.submit(commands.Resume(game, self._listed(game)), sender)

    def delete(self, game: int, sender: Sender) -> None:
        with self._turn:
            self._table.submit(commands.Delete(game, self._listed(game)), sender)

    def restore(self, game: int, sender: Sender) -> None:
        """A game that is out of the bin already stays as it is."""
        with self._turn:
            now = self._now
            if game not in now.bin:
                now.stored(game)
                return
            record = now.games[game].record()
            current = (one for one in versions_of(record, now.games.values()) if not one.label.bin)
            other = next(((one.summary.id, one.record()) for one in current), None)
            self._table.submit(commands.Restore(game, record, other), sender)

    def empty_bin(self, sender: Sender) -> None:
        with self._turn:
            self._table.submit(commands.EmptyBin(tuple(self._now.bin)), sender)

    def rename(self, name: str, to: str, sender: Sender) -> Snapshot:
        with self._turn:
            now = self._now
            games = [game.summary for game in now.games.values()]
            changed = people.renaming(name, to, games, now.state.register)
            return self._table.submit(commands.RegisterPeople(tuple(changed)), sender)

    def part(self, name: str, sender: Sender) -> Snapshot:
        with self._turn:
            changed = people.parting(name, self._now.state.register)
            return self._table.submit(commands.RegisterPeople(tuple(changed)), sender)

    def import_record(self, content: bytes) -> Imported:
        return Importing(self._table, self._turn).record(content)

    def import_zip(self, content: bytes) -> Imported:
        return Importing(self._table, self._turn).zip(Members(content))

    def all_records(self) -> bytes:
        now = self._now
        games = sorted(now.games.keys() - now.bin.keys())
        return exports.as_zip(
            (f"camelup-{number:05}.jsonl", exports.as_jsonl(now.record(number))) for number in games
        )

    def backup(self, sender: Sender, device: str, vouched_for: bool) -> bytes:
        """Every document but the settings, and the camera's files. Raises ButtonNeeded."""
        unfinished = (game for game in self._now.games.values() if not game.summary.finished)
        with_secrets = any(withheld(game.record()) for game in unfinished)
        allowed = self._table.submit(commands.BackUp(device, vouched_for, with_secrets), sender)
        if allowed.state.press_wanted:
            raise ButtonNeeded("refused.button")
        kept = sorted(allowed.documents.keys() - {SETTINGS})  # those hold the PIN
        documents = ((f"games/{name}", allowed.documents[name].text) for name in kept)
        empty = {f"games/{FACTS}": b"{}"}  # marks it as a backup, even of a table that is new
        return exports.as_zip((empty | dict(documents) | self._table.profiles.files()).items())
