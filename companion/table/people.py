"""The register: who is who across games. Renaming and merging change only this."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, structs

from companion.rules.notation import folded
from companion.rules.record import Record
from companion.rules.renaming import renamed

COLOURS = 12  # and as many marks; a look is one of each
MOST_PEOPLE = 2000  # any more play under their names alone


class Person(Struct, frozen=True):
    identity: str
    name: str
    look: Annotated[int, Meta(ge=0, lt=COLOURS**2)] | None = None  # until they first sit down here
    same_as: str | None = None  # then this name is another spelling of that person's


def identity_of(name: str, known: Mapping[str, str]) -> str:
    """A name that a game gives no identity is the same person on every table."""
    return known.get(name) or hashlib.sha256(folded(name).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Register:
    people: tuple[Person, ...] = ()

    @cached_property
    def _by_identity(self) -> dict[str, Person]:
        return {person.identity: person for person in self.people}

    @cached_property
    def _by_name(self) -> dict[str, Person]:
        in_order = sorted(self.people, key=lambda person: not person.same_as)
        return {folded(person.name): person for person in in_order}

    def spelt(self, name: str) -> Person | None:
        return self._by_name.get(folded(name))

    def _behind(self, person: Person) -> Person:
        for _ in self.people:  # a backup's merges might make a circle with ours
            if not person.same_as or person.same_as not in self._by_identity:
                break
            person = self._by_identity[person.same_as]
        return person

    def called(self, name: str) -> Person | None:
        return (person := self.spelt(name)) and self._behind(person)

    def in_game(self, name: str, known: Mapping[str, str]) -> Person:
        """Who had that seat. They need not be registered."""
        person = self._by_identity.get(identity_of(name, known)) or self.spelt(name)
        return self._behind(person) if person else Person(identity_of(name, {}), name)

    def spellings_of(self, person: Person) -> list[str]:
        return [one.name for one in self.people if one.same_as and self._behind(one) == person]

    def names_now(
        self, names: Iterable[str], known: Mapping[str, str], computers: Iterable[str]
    ) -> dict[str, str]:
        """A game keeps its own names if two would become one."""
        own = {name: name for name in names}
        now = own | {name: self.in_game(name, known).name for name in own.keys() - set(computers)}
        return now if len(set(map(folded, now.values()))) == len(now) else own

    def naming(self, record: Record) -> Record:
        """With the names that its people have now."""
        names = record.history.game.names
        now = self.names_now(names, record.people, record.only_computers)
        if all(old == new for old, new in now.items()):
            return record
        people = {n: identity_of(n, record.people) for n in names if n not in record.only_computers}
        return renamed(replace(record, people=people), lambda name: now.get(name, name))

    def spare_looks(self, count: int) -> list[int]:
        """The next to be given out. Colours come round again only when all are in use."""
        used = Counter(p.look for p in self.people if p.look is not None and not p.same_as)
        return sorted(range(COLOURS**2), key=lambda look: used[look])[:count]

    def looks(self, people: Mapping[str, Person | None]) -> dict[str, int]:
        """For one table. Those with none of their own get one that nobody there has."""
        own = {n: p.look for n, p in people.items() if p and p.look is not None}
        taken = {look % COLOURS for look in own.values()}
        spare = [look for look in self.spare_looks(COLOURS**2) if look % COLOURS not in taken]
        for name in (name for name in people if name not in own):
            own[name] = next(iter(spare), 0)
            spare = [look for look in spare if look % COLOURS != own[name] % COLOURS]
        return own

    def updated(self, *changed: Person) -> "Register":
        people = self._by_identity | {person.identity: person for person in changed}
        return Register(tuple(people.values())[:MOST_PEOPLE])

    def seating(self, names: Iterable[str], token: str) -> "Register":
        """With everyone of these names registered, and given a look."""
        people = {}
        for n, name in enumerate(names):
            identity = identity_of(name, {})
            is_taken = identity in self._by_identity  # by someone who has been renamed since
            people[name] = self.called(name) or Person(
                f"{token}-{n}" if is_taken else identity, name
            )
        looks = self.looks(people)
        return self.updated(*(structs.replace(p, look=looks[name]) for name, p in people.items()))

    def identities(self, names: Iterable[str]) -> dict[str, str]:
        return {name: person.identity for name in names if (person := self.called(name))}


class StoredRegister(Struct):
    people: tuple[Person, ...]
