"""Setting the table by hand mends no earlier pound, and the preview says which it leaves."""

import pytest

from companion.messages import english
from companion.rules.actions import Finish
from companion.rules.record import parse_record, record_lines
from companion.table import commands
from companion.table.moments import fingerprint
from tests.games import START
from tests.table.test_intentions import LEG, change, draft, preview_of, said_of, ticket
from tests.tapping import (
    PureTable,
    act,
    edit,
    finish_race,
    history,
    last_serial,
    redo,
    repair,
    roll,
    send,
    set_up,
    start_game,
    submit,
    undo,
)


@pytest.fixture
def table():
    start_game(table := PureTable())
    return table


def said(table, *changes):
    view = preview_of(table, changes=list(changes))
    return {one.code.partition(".")[2]: english(one) for one in view.difference_messages}


def test_a_camel_in_a_first_leg_without_tiles_needs_no_warning(table):
    roll(table, "red 1")
    assert said(table, change(table, "camel", camel="red", space=9)).keys() == {
        "camel",
        "same_turn",
    }


def test_a_tile_that_has_gone_back_to_its_owner_may_have_been_paid_wrongly():
    start_game(table := PureTable(), house_rules=["tile_returns_on_hit"])
    act(table, "tile", space=START["green"] + 3, effect=1)
    roll(table, "green 3")
    assert not table.state.game.position.tiles
    assert "tile_money_stays" in said(table, change(table, "camel", camel="green", space=4))


@pytest.mark.parametrize(("tile", "is_warned_of"), [(9, True), (12, False)])
def test_a_camel_that_a_later_tile_kept_from_its_space_is_set_over_later_rolls(
    table, tile, is_warned_of
):
    moved = change(table, "camel", camel="red", space=9)
    act(table, "tile", space=tile, effect=1)
    roll(table, "red 1")
    lifted = [change(table, "tile", space=9, effect=0)] * is_warned_of
    assert ("over_rolls" in said(table, moved, *lifted)) == is_warned_of


def test_a_camel_may_have_been_wrong_when_the_last_leg_was_paid(table):
    roll(table, *LEG)
    moved = change(table, "camel", camel="red", space=9)
    assert said(table, moved)["leg_stays_paid"].count("leg 1 as it was paid")
    typed = [change(table, "money", player=name, amount=5) for name in "ABC"]
    assert "leg_stays_paid" not in said(table, moved, *typed)


def test_a_camel_may_have_met_a_tile(table):
    act(table, "tile", space=9, effect=1)
    assert "tile_money_stays" in said(table, change(table, "camel", camel="red", space=10))


def test_a_tile_can_have_earned_only_once_a_die_is_out(table):
    assert "tile_money_stays" not in said(table, change(table, "tile", space=9, effect=1))
    roll(table, "red 1")
    assert "tile_money_stays" in said(table, change(table, "tile", space=9, effect=1))


def test_paying_the_leg_clears_a_tile_from_the_same_sheet(table):
    laid, paid = change(table, "tile", space=9, effect=1), change(table, "leg_state", state="pay")
    assert "leg_takes_all" in said(table, laid, paid)


def test_paying_the_leg_pays_a_ticket_that_may_be_the_next_legs(table):
    roll(table, *LEG[:4])
    fifth = [change(table, "die", die="yellow", inside=False)]
    fifth += [change(table, "pyramid", leg=1, place=4, player="B")]
    fifth += [change(table, "leg_state", state="pay")]
    assert not said(table, *fifth).keys() & {"leg_takes_all", "paid_short"}
    assert "Leg 1 is paid" in said(table, ticket(table, 1, "red", "C"), *fifth)["leg_takes_all"]


def test_a_die_whose_camel_has_not_moved_may_have_met_a_tile(table):
    act(table, "tile", space=9, effect=-1)
    out = change(table, "die", die="red", inside=False)
    rolled = change(table, "pyramid", leg=1, place=0, player="B")
    assert "tile_money_stays" in said(table, out, rolled)


def test_a_move_that_is_tapped_while_a_sheet_is_open_is_named(table):
    moved = change(table, "camel", camel="blue", space=9)
    assert "tapped_since" not in said(table, moved)
    roll(table, "blue 1")
    assert said(table, moved)["tapped_since"].startswith("“A rolls blue 1”")


def test_a_missed_turn_that_is_tapped_while_it_is_being_added_is_named(table):
    act(table, "ticket", camel="blue")
    missed = {"op": "insert", "action": {"action": "ticket", "camel": "blue"}, "shift": True}
    assert "was tapped while" in said_of(table, **missed, count=0)
    assert "was tapped while" not in said_of(table, **missed, count=1)


