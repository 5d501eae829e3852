import threading

from companion.rules.entries import TicketEntry
from companion.table import commands
from companion.table.errors import Stale
from tests.tapping import act, history, start_game, submit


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
