"""A repair holds only what the person changed, and meets the game as it is by then."""

import pytest

from companion.messages import english
from companion.rules.errors import CamelUpError
from companion.rules.parsing import parse
from companion.rules.record import parse_record, record_lines
from companion.table import commands
from companion.table.changes import Intention
from companion.table.draft import Draft
from companion.table.repairs import repaired
from companion.web.views.draft import draft_view
from companion.web.views.past import preview_view
from tests.dice import rolled
from tests.tapping import (
    PureTable,
    act,
    choose,
    confirm,
    edit,
    finish_race,
    history,
    last_serial,
    notice,
    repair,
    roll,
    see,
    send,
    start_game,
    submit,
    undo,
)

LEG = ("green 3", "red 1", "blue 1", "purple 1", "black 1")  # green wins it, and purple is second
STACKS = {"3": ["blue", "red", "green", "yellow", "purple"], "15": ["black", "white"]}


@pytest.fixture
def table():
    start_game(table := PureTable())
    return table


def change(table, kind, **fields):
    return {
        "change": kind,
        "after": last_serial(table),
        "count": len(history(table).steps),
        **fields,
    }


def ticket(table, leg, camel, player, place=0):
    return change(table, "ticket", leg=leg, camel=camel, place=place, player=player)


def draft(table, *changes):
    meant = parse({"game": table.state.live.id, "changes": list(changes)}, Intention, "it")
    return draft_view(table.state.live, meant)


def test_a_turn_is_found_wherever_other_repairs_have_moved_it(table):
    roll(table, "blue 1", "red 1")
    meant = {"op": "delete", "turn": last_serial(table)}
    edit(table, "insert", 0, True, action="ticket", camel="red")
    repair(table, turn=meant)
    assert [action.camel for action in history(table).actions] == ["red", "blue"]
    with pytest.raises(CamelUpError, match="undone or removed"):
        repair(table, turn=meant)


def test_both_legs_tickets_are_put_right_and_undone_together(table):
    roll(table, *LEG)
    before = history(table)
    repair(table, ticket(table, 1, "green", "C"), ticket(table, 2, "red", "A"))
    game = table.state.game
    assert (game.money["C"], game.player("A").tickets) == (9, (("red", 5),))
    undo(table)
    assert history(table) == before


@pytest.mark.parametrize(("tickets", "starter"), [(1, "A"), (2, "B"), (3, "C")])
def test_a_table_that_taps_only_its_rolls_is_told_the_right_starter(table, tickets, starter):
    roll(table, *LEG)
    entered = [ticket(table, 1, "green", "A", place) for place in range(tickets)]
    assert draft(table, *entered).turn == starter
    repair(table, *entered)
    game = table.state.game
    assert (game.turn, game.names[game.starting_seat]) == (starter, starter)
    record = table.state.live.record
    assert parse_record("\n".join(record_lines(record))).history == record.history


def test_going_back_on_a_paid_leg_keeps_the_leg_and_the_tickets(table):
    entered = [change(table, "leg", number=4), ticket(table, 1, "red", "B")]
    paid, on = (change(table, "leg_state", state=state) for state in ("paid", "on"))
    assert (draft(table, *entered, paid).leg, draft(table, *entered, paid, on).leg) == (5, 4)
    repair(table, *entered, paid, on)
    assert (table.state.game.leg, table.state.game.player("B").tickets) == (4, (("red", 5),))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_typed_balance_takes_in_what_is_paid_afterwards(table, hidden):
    choose(table, hide_money=hidden)
    typed = change(table, "money", player="A", amount=14)
    roll(table, *LEG)
    assert draft(table, typed).money == {"A": 16} | ({} if hidden else {"B": 5, "C": 4})
    repair(table, typed)
    assert table.state.game.money == {"A": 16, "B": 5, "C": 4}


def test_a_camel_that_was_put_right_moves_on_with_a_later_roll(table):
    moved = change(table, "camel", camel="red", space=9)
    roll(table, "red 2")
    repair(table, moved)
    assert table.state.game.position.unit("red")[0] == 11