def test_a_leg_that_is_paid_without_all_its_dice_says_so(table):
    roll(table, *LEG[:4])
    assert "4 of its 5 dice" in said(table, change(table, "leg_state", state="pay"))["paid_short"]


def test_two_turns_that_were_tapped_the_other_way_round_move_no_third_unasked(table):
    act(table, "ticket", camel="yellow")
    first = last_serial(table)
    act(table, "ticket", camel="green")
    other = {"op": "replace", "turn": first, "player": "B"}
    assert "green 5 ticket” then becomes a turn of C" in said_of(table, **other, shift=True)
    assert "becomes a turn" not in said_of(table, **other)


@pytest.mark.parametrize(
    ("kind", "fields"), [("tile", {"space": 9, "effect": 1}), ("finish", {"pile": "loser"})]
)
def test_a_ticket_that_was_never_tapped_leaves_later_turns_with_their_players(table, kind, fields):
    act(table, kind, **fields)
    found = said(table, ticket(table, 1, "red", "A"))
    assert "owners_stay" in found
    assert found["check_turn"].startswith("“A ")


def test_a_shift_names_its_first_and_last_turn_since_the_table_may_have_followed_the_page(table):
    act(table, "ticket", camel="red")
    doubled = last_serial(table)
    for camel in ("blue", "green", "yellow"):
        act(table, "ticket", camel=camel)
    words = said_of(table, op="delete", turn=doubled, shift=True)
    assert "blue 5 ticket” then becomes a turn of A" in words
    assert "yellow 5 ticket” then becomes a turn of C" in words
    assert "green 5 ticket” then" not in words


def test_a_ticket_of_the_wrong_colour_puts_no_owner_in_doubt(table):
    act(table, "ticket", camel="red")
    act(table, "tile", space=9, effect=1)
    swapped = ticket(table, 1, "red", None), ticket(table, 1, "blue", "A")
    assert "owners_stay" not in said(table, *swapped)


def test_a_gap_is_pointed_out_though_a_ticket_that_was_taken_meanwhile_fills_it(table):
    for _ in "AB":
        act(table, "ticket", camel="green")
    swapped = ticket(table, 1, "green", None), ticket(table, 1, "blue", "A")
    act(table, "ticket", camel="green")
    assert "C takes the green 5 ticket” then comes after B" in said(table, *swapped)["gap_filled"]


def test_a_turn_that_the_last_leg_lacked_leaves_this_legs_tickets_in_doubt(table):
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    missed = ticket(table, 1, "blue", "C")
    assert "tickets of leg 2" in said(table, missed)["tickets_stay"]
    assert "tickets_stay" not in said(table, missed, ticket(table, 2, "red", "A"))


def test_naming_only_the_next_player_leaves_the_tickets_in_doubt(table):
    act(table, "ticket", camel="red")
    assert "tickets_stay" in said(table, change(table, "player", role="turn", player="C"))


def test_naming_only_the_next_player_is_announced_as_that(table):
    act(table, "ticket", camel="red")
    act(table, "tile", space=9, effect=1)
    turn = change(table, "player", role="turn", player="A")
    assert english(preview_of(table, changes=[turn]).message) == "The turn was given to A"


def test_naming_only_the_next_player_leaves_the_paid_legs_tickets_in_doubt_too(table):
    roll(table, *LEG)
    turn = change(table, "player", role="turn", player="A")
    assert "tickets of leg 1" in said(table, turn)["tickets_stay"]


MEANWHILE = {
    "another die": lambda table: edit(table, "replace", 0, action="roll", camel="red", value=3),
    "a turn less": lambda table: edit(table, "delete", 0),
    "other tickets": lambda table: repair(table, ticket(table, 1, "blue", "C")),
}


@pytest.mark.parametrize("correct", MEANWHILE.values(), ids=MEANWHILE)
def test_entries_from_before_another_correction_may_write_over_it(table, correct):
    def typed():
        return change(table, "money", player="A", amount=9, basis=draft(table).basis)

    roll(table, "red 1", "blue 1")
    early = typed()
    correct(table)
    assert "entered_before" in said(table, early)
    assert "entered_before" in said(table, early, typed())
    assert "entered_before" not in said(table, typed())


def test_entries_are_not_overtaken_by_later_moves_or_by_saving_the_game(table):
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    typed = change(table, "money", player="A", amount=9, basis=draft(table).basis)
    roll(table, "red 1")
    assert "entered_before" not in said(table, typed)
    saved = parse_record("\n".join(record_lines(table.state.live.record)))
    assert fingerprint(saved.history.actions) == fingerprint(history(table).actions)


