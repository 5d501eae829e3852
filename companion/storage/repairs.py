"""What must be written for the disk to match what was recovered, and what to say about it."""

from dataclasses import dataclass

from companion.messages import Message, message
from companion.storage.copies import FACTS
from companion.storage.recovery import Recovered
from companion.storage.sealed import Found, facts_text, read_facts, read_game


@dataclass
class Repairs:
    """What is still to be done, by the games' numbers and FACTS."""

    new_database: bool
    rows: set[int]
    copies: set[int]
    spoilt_copies: set[int]  # to be set aside first


def _revision(number: int, text: bytes) -> int:
    """0 if the text is not whole."""
    if number == FACTS:
        return facts.revision if (facts := read_facts(text)) else 0
    return game.stamp.revision if (game := read_game(text)) else 0


class _Place:
    """The database or the folder of copies, as it was found."""

    def __init__(self, found: Found) -> None:
        facts = {FACTS: found.facts["table"]} if "table" in found.facts else {}
        self._texts = found.games | facts
        self.revisions = {number: _revision(number, text) for number, text in self._texts.items()}
        self.latest = max(self.revisions.values(), default=0)
        self.spoilt = {number for number, revision in self.revisions.items() if not revision}

    def differing_from(self, true: dict[int, bytes]) -> set[int]:
        return {n for n in {*true, *self._texts} if self._texts.get(n) != true.get(n)}

    def behind(self, other: "_Place") -> set[int]:
        return {n for n, later in other.revisions.items() if self.revisions.get(n, 0) < later}


def plan(database: Found, second_copies: Found, found: Recovered) -> tuple[Repairs, list[Message]]:
    true = {n: game.text for n, game in found.games.items()} | {FACTS: facts_text(found.facts)}
    rows, copies = _Place(database), _Place(second_copies)
    # The first release's rows have no checksum. They are spoilt only if some could not be read.
    damaged = database.damaged or bool(rows.spoilt and (copies.latest or not found.complete))
    repairs = Repairs(
        damaged, rows.differing_from(true), copies.differing_from(true), copies.spoilt
    )
    if not copies.latest and not rows.latest:
        return repairs, [message("stored.database_damaged")] * database.damaged
    notes = []
    if damaged or rows.behind(copies) & true.keys():
        notes.append(message("stored.database_healed"))
    # The power may go between a write to the database and its copy, and that is no damage.
    behind = {n for n in copies.behind(rows) & true.keys() if rows.revisions[n] < rows.latest}
    if count := len(behind | copies.spoilt):
        notes.append(message("stored.copies_healed", count=count))
    if found.complete:
        notes = [message("stored.nothing_lost", repair=note) for note in notes]
    return repairs, notes