def test_a_roll_that_is_both_entered_and_tapped_counts_once(table):
    entered = [
        change(table, "die", die="green", inside=False),
        change(table, "camel", camel="green", space=5),
        change(table, "pyramid", leg=1, place=0, player="A"),
    ]
    roll(table, "green 3")
    with pytest.raises(CamelUpError, match="nothing has been changed"):
        repair(table, *entered)


def test_moving_a_camel_freezes_neither_money_nor_tickets_nor_tiles(table):
    act(table, "ticket", camel="blue")
    roll(table, *LEG)
    act(table, "tile", space=8, effect=1)
    repair(table, change(table, "camel", camel="red", space=12))
    edit(table, "replace", 0, action="ticket", camel="green")
    edit(table, "replace", 6, action="tile", space=9, effect=1)
    game = table.state.game
    assert (game.money["A"], game.position.tiles[0].space) == (9, 9)
    assert game.position.unit("red")[0] == 12
    record = table.state.live.record
    assert parse_record("\n".join(record_lines(record))).history == record.history


def test_only_vouching_for_everything_clears_a_flag(table):
    roll(table, *LEG, "red 1")
    edit(table, "delete", 0)
    repair(table, change(table, "camel", camel="red", space=12))
    assert history(table).provisional
    repair(table, change(table, "vouch", on=True))
    assert not history(table).provisional


def test_a_card_that_was_never_tapped_takes_no_turn(table):
    finish_race(table)
    before = history(table)
    card = {"action": "finish", "player": "B", "pile": "winner", "no_turn": True}
    repair(table, turn={"op": "insert", "turn": last_serial(table), "action": card})
    send(table, commands.Reveal, card=0, camel=before.game.position.ranking[0])
    assert table.state.game.money == before.game.money | {"B": before.game.money["B"] + 8}
    record = table.state.live.record
    assert parse_record("\n".join(record_lines(record))).history == record.history


def test_no_repair_gives_a_computer_a_card():
    start_game(table := PureTable(), computers={"C": 1})
    roll(table, "red 1")
    act(table, "finish", pile="winner")
    edit(table, "insert", 0, True, action="ticket", camel="red")
    assert [action.player for action in history(table).actions] == ["A", "B", "B"]
    with pytest.raises(CamelUpError, match="C is a computer"):
        repair(table, turn={"op": "replace", "turn": last_serial(table), "player": "C"})
    with pytest.raises(CamelUpError, match="C is a computer"):
        repair(table, change(table, "add_card", player="C", pile="loser"))
    with pytest.raises(CamelUpError, match="only the cards that it played"):
        piles = [{"player": "C", "pile": "loser"}]
        edit(table, "insert", 3, action="match", stacks=STACKS, face_down=piles)


@pytest.mark.parametrize("copy", [4, 5])
def test_either_copy_of_a_doubled_fifth_die_can_be_removed(table, copy):
    roll(table, *LEG, "black 1")
    edit(table, "delete", copy, True)
    assert (history(table).provisional, table.state.game.position.dice_out) == (False, 0)


@pytest.mark.parametrize("copy", [4, 5])
def test_a_leg_that_a_doubled_die_ended_early_is_flagged_once_that_is_removed(table, copy):
    roll(table, *LEG, "black 1", *LEG[:4])
    doubled = {"op": "delete", "turn": history(table).actions[copy].serial, "shift": True}
    said = [one.code for one in preview_of(table, turn=doubled).difference_messages]
    assert "warns.leg_reopened" in said
    roll(table, "yellow 1")
    repair(table, turn=doubled)
    assert [step.short_leg for step in history(table).steps if step.is_flagged] == [2]
    edit(table, "reflow", 9)
    assert (history(table).provisional, table.state.game.position.dice_out) == (False, 0)


