"""Any order of taps, presses, sightings and restarts leaves the table whole."""

import json
import tempfile
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.engine.player import choose
from companion.rules.actions import Roll
from companion.rules.errors import CamelUpError
from companion.rules.history import History
from companion.rules.parsing import parse
from companion.table import commands
from companion.table.changes import Intention
from companion.table.filing import FLEETING
from companion.table.latecomers import guests_in_turn
from companion.table.offers import MOST_WAITING
from companion.table.sightings import DieCame, LookedAgain
from companion.table.state import Idle, Over, Racing
from companion.web.views.draft import draft_view
from companion.web.views.state import Presenter
from tests import tapping
from tests.conftest import opened
from tests.dice import reading, rolled
from tests.games import START
from tests.table.test_repairs import STACKS
from tests.tapping import submit
from vision.watcher import Gone, Leaning, Several, Turned

CAMELS = st.sampled_from(["blue", "green", "red", "yellow", "purple", "black", "white"])
VALUES = st.integers(1, 3)
PLAYERS = st.sampled_from("ABC")
PHONES = st.sampled_from([None, None, None, "one phone", "another"])
ROLLS = st.fixed_dictionaries({"action": st.just("roll"), "camel": CAMELS, "value": VALUES})
ACTIONS = ROLLS | st.fixed_dictionaries(
    {
        "action": st.sampled_from(["ticket", "tile", "finish"]),
        "camel": CAMELS,
        "space": st.integers(2, 16),
        "effect": st.sampled_from([1, -1]),
        "pile": st.sampled_from(["winner", "loser"]),
    }
)
CHANGES = st.one_of(
    st.fixed_dictionaries({"change": st.just(kind), **fields})
    for kind, fields in {
        "camel": {"camel": CAMELS, "space": st.integers(1, 16)},
        "tile": {"space": st.integers(2, 16), "effect": st.sampled_from([1, 0, -1])},
        "die": {"die": st.sampled_from(["red", "grey"]), "inside": st.booleans()},
        "ticket": {"leg": VALUES, "camel": CAMELS, "place": VALUES, "player": PLAYERS},
        "pyramid": {"leg": VALUES, "place": st.integers(0, 4), "player": PLAYERS},
        "add_card": {"player": PLAYERS, "pile": st.just("winner")},
        "remove_card": {"player": PLAYERS, "pile": st.just("winner"), "place": st.integers(0, 2)},
        "money": {"player": PLAYERS, "amount": st.integers(0, 20)},
        "player": {"role": st.sampled_from(["turn", "marker"]), "player": PLAYERS},
        "leg": {"number": VALUES},
        "leg_state": {"state": st.sampled_from(["on", "pay", "paid"])},
    }.items()
)
PLAIN = [
    commands.Touch(),
    commands.StartDemo(["A", "B", "C"], START, stand_in=True),
    commands.Rematch(),
    commands.CancelSetup(),
    commands.Start(),
    commands.AnswerSecondRoll(True),
    commands.KeepTeaching(),
    commands.StopTeaching(),
    commands.UseDemo(),
    commands.Hold(None),
]


def lasting(state):
    return state.live and state.live.record, state.version, state.seats, state.setup


def waiting(state):
    return [offer.number for offer in (*state.offers, *state.cut_off)]


