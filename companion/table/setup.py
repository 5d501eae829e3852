"""A game being set up: who plays is known, and the camels are being placed."""

from dataclasses import dataclass, field

from companion.rules import notation
from companion.rules.editions import VALUES, Edition, HouseRule
from companion.rules.errors import IllegalAction
from companion.rules.fields import Json, integer, word
from companion.rules.game import new_game
from companion.rules.history import History
from companion.rules.record import Options, Record
from companion.rules.track import Position, Stacks, as_stacks
from companion.rules.words import listed
from vision.die import Die
from vision.watcher import Event, Rolled, Several


@dataclass
class Setup:
    edition: Edition
    names: tuple[str, ...]  # in seat order, from whoever starts
    house_rules: frozenset[HouseRule]
    options: Options
    spaces: dict[str, int] = field(default_factory=dict)  # in the order of placing
    doubtful: set[str] = field(default_factory=set)

    @classmethod
    def parse(cls, data: Json) -> "Setup":
        edition = notation.parse_edition(data.get("edition"))
        names = notation.parse_names(data.get("players"), edition)
        first = integer(data.get("starter", 0), '"starter"', 0, max(len(names) - 1, 0))
        house_rules = notation.parse_house_rules(data.get("house_rules"))
        options = Options().updated(data.get("options") or {})
        return cls(edition, names[first:] + names[:first], house_rules, options)

    @classmethod
    def like(cls, record: Record) -> "Setup":
        start = record.history.start
        return cls(start.edition, start.names, start.position.house_rules, record.options)

    @property
    def stacks(self) -> Stacks:
        spaces = self.spaces
        return as_stacks({s: [c for c in spaces if spaces[c] == s] for s in spaces.values()})

    @property
    def unplaced(self) -> list[str]:
        return [camel for camel in self.edition.camels if camel not in self.spaces]

    def choices(self, camel: str) -> list[int]:
        return sorted(self.edition.starting_space(camel, value) for value in VALUES)

    def place(self, camel: object, space: object) -> None:
        """Put a camel on top of a starting space. Placing it again reorders the stack."""
        name = word(camel, '"camel"', self.edition.camels)
        choices = self.choices(name)
        number = integer(space, f"the starting space of {name}", choices[0], choices[-1])
        self.spaces.pop(name, None)
        self.spaces[name] = number
        self.doubtful.discard(name)

    def see(self, event: Event) -> None:
        """Take the dice of the set-up roll. What has been placed already stays where it is."""
        dice = [event.die] if isinstance(event, Rolled) else []
        if isinstance(event, Several):  # the grey die is rolled by itself
            dice = [die for die in event.dice.values() if die.camel in self.edition.racers]
        for die in sorted(dice, key=lambda die: -die.confidence):
            self._read(die)

    def _read(self, die: Die) -> None:
        camel, unplaced = die.camel, self.unplaced
        if camel in self.edition.crazy and camel not in unplaced:  # the ink does not matter here
            camel = next((other for other in self.edition.crazy if other in unplaced), camel)
        if camel in unplaced:
            self.place(camel, self.edition.starting_space(camel, die.value))
            if not die.sure:
                self.doubtful.add(camel)

    def record(self) -> Record:
        if self.unplaced:
            raise IllegalAction(7, f"place {listed(self.unplaced)} first")
        position = Position(
            self.edition, self.stacks, frozenset(self.edition.dice), (), self.house_rules
        )
        return Record(History(new_game(position, self.names)), self.options)