def test_a_card_that_is_turned_face_down_again_is_announced(table):
    for pile in ("winner", "loser"):
        act(table, "finish", pile=pile, player="A")
    finish_race(table)
    for card, camel in ((0, "red"), (1, "blue"), (0, "blue")):
        send(table, commands.Reveal, card=card, camel=camel)
    assert "other card on the loser pile is face down again" in notice(table)


def test_a_ticket_goes_back_on_its_stack_and_the_turn_with_it(table):
    act(table, "ticket", camel="red")
    repair(table, ticket(table, 1, "red", None))
    assert (table.state.game.tickets_left("red"), table.state.game.turn) == ((5, 3, 2, 2), "A")


def preview_of(table, **meant):
    live = table.state.live
    intention = parse({"game": live.id, **meant}, Intention, "it")
    return preview_view(live.record, repaired(live, intention), 0, table.state.offers)


def previewed(table, *changes):
    return [english(said) for said in preview_of(table, changes=list(changes)).difference_messages]


def test_a_typed_balance_is_not_paid_again_by_what_mends_the_past(table):
    choose(table, hide_money=True)
    roll(table, *LEG)
    typed = change(table, "money", player="A", amount=10)
    undo(table)
    roll(table, "black 2")
    repair(table, ticket(table, 1, "green", "A"))
    assert "A will have £10." in previewed(table, typed)
    repair(table, typed)
    assert table.state.game.money["A"] == 10


def test_the_preview_promises_nothing_that_a_typed_balance_overrides(table):
    choose(table, hide_money=True)
    roll(table, *LEG)
    repair(table, change(table, "money", player="A", amount=6))
    said = previewed(table, ticket(table, 1, "green", "A"), ticket(table, 1, "green", "B", 1))
    assert [line for line in said if "earned" in line] == ["B has earned £3 more."]


def test_no_draft_shows_a_hidden_balance_that_someone_else_typed(table):
    choose(table, hide_money=True)
    early = change(table, "money", player="A", amount=0)
    roll(table, "red 1")
    repair(table, change(table, "money", player="A", amount=77))
    probe = (early, change(table, "vouch", on=True), change(table, "camel", camel="red", space=9))
    assert (draft(table, *probe).money, "77" in str(previewed(table, *probe))) == ({}, False)


def test_a_paid_leg_can_be_gone_back_on_after_a_move(table):
    act(table, "ticket", camel="green")
    paid = change(table, "leg_state", state="paid")
    roll(table, "red 1")
    assert (draft(table, paid).leg_state, draft(table, paid).of_leg) == ("paid", 1)
    on = change(table, "leg_state", state="on")
    repair(table, paid, on, change(table, "camel", camel="blue", space=9))
    assert (table.state.game.leg, table.state.game.player("A").tickets) == (1, (("green", 5),))


def test_a_leg_that_the_game_has_ended_meanwhile_is_not_ended_or_paid_twice(table):
    roll(table, *LEG[:4])
    entered = [
        change(table, "leg_state", state="paid"),
        change(table, "money", player="A", amount=9),
    ]
    roll(table, LEG[4])
    repair(table, *entered)
    game = table.state.game
    assert (game.leg, game.position.dice_out, game.money) == (2, 0, {"A": 9, "B": 5, "C": 4})


@pytest.mark.parametrize("after_a_match", [False, True])
@pytest.mark.parametrize(("place", "left"), [(0, "blue"), (1, "purple")])
def test_the_card_that_is_removed_is_the_one_that_was_tapped(place, left, after_a_match):
    start_game(table := PureTable(), cards="phones")
    submit(table, commands.TakeSeat("A"), "phone")
    for camel, faces in (("purple", LEG[:2]), ("blue", LEG[2:4])):
        act(table, "finish", "phone", pile="winner", camel=camel)
        roll(table, *faces)
    if after_a_match:
        piles = [{"player": "A", "pile": "winner"}] * 2
        edit(table, "insert", 6, action="match", stacks=STACKS, face_down=piles)
    repair(table, change(table, "remove_card", player="A", pile="winner", place=place))
    assert ([card.camel for card in table.state.game.cards], table.state.game.turn) == ([left], "A")