def all_but_the_fleeting(state):
    """A computer that was hurried takes its time again, and undo goes back to single moves."""
    phase = state.phase.behind if state.setup else state.phase
    fields = {**vars(state), **vars(phase), "phase": type(phase), "setup": state.setup}
    fields |= {"live": state.live and (state.live.id, state.live.record), "demo": None}
    fields["computer_is"] = fields.get("computer_is", "").replace("hurried", "pausing")
    for rolls in ("offers", "cut_off"):
        fields[rolls] = [(o.die.camel, o.die.value, o.roller) for o in fields.get(rolls, ())]
    return {name: fields[name] for name in fields.keys() - set(chain(*FLEETING.values()))}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.running = tempfile.TemporaryDirectory(), ExitStack()
        self.table = self.running.enter_context(opened(Path(self.folder.name)))
        self.entered = []  # on a sheet that stays open, whatever happens to the game

    def teardown(self):
        self.running.close()
        self.folder.cleanup()

    def attempt(self, do, *arguments, **fields):
        """Says whether it went through. A refusal must be wordable and change nothing."""
        before = self.table.state
        try:
            do(self.table, *arguments, **fields)
        except CamelUpError as refusal:
            assert str(refusal) and self.table.state is before
            return False
        after = self.table.state
        moved = (before.live and before.live.history) is not (after.live and after.live.history)
        assert after.version >= before.version + moved
        if do in (tapping.edit, tapping.repair) or arguments[:1] in [
            (commands.Undo,),
            (commands.Redo,),
        ]:
            assert waiting(after) == waiting(before)
        return True

    @initialize(
        countdown=st.booleans(),
        cards=st.sampled_from(["paper", "phones"]),
        computers=st.sampled_from([{}, {}, {"B": 1}, {"A": 2, "C": 1}]),
    )
    def begin(self, countdown, cards, computers):
        tapping.start_game(self.table, auto_confirm=countdown, cards=cards, computers=computers)

    @precondition(lambda self: self.table.state.computer_is not in (None, "rolling"))
    @rule(rolls=st.booleans())
    def computer_plays(self, rolls):
        """It is never stuck, whatever has been done to the game."""
        tapping.send(self.table, commands.CarryOn)
        action = None if rolls else choose(tapping.history(self.table), 1)
        submit(self.table, commands.ComputerMoves(self.table.state.version, action))

    @rule(action=ACTIONS, phone=PHONES)
    def tap(self, action, phone):
        self.attempt(tapping.act, phone=phone, **action)

    @precondition(lambda self: self.table.state.racing and not self.table.state.offers)
    @rule(count=st.integers(1, 9))
    def roll_on(self, count):
        for _ in range(count):
            tapping.send(self.table, commands.CarryOn)
            if self.table.state.computer_is == "hurried":
                submit(self.table, commands.ComputerMoves(self.table.state.version, None))
            if self.table.state.racing:
                die = min(self.table.state.game.position.pyramid - {"grey"})
                tapping.roll(self.table, f"{die} 3")

    @rule(camel=CAMELS, value=VALUES, chance=st.sampled_from([0.999, 0.999, 0.6]))
    def die_comes(self, camel, value, chance):
        before = lasting(self.table.state)[:2]
        tapping.see(self.table, rolled(camel, value, chance))
        assert lasting(self.table.state)[:2] == before

    @rule(data=st.data(), camel=CAMELS)
    def dice_misbehave(self, data, camel):
        number, die = data.draw(st.sampled_from([1, *self.table.state.lying])), reading(camel, 1)
        events = [Gone(number), Turned(number, die), Leaning(die), Several({number: die, 2: die})]
        tapping.see(self.table, data.draw(st.sampled_from(events)))

    @rule(camels=st.lists(CAMELS, max_size=2), late=st.booleans())
    def camera_looks_again(self, camels, late):
        """What it finds is never sure, and never joins a roll that is already on offer."""
        state = self.table.state
        dice = [DieCame(one.number, one.die, b"") for one in (rolled(c, 1) for c in camels)]
        submit(self.table, LookedAgain(0 if late else state.look_wanted or 0, dice, None, b"view"))
        new = self.shown()["offers"][len(state.offers) :]
        assert len(new) <= (not state.offers) and not any(offer["sure"] for offer in new)

    @rule(seconds=st.sampled_from([0.0, 0.3, 4.0, 70.0]), pressed=st.booleans())
    def press_or_wait(self, seconds, pressed):
        """Whatever is confirmed unseen is the one roll that the page showed as sure."""
        shown, before = self.shown()["offers"][:1], self.table.state.live.history.actions
        self.table.clock.now += seconds
        submit(self.table, commands.Press(None) if pressed else commands.Tick())
        for action in self.table.state.live.history.actions[len(before) :]:
            offer = shown.pop()
            assert offer["sure"] and (pressed or offer["countdown"] is not None)
            assert action == Roll(
                offer["camel"], offer["value"], player=offer["roller"], leg=action.leg
            )

    @precondition(lambda self: self.table.state.offers)
    @rule(phone=PHONES, changes=st.just({}) | ROLLS)
    def confirm(self, phone, changes):
        roller = self.table.state.offers[0].roller
        if self.attempt(tapping.confirm, phone, **changes):
            assert tapping.history(self.table).actions[-1].player == roller

    @precondition(lambda self: self.table.state.offers)
    @rule(
        kind=st.sampled_from([commands.NameRoller, commands.Dismiss, commands.Question]),
        who=PLAYERS,
    )
    def deal_with_offer(self, kind, who):
        assert self.attempt(tapping.send, kind, offer=self.table.state.offers[0].number, player=who)

    @rule(
        kind=st.sampled_from([commands.LetAct, commands.FreeSeat, commands.Undo, commands.Redo]),
        who=st.sampled_from("ABCD"),
    )
    def host_steps_in(self, kind, who):
        self.attempt(tapping.send, kind, player=who, name=who)

    @rule(name=PLAYERS, phone=st.sampled_from(["one phone", "another"]))
    def take_seat(self, name, phone):
        self.attempt(tapping.send, commands.TakeSeat, phone, name=name)

    @rule(
        op=st.sampled_from(["insert", "replace", "delete", "reflow"]),
        index=st.integers(0, 8),
        action=ACTIONS,
        shift=st.booleans(),
    )
    def edit_and_take_it_back(self, op, index, action, shift):
        before = tapping.history(self.table)
        if self.attempt(tapping.edit, op, index, shift, **action):
            after = tapping.history(self.table)
            tapping.undo(self.table)
            assert tapping.history(self.table) == before
            tapping.redo(self.table)
            assert tapping.history(self.table) == after

    @precondition(lambda self: isinstance(self.table.state.phase, Over))
    @rule(card=st.integers(0, 2), camel=CAMELS)
    def reveal(self, card, camel):
        self.attempt(tapping.send, commands.Reveal, card=card, camel=camel)

    @precondition(lambda self: self.table.state.racing)
    @rule(
        to_leg=st.integers(1, 4), end_leg=st.booleans(), card_of=PLAYERS, of_leg=st.integers(1, 4)
    )
    def match_and_recount(self, to_leg, end_leg, card_of, of_leg):
        end, cards = len(tapping.history(self.table).steps), [{"player": card_of, "pile": "loser"}]
        match = {
            "stacks": STACKS,
            "hands": {},
            "face_down": cards,
            "to_leg": to_leg,
            "end_leg": end_leg,
        }
        if not self.attempt(tapping.edit, "insert", end, action="match", **match):
            return
        hands = {card_of: {"tickets": [["red", 3]]}}
        self.attempt(tapping.edit, "insert", end + 1, action="recount", of_leg=of_leg, hands=hands)

    @rule(kind=st.sampled_from(["join", "leave", "hand_over"]), who=st.sampled_from("ABCD"))
    def come_and_go(self, kind, who):
        self.attempt(tapping.act, kind, player=who, level=1 if who in "BD" else None)

    @rule(change=CHANGES)
    def enter_a_change(self, change):
        count = len(tapping.history(self.table).steps)
        entered = [
            *self.entered,
            change | {"after": tapping.last_serial(self.table), "count": count},
        ]
        meant = parse({"game": self.table.state.live.id, "changes": entered}, Intention, "it")
        if self.attempt(lambda table: draft_view(table.state.live, meant)):
            self.entered = entered

    @precondition(lambda self: self.entered)
    @rule()
    def apply_what_was_entered(self):
        """No move that was made meanwhile is lost, or goes to another player."""
        before, (entered, self.entered) = tapping.history(self.table), (self.entered, [])
        if self.attempt(tapping.repair, *entered):
            after = {a.serial: a.player for a in tapping.history(self.table).actions}
            assert all(after[action.serial] == action.player for action in before.actions)

    @rule(command=st.sampled_from(PLAIN))
    def other_command(self, command):
        self.attempt(lambda table: submit(table, command))

    @precondition(lambda self: self.table.state.setup)
    @rule()
    def new_game(self):
        tapping.start_game(self.table)

    @rule()
    def restart(self):
        before = all_but_the_fleeting(self.table.state)
        self.running.close()
        self.table = self.running.enter_context(opened(Path(self.folder.name)))
        assert all_but_the_fleeting(self.table.state) == before
        assert self.table.snapshots.latest.warnings == ()

    def shown(self):
        return json.loads(Presenter(False).json(self.table.snapshots.latest, "one phone"))

    @invariant()
    def the_phase_suits_the_game(self):
        state = self.table.state
        phase = state.phase.behind if state.setup else state.phase
        assert type(phase) is (Idle if not state.live else Over if state.live.game.over else Racing)
        assert not (state.racing and state.demo and state.live.id < state.demo.first_game)

    @invariant()
    def the_game_is_its_actions_and_is_stored(self):
        if live := self.table.state.live:
            assert History(live.history.start).with_actions(live.history.actions) == live.history
            assert self.table.snapshots.latest.stored(live.id).record() == live.record

    @invariant()
    def only_someone_who_was_not_there_is_offered_as_a_guest(self):
        history = tapping.history(self.table)
        for place, names in guests_in_turn(history).items():
            assert not set(names) & set(history.steps[place - 1].before.present)

    @invariant()
    def a_computer_has_only_cards_that_it_chose(self):
        record = self.table.state.live.record
        cards = record.history.game.cards
        assert all(card.camel for card in cards if card.player in record.only_computers)

    @invariant()
    def the_page_is_told_a_consistent_story(self):
        shown = self.shown()
        numbers = [event["number"] for event in shown["events"]]
        assert numbers == list(range(min(numbers, default=0), max(numbers, default=-1) + 1))
        assert len(shown["offers"]) <= MOST_WAITING
        assert all(offer["roller"] in "ABCD" for offer in shown["offers"])
        assert all(offer["countdown"] is None for offer in shown["offers"][1:])


TestEvening = Evening.TestCase
# Shrinking an evening takes five minutes, and hardly shortens it.
TestEvening.settings = settings(max_examples=40, stateful_step_count=50, phases=[Phase.generate])
