"""Brings a record, a zip file of them, or a whole backup into the table's past games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from itertools import islice

import msgspec
from msgspec import Struct, structs

from calibration.profiles import ANY_FILE
from companion.archive.archive import as_filing, as_game
from companion.archive.versions import judge
from companion.messages import Message, message
from companion.rules import notation
from companion.rules.errors import Malformed
from companion.rules.identity import identified
from companion.rules.parsing import at, decoded
from companion.rules.record import parse_record
from companion.rules.slips import slips
from companion.running.table import Table
from companion.storage.documents import unsealed
from companion.storage.games import FACTS, PEOPLE
from companion.table.commands import Import, RegisterPeople, Resume, Sender
from companion.table.errors import Refused, StorageError
from companion.table.filing import Facts, Filing
from companion.table.people import Person, StoredRegister
from vision.errors import VisionError

MOST_GAMES = 10_000  # with the bin; but an empty table takes any zip file that can be read
_MOST_WARNINGS = 20
_MAY_BE_RECORDS = (".jsonl", ".json", ".txt")


class Imported(Struct, frozen=True):
    id: int  # of a backup's live game, or else of the last in the file
    warning_messages: list[Message]
    added: int = 0
    already_here: int = 0
    updated: int = 0  # by a version with more in it
    differing: int = 0
    binned: int = 0  # they were in the backup's bin


def _filing(content: bytes, as_stored: bool) -> Filing:
    document = unsealed(content) if as_stored else None
    try:
        game = document and as_game(document)
    except msgspec.DecodeError:
        game = None
    return as_filing(game) if game else Filing(None, parse_record(decoded(content)))


class Importing:
    """One import. Every file is checked before any is stored, though not all are held at once."""

    def __init__(self, table: Table, turn: AbstractContextManager[object]) -> None:
        self._table, self._turn = table, turn
        self._said: list[Message] = []
        self._fates = Counter[str]()
        self._facts, self._last, self._live = Facts(), 0, 0
        self._people: tuple[Person, ...] = ()

    def record(self, content: bytes) -> Imported:
        if content.startswith(b"SQLite format"):
            raise Malformed("input.database")
        filing = _filing(content, as_stored=False)
        assert filing.record
        notation.check_visible(filing.record.history.game.names)
        self._said += islice(slips(decoded(content)), _MOST_WARNINGS + 1)
        self._check_room([identified(filing.record).identity])
        self._store(filing)
        return self._result()

    def zip(self, members: Mapping[str, bytes]) -> Imported:
        try:
            records, cameras = self._sorted_out(members)
            self._register_people()
            for done, name in enumerate(records):
                self._show_progress(50 + 50 * done // len(records))
                self._store(_filing(members[name], as_stored=True))
        except StorageError as refusal:
            if not self._fates:
                raise
            count, reason = self._fates.total(), refusal.message.params["reason"]
            raise StorageError("disk.import_cut_short", count=count, reason=reason) from None
        finally:
            self._show_progress(None)
        try:
            kept = self._table.profiles.adopt({n.rpartition("/")[2]: members[n] for n in cameras})
            self._said += [message("import.own_profile", file=name) for name in kept]
        except VisionError as error:
            self._said.append(message("import.no_profile", detail=str(error)))
        with self._turn:
            now = self._table.snapshots.latest
            is_free = not now.state.live and not now.state.setup
            if is_free and self._live and not now.games[self._live].label.bin:
                self._table.submit(Resume(self._live, now.record(self._live)), Sender.HOST)
        return self._result()

    def _sorted_out(self, members: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
        """The names of the records, and of the camera's files."""
        records, cameras, identities = [], [], []
        names = list(members)
        is_backup = any(f"/{name}".endswith(f"/games/{FACTS}") for name in names)
        for done, name in enumerate(names):
            self._show_progress(50 * done // len(names))
            short = name.rpartition("/")[2]
            if ANY_FILE.fullmatch(short) and (is_backup or not short[0].isdigit()):
                cameras.append(name)
            elif is_backup and short in (FACTS, PEOPLE):
                with at(name):
                    self._read_document(short, decoded(members[name]))
            elif identity := self._checked(name, members):
                records.append(name)
                identities.append(identity)
        if not (records or is_backup):
            is_folder = any(name.endswith(".sqlite") for name in names)
            raise Malformed("input.database" if is_folder else "input.no_records")
        self._check_room(identities)
        return records, cameras

    def _read_document(self, name: str, text: str) -> None:
        try:
            if name == FACTS:
                self._facts = msgspec.json.decode(text, type=Facts)
            else:
                self._people = msgspec.json.decode(text, type=StoredRegister).people
                notation.check_visible([notation.name_from(one.name) for one in self._people])
        except msgspec.DecodeError:
            raise Malformed("input.bad_facts") from None

    def _checked(self, name: str, members: Mapping[str, bytes]) -> str | None:
        """Its game's identity. A file that is no record is skipped, unless it is named as one."""
        try:
            if not name.lower().endswith(_MAY_BE_RECORDS):
                raise Malformed("input.at", place=name, reason=message("import.no_record"))
            content = members[name]
            with at(name):
                text = decoded(content)
                record = parse_record(text)
        except Malformed as refusal:
            if name.lower().endswith(".jsonl"):
                raise
            self._said.append(message("import.skipped", reason=refusal.message))
            return None
        found = islice(slips(text), max(0, _MOST_WARNINGS + 1 - len(self._said)))
        self._said += [message("input.at", place=name, reason=slip) for slip in found]
        return identified(record).identity

    def _register_people(self) -> None:
        """Those whom this table does not know. One who has a namesake here becomes that person."""
        with self._turn:
            register = self._table.state.register
            known, new = {person.identity for person in register.people}, []
            for person in (one for one in self._people if one.identity not in known):
                namesake = not person.same_as and register.called(person.name)
                new.append(
                    structs.replace(person, same_as=namesake.identity) if namesake else person
                )
            if new:
                self._table.submit(RegisterPeople(tuple(new)), Sender.HOST)

    def _check_room(self, identities: Iterable[str | None]) -> None:
        games = self._table.snapshots.latest.games
        new = set(identities) - {game.label.identity for game in games.values()}
        if games and new and len(games) + len(new) > MOST_GAMES:
            raise Refused("refused.many_games", most=MOST_GAMES)

    def _store(self, filing: Filing) -> None:
        with self._turn:
            now = self._table.snapshots.latest
            live = [now.state.live.id] if now.state.live else []
            fate, game, filings = judge(filing, now.games.values(), live)
            seats = self._facts.seats.get(filing.old_number, {})
            if filings:
                now = self._table.submit(Import(filings, seats), Sender.HOST)
        self._last = game or now.state.next_game - 1
        self._live = self._last if filing.old_number == self._facts.game else self._live
        self._fates[fate] += 1

    def _show_progress(self, percent: int | None) -> None:
        if percent != self._table.snapshots.latest.importing:
            self._table.snapshots.publish(importing=percent)

    def _result(self) -> Imported:
        codes = {"import.differing": "differing", "import.updated": "updated"}
        said = [message(c, count=self._fates[f]) for c, f in codes.items() if self._fates[f]]
        more = [message("import.more_warnings")] * (len(self._said) > _MOST_WARNINGS)
        said += [*self._said[:_MOST_WARNINGS], *more]
        return Imported(self._live or self._last, said, **self._fates)