@pytest.mark.parametrize("vouched", [False, True])
def test_a_late_card_is_paid_though_the_piles_were_put_right_since(table, vouched):
    act(table, "finish", pile="winner")
    added = change(table, "add_card", player="A", pile="loser")
    repair(table, added, change(table, "vouch", on=vouched))
    finish_race(table)
    card = {"action": "finish", "player": "C", "pile": "winner", "no_turn": True}
    repair(table, turn={"op": "insert", "action": card})
    before, first = table.state.game.money["C"], table.state.game.position.ranking[0]
    send(table, commands.Reveal, card=0, camel=first)
    assert [card.player for card in table.state.game.cards] == ["C", "A", "A"]
    assert table.state.game.money["C"] == before + 8


def test_a_late_card_that_a_later_match_would_swallow_is_refused(table):
    edit(table, "insert", 0, action="match", stacks=STACKS, face_down=[])
    card = {"action": "finish", "player": "C", "pile": "winner", "no_turn": True}
    with pytest.raises(CamelUpError, match="only go after the others"):
        repair(table, turn={"op": "insert", "action": card})


@pytest.mark.parametrize("with_a_die", [False, True])
@pytest.mark.parametrize(("tapped", "taken"), [("green", "blue"), ("blue", "red")])
def test_a_ticket_that_nobody_put_right_follows_its_turn(table, tapped, taken, with_a_die):
    for camel in ("blue", "red", tapped):
        act(table, "ticket", camel=camel)
    entered = [ticket(table, 1, "blue", "B"), ticket(table, 1, "red", "A")]
    out = change(table, "die", die="green", inside=False)
    entered += [out, change(table, "pyramid", leg=1, place=0, player="A")] * with_a_die
    repair(table, *entered)
    edit(table, "replace", 2, action="ticket", camel=taken)
    held = [player.tickets for player in table.state.game.players]
    assert held == [(("red", 5),), (("blue", 5),), ((taken, 3),)]
    assert not history(table).provisional


def test_a_ticket_that_changed_hands_stays_so_when_the_one_above_it_goes(table):
    for _ in "AB":
        act(table, "ticket", camel="blue")
    repair(table, ticket(table, 1, "blue", "C", 1))
    edit(table, "delete", 0)
    assert [player.tickets for player in table.state.game.players] == [(), (), (("blue", 5),)]


def test_a_typed_balance_is_not_paid_again_by_rolls_that_are_undone_and_made_again(table):
    roll(table, *LEG)
    typed = change(table, "money", player="A", amount=12)
    undo(table)
    undo(table)
    roll(table, *LEG[3:])
    assert draft(table, typed).money["A"] == 12


def test_no_shift_takes_a_move_from_its_own_phone(table):
    submit(table, commands.TakeSeat("B"), "phone")
    act(table, "ticket", camel="red")
    act(table, "ticket", "phone", camel="blue")
    record = parse_record("\n".join(record_lines(table.state.live.record)))
    submit(table, commands.Resume(9, record))
    edit(table, "replace", 0, True, action="ticket", camel="red", player="B")
    assert [action.player for action in history(table).actions] == ["B", "B"]


def test_no_shift_gives_a_computer_a_ticket():
    start_game(table := PureTable(), computers={"C": 1})
    act(table, "ticket", camel="red")
    act(table, "ticket", camel="blue")
    edit(table, "insert", 0, True, action="ticket", camel="green")
    assert [action.player for action in history(table).actions] == ["A", "B", "B"]


