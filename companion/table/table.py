"""The one writer. Button, camera and pages all change the game through a Table."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from calibration.shelf import Shelf
from companion.rules import notation, words
from companion.rules.actions import Action, Roll
from companion.rules.errors import CamelUpError
from companion.rules.fields import Json, boolean
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.record import parse_record
from companion.table import edits
from companion.table.errors import OfferWaiting, Refused, Stale
from companion.table.ledger import Ledger
from companion.table.lessons import Lessons
from companion.table.offers import Offer, Offers
from companion.table.seats import Seats, permitted
from companion.table.setup import Setup
from companion.table.store import Store
from vision.watcher import Event, Rolled

COUNTDOWN = 3.0  # seconds before a sure reading confirms itself, if the table chose that


@dataclass(frozen=True)
class Notice:
    number: int
    text: str


class Table:
    """Every method may be called from any thread. Read the fields only while holding `changed`.

    A method that takes `version` refuses with Stale if the game has changed since then.
    """

    def __init__(
        self, store: Store, shelf: Shelf, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store, self.shelf, self.clock = store, shelf, clock
        self.ledger, self.offers, self.seats = Ledger(store), Offers(), Seats(store)
        self._lessons = Lessons(shelf, self.ledger)
        self.setup: Setup | None = None
        self.notice: Notice | None = None
        self.devices: dict[str, Json] = {}
        self.countdown: tuple[int, float] | None = None  # an offer's number, and its deadline
        self.rolls_confirmed = 0
        self.changed = threading.Condition()
        self.revision = 0  # rises whenever a page might look different
        self.closed = False  # tells listeners to leave
        self._teaching_until = 0.0
        self._out_of_turn = (-1, "")  # the version at which a player was picked, and who

    @contextmanager
    def changing(self, version: int | None = None) -> Iterator[None]:
        with self.changed:
            if version is not None:
                self.ledger.expect(version)
            try:
                yield
            finally:
                self._time_the_offer()
                self.revision += 1
                self.changed.notify_all()

    def say(self, text: str) -> None:
        with self.changing():
            self.notice = Notice(self.revision, text[0].upper() + text[1:])

    def report(self, device: str, status: Json) -> None:
        if self.devices.get(device) != status:
            with self.changing():
                self.devices[device] = status

    @property
    def history(self) -> History:
        if self.setup:
            raise Refused("a new game is being set up")
        return self.ledger.live.history

    @property
    def game(self) -> Game | None:
        """The game on the table, unless another is being set up."""
        record = self.ledger.record
        return record.history.game if record and not self.setup else None

    @property
    def acting(self) -> str | None:
        """Who makes the next action: the player in turn, unless another was picked."""
        game, (version, name) = self.game, self._out_of_turn
        return None if not game else name if version == self.ledger.version else game.turn

    @property
    def edition(self) -> int:
        """Whose dice the camera should look for."""
        playing = self.setup or self.game
        return playing.edition.number if playing else 2

    # Starting a game

    def set_up(self, setup: Setup | None) -> None:
        with self.changing():
            self.setup, self.notice = setup, None

    def rematch(self) -> None:
        with self.changing():
            self.set_up(self.setup or Setup.like(self.ledger.live))

    def _being_set_up(self) -> Setup:
        if not self.setup:
            raise Refused("no game is being set up")
        return self.setup

    def place(self, camel: object, space: object) -> None:
        with self.changing():
            self._being_set_up().place(camel, space)

    def start(self) -> None:
        with self.changing():
            self.ledger.open(self._being_set_up().record())
            self._clear_the_table()

    def resume(self, game_id: int) -> None:
        with self.changing():
            self.ledger.open(parse_record(self.store.record(game_id)), game_id)
            self._clear_the_table()

    def _clear_the_table(self) -> None:
        self.setup = self.notice = None
        self.offers.waiting.clear()
        self.offers.stop_tidying()
        self.seats.keep_only(self.history.start.names)

    def choose(self, options: object) -> None:
        with self.changing():
            record = self.ledger.live
            chosen = record.options.updated(options)
            if chosen.cards != record.options.cards and record.history.game.cards:
                raise Refused("finish cards have been played, so they stay where they are kept")
            self.ledger.amend(replace(record, options=chosen))

    # Playing

    def act(self, data: object, version: int, seat: str | None = None) -> None:
        """Take a turn, from the table's page or from the phone that holds `seat`."""
        with self.changing(version):
            game = self.history.game
            action = self._permitted(notation.parse_action(data, game), seat)
            if offer := self.offers.first:
                face = words.face(game.edition, *offer.reading(game.position).face)
                whose = f"{self.acting}'s " if self.acting else ""
                raise OfferWaiting(f"confirm {whose}{face}?")
            self._play(action)

    def let_act(self, name: object, version: int) -> None:
        """The next action, even a press of the button, is this player's."""
        with self.changing(version):
            player = notation.parse_player(name, '"player"', self.history.game.names)
            self._out_of_turn = (version, player)

    def _permitted(self, action: Action, seat: str | None) -> Action:
        action = replace(action, player=action.player or seat or self.acting)
        return permitted(action, self.ledger.live, seat)

    def _play(self, action: Action, offer: Offer | None = None) -> None:
        history = self.history.then(action)
        step = history.steps[-1]
        self.ledger.commit(history, edits.told(step))
        self.notice = None
        if offer:
            self.offers.waiting.remove(offer)
        if isinstance(action, Roll):
            self.rolls_confirmed += 1
            self._lessons.rolled()
            self.offers.stop_tidying()
            die = step.after.edition.die_of(action.camel)
            if step.ends_leg and self.offers.leg_settled(offer, die):
                self.say("dice that came beside the leg's last die were taken for tidying up.")
        if step.after.over:
            self.offers.waiting.clear()

    def _offer(self, number: int) -> Offer:
        offer = self.offers.first
        if not offer or offer.number != number:
            raise Stale("that roll is no longer on offer")
        return offer

    def confirm(self, number: int, version: int, changes: Json, seat: str | None = None) -> None:
        """Accept the offer. `changes` may give another camel, value or player.

        The reader learns from another face, unless `misread` is false: it was another roll.
        """
        with self.changing(version):
            game, offer = self.history.game, self._offer(number)
            of_this_picture = boolean(changes.get("misread", True), '"misread"')
            camel, value = offered = offer.reading(game.position).face
            roll = notation.parse_action(
                {"camel": camel, "value": value, **changes, "action": "roll"}, game
            )
            self._play(self._permitted(roll, seat), offer)
            if of_this_picture and not offer.turned:
                self._lessons.judged(offer, offered)

    def dismiss(self, number: int) -> None:
        with self.changing():
            offer = self._offer(number)
            self.offers.waiting.remove(offer)
            self.say(f"dismissed {offer.die.camel} {offer.die.value}. Nothing was recorded.")

    def question(self, number: int) -> None:
        with self.changing():
            self.offers.waiting[0] = replace(self._offer(number), questioned=True)

    def why_not(self) -> str | None:
        """Why a press of the button would not confirm a roll now."""
        game, offer = self.game, self.offers.first
        if not game or game.over:
            return "no race is under way"
        if not offer and self.offers.tidying:
            return "pick up the last leg's last die first"
        if not offer:
            return "the camera has seen no roll; tap the die that came"
        die = offer.reading(game.position)
        if die.body not in game.position.pyramid:
            return f"the {die.body} die is already out in this leg"
        return None if die.sure else f"{die.doubt}; check the roll on the page"

    def press(self, version: int | None = None) -> None:
        """The button: confirm a sure offer, or say why not."""
        with self.changing(version):
            try:
                if reason := self.why_not():
                    raise Refused(f"nothing was confirmed: {reason}")
                self.confirm(self.offers.waiting[0].number, self.ledger.version, {})
            except CamelUpError as refusal:
                self.say(f"{refusal}.")

    def hold(self, version: int | None = None) -> None:
        """The button, held: dismiss the offer, or with none waiting, undo."""
        with self.changing(version):
            try:
                if self.game and self.offers.first:
                    self.dismiss(self.offers.first.number)
                else:
                    self.undo(self.ledger.version)
            except CamelUpError as refusal:
                self.say(f"{refusal}.")

    def _time_the_offer(self) -> None:
        offer, record = self.offers.first, self.ledger.record
        wanted = record and record.options.auto_confirm
        if not offer or not wanted or offer.questioned or self.why_not():
            self.countdown = None
        elif not self.countdown or self.countdown[0] != offer.number:
            self.countdown = (offer.number, self.clock() + COUNTDOWN)

    def tick(self) -> None:
        """Call several times a second, to let a countdown run out."""
        with self.changed:
            if self.countdown and self.clock() >= self.countdown[1]:
                self.question(self.countdown[0])  # so that a refusal is not tried again and again
                self.press()

    # Mending

    def undo(self, version: int) -> None:
        self._mend(version, lambda _: f"Undone: {self.ledger.undo()}")

    def redo(self, version: int) -> None:
        self._mend(version, lambda _: f"Redone: {self.ledger.redo()}")

    def edit(self, request: Json, version: int) -> None:
        def commit(history: History) -> str:
            edited, what = edits.edit(history, request)
            self.ledger.commit(edited, what)
            return what

        self._mend(version, commit)

    def _mend(self, version: int, change: Callable[[History], str]) -> None:
        with self.changing(version):
            legs = len(self.history.game.legs)
            self.say(change(self.history) + ".")
            self._lessons.follow_the_game()
            if len(self.history.game.legs) < legs:
                self.offers.stop_tidying()
            # The game that a waiting roll would now join is not the one its countdown began in.
            self.offers.waiting = [replace(offer, questioned=True) for offer in self.offers.waiting]

    def reveal(self, request: Json, version: int) -> None:
        with self.changing(version):
            self.ledger.commit(*edits.reveal(self.history, request))
            self.notice = None

    # The camera

    def teaching(self, seconds: float) -> None:
        """For this long, dice under the camera are being taught and are no rolls."""
        self._teaching_until = self.clock() + seconds

    def see(self, event: Event) -> None:
        with self.changing():
            self.offers.track(event)
            if self.clock() < self._teaching_until:
                return
            if self.setup:
                self.setup.see(event)
            elif self.game and not self.game.over:
                if isinstance(event, Rolled):
                    self.notice = None
                if trouble := self.offers.consider(event):
                    self.say(trouble)
