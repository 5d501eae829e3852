"""The stored games, and the table's facts, as documents of the store."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import msgspec

from companion.archive.versions import judge
from companion.messages import Message, message
from companion.rules.errors import Malformed
from companion.rules.history import Step
from companion.rules.identity import identified, tell_the_same
from companion.rules.record import Record, json_line, parse_record, step_line
from companion.storage.documents import Document, Draft, if_whole
from companion.storage.games import (
    FACTS,
    PEOPLE,
    SETTINGS,
    Label,
    StoredGame,
    draft,
    name_of,
    number_in,
    summary,
)
from companion.storage.store import Changes, Store
from companion.table.filing import Facts, Filing
from companion.table.live_game import LiveGame
from companion.table.people import Register, StoredRegister
from companion.table.rounds import with_reason_to_wait
from companion.table.settings import Chosen
from companion.table.state import TableState
from companion.table.step import Outcome

_LABEL = msgspec.json.Decoder(Label)


def as_game(document: Document) -> StoredGame | None:
    is_game = number_in(document.stamp.name)
    return StoredGame(_LABEL.decode(document.stamp.label), document) if is_game else None


def as_filing(game: StoredGame) -> Filing:
    """For a game that some table stored. One that had no identity may be known by another."""
    label, record = game.label, game.record()
    if game.document.stamp.identity != label.identity:
        record = replace(record, identity=None)
    return Filing(None, record, label.bin, label.place, label.summary.id)


def _facts(document: Document | None) -> Facts:
    return msgspec.json.decode(document.text, type=Facts) if document else Facts()


def chosen_in(document: Document | None) -> Chosen:
    return msgspec.json.decode(document.text, type=Chosen) if document else Chosen()


class Archive:
    """For the table's one writer. `games` is replaced and never changed, and includes the bin."""

    def __init__(self, store: Store) -> None:
        self._store = store
        found = filter(None, map(as_game, store.documents.values()))
        self.games: Mapping[int, StoredGame] = {game.summary.id: game for game in found}
        self._written: tuple[tuple[Step, ...], list[str]] = ((), [])

    def opened(self) -> tuple[TableState, list[Message]]:
        """The table as it was left, and what to say of what was found in its folder."""
        store, notes = self._store, list[Message]()
        kept = store.documents.get(FACTS)
        facts = _facts(kept)
        theirs = _facts(next((one for one in store.displaced if one.stamp.name == FACTS), None))
        seats = {n: taken for n, taken in theirs.seats.items() if name_of(n) in store.taken}
        fates, next_game = Counter[str](), max(facts.next_game, max(self.games, default=0) + 1)
        for stray in self._strays(self.games.get(facts.game or 0), fates, notes):
            fate, _, filings = judge(stray, self.games.values(), fixed=self.games)
            numbered = TableState(next_game=next_game).filing(*filings)
            self._write(store.stage, numbered.filings)
            fates[fate], next_game = fates[fate] + 1, numbered.next_game
            if filings and stray.old_number in theirs.seats:  # or anyone could read their cards
                seats[numbered.filings[0].number or 0] = theirs.seats[stray.old_number]
        versions = [int(bytes(kept.stamp.label)) if kept else 0]
        versions += [game.label.version for game in self.games.values()]
        facts = msgspec.structs.replace(facts, next_game=next_game, seats=seats | facts.seats)
        if seats:
            store.stage({FACTS: Draft(json_line(facts), max(versions))})
        state = TableState.restored(facts, self._live(facts, notes), max(versions))
        settings = chosen_in(store.documents.get(SETTINGS))
        state = replace(with_reason_to_wait(state), register=self._register(), settings=settings)
        self._store.flush()
        healed = self._store.healed
        if not notes and healed[-1:] != [message("stored.no_copies")]:
            healed = [message("stored.nothing_lost", repair=note) for note in healed]
        counts = {"stored.found": fates["added"]}
        counts["stored.found_in_bin"] = fates["binned"] + fates["differing"]
        return state, [*healed, *notes, *(message(c, count=n) for c, n in counts.items() if n)]

    def _register(self) -> Register:
        """With anyone whom only a register that was copied in knows."""
        found = [one for one in self._store.displaced if one.stamp.name == PEOPLE]
        found += filter(None, [self._store.documents.get(PEOPLE)])
        read = (msgspec.json.decode(one.text, type=StoredRegister).people for one in found)
        register = Register().updated(*(person for people in read for person in people))
        if len(found) > 1:
            self._store.stage({PEOPLE: Draft(json_line(register), None)})
        return register

    def _live(self, facts: Facts, notes: list[Message]) -> LiveGame | None:
        game = self.games.get(facts.game or 0)
        try:
            return LiveGame(game.summary.id, game.record()) if game and not game.label.bin else None
        except Malformed as refusal:
            notes.append(message("stored.not_resumed", reason=refusal.message))
            return None

    def _strays(
        self, live: StoredGame | None, fates: Counter[str], notes: list[Message]
    ) -> Iterator[Filing]:
        """Games in the folder that have no place of their own, as when another was copied in."""
        store = self._store
        taken = [g for g in self.games.values() if g.document.stamp.name in store.taken]
        own = {g.label.identity for n, g in self.games.items() if name_of(n) not in store.taken}
        for game in taken:
            if game.label.identity in own and game is not live and not game.label.bin:
                self._write(store.stage, [Filing(game.summary.id, None)])
                yield as_filing(game)
            elif not store.rebuilt:
                fates["binned" if game.label.bin else "added"] += 1
        for game in filter(None, map(as_game, store.displaced)):
            # After a power cut, the live game's copy may be one change behind.
            if not live or live.document.stamp.follows != game.document.checksum:
                later = (
                    self.games.get(game.summary.id)
                    if game.document.stamp.name in store.taken
                    else None
                )
                yield replace(as_filing(game), bin=later.label.bin if later else game.label.bin)
        for name, text in sorted(store.spoilt.items()):
            try:  # as far as its last whole line
                cut = text if text.rstrip().endswith(b"}") else text.rpartition(b"\n")[0]
                record = parse_record(cut.decode(errors="replace"))
            except Malformed:
                notes.append(message("stored.lost", file=name))
                continue
            if cut != text or (b'"checksum"' in text and not if_whole(text)):
                count = len(record.history.steps)
                notes.append(message("stored.unchecked", file=name, actions=count))
            number = number_in(name)
            yield Filing(None if number in self.games else number, record, place=record.started)

    def save(self, outcome: Outcome) -> None:
        """Raises StorageError, and then nothing has changed."""
        version = outcome.state.version
        kept = {FACTS: outcome.facts, PEOPLE: outcome.register, SETTINGS: outcome.settings}
        others = {name: Draft(json_line(one), version) for name, one in kept.items() if one}
        games = [*outcome.games, *self._needless(outcome.games)]
        if games or others:
            write = self._store.stage if outcome.may_wait else self._store.save
            self._write(write, games, others, version)

    def _needless(self, filings: Sequence[Filing]) -> Iterator[Filing]:
        """A version that was put aside is not needed once its game has come to the same end."""
        for record in (f.record for f in filings if f.record and f.record.finished and not f.bin):
            for number, game in self.games.items():
                is_aside = (game.label.bin, game.label.identity) == ("replaced", record.identity)
                if is_aside and all(one.number != number for one in filings):
                    yield from [Filing(number, None)] * tell_the_same(game.record(), record)

    def _write(
        self,
        write: Callable[[Changes], None],
        filings: Sequence[Filing],
        others: Changes | None = None,
        version: int = 0,
    ) -> None:
        changes = {name_of(one.number or 0): self._draft(one, version) for one in filings}
        write({**changes, **(others or {})})
        games = dict(self.games)
        for number in (one.number or 0 for one in filings):
            games.pop(number, None)
            if (document := self._store.documents.get(name_of(number))) and (
                game := as_game(document)
            ):
                games[number] = game
        self.games = games

    def _draft(self, filing: Filing, version: int) -> Draft | None:
        if not filing.record or not filing.number:
            return None
        record = identified(filing.record)
        place = self._place(filing, record)
        label = Label(
            summary(filing.number, record), str(record.identity), place, version, filing.bin
        )
        return draft(record, label, self._lines(record))

    def _place(self, filing: Filing, record: Record) -> str:
        """A game keeps its place. One begun here is the latest, whatever the clock says."""
        if own := self.games.get(filing.number or 0):
            return own.label.place
        if filing.place is not None:
            return filing.place
        labels = [game.label for game in self.games.values()]
        places = [label.place for label in labels if label.identity == record.identity]
        latest = max([record.started or "", *(label.place for label in labels)])
        return places[0] if places else latest

    def _lines(self, record: Record) -> list[str]:
        """Only the actions that are new since the last write are turned into text."""
        (old, lines), steps = self._written, record.history.steps
        kept = min(len(old), len(steps))
        while kept and old[kept - 1] is not steps[kept - 1]:
            kept -= 1
        self._written = steps, lines[:kept] + [step_line(step) for step in steps[kept:]]
        return self._written[1]