def test_a_fingerprint_gives_no_colour_away():
    assert fingerprint([Finish("winner", "red")]) == fingerprint([Finish("winner", "blue")])


@pytest.mark.parametrize("value", [2, 3])
def test_a_roll_before_a_camel_set_by_hand_is_warned_of_even_if_they_agree(table, value):
    start = table.state.game.position.unit("green")[0]
    roll(table, "green 1")
    first = last_serial(table)
    repair(table, change(table, "camel", camel="green", space=start + 3))
    really = {"action": "roll", "camel": "green", "value": value}
    assert "compare the page" in said_of(table, op="replace", turn=first, action=really)


def test_a_missed_roll_may_have_landed_on_a_tile_that_was_set_by_hand(table):
    act(table, "ticket", camel="red")
    repair(table, change(table, "tile", space=5, effect=1))
    missed = {"action": "roll", "camel": "purple", "value": 2}
    assert "compare the page" in said_of(table, op="insert", action=missed, shift=True)


def test_a_missed_ticket_may_not_be_the_one_that_was_given_by_hand(table):
    act(table, "ticket", camel="red", player="B")
    repair(table, ticket(table, 1, "blue", "A"))
    missed = {"action": "ticket", "camel": "blue"}
    warning = said_of(table, op="insert", action=missed, shift=True)
    assert "counts once. Check this result" in warning
    assert "A: the blue 5 ticket." in warning


def test_a_card_that_joins_a_late_one_has_its_order_checked_and_can_be_moved(table):
    def card(pile, **more):
        return {"action": "finish", "pile": pile, **more}

    act(table, "finish", pile="loser", player="B")
    tapped, late = last_serial(table), card("winner", player="A", no_turn=True)
    repair(table, turn={"op": "insert", "turn": tapped, "action": late})
    to_move, really = (
        last_serial(table),
        {"op": "replace", "turn": tapped, "action": card("winner")},
    )
    assert "its place is a guess" in said_of(table, **really)
    repair(table, turn=really)
    repair(table, turn={"op": "delete", "turn": to_move, "shift": True})
    assert "its place is a guess" not in said_of(table, op="insert", action=late)
    repair(table, turn={"op": "insert", "action": late})
    game = table.state.game
    assert ([one.player for one in game.cards], game.turn) == (["A", "B"], "C")


def test_a_tile_that_is_added_before_a_camel_set_by_hand_may_have_earned(table):
    roll(table, "purple 2")
    repair(table, change(table, "camel", camel="purple", space=9))
    missed = {"action": "tile", "space": 8, "effect": 1}
    assert "a tile has earned" in said_of(table, op="insert", action=missed, shift=True)


@pytest.mark.parametrize("with_a_die", [False, True])
def test_a_next_player_who_was_only_counted_is_counted_again_after_a_missed_turn(with_a_die):
    start_game(table := PureTable(), "ABCDE")
    rolled = [change(table, "die", die="red", inside=False)]
    rolled.append(change(table, "pyramid", leg=1, place=0, player="B"))
    repair(table, *(rolled if with_a_die else [ticket(table, 1, "blue", "B")]))
    act(table, "ticket", camel="purple")
    missed = {"action": "tile", "space": 10, "effect": 1}
    repair(table, turn={"op": "insert", "action": missed, "shift": True})
    assert (history(table).actions[-1].player, table.state.game.turn) == ("C", "D")


def test_a_next_player_whom_the_host_named_outlasts_a_missed_turn():
    start_game(table := PureTable(), "ABCDE")
    repair(table, ticket(table, 1, "blue", "B"), change(table, "player", role="turn", player="C"))
    act(table, "ticket", camel="purple")
    missed = {"action": "tile", "space": 10, "effect": 1}
    repair(table, turn={"op": "insert", "action": missed, "shift": True})
    assert (history(table).actions[-1].player, table.state.game.turn) == ("C", "D")


def test_a_partnership_that_was_booked_a_turn_out_is_named():
    start_game(table := PureTable(), "ABCDEF")
    roll(table, *LEG)
    act(table, "partner", **{"with": "A"})
    found = said(table, ticket(table, 1, "blue", "E"))
    assert (found["check_turn"], found["tickets_stay"][:21]) == (
        "“F teams up with A”",
        "The tickets of leg 2 ",
    )


def test_a_ticket_that_only_changes_hands_leaves_the_last_leg_in_doubt(table):
    roll(table, *LEG)
    act(table, "ticket", camel="yellow")
    assert "leg 1 keep" in said(table, ticket(table, 2, "yellow", "A"))["tickets_stay"]
    assert "tickets_stay" not in said(table, ticket(table, 2, "blue", "A"))


