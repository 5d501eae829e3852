"""The people of the past games: under their present names, and how to mend those."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import structs

from companion.rules.notation import check_visible, folded, name_from
from companion.storage.games import Summary
from companion.table.errors import Refused, Unknown
from companion.table.people import Person, Register


class Regular(NamedTuple):
    person: Person
    games: int


def with_names_now(game: Summary, register: Register) -> Summary:
    now = register.names_now(game.players, game.people, game.computers) if register.people else {}
    if all(old == new for old, new in now.items()):
        return game
    return structs.replace(
        game,
        players=tuple(now.values()),
        money={now[name]: money for name, money in game.money.items()},
        winners=[now[name] for name in game.winners],
        people={now.get(name, name): identity for name, identity in game.people.items()},
        left=[now[name] for name in game.left],
    )


def all_with_names_now(games: Sequence[Summary], register: Register) -> list[Summary]:
    """A group has many games and few names, of which few have changed."""
    seats = {(name, game.people.get(name, "")) for game in games for name in game.players}
    changed = {name for name, who in seats if register.in_game(name, {name: who}).name != name}
    return [g if changed.isdisjoint(g.players) else with_names_now(g, register) for g in games]


def _people(game: Summary, register: Register) -> list[Person]:
    return [register.in_game(n, game.people) for n in game.players if n not in game.computers]


def regulars(newest_first: Iterable[Summary], register: Register) -> list[Regular]:
    """Whoever has played last comes first."""
    found: dict[str, Regular] = {}
    for person in (person for game in newest_first for person in _people(game, register)):
        old = found.get(person.identity, Regular(person, 0))
        found[person.identity] = old._replace(games=old.games + 1)
    return list(found.values())


def renaming(name: str, to: str, games: Collection[Summary], register: Register) -> list[Person]:
    """The entries that give a person another name, or make them one with whoever has it."""
    check_visible([to := name_from(to)])
    played = {folded(one.person.name): one.person for one in regulars(games, register)}
    person, other = (register.called(one) or played.get(folded(one)) for one in (name, to))
    if not person:
        raise Unknown("refused.no_such_person", player=name)
    merges = other and other.identity != person.identity
    for game in games:
        there = {one.identity for one in _people(game, register)}
        clash = folded(to) in map(folded, game.computers) or (
            other and merges and other.identity in there
        )
        if person.identity in there and clash:
            raise Refused("refused.same_game", player=person.name, other=to)
    if other and merges:
        return [other, structs.replace(person, same_as=other.identity)]
    # A spelling that becomes the name leaves the old name as the spelling.
    spelling = register.spelt(to)
    swapped = [structs.replace(spelling, name=person.name)] if spelling and spelling.same_as else []
    return [structs.replace(person, name=to), *swapped]


def parting(name: str, register: Register) -> list[Person]:
    spelling = next(
        (p for p in register.people if p.same_as and folded(p.name) == folded(name)), None
    )
    if not spelling:
        raise Unknown("refused.no_such_person", player=name)
    return [structs.replace(spelling, same_as=None)]
