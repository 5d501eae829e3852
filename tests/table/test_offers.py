import pytest

from companion.table.errors import OfferWaiting, Stale
from companion.table.setup import Setup
from tests.dice import reading, rolled
from tests.running import act, roll, start_game
from vision.watcher import Gone, Leaning, Several, Turned


@pytest.fixture(autouse=True)
def _game(table):
    start_game(table)


def played(table):
    return [(action.player, action.camel, action.value) for action in table.history.actions]


def test_a_press_confirms_the_offer_once(table):
    table.see(rolled("blue", 2))
    table.press()
    table.press()
    assert played(table) == [("A", "blue", 2)]
    assert "seen no roll" in table.notice.text


def test_a_press_gives_the_roll_to_a_player_picked_out_of_turn(table):
    table.let_act("C", table.ledger.version)
    for face in (("blue", 2), ("red", 1)):
        table.see(rolled(*face))
        table.press()
    assert played(table) == [("C", "blue", 2), ("A", "red", 1)]


def test_a_roll_by_hand_ends_the_wait_for_a_die_that_the_camera_never_saw_leave(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 1")
    table.see(rolled("blue", 1))
    table.press()
    roll(table, "red 1")
    assert not table.offers.tidying


def test_a_press_does_not_confirm_a_doubtful_reading(table):
    table.see(rolled("blue", 2, chance=0.6))
    table.press()
    assert played(table) == []
    assert "colour is hard to make out" in table.notice.text


def test_a_hold_dismisses_and_only_then_undoes(table):
    roll(table, "red 1")
    table.see(rolled("blue", 2))
    table.hold()
    assert (table.offers.first, len(played(table))) == (None, 1)
    table.hold()
    assert (played(table), table.notice.text) == ([], "Undone: A rolls red 1.")


def test_a_forgotten_offer_outlasts_its_die_and_holds_up_other_actions(table):
    first = rolled("blue", 2)
    for event in (first, Gone(first.number), rolled("red", 3)):
        table.see(event)
    table.clock.now += 3600
    table.tick()
    with pytest.raises(OfferWaiting, match=r"confirm A's blue 2\?"):
        act(table, "ticket", camel="red")
    table.press()
    table.press()
    assert played(table) == [("A", "blue", 2), ("B", "red", 3)]


def test_turning_a_confirmed_die_over_makes_no_second_move(table):
    event = rolled("blue", 2)
    table.see(event)
    table.press()
    table.see(Turned(event.number, reading("blue", 3)))
    table.press()
    assert played(table) == [("A", "blue", 2)]


def test_turning_a_die_on_offer_puts_it_in_doubt(table):
    event = rolled("blue", 2)
    table.see(event)
    table.see(Turned(event.number, reading("blue", 3)))
    assert "now shows blue 3" in table.why_not()


def test_the_pyramid_settles_doubt_but_never_renames_a_plain_die(table):
    roll(table, "blue 1")
    table.see(rolled("blue", 2, chance=0.55, rival="purple"))
    table.press()
    table.see(rolled("blue", 3, chance=0.97, rival="green"))
    table.press()
    assert played(table)[1:] == [("B", "purple", 2)]
    assert "blue die is already out" in table.notice.text


def test_tidying_after_a_leg_is_not_rolling(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 1")
    last = rolled("blue", 1)
    table.see(last)
    table.see(rolled("red", 3))  # tidied before anyone pressed
    table.press()
    table.see(rolled("green", 3))
    assert (table.game.leg, table.offers.waiting) == (2, [])
    table.see(Gone(last.number))
    table.see(rolled("blue", 1))
    table.press()
    assert played(table)[-2:] == [("B", "blue", 1), ("C", "blue", 1)]


def test_the_next_legs_roll_stays_queued_behind_a_forgotten_last_die(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 1")
    last = rolled("blue", 1)
    for event in (last, Gone(last.number), rolled("red", 3)):
        table.see(event)
    table.press()
    assert table.offers.first.die.face == ("red", 3)


def test_two_dice_at_once_or_a_leaning_one_record_nothing_and_say_so(table):
    early = rolled("blue", 1)
    table.see(early)
    table.see(Several({early.number: early.die, 1: reading("red", 1)}))
    assert "2 dice came at once" in table.notice.text
    table.see(Leaning(reading("green", 1)))
    assert "green die is leaning" in table.notice.text
    assert table.offers.waiting == []


def test_only_a_correction_is_learnt(table):
    table.see(rolled("blue", 2))
    table.press()
    assert table.shelf.corrections(2) == []
    event = rolled("red", 2)
    table.see(event)
    table.confirm(event.number, table.ledger.version, {"camel": "purple", "value": 3})
    assert [(e.read_as, e.camel, e.value) for e in table.shelf.corrections(2)] == [
        (("red", 2), "purple", 3)
    ]
    with pytest.raises(Stale):
        table.confirm(event.number, table.ledger.version, {})


@pytest.mark.parametrize(
    ("chance", "questioned", "rolls"), [(0.999, False, 1), (0.7, False, 0), (0.999, True, 0)]
)
def test_a_countdown_confirms_only_a_sure_unquestioned_offer(table, chance, questioned, rolls):
    table.choose({"auto_confirm": True})
    event = rolled("blue", 2, chance=chance)
    table.see(event)
    table.clock.now += 2.9
    table.tick()
    assert played(table) == []
    if questioned:
        table.question(event.number)
    table.clock.now += 0.2
    table.tick()
    assert len(played(table)) == rolls


def test_the_set_up_roll_places_the_camels(table):
    table.set_up(Setup.parse({"edition": 2, "players": ["A", "B", "C"], "starter": 1}))
    values = {"blue": 1, "green": 3, "red": 3, "yellow": 2, "purple": 1}
    table.see(Several({n: reading(*face) for n, face in enumerate(values.items())}))
    table.see(rolled("white", 2))
    table.see(rolled("white", 2))
    table.place("blue", 1)
    table.start()
    assert dict(table.game.position.stacks) == {
        1: ("purple", "blue"), 2: ("yellow",), 3: ("green", "red"), 15: ("white", "black"),
    }  # fmt: skip
    assert table.game.names == ("B", "C", "A")


def test_dice_being_taught_are_no_rolls(table):
    table.teaching(3)
    table.see(rolled("blue", 1))
    assert table.offers.waiting == []