def test_rolls_and_partners_that_nobody_put_right_follow_their_turns():
    start_game(table := PureTable(), "ABCDEFG")
    act(table, "partner", **{"with": "E"})
    act(table, "partner", **{"with": "F"})
    roll(table, "red 3", "green 3")
    paired = change(table, "partner", leg=1, player="A", other="C")
    repair(table, change(table, "pyramid", leg=1, place=0, player="A"), paired)
    edit(table, "replace", 3, action="roll", camel="green", value=3, player="G")
    edit(table, "replace", 1, action="partner", **{"with": "D"})
    players = table.state.game.players
    assert [player.pyramid_tickets for player in players] == [1, 0, 0, 0, 0, 0, 1]
    assert [player.partner for player in players] == ["C", "D", "A", "B", None, None, None]


def test_camels_and_tiles_that_nobody_put_right_follow_their_turns(table):
    act(table, "tile", space=8, effect=1)
    roll(table, "green 1")
    moved = [change(table, "tile", space=space, effect=side) for space, side in ((8, 0), (10, 1))]
    repair(table, change(table, "camel", camel="blue", space=2), *moved)
    edit(table, "replace", 1, action="roll", camel="green", value=3)
    edit(table, "insert", 2, action="tile", space=6, effect=-1, player="C")
    position = table.state.game.position
    assert [position.unit(camel)[0] for camel in ("green", "blue", "red")] == [5, 2, 1]
    assert [(tile.space, tile.owner) for tile in position.tiles] == [(6, "C"), (10, "A")]


def test_a_roll_that_was_set_by_hand_and_is_then_entered_as_a_turn_counts_once(table):
    out = change(table, "die", die="green", inside=False)
    held = change(table, "pyramid", leg=1, place=0, player="A")
    repair(table, out, held, change(table, "camel", camel="green", space=5))
    edit(table, "insert", 0, action="roll", camel="green", value=3)
    game = table.state.game
    assert (game.position.unit("green")[0], game.player("A").pyramid_tickets) == (5, 1)
    assert not history(table).provisional


def test_a_forgotten_removal_takes_nobody_elses_card(table):
    for _ in "AB":
        act(table, "finish", pile="winner")
    removal = change(table, "remove_card", player="A", pile="winner", place=0)
    edit(table, "replace", 0, action="ticket", camel="green")
    repair(table, removal, change(table, "camel", camel="red", space=9))
    assert [card.player for card in table.state.game.cards] == ["B"]


def test_the_preview_says_that_a_leg_which_is_called_paid_pays_nothing(table):
    act(table, "ticket", camel="green")
    said = previewed(table, change(table, "leg_state", state="paid"))
    assert any("will not pay the tickets of leg 1" in line for line in said)


@pytest.mark.parametrize("between", ["join", "leave", "camel"])
def test_a_shift_goes_on_past_whatever_took_no_turn(between):
    start_game(table := PureTable(), "ABCDE")
    act(table, "ticket", camel="blue")
    if between == "camel":
        repair(table, change(table, "camel", camel="red", space=9))
    else:
        act(table, between, player="F" if between == "join" else "E")
    act(table, "ticket", camel="red")
    edit(table, "insert", 0, True, action="ticket", camel="green")
    held = [player.tickets for player in table.state.game.players[:3]]
    assert held == [(("green", 5),), (("blue", 5),), (("red", 5),)]


def said_of(table, **turn):
    return " ".join(map(english, preview_of(table, turn=turn).difference_messages))


@pytest.mark.parametrize("later", [{"action": "ticket"}, {"action": "roll", "value": 1}])
def test_the_preview_says_which_turn_a_shift_could_not_move(later):
    start_game(table := PureTable(), computers={"B": 1})
    act(table, camel="blue", **later)
    said = said_of(table, op="insert", action={"action": "ticket", "camel": "green"}, shift=True)
    assert said.startswith("“A ") and "is then out of turn, since B was to play" in said


def test_the_preview_points_out_a_gap_in_a_stack_of_tickets(table):
    for _ in "AB":
        act(table, "ticket", camel="red")
    lines = previewed(table, ticket(table, 1, "red", None))
    assert "Nobody holds the red 5 ticket, but B" in " ".join(lines)


