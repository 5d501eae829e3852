"""Works out the true games and facts from whatever the disk holds. It touches no file.

A text whose checksum holds is believed, and of two the later revision. The first release wrote no
checksums, so its records are believed if they can be played through.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec
from msgspec import structs

from companion.messages import Message, message
from companion.rules.errors import Malformed
from companion.rules.record import Record, date_if_valid, parse_record
from companion.storage.sealed import (
    HIGHEST_GAME,
    Facts,
    Found,
    StoredGame,
    read_facts,
    read_game,
    sealed_game,
)

_FIRST_RELEASE = re.compile(rb'\s*\{"format": 1, "edition"')
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_Game = Annotated[int, msgspec.Meta(ge=0, le=HIGHEST_GAME)]


@dataclass(frozen=True)
class Recovered:
    games: dict[int, StoredGame]
    facts: Facts
    revision: int  # the highest so far
    notes: list[Message]  # for the page

    @property
    def complete(self) -> bool:
        return all(note.code == "stored.salvaged" for note in self.notes)


def _readable(text: bytes, date: str | None) -> tuple[Record | None, bool]:
    """As much of a record as can be played through, and whether that is all of it."""
    lines = text.decode(errors="replace").strip().split("\n")
    best, good, bad, trying = None, 0, len(lines) + 1, len(lines)
    while good < trying < bad:
        try:
            best, good = parse_record("\n".join(lines[:trying])), trying
        except Malformed:
            bad = trying
        trying = (good + bad) // 2
    if best and not best.started:
        best = replace(best, started=date_if_valid(date))
    return best, good == len(lines)


def _first_release_facts(found: Found) -> Facts:
    def fact(name: str, kind: Any, default: Any) -> Any:
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(found.facts.get(name, b""), type=kind)
        return default

    game, last = fact("game", _Game, None), fact("games", _Game, 0)
    return Facts(
        game=game,
        version=fact("version", _Count, 0),
        next_game=last + 1,
        seats={game: fact("seats", dict[str, str], {})} if game else {},
    )


class _Recovery:
    def __init__(self, database: Found, copies: Found) -> None:
        self.notes: list[Message] = []
        versions = [
            f for place in (database, copies) if (f := read_facts(place.facts.get("table")))
        ]
        self.had_facts = bool(versions)
        self.facts = max(versions, key=lambda f: f.revision, default=_first_release_facts(database))
        whole = [
            g for place in (database, copies) for t in place.games.values() if (g := read_game(t))
        ]
        self.games = {
            game.summary.id: game
            for game in sorted(whole, key=lambda game: game.stamp.revision)
            if game.summary.id not in self.facts.deleted
        }
        self.revision = max([self.facts.revision, *(game.stamp.revision for game in whole)])
        self.next_game = max(self.facts.next_game, max(self.games, default=0) + 1)
        self.unreadable: set[int] = set()

    def _is_free(self, number: int) -> bool:
        return number not in self.games and number not in self.facts.deleted

    def _is_known(self, record: Record) -> bool:
        """Whether a stored game began alike, at the same time, and has got at least as far."""
        history, date = record.history, record.started or ""
        alike = (g.record().history for g in self.games.values() if g.summary.started == date)
        return any(h.start == history.start and len(h.steps) >= len(history.steps) for h in alike)

    def _keep(self, record: Record, number: int | None) -> None:
        number = number or self.next_game
        self.next_game = max(self.next_game, number + 1)
        self.games[number] = sealed_game(number, record, self.revision + 1, 0)

    def take_unsealed(self, found: Found, own_numbers: bool) -> int:
        """Keep what can be read of the texts that are not whole. Returns how many were new."""
        count = len(self.games)
        for number, text in sorted(found.games.items()):
            if sealed := read_game(text):
                if self._is_free(sealed.summary.id):
                    self.games[sealed.summary.id] = sealed
                    self.next_game = max(self.next_game, sealed.summary.id + 1)
                continue
            unsealed = bool(_FIRST_RELEASE.match(text)) and b'"stored": {' not in text
            if not unsealed and not self._is_free(number) and (own_numbers or b'"stored"' in text):
                continue  # a spoilt twin of a game that is whole elsewhere, or was deleted
            record, all_of_it = _readable(text, found.dates.get(number))
            keeps_number = own_numbers and self._is_free(number)
            if not record:
                self.unreadable |= {number} if keeps_number else set()
            elif keeps_number or not self._is_known(record):
                self._keep(record, number if keeps_number else None)
                if not (unsealed and all_of_it):
                    facts = {"started": record.started or "?", "actions": len(record.history.steps)}
                    self.notes.append(message("stored.unchecked", **facts))
        return len(self.games) - count

    def finished(self, searched: frozenset[str]) -> Recovered:
        facts, games = self.facts, self.games
        missing = frozenset(filter(self._is_free, [*range(1, self.next_game), *self.unreadable]))
        lost = (missing if self.had_facts else missing & self.unreadable) - facts.lost
        if lost:
            self.notes.append(message("stored.lost", count=len(lost)))
        live = facts.game
        if not self.had_facts and not live:
            played = [game for game in games.values() if game.stamp.version]
            live = max(played, key=lambda game: game.stamp.version).summary.id if played else None
        facts = structs.replace(
            facts,
            game=live if live in games else None,
            next_game=self.next_game,
            lost=missing,
            searched=facts.searched | searched,
        )
        if facts != self.facts or not self.had_facts:
            facts = structs.replace(facts, revision=self.revision + 1)
        return Recovered(games, facts, self.revision + 1, self.notes)


def searched_already(database: Found, copies: Found) -> frozenset[str]:
    found = (read_facts(place.facts.get("table")) for place in (database, copies))
    return frozenset().union(*(facts.searched for facts in found if facts))


def recover(database: Found, copies: Found, set_aside: Mapping[str, Found]) -> Recovered:
    """`set_aside` holds damaged databases of earlier days, by their labels."""
    recovery = _Recovery(database, copies)
    for found in (database, copies):
        recovery.take_unsealed(found, own_numbers=True)
    for label, found in set_aside.items():
        if count := recovery.take_unsealed(found, own_numbers=False):
            recovery.notes.append(message("stored.salvaged", count=count, file=label.split()[0]))
    return recovery.finished(frozenset(set_aside))
