"""A game being set up: who plays is known, and the camels are being placed."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, message
from companion.rules.editions import EDITIONS, LAST_SPACE, MOST_PLAYERS, VALUES, Edition, HouseRule
from companion.rules.errors import IllegalAction
from companion.rules.game import new_game
from companion.rules.history import History
from companion.rules.parsing import between, one_of
from companion.rules.record import Options, Record
from companion.rules.track import Position, Stacks, as_stacks
from companion.table.errors import Refused
from companion.table.sightings import Reading


class Placed(Struct, frozen=True):
    camel: str
    space: int
    sure: bool = True


def _with(placed: Iterable[Placed], later: Sequence[Placed]) -> tuple[Placed, ...]:
    moved = {one.camel for one in later}
    return (*(one for one in placed if one.camel not in moved), *later)


class Setup(Struct, frozen=True):
    edition_number: int
    names: tuple[str, ...]  # in seat order, from whoever starts
    house_rules: frozenset[HouseRule]
    options: Options
    placed: tuple[Placed, ...] = ()  # a later camel stands on an earlier one
    second_roll: tuple[Placed, ...] = ()  # seen since, and used only if a player says so
    first_listed: str | None = None  # whose name heads the list under New game
    under_way: bool = False  # the camels are placed where they stand, and nothing is rolled

    @classmethod
    def like(cls, record: Record) -> "Setup":
        """With those who were there at its end, each person in their own seat again."""
        game, only = record.history.game, record.only_computers
        names = game.present if len(game.present) >= game.edition.fewest_players else game.names
        helped = record.options.hints_for if record.options.hints_for in names else None
        computers = {name: level for name, level in only.items() if name in names}
        options = replace(record.options, computers=computers, hints_for=helped)
        return cls(game.edition.number, names, game.position.house_rules, options)

    def with_guest(self, name: str) -> "Setup":
        """Raises Refused if there is no seat for them."""
        if name in self.options.computers:
            raise Refused("refused.computer_plays", player=name)
        if name in self.names:
            return self
        if self.options.way == "race":
            raise Refused("illegal.no_players")
        if len(self.names) == MOST_PLAYERS:
            raise Refused("illegal.table_full", most=MOST_PLAYERS)
        return replace(self, names=(*self.names, name))

    @property
    def listed(self) -> tuple[str, ...]:
        """The names as they were entered."""
        top = self.names.index(self.first_listed) if self.first_listed in self.names else 0
        return self.names[top:] + self.names[:top]

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_number]

    @property
    def spaces(self) -> dict[str, int]:
        return {one.camel: one.space for one in self.placed}

    @property
    def stacks(self) -> Stacks:
        spaces = self.spaces
        return as_stacks({s: [c for c in spaces if spaces[c] == s] for s in spaces.values()})

    @property
    def unplaced(self) -> list[str]:
        return [camel for camel in self.edition.camels if camel not in self.spaces]

    @property
    def dice_to_roll(self) -> list[str]:
        """The racers' dice come first, and then the grey die by itself."""
        racers = [camel for camel in self.unplaced if camel in self.edition.racers]
        return racers or [self.edition.die_of(camel) for camel in self.unplaced[:1]]

    @property
    def instruction(self) -> Message:
        unplaced, dice = self.unplaced, self.dice_to_roll
        if unplaced and self.under_way:
            return message("setup.as_they_stand")
        if not unplaced:
            stacked = any(len(stack) > 1 for _, stack in self.stacks)
            return message("setup.check_stacks" if stacked else "setup.ready")
        if unplaced[0] in self.edition.crazy:
            return message("setup.roll_grey" if len(unplaced) > 1 else "setup.roll_grey_again")
        all_five = len(dice) == len(self.edition.racers)
        return message("setup.roll_racers" if all_five else "setup.roll_some", camels=dice)

    def choices(self, camel: str) -> list[int]:
        if self.under_way:
            return list(range(1, LAST_SPACE + 1))
        return sorted(self.edition.starting_space(camel, value) for value in VALUES)

    def placing(self, camel: str, space: int) -> "Setup":
        """With a camel on top of a starting space. Placing it again reorders the stack."""
        choices = self.choices(one_of(camel, '"camel"', self.edition.camels))
        between(space, message("place.start_of", camel=camel), choices[0], choices[-1])
        return replace(self, placed=_with(self.placed, [Placed(camel, space)]))

    def _camel_for(self, die: Reading) -> str:
        """The grey die places whichever crazy camel is still to come, whatever its ink."""
        if die.camel not in self.edition.crazy:
            return die.camel
        rerolled = [one.camel for one in self.second_roll]
        crazy = sorted(self.edition.crazy, key=lambda camel: camel != die.camel)
        return min(crazy, key=lambda camel: (camel in self.spaces, camel in rerolled))

    def seeing(self, dice: Iterable[Reading]) -> "Setup":
        """With a roll's camels placed. A roll that would move a placed camel is only held."""
        rolled: dict[str, Placed] = {}
        for die in sorted(dice, key=lambda die: -die.confidence):
            camel = self._camel_for(die)
            space = self.edition.starting_space(camel, die.value)
            rolled.setdefault(camel, Placed(camel, space, sure=not die.doubt))
        spaces, seen = self.spaces, list(rolled.values())
        if any(spaces.get(one.camel, one.space) != one.space for one in seen):
            return replace(self, second_roll=_with(self.second_roll, seen))
        placed = _with(self.placed, [one for one in seen if one.camel not in spaces])
        held = tuple(one for one in self.second_roll if one.camel not in rolled)
        return replace(self, placed=placed, second_roll=held)

    def answering(self, use_second_roll: bool) -> "Setup":
        placed = _with(self.placed, self.second_roll if use_second_roll else ())
        return replace(self, placed=placed, second_roll=())

    def record(self, started: str | None) -> Record:
        if self.unplaced:
            raise IllegalAction(7, "illegal.unplaced", camels=self.unplaced)
        position = Position(
            self.edition, self.stacks, frozenset(self.edition.dice), (), self.house_rules
        )
        return Record(History(new_game(position, self.names)), self.options, started)