def test_a_ticket_that_was_given_by_hand_outlasts_the_turn_that_took_it(table):
    act(table, "ticket", camel="red")
    repair(table, ticket(table, 1, "red", "B"))
    edit(table, "replace", 0, action="ticket", camel="purple")
    held = [player.tickets for player in table.state.game.players]
    assert held == [(("purple", 5),), (("red", 5),), ()]


def test_the_preview_warns_when_a_legs_end_overtakes_its_recount(table):
    roll(table, *LEG[:4])
    repair(table, ticket(table, 1, "red", "C"))
    missed = {"action": "roll", "camel": "black", "value": 1}
    assert "whose end has now moved" in said_of(table, op="insert", action=missed, shift=True)


def test_a_pyramid_ticket_in_the_hand_is_never_taken_from_whoever_rolls_meanwhile(table):
    act(table, "roll", camel="red", value=1, player="C")
    lifted = change(table, "pyramid", leg=1, place=0, player=None)
    roll(table, "blue 1")
    assert draft(table, lifted).deals[0].pyramid == ["A", "C"]


def test_moves_count_on_top_of_a_repair_whose_die_still_lacks_its_ticket(table):
    entered = [
        change(table, "die", die="purple", inside=False),
        change(table, "camel", camel="yellow", space=2),
        ticket(table, 1, "blue", "C"),
    ]
    act(table, "ticket", camel="blue", player="A")
    act(table, "roll", camel="green", value=3, player="B")
    repair(table, *entered, change(table, "pyramid", leg=1, place=1, player="C"))
    game = table.state.game
    assert (game.position.unit("yellow")[0], game.player("A").tickets) == (5, (("blue", 3),))


@pytest.mark.parametrize(
    ("tapped", "taken", "op"),
    [
        ("red purple", "purple purple", "replace"),
        ("purple purple", "green purple purple", "insert"),
        ("red red purple purple", "red purple purple", "delete"),
    ],
)
def test_a_mistake_that_is_mended_by_hand_and_then_as_a_turn_is_mended_once(tapped, taken, op):
    start_game(table := PureTable(), "ABCD")
    start_game(true := PureTable(), "ABCD")
    for played, camels in ((table, tapped), (true, taken)):
        for camel in camels.split():
            act(played, "ticket", camel=camel)
    stacks = Draft.of(true.state.game).deals[1].tickets.items()
    repair(table, *(ticket(table, 1, c, who, n) for c, on in stacks for n, who in enumerate(on)))
    entry = {} if op == "delete" else {"action": "ticket", "camel": taken.split()[0]}
    edit(table, op, 0, True, **entry)
    assert table.state.game.players == true.state.game.players


def test_the_preview_lists_the_tickets_when_two_corrections_disagree(table):
    for camel in ("red", "blue"):
        act(table, "ticket", camel=camel)
    repair(table, ticket(table, 1, "red", None), ticket(table, 1, "purple", "A"))
    said = said_of(table, op="insert", action={"action": "ticket", "camel": "green"}, shift=True)
    assert said.startswith("The tickets of leg 1 were also put right by hand")
    assert "C: the blue 5 ticket." in said
    assert "stay as they were put" not in said


def test_the_preview_gives_the_order_of_a_pile_that_changes(table):
    for _ in "AB":
        act(table, "finish", pile="winner")
    gone = change(table, "remove_card", player="A", pile="winner", place=0)
    said = previewed(table, gone, change(table, "add_card", player="C", pile="winner"))
    assert any("from the first card played: B, C." in line for line in said)


@pytest.mark.parametrize("with_its_die", [False, True])
def test_a_leg_that_was_paid_by_hand_is_not_paid_again_when_its_last_roll_is_added(with_its_die):
    start_game(table := PureTable())
    start_game(true := PureTable())
    for played, rolls in ((table, LEG[:4]), (true, LEG)):
        act(played, "ticket", camel="green")
        roll(played, *rolls)
    out = change(table, "die", die="grey", inside=False)
    held = change(table, "pyramid", leg=1, place=4, player="C")
    repair(table, *[out, held] * with_its_die, change(table, "leg_state", state="pay"))
    edit(table, "insert", 5, True, action="roll", camel="black", value=1)
    game, wanted = table.state.game, true.state.game
    assert (game.leg, game.players, game.position) == (2, wanted.players, wanted.position)
    assert not history(table).provisional


