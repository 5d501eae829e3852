import threading

import pytest

from companion.rules.entries import TicketEntry
from companion.table import commands
from companion.table.errors import Stale
from tests.conftest import opened
from tests.dice import rolled
from tests.tapping import act, confirm, history, see, start_game, submit


def test_people_tapping_at_once_make_one_action(table):
    start_game(table)
    command, refusals = commands.Act(table.state.version, TicketEntry("red")), []

    def tap():
        try:
            submit(table, command)
        except Stale as refusal:
            refusals.append(str(refusal))

    threads = [threading.Thread(target=tap) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(history(table).steps), len(refusals)) == (1, 7)
    assert "A takes the red 5 ticket" in refusals[0]


def test_readers_see_the_old_state_while_the_disk_is_slow_and_do_not_wait(table):
    start_game(table)
    writing, written, save = threading.Event(), threading.Event(), table.store.save
    table.store.save = lambda *change: (writing.set(), written.wait(30), save(*change))
    tap = threading.Thread(target=act, args=(table, "ticket"), kwargs={"camel": "red"})
    tap.start()
    assert writing.wait(30)
    assert table.snapshots.publish(button_problem=None).state.live.history.steps == ()
    written.set()
    tap.join()
    assert (len(history(table).steps), table.snapshots.latest.button_problem) == (1, None)


def test_a_roll_is_offered_whatever_the_disk_does_and_outlasts_a_restart(tmp_path):
    with opened(tmp_path) as table:
        start_game(table)
        table.store.save = lambda _: pytest.fail("the offer waited for the disk")
        see(table, rolled("blue", 3))
        assert len(table.state.offers) == 1
    with opened(tmp_path) as table:
        confirm(table, camel="red")
        assert [(one.camel, one.value) for one in history(table).actions] == [("red", 3)]
