"""The regulars, and the colours and marks of one game's players."""

from msgspec import Struct

from companion.archive.people import regulars
from companion.rules.editions import MOST_PLAYERS
from companion.rules.record import Record
from companion.running.snapshots import Snapshot
from companion.table.people import Register
from companion.web.views.games import newest_first

_MOST_LISTED = 500


class PersonView(Struct, frozen=True):
    name: str
    spellings: list[str]  # the names that have been merged into it
    look: int | None
    games: int


class PeopleView(Struct, frozen=True):
    people: list[PersonView]  # whoever has played last comes first
    spare_looks: list[int]  # in the order in which newcomers get them


def people_view(snapshot: Snapshot) -> PeopleView:
    register = snapshot.state.register
    games = (game for game in newest_first(snapshot) if not game.demo)
    people = [
        PersonView(person.name, register.spellings_of(person), person.look, count)
        for person, count in regulars(games, register)[:_MOST_LISTED]
    ]
    return PeopleView(people, register.spare_looks(4 * MOST_PLAYERS))


def looks_in(record: Record, register: Register) -> dict[str, int]:
    computers, names = record.only_computers, record.history.game.names
    people = {n: register.in_game(n, record.people) for n in names if n not in computers}
    return register.looks({**people, **dict.fromkeys(computers)})