def test_typing_every_balance_sets_nothing_else_and_clears_no_flag(table):
    act(table, "ticket", camel="green", player="B")
    repair(table, *(change(table, "money", player=name, amount=3) for name in "ABC"))
    edit(table, "insert", 0, True, action="ticket", camel="purple")
    assert table.state.game.player("A").tickets == (("purple", 5),)
    roll(table, *LEG, "red 1")
    edit(table, "delete", 3)
    repair(table, *(change(table, "money", player=name, amount=3) for name in "ABC"))
    assert history(table).provisional


@pytest.mark.parametrize(("typed", "cleared"), [("AB", False), ("ABC", True)])
def test_hidden_balances_are_vouched_for_only_once_all_are_typed(typed, cleared):
    start_game(table := PureTable(), hide_money=True)
    roll(table, *LEG, "red 1")
    edit(table, "delete", 0)
    sums = (change(table, "money", player=name, amount=7) for name in typed)
    repair(table, *sums, change(table, "vouch", on=True))
    assert history(table).provisional != cleared


def test_the_preview_says_that_a_turn_before_a_vouched_table_changes_nothing(table):
    repair(table, change(table, "vouch", on=True))
    said = said_of(table, op="insert", action={"action": "ticket", "camel": "green"})
    assert "changes no camel, ticket or balance" in said


def test_the_preview_of_a_late_card_points_to_the_missed_turn(table):
    card = {"action": "finish", "player": "C", "pile": "winner", "no_turn": True}
    assert "add it as a missed turn" in said_of(table, op="insert", action=card)


def test_touching_every_part_of_the_table_vouches_for_nothing(table):
    roll(table, *LEG[:4])
    moved = change(table, "camel", camel="yellow", space=9)
    sums = (change(table, "money", player=name, amount=7) for name in "ABC")
    turn = change(table, "player", role="turn", player="C")
    repair(table, moved, change(table, "leg_state", state="pay"), turn, *sums)
    edit(table, "insert", 4, action="roll", camel="black", value=1)
    assert (table.state.game.leg, table.state.game.money["A"]) == (2, 7)


def test_the_next_player_that_the_host_names_beats_a_count_of_both_legs_tickets(table):
    roll(table, *LEG)
    named = change(table, "player", role="turn", player="A")
    repair(table, ticket(table, 1, "green", "A"), ticket(table, 2, "red", "B"), named)
    assert table.state.game.turn == "A"


def test_the_preview_warns_when_a_leg_is_now_paid_before_its_camels_were_set(table):
    roll(table, *LEG[:4])
    fourth = last_serial(table)
    repair(table, change(table, "camel", camel="yellow", space=9))
    missed = {"action": "roll", "camel": "black", "value": 1}
    assert said_of(table, op="insert", turn=fourth, action=missed).startswith("Leg 1 is now paid")


def test_the_preview_lists_the_tickets_of_every_leg_that_it_guesses_at(table):
    act(table, "ticket", camel="red")
    roll(table, *LEG)
    act(table, "ticket", camel="red")
    repair(table, ticket(table, 1, "blue", "C"), ticket(table, 2, "blue", "C"))
    said = said_of(table, op="insert", action={"action": "ticket", "camel": "green"}, shift=True)
    assert "tickets of leg 1 were also" in said


def test_the_preview_names_whoever_a_typed_balance_keeps_a_correction_from(table):
    act(table, "ticket", camel="red")
    first = last_serial(table)
    roll(table, *LEG)
    repair(table, change(table, "money", player="A", amount=7))
    said = said_of(table, op="replace", turn=first, action={"action": "ticket", "camel": "green"})
    assert said.startswith("This would change the money of A, but")