def test_tickets_and_the_next_player_are_not_called_everything(table):
    roll(table, *LEG)
    act(table, "ticket", camel="yellow")
    made = [ticket(table, 1, "blue", "A"), change(table, "player", role="turn", player="C")]
    assert preview_of(table, changes=made).message.code == "change.recounted"


def test_going_back_a_leg_warns_that_it_would_be_paid_twice(table):
    roll(table, *LEG)
    back = change(table, "leg", number=1)
    assert "paid twice" in said(table, back)["not_refunded"]
    typed = [change(table, "money", player=name, amount=3) for name in "ABC"]
    assert "not_refunded" not in said(table, back, *typed)


def test_a_guests_card_goes_under_one_that_was_played_before_they_were_added(table):
    act(table, "ticket", camel="red")
    first = last_serial(table)
    act(table, "finish", pile="winner")
    roll(table, *LEG)
    act(table, "join", player="Gus", after="A")
    assert "card_on_top" in said(table, change(table, "add_card", player="Gus", pile="winner"))
    card, money = {"action": "finish", "player": "Gus", "pile": "winner"}, table.state.game.money
    repair(table, turn={"op": "insert", "turn": first, "action": card | {"no_turn": True}})
    game = table.state.game
    assert ([one.player for one in game.cards], game.money) == (["Gus", "B"], money)
    assert not history(table).provisional


def test_a_guest_is_paid_for_a_leg_that_they_played_before_they_were_added(table):
    roll(table, LEG[0])
    act(table, "ticket", camel="green")
    ticket_taken = last_serial(table)
    roll(table, *LEG[1:])
    act(table, "join", player="Gus", after="A")
    repair(table, turn={"op": "replace", "turn": ticket_taken, "player": "Gus", "shift": True})
    assert table.state.game.money == {"A": 3 + 2, "Gus": 3 + 5 + 1, "B": 3 + 1, "C": 3 + 1}
    undo(table)
    assert table.state.game.money["Gus"] == 3


@pytest.mark.parametrize(("dan", "eve"), [("A", "A"), (None, None), ("A", "Dan"), ("B", "A")])
def test_a_guests_earlier_turn_changes_nobodys_seat(table, dan, eve):
    act(table, "ticket", camel="green")
    ticket_taken = last_serial(table)
    act(table, "join", player="Dan", after=dan)
    act(table, "join", player="Eve", after=eve)
    seats = table.state.game.names
    repair(table, turn={"op": "replace", "turn": ticket_taken, "player": "Eve"})
    assert (table.state.game.names, history(table).provisional) == (seats, False)


def test_a_player_is_paid_for_a_turn_that_they_played_before_they_were_marked_back(table):
    act(table, "leave", player="B")
    roll(table, LEG[0])
    act(table, "ticket", camel="green")
    ticket_taken = last_serial(table)
    roll(table, *LEG[1:])
    act(table, "join", player="B")
    repair(table, turn={"op": "replace", "turn": ticket_taken, "player": "B", "shift": True})
    assert table.state.game.money == {"A": 3 + 2, "B": 3 + 5 + 1, "C": 3 + 2}
    assert not history(table).provisional


def test_a_late_card_does_not_cancel_its_players_absence(table):
    act(table, "leave", player="B")
    left = last_serial(table)
    roll(table, *LEG[:3])
    act(table, "join", player="B")
    card = {"action": "finish", "player": "B", "pile": "winner", "no_turn": True}
    repair(table, turn={"op": "insert", "turn": left, "action": card})
    assert ["B" in step.before.present for step in history(table).steps] == [True] + [False] * 5


def test_turns_that_move_to_a_player_who_is_marked_away_later_are_warned_of(table):
    roll(table, *LEG[:2])
    booked_to_b = last_serial(table)
    roll(table, *LEG[2:])
    act(table, "leave", player="B")
    codes = warned(table, op="replace", turn=booked_to_b, player="C", shift=True)
    assert "warns.may_have_left" in codes


def test_a_turn_from_before_its_player_left_does_not_bring_them_back_early(table):
    act(table, "ticket", camel="green")
    ticket_taken = last_serial(table)
    act(table, "leave", player="B")
    roll(table, "red 1")
    act(table, "join", player="B")
    kinds = [type(action) for action in history(table).actions]
    repair(table, turn={"op": "replace", "turn": ticket_taken, "player": "B"})
    assert [type(action) for action in history(table).actions] == kinds


