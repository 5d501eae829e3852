import pytest

from companion.messages import english
from companion.table import commands
from companion.table.button import why_not
from companion.table.errors import Forbidden, OfferWaiting, Stale
from companion.table.sightings import LookedAgain
from tests.dice import reading, rolled
from tests.tapping import (
    act,
    choose,
    confirm,
    history,
    hold,
    notice,
    press,
    roll,
    see,
    send,
    submit,
    wait,
)
from vision.watcher import Gone, Leaning, Several, Turned


def played(table):
    return [(action.player, action.camel, action.value) for action in history(table).actions]


def test_a_press_confirms_the_offer_once(table):
    see(table, rolled("blue", 2))
    press(table)
    press(table)
    assert played(table) == [("A", "blue", 2)]
    submit(table, LookedAgain(table.state.look_wanted))
    assert "confirmed already" in notice(table)


def test_a_press_gives_the_roll_to_a_player_picked_out_of_turn(table):
    send(table, commands.LetAct, player="C")
    for face in (("blue", 2), ("red", 1)):
        see(table, rolled(*face))
        press(table)
    assert played(table) == [("C", "blue", 2), ("A", "red", 1)]


def test_a_roll_by_hand_ends_the_wait_for_a_die_that_the_camera_never_saw_leave(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 2")
    see(table, rolled("blue", 1))
    press(table)
    roll(table, "red 1")
    assert not table.state.tidying


def test_a_press_does_not_confirm_a_doubtful_reading(table):
    see(table, rolled("blue", 2, chance=0.6))
    press(table)
    assert played(table) == []
    assert "colour is hard to make out" in notice(table)


def test_a_hold_dismisses_and_only_then_undoes(table):
    roll(table, "red 1")
    see(table, rolled("blue", 2))
    hold(table)
    assert (table.state.offers, len(played(table))) == ((), 1)
    hold(table)
    assert (played(table), notice(table)) == ([], "Undone: A rolls red 1.")


def test_a_forgotten_offer_outlasts_its_die_and_holds_up_other_actions(table):
    first = rolled("blue", 2)
    for event in (first, Gone(first.number), rolled("red", 3)):
        see(table, event)
    wait(table, 3600)
    with pytest.raises(OfferWaiting, match=r"confirm A's blue 2\?"):
        act(table, "ticket", camel="red")
    press(table)
    press(table)
    assert played(table) == [("A", "blue", 2), ("B", "red", 3)]


def test_turning_a_confirmed_die_over_makes_no_second_move(table):
    event = rolled("blue", 2)
    see(table, event)
    press(table)
    see(table, Turned(event.number, reading("blue", 3)))
    press(table)
    assert played(table) == [("A", "blue", 2)]


def test_turning_a_die_on_offer_puts_it_in_doubt(table):
    event = rolled("blue", 2)
    see(table, event)
    see(table, Turned(event.number, reading("blue", 3)))
    assert "now shows blue 3" in english(why_not(table.state))


def test_the_pyramid_settles_doubt_but_never_renames_a_plain_die(table):
    roll(table, "blue 1")
    see(table, rolled("blue", 2, chance=0.55, rival="purple"))
    press(table)
    see(table, rolled("blue", 3, chance=0.97, rival="green"))
    press(table)
    assert played(table)[1:] == [("B", "purple", 2)]
    assert "blue die is already out" in notice(table)


def test_tidying_after_a_leg_is_not_rolling(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 2")
    last = rolled("blue", 1)
    see(table, last)
    see(table, rolled("red", 3))  # tidied before anyone pressed
    press(table)
    see(table, rolled("green", 3))
    assert (table.state.game.leg, table.state.offers) == (2, ())
    see(table, *map(Gone, table.state.lying))
    see(table, rolled("blue", 1))
    press(table)
    assert played(table)[-2:] == [("B", "blue", 1), ("C", "blue", 1)]


def test_the_next_legs_roll_stays_queued_behind_a_forgotten_last_die(table):
    roll(table, "red 1", "green 1", "yellow 1", "purple 2")
    last = rolled("blue", 1)
    for event in (last, Gone(last.number), rolled("red", 3)):
        see(table, event)
    press(table)
    assert table.state.offers[0].die.face == ("red", 3)


def test_two_dice_at_once_or_a_leaning_one_record_nothing_and_say_so(table):
    early = rolled("blue", 1)
    see(table, early)
    see(table, Several({early.number: early.die, 1: reading("red", 1)}))
    assert "2 dice came at once" in notice(table)
    see(table, Leaning(reading("green", 1)))
    assert "green die is leaning" in notice(table)
    assert table.state.offers == ()


def test_an_offer_is_confirmed_only_once(table):
    event = rolled("red", 2)
    see(table, event)
    confirm(table, camel="purple", value=3)
    with pytest.raises(Stale):
        send(table, commands.Confirm, offer=event.number)
    assert played(table) == [("A", "purple", 3)]


@pytest.mark.parametrize(
    ("chance", "questioned", "rolls"), [(0.999, False, 1), (0.7, False, 0), (0.999, True, 0)]
)
def test_a_countdown_confirms_only_a_sure_unquestioned_offer(table, chance, questioned, rolls):
    choose(table, auto_confirm=True)
    event = rolled("blue", 2, chance=chance)
    see(table, event)
    wait(table, 2.9)
    assert played(table) == []
    if questioned:
        submit(table, commands.Question(event.number))
    wait(table, 0.2)
    assert len(played(table)) == rolls


def test_only_a_teach_in_in_progress_pauses_offers_and_a_forgotten_one_lapses(table):
    submit(table, commands.KeepTeaching(begin=False))  # as the camera's page does, by looking
    assert not table.state.teaching
    submit(table, commands.KeepTeaching())
    see(table, rolled("blue", 1))
    press(table)
    assert (table.state.offers, "teach-in is in progress" in notice(table)) == ((), True)
    wait(table, 50)
    submit(table, commands.KeepTeaching(begin=False))
    wait(table, 50)
    assert table.state.teaching
    wait(table, 11)
    see(table, rolled("red", 1))
    assert len(table.state.offers) == 1


def seat(table, name):
    submit(table, commands.TakeSeat(name), phone=f"{name}'s phone")
    return f"{name}'s phone"


@pytest.mark.parametrize("route", ["button", "page", "phone"])
def test_a_roll_stays_with_its_roller_whoever_is_picked_next(table, route):
    choose(table, auto_confirm=True)
    phone = seat(table, "A")
    see(table, rolled("blue", 2))
    send(table, commands.LetAct, player="C")
    {
        "button": press,
        "page": confirm,
        "phone": lambda table: confirm(table, phone),
    }[route](table)
    assert (played(table), table.state.acting) == ([("A", "blue", 2)], "C")


def test_naming_another_roller_moves_the_queue_and_the_right_to_confirm(table):
    a, c = seat(table, "A"), seat(table, "C")
    see(table, rolled("blue", 2), rolled("red", 1))
    send(table, commands.NameRoller, offer=table.state.offers[0].number, player="c")
    assert [offer.roller for offer in table.state.offers] == ["C", "A"]
    with pytest.raises(Forbidden, match="that is C's roll"):
        confirm(table, a)
    confirm(table, c)
    confirm(table, a)
    assert played(table) == [("C", "blue", 2), ("A", "red", 1)]


@pytest.mark.parametrize(
    ("delay", "value", "offers"), [(1, 1, 0), (20, 1, 1), (1, 2, 1)], ids=["soon", "late", "other"]
)
def test_a_legs_last_die_that_was_tapped_in_never_confirms_itself_again(
    table, delay, value, offers
):
    choose(table, auto_confirm=True)
    roll(table, "red 1", "green 1", "yellow 1", "purple 1", "blue 1")
    wait(table, delay)
    see(table, rolled("blue", value))
    wait(table, 10)
    press(table)
    assert (len(played(table)), len(table.state.offers)) == (5, offers)
    assert table.state.tidying == (not offers)


def test_a_phone_can_stop_the_countdown(table):
    choose(table, auto_confirm=True)
    phone = seat(table, "A")
    see(table, rolled("blue", 2))
    submit(table, commands.Question(table.state.offers[0].number), phone)
    wait(table, 10)
    assert played(table) == []


def test_no_countdown_runs_out_behind_a_set_up(table):
    choose(table, auto_confirm=True)
    see(table, rolled("blue", 2))
    submit(table, commands.Rematch())
    wait(table, 10)
    submit(table, commands.CancelSetup())
    wait(table, 10)
    assert (played(table), len(table.state.offers)) == ([], 1)


@pytest.mark.parametrize("apart", [0.33, 0.7])
def test_a_doubled_press_confirms_one_roll_and_says_nothing(table, apart):
    see(table, rolled("blue", 2), rolled("red", 1))
    for gap in (0, apart):
        table.clock.now += gap
        send(table, commands.Press)
    assert (played(table), notice(table)) == ([("A", "blue", 2)], None)
    press(table)
    assert len(played(table)) == 2
