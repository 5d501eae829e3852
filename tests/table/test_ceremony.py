from companion.table import commands
from companion.web.views.state import ceremony_view
from tests.tapping import act, finish_race, press, send, start_game, submit, undo, wait


def ended_with_secret_cards(table):
    start_game(table, cards="phones")
    for name in "AB":
        submit(table, commands.TakeSeat(name), name)
        act(table, "finish", name, pile="winner", camel="red")
    finish_race(table)


def shown_now(table):
    ceremony = ceremony_view(table.state)
    return ceremony and ceremony.shown


def shown_as_time_passes(table, steps):
    shown = []
    for _ in range(steps):
        wait(table, 2)
        shown.append(shown_now(table))
    return shown


def test_secret_cards_wait_for_a_press_and_then_turn_one_by_one(table):
    ended_with_secret_cards(table)
    assert shown_as_time_passes(table, 3) == [0, 0, 0]
    press(table)
    submit(table, commands.TurnCards())  # a second tap hurries nothing
    assert [shown_now(table), *shown_as_time_passes(table, 3)] == [1, 2, None, None]


def test_a_race_that_is_undone_and_ended_again_begins_its_ceremony_afresh(table):
    ended_with_secret_cards(table)
    submit(table, commands.TurnCards(at_once=True))
    assert shown_now(table) is None
    undo(table)
    finish_race(table)
    assert shown_now(table) == 0


def test_the_podium_waits_a_moment_after_the_last_paper_card(table):
    start_game(table)
    act(table, "finish", pile="loser")
    finish_race(table)
    send(table, commands.Reveal, card=0, camel="red")
    assert [shown_now(table), *shown_as_time_passes(table, 1)] == [1, None]