def test_a_board_that_was_set_by_hand_is_warned_of_when_it_takes_effect_again(table):
    repair(table, change(table, "camel", camel="purple", space=14))
    roll(table, "purple 1")
    rolled = last_serial(table)
    repair(table, change(table, "camel", camel="red", space=9))
    edit(table, "replace", 1, action="roll", camel="purple", value=3)
    assert history(table).steps[-1].problem
    mended = {"action": "roll", "camel": "purple", "value": 2}
    view = preview_of(table, turn={"op": "replace", "turn": rolled, "action": mended})
    assert "warns.check_board" in [one.code for one in view.difference_messages]


def test_numbering_the_leg_freezes_no_tile_or_ticket(table):
    act(table, "tile", space=9, effect=1)
    act(table, "ticket", camel="red")
    numbered = change(table, "leg", number=3)
    assert {"leg_goes_on", "unpaid"} & said(table, numbered).keys() == {"leg_goes_on"}
    repair(table, numbered)
    edit(table, "replace", 0, action="tile", space=11, effect=1)
    edit(table, "replace", 1, action="ticket", camel="blue")
    game = table.state.game
    assert [tile.space for tile in game.position.tiles] == [11]
    assert (game.leg, game.player("B").tickets) == (3, (("blue", 5),))


def test_tickets_that_were_set_with_the_leg_are_not_said_to_follow_a_correction(table):
    die = change(table, "die", die="red", inside=False)
    rolled = change(table, "pyramid", leg=1, place=0, player="B")
    repair(table, change(table, "leg", number=3), die, rolled)
    missed = {"op": "insert", "turn": None, "action": {"action": "ticket", "camel": "blue"}}
    codes = {one.code for one in preview_of(table, turn=missed).difference_messages}
    assert {"warns.set_with_leg", "differs.check_hand"} & codes == {"warns.set_with_leg"}


def test_a_balance_that_is_typed_after_a_leg_that_only_the_repair_ends_is_warned_of(table):
    dice = ("green", "red", "blue", "purple")
    entered = [change(table, "die", die=die, inside=False) for die in dice]
    entered += [change(table, "pyramid", leg=1, place=n, player="B") for n in range(4)]
    roll(table, "yellow 1")
    typed = change(table, "money", player="B", amount=9)
    assert "must include the leg's payout" in said(table, *entered, typed)["two_legs"]


@pytest.mark.parametrize("computer", "AB")
def test_no_computer_plays_before_a_game_under_way_has_been_entered(computer):
    set_up(table := PureTable(), "ABC", options={"computers": {computer: 1}}, under_way=True)
    for camel, space in START.items():
        submit(table, commands.Place(camel, space))
    submit(table, commands.Start())
    if computer == "B":
        act(table, "leave", player="A")
    assert table.state.computer_is == "held" and table.state.racing.joined_late


def warned(table, **turn):
    return {one.code for one in preview_of(table, turn=turn).difference_messages}


@pytest.mark.parametrize("is_later", [False, True])
def test_a_missed_turn_just_after_something_set_by_hand_may_be_in_that_already(table, is_later):
    repair(table, change(table, "money", player="B", amount=4))
    if is_later:
        act(table, "ticket", camel="red")
    missed = {"action": "roll", "camel": "green", "value": 1}
    codes = warned(table, op="insert", turn=last_serial(table), action=missed)
    assert ("warns.set_just_before" in codes) != is_later


@pytest.mark.parametrize("phone", [None, "a phone"])
def test_a_card_that_changes_pile_is_said_to_keep_a_phones_colour(phone):
    start_game(table := PureTable(), cards="phones")
    if phone:
        send(table, commands.TakeSeat, phone, name="A")
    act(table, "finish", phone=phone, pile="winner", camel="blue")
    other = {"action": "finish", "pile": "loser"}
    codes = warned(table, op="replace", turn=last_serial(table), action=other)
    assert ("warns.colour_stays" in codes) == bool(phone)


def test_an_undo_refunds_no_more_than_a_hidden_balance_could_pay():
    start_game(table := PureTable(), way="cardboard", hide_money=True)
    for camel in ("red", "red", "red", "blue", "blue"):
        act(table, "ticket", camel=camel, player="A")
    for face in LEG:
        camel, value = face.split()
        act(table, "roll", camel=camel, value=int(value), player="B")
    undo(table)
    orders = [english(order) for order in table.state.to_put_right]
    assert "A takes back from the bank what they paid, which was up to £5." in orders
    redo(table)
    assert "A pays the bank up to £5." in map(english, table.state.to_put_right)


