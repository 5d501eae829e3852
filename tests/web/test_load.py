"""Nothing may starve a tap. How long things take is measured in benchmarks/load.py."""

import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import islice

import pytest

from companion.engine import grading
from companion.engine.warm import warm
from companion.rules.record import Record
from companion.running import analysis, odds, warm_up
from companion.solver import report
from companion.table.errors import Refused
from companion.web import limits, server
from tests.games import random_game
from tests.process import ask
from tests.rules.test_record import POSITION
from tests.running import running
from tests.tapping import choose, put_on_table, start_game


def connected(stack, service, request):
    connection = stack.enter_context(socket.socket())
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", service.port))
    connection.sendall(request)
    return connection


def test_what_ifs_beyond_a_few_are_refused_at_once(app, odds_loop, monkeypatch):
    finish = threading.Event()
    odds_loop.ready.set()
    monkeypatch.setattr(report, "whole_answer", lambda *_, **__: finish.wait(30))
    monkeypatch.setattr("companion.running.lanes._PATIENCE", 30)
    with ThreadPoolExecutor(12) as pool:
        asked = [
            pool.submit(app.test_client().post, "/api/what-if", json=POSITION) for _ in range(12)
        ]
        early = [a.result().status_code for a in islice(as_completed(asked), 12 - analysis.PLACES)]
        finish.set()
    assert set(early) == {429}
    assert sum(a.result().status_code == 200 for a in asked) == analysis.PLACES


def test_half_sent_requests_make_way_for_a_whole_one(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 20)
    with running(tmp_path) as service, ExitStack() as stack:
        oldest, *_ = [connected(stack, service, b"POST /api/press HTT") for _ in range(50)]
        assert ask(service.address(), "healthz")["ok"]
        assert oldest.recv(1) == b""


def test_streams_that_nobody_reads_give_up_their_places(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_UNREAD_FOR", 0.1)
    request = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with running(tmp_path) as service, ExitStack() as stack:
        start_game(service.table)
        for _ in range(limits.MOST_STREAMS):
            assert connected(stack, service, request).recv(12).endswith(b"200")
        for _ in range(5000):
            choose(service.table)
            with ExitStack() as one:
                if connected(one, service, request).recv(12).endswith(b"200"):
                    return
    pytest.fail("the places were never freed")


@pytest.mark.usefixtures("solving")
def test_a_review_stops_when_its_page_leaves_and_is_then_worked_out_only_once(
    table, parts, monkeypatch
):
    put_on_table(table, Record(random_game(2, edition=1, players=3)))
    decided, decide = [], grading.graded
    monkeypatch.setattr(grading, "graded", lambda *step: decided.append(1) or decide(*step))
    with pytest.raises(Refused):
        parts.analysis.review(1, abandoned=lambda: len(decided) == 3)
    assert len(decided) == 3
    first, again = (parts.analysis.review(1, lambda: False) for _ in range(2))
    assert (again, len(decided)) == (first, 3 + len(first.timeline) - 1)


def test_the_chart_of_a_long_game_shows_only_its_latest_moves(monkeypatch):
    history = random_game(1)
    whole = odds._charted(history)
    monkeypatch.setattr(odds, "MOST_CHART_POINTS", 5)
    assert (whole[0], odds._charted(history)) == (history.start, whole[-5:])


def test_no_compiler_is_started_once_the_cache_is_warm(monkeypatch):
    warm()
    monkeypatch.setattr(subprocess, "Popen", lambda *_: pytest.fail("it was started"))
    assert warm_up.warm_up(threading.Event())