def test_a_late_card_that_changes_pile_still_takes_no_turn(table):
    edit(table, "insert", 0, action="finish", player="C", pile="winner", no_turn=True)
    edit(table, "replace", 0, action="finish", pile="loser")
    assert (table.state.game.cards[0].pile, table.state.game.turn) == ("loser", "A")


def test_a_turned_card_that_changes_owner_is_asked_about_again(table):
    act(table, "finish", pile="winner")
    finish_race(table)
    send(table, commands.Reveal, card=0, camel="green")
    edit(table, "insert", 0, True, action="ticket", camel="green")
    assert [(card.player, card.camel) for card in table.state.game.cards] == [("B", None)]


def test_the_preview_warns_when_a_legs_end_drops_a_tile_that_was_laid_by_hand(table):
    roll(table, *LEG[:4])
    fourth = last_serial(table)
    repair(table, change(table, "tile", space=9, effect=1))
    missed = {"action": "roll", "camel": "black", "value": 1}
    assert "so they are dropped" in said_of(table, op="insert", turn=fourth, action=missed)


def test_no_shift_takes_a_roll_from_the_phone_that_confirmed_it(table):
    submit(table, commands.TakeSeat("B"), "phone")
    act(table, "ticket", camel="red")
    see(table, rolled("blue", 2))
    confirm(table, "phone")
    edit(table, "delete", 0, True)
    assert [action.player for action in history(table).actions] == ["B"]


@pytest.mark.parametrize("on", [False, True])
def test_the_tick_that_all_is_right_counts_as_it_shows_after_a_move(table, on):
    roll(table, *LEG, "red 1")
    edit(table, "delete", 0)
    entered = [change(table, "camel", camel="red", space=12), change(table, "vouch", on=True)]
    act(table, "ticket", camel="red")
    assert draft(table, *entered).vouched
    entered += [change(table, "vouch", on=False)] * (not on)
    assert any("check every balance" in line for line in previewed(table, *entered)) == on
    repair(table, *entered)
    assert history(table).provisional != on


def test_another_leg_can_be_gone_back_on_after_a_move(table):
    act(table, "ticket", camel="green")
    entered = [change(table, "camel", camel="red", space=12), change(table, "leg", number=4)]
    act(table, "ticket", camel="red")
    repair(table, *entered, change(table, "leg", number=1))
    game = table.state.game
    assert (game.leg, game.player("A").tickets) == (1, (("green", 5),))


def test_entries_on_both_sides_of_a_legs_end_are_warned_of(table):
    act(table, "tile", space=11, effect=1)
    roll(table, *LEG[:4])
    lifted = change(table, "tile", space=11, effect=0)
    assert not any("ended while" in line for line in previewed(table, lifted))
    roll(table, LEG[4])
    laid = change(table, "tile", space=10, effect=1)
    assert any("Leg 1 ended while" in line for line in previewed(table, lifted, laid))


def test_every_turn_that_goes_to_another_player_is_named(table):
    for camel in ("red", "red", "blue", "green", "yellow"):
        act(table, "ticket", camel=camel)
    said = said_of(table, op="delete", turn=history(table).actions[1].serial, shift=True)
    assert "They go: “A takes the green 5 ticket” to C." in said


def test_a_balance_that_is_typed_after_the_last_roll_is_not_dropped_in_silence(table):
    early = change(table, "money", player="B", amount=9)
    finish_race(table)
    with pytest.raises(CamelUpError, match="the race has ended"):
        repair(table, early, change(table, "money", player="A", amount=40))
    before = table.state.game.money["B"]
    repair(table, early)
    assert table.state.game.money["B"] == before + 6


def test_a_ticket_that_is_dealt_after_someone_came_asks_who_is_next(table):
    act(table, "ticket", camel="red")
    act(table, "join", player="D")
    assert any("B is still next" in one for one in previewed(table, ticket(table, 1, "green", "B")))