def test_a_doubled_ticket_that_is_taken_off_the_sheet_warns_of_the_roll_after_it(table):
    act(table, "ticket", camel="red")
    act(table, "ticket", camel="red")
    roll(table, "blue 1")
    assert "others_stay" in said(table, ticket(table, 1, "red", None, place=1))


@pytest.mark.parametrize("hidden", [False, True])
def test_with_real_coins_a_correction_of_a_paid_leg_says_what_to_pay(hidden):
    start_game(table := PureTable(), way="cardboard", hide_money=hidden)
    act(table, "ticket", camel="red")
    roll(table, *LEG)
    edit(table, "replace", 0, action="ticket", camel="green")
    (order,) = map(english, table.state.to_put_right)
    assert order.endswith("A takes £6 from the bank.")
    repair(table, change(table, "money", player="B", amount=20))
    assert table.state.to_put_right == ()


def test_naming_the_next_player_freezes_no_ticket_when_a_correction_ends_the_race(table):
    repair(table, change(table, "camel", camel="purple", space=14))
    act(table, "ticket", camel="purple")
    act(table, "ticket", camel="purple")
    act(table, "finish", pile="loser")
    repair(table, change(table, "camel", camel="black", space=10))
    repair(table, change(table, "camel", camel="white", space=10))
    act(table, "ticket", camel="red", player="C")
    roll(table, "purple 2")
    repair(table, change(table, "player", role="turn", player="C"))
    edit(table, "replace", 6, action="tile", space=16, effect=1)
    assert table.state.game.over and not history(table).provisional
    assert table.state.game.money["C"] == 3 + 1


def test_a_leg_that_was_paid_on_a_guessed_stack_is_named_with_its_order(table):
    roll(table, "purple 3", "green 2")  # in truth 2 and 3, which puts green on top, on 5
    repair(table, change(table, "camel", camel="purple", space=5))
    repair(table, change(table, "camel", camel="white", space=12))
    roll(table, "red 1", "blue 1", "black 1")
    true = {"op": "replace", "turn": history(table).actions[1].serial}
    words = said_of(table, **true, action={"action": "roll", "camel": "green", "value": 3})
    assert "leg 1 ended in this order, from the front: purple, green" in words
    assert words.count("compare the page") == 1
    edit(table, "replace", 1, action="roll", camel="green", value=3)
    edit(table, "replace", 0, action="roll", camel="purple", value=2)
    edit(table, "delete", 3)  # as the warning says
    edit(table, "delete", 2)
    assert table.state.game.legs[0].position.ranking[0] == "green"


def test_tickets_that_were_moved_to_a_leg_are_listed_when_it_turns_out_not_to_have_ended(table):
    roll(table, "blue 1", "red 1", "green 1", "yellow 1", "purple 3")  # the green was a ticket
    act(table, "ticket", camel="purple")
    roll(table, "green 1")
    moved = [ticket(table, 2, "purple", None), ticket(table, 1, "purple", "C")]
    assert preview_of(table, changes=moved).message.code == "change.recounted_both"
    repair(table, *moved)
    edit(table, "replace", 2, action="ticket", camel="green")
    (short,) = (step.action.serial for step in history(table).steps if step.short_leg)
    words = said_of(table, op="reflow", turn=short)
    assert "The tickets of leg 1 were also put right by hand" in words
    assert "C: the green 5 ticket, the purple 3 ticket and the purple 5 ticket" in words


def test_a_card_that_goes_under_a_turned_one_puts_its_colour_in_doubt(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    card = {"action": "finish", "player": "C", "pile": "winner", "no_turn": True}
    assert "their colours already" not in said_of(table, op="insert", action=card)
    send(table, commands.Reveal, card=0, camel="red")
    assert "their colours already" in said_of(table, op="insert", action=card)


def test_a_turned_card_that_is_left_alone_on_its_pile_has_its_colour_in_doubt(table):
    for _ in "AB":
        act(table, "finish", pile="winner")
    finish_race(table)
    for card, camel in enumerate(["purple", "green"]):
        send(table, commands.Reveal, card=card, camel=camel)
    first, other = history(table).actions[0].serial, {"action": "finish", "pile": "loser"}
    assert "warns.check_colours" in warned(table, op="replace", turn=first, action=other)


@pytest.mark.parametrize("phone", [None, "a phone"])
def test_a_phones_move_that_becomes_a_card_is_said_to_be_on_paper(phone):
    start_game(table := PureTable(), cards="phones")
    if phone:
        send(table, commands.TakeSeat, phone, name="A")
    act(table, "ticket", phone=phone, camel="blue")
    card = {"action": "finish", "pile": "winner"}
    codes = warned(table, op="replace", turn=last_serial(table), action=card)
    assert ("warns.now_on_paper" in codes) == bool(phone)


def test_a_repair_that_reopens_the_race_says_to_enter_what_was_played_since(table):
    finish_race(table)
    view = preview_of(table, turn={"op": "delete", "turn": last_serial(table)})
    assert "warns.race_on" in [one.code for one in view.difference_messages]


def test_a_tile_that_is_laid_by_hand_shows_that_the_page_was_a_turn_out(table):
    act(table, "ticket", camel="blue")
    act(table, "leave", player="B")
    assert (
        "leg 1 keep their holders"
        in said(table, change(table, "tile", space=12, effect=1))["tickets_stay"]
    )


def test_an_entry_that_takes_away_a_ticket_which_was_just_tapped_says_what_is_left(table):
    typed = change(table, "money", player="B", amount=9)
    act(table, "ticket", camel="blue")
    found = said(table, typed, ticket(table, 1, "blue", "B"))
    assert "but A then holds nothing" in found["ticket_since"] and "tapped_since" not in found


def test_undoing_a_repair_takes_back_the_real_coins_that_it_paid():
    start_game(table := PureTable(), way="cardboard")
    act(table, "ticket", camel="red")
    roll(table, *LEG)
    edit(table, "replace", 0, action="ticket", camel="green")
    undo(table)
    assert [english(one) for one in table.state.to_put_right] == [
        "If coins changed hands for that, A gives £6 back to the bank."
    ]
    redo(table)
    assert "A takes £6" in english(table.state.to_put_right[0])


def test_an_entry_that_later_moves_have_spoilt_is_not_left_out_in_silence(table):
    roll(table, "blue 1")
    entered = [ticket(table, 1, "red", "C"), change(table, "pyramid", leg=1, place=0, player="B")]
    entered += [ticket(table, 1, "red", "C", place) for place in (1, 2, 3)]
    assert "left_out" not in said(table, *entered)
    act(table, "ticket", camel="red")
    roll(table, "green 1")
    assert "left_out" in said(table, *entered)


@pytest.mark.parametrize(
    "taps", [[(7, 0), (10, 1)], [(10, 1), (7, 0)], [(7, 0), (9, 1), (9, 0), (10, 1)]]
)
def test_a_tile_that_is_moved_while_others_play_keeps_its_owner(table, taps):
    act(table, "ticket", camel="red")
    act(table, "tile", space=7, effect=1)
    entered = []
    for space, effect in taps:
        entered.append(change(table, "tile", space=space, effect=effect))
        act(table, "ticket", camel="blue")
    assert ("owner_guessed" in said(table, *entered)) == ((9, 1) in taps)  # it lay there a while
    repair(table, *entered)
    assert [(tile.space, tile.owner) for tile in table.state.game.position.tiles] == [(10, "B")]


def test_the_owner_of_a_new_tile_is_a_guess_until_it_is_chosen(table):
    laid = change(table, "tile", space=7, effect=1)
    assert "belong to A" in said(table, laid)["owner_guessed"]
    assert "owner_guessed" not in said(table, laid, change(table, "owner", space=7, player="B"))


def test_a_repair_of_the_piles_remembers_a_phones_card():
    start_game(table := PureTable(), cards="phones")
    send(table, commands.TakeSeat, "a phone", name="A")
    act(table, "finish", phone="a phone", pile="winner", camel="red")
    removed = change(table, "remove_card", player="A", pile="winner", place=0)
    assert "card_not_on_paper" in said(table, removed)
    assert "warns.card_not_on_paper" in warned(
        table, op="replace", turn=last_serial(table), player="B"
    )
    assert "card_after_own" in said(table, change(table, "add_card", player="A", pile="loser"))
    assert "card_after_own" not in said(table, change(table, "add_card", player="B", pile="loser"))


def test_a_computer_whose_roll_is_removed_asks_for_it_again():
    start_game(table := PureTable(), computers={"A": 1})
    submit(table, commands.ComputerMoves(table.state.version, None))
    roll(table, "blue 3")
    edit(table, "delete", 0)
    repair(table, change(table, "camel", camel="red", space=9))
    roll(table, "blue 3")
    assert history(table).actions[-1].player == "A"


def test_a_tile_pays_the_owner_who_was_chosen_after_a_roll_had_hit_it():
    start_game(table := PureTable(), house_rules=["tile_returns_on_hit"])
    space = table.state.game.position.unit("red")[0] + 3
    laid = change(table, "tile", space=space, effect=1)
    roll(table, "red 3")
    assert "belong to A" in said(table, laid)["owner_guessed"]
    repair(table, laid, change(table, "owner", space=space, player="C"))
    assert table.state.game.money == {"A": 3, "B": 3, "C": 4}


def test_removing_a_computers_card_says_that_it_is_not_on_the_real_pile_and_moves_the_turn():
    start_game(table := PureTable(), computers={"A": 1})
    submit(table, commands.ComputerMoves(table.state.version, Finish("winner", "red")))
    found = said(table, change(table, "remove_card", player="A", pile="winner", place=0))
    assert "card_not_on_paper" in found and "from B to A" in found["turn_moves"]


def test_a_tile_that_is_moved_by_hand_may_have_taken_a_turn(table):
    act(table, "tile", space=12, effect=1)
    moved = [change(table, "tile", space=space, effect=e) for space, e in ((12, 0), (10, 1))]
    assert said(table, *moved)["tile_moved"].startswith("If A moved that tile")


def test_a_ticket_that_is_dealt_below_another_may_have_been_taken_first(table):
    for camel in ("blue", "red"):
        act(table, "ticket", camel=camel)
    swapped = ticket(table, 1, "blue", None), ticket(table, 1, "red", "A", place=1)
    assert said(table, *swapped)["ticket_order"].startswith("A gets a lower red ticket than B")
    assert "ticket_order" not in said(table, swapped[0], ticket(table, 1, "green", "A"))


def test_the_ticket_that_is_put_back_may_be_its_holders_wrong_one(table):
    for player in "ABA":
        act(table, "ticket", camel="green", player=player)
    found = said(table, ticket(table, 1, "green", None, place=2))
    assert found["ticket_kept"].startswith("A keeps a higher green ticket than B")


def test_a_ticket_that_was_taken_since_the_sheet_opened_is_not_dealt_away_in_silence(table):
    act(table, "ticket", camel="blue", player="B")
    view = preview_of(table, changes=[ticket(table, 1, "blue", "A")], opened=0)
    assert "warns.ticket_since" in [one.code for one in view.difference_messages]


@pytest.mark.parametrize("later", [[], ["red 1", "green 1"]])
@pytest.mark.parametrize("slip", ["missed", "doubled"])
def test_a_roll_given_to_its_player_after_the_tickets_sheet_moves_no_turn(slip, later):
    start_game(table := PureTable(), "ABCDE")
    for _ in range(2 if slip == "doubled" else 0):
        act(table, "ticket", camel="purple")
    roll(table, "blue 2")
    rolled, place, holder = last_serial(table), *((1, None) if slip == "doubled" else (0, "A"))
    repair(table, ticket(table, 1, "purple", holder, place))
    roll(table, *later)
    repair(table, turn={"op": "replace", "turn": rolled, "player": "B", "shift": True})
    game = table.state.game
    rollers = "".join(player.name * player.pyramid_tickets for player in game.players)
    assert (rollers, game.turn) == (("BCD", "E") if later else ("B", "C"))


def test_a_corrected_turn_says_when_a_ticket_that_was_added_by_hand_was_taken(table):
    for camel in ("red", "yellow"):
        act(table, "ticket", camel=camel)
    repair(table, ticket(table, 1, "red", None), ticket(table, 1, "yellow", "A", 1))
    edit(table, "replace", 0, action="ticket", camel="yellow")
    held = [player.tickets for player in table.state.game.players]
    assert held == [(("yellow", 5),), (("yellow", 3),), ()]


def test_a_legs_last_roll_and_the_ticket_after_it_can_change_places(table):
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    last = history(table).last_roll
    edit(table, "replace", 4, action="ticket", camel="red")
    edit(table, "replace", 5, action="roll", camel=last.camel, value=last.value)
    assert not any(step.is_flagged for step in history(table).steps)
    assert (table.state.game.leg, table.state.game.position.dice_out) == (2, 0)


def test_turns_whose_players_are_in_doubt_include_a_phones_roll_and_do_not_end_in_silence():
    start_game(table := PureTable(), cards="phones")
    send(table, commands.TakeSeat, "a phone", name="B")
    act(table, "ticket", camel="red")
    act(table, "ticket", phone="a phone", camel="red")
    roll(table, "blue 1", "red 1")
    act(table, "roll", phone="a phone", camel="green", value=1)
    roll(table, "yellow 1", "purple 1", *LEG, *LEG)
    said = said_of(table, op="delete", turn=history(table).actions[0].serial)
    assert "B rolls green 1" in said
    assert "and the turns after that." in said
