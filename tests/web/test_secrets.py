"""Two tables that differ in one secret look the same through every route, until it is told."""

import io
import json
import re
import threading
import zipfile
from contextlib import ExitStack

import pytest

from companion.table import commands
from companion.web.app import create_app
from companion.web.context import digest
from tests.conftest import opened
from tests.running import wait_for
from tests.tapping import act, edit, finish_race, roll, start_game, submit, undo
from tests.web.conftest import parts_of

STACKS = {"13": ["blue"], "3": ["red", "green", "yellow", "purple"], "9": ["black", "white"]}
CARD = {"action": "finish", "pile": "loser", "camel": "blue"}
# Routes that change nothing, though they are no GET.
QUESTIONS = [
    (
        "/api/repair/draft",
        {"game": 1, "changes": [{"change": "money", "player": "A", "amount": 1}]},
    ),
    (
        "/api/repair/preview",
        {
            "game": 1,
            "changes": [{"change": "remove_card", "player": "A", "pile": "winner", "place": 0}],
        },
    ),
    (
        "/api/edit/preview",
        {"op": "insert", "index": 5, "action": {"action": "roll", "camel": "blue", "value": 3}},
    ),
    ("/api/edit/preview", {"op": "insert", "index": 3, "action": CARD}),
    ("/api/edit/preview", {"op": "delete", "index": 0}),
    ("/api/edit/preview", {"op": "delete", "index": 1}),
    ("/api/what-if", {"edition": 2, "stacks": STACKS}),
]
BY_CHANCE = rb'"(boot|revision|started|identity)": ?("[^"]*"|\d+)'


def content(answer):
    with answer:
        if answer.mimetype == "text/event-stream":
            return next(text for text in answer.response if text.startswith(b"data:"))
        if answer.mimetype == "application/zip":
            archive = zipfile.ZipFile(io.BytesIO(answer.data))
            return b"".join(map(archive.read, archive.namelist()))
        return answer.data


class Evening:
    """A's phone plays a card. The table and B's phone are the ones who look."""

    def __init__(self, folder):
        self._folder, self._running = folder, ExitStack()
        self.restart()

    def restart(self):
        self.close()
        self.table = table = self._running.enter_context(opened(self._folder))
        parts, odds = parts_of(table)
        solver = threading.Thread(target=odds.run, args=(threading.Event(),))
        solver.start()
        self._running.callback(solver.join)
        self._running.callback(table.snapshots.publish, closed=True)
        assert odds.ready.wait(120)
        self.app = create_app(parts)

    def close(self):
        self._running.close()

    def device(self, seat=None):
        client = self.app.test_client(use_cookies=False)
        client.environ_base["REMOTE_ADDR"] = "192.168.1.20"  # not the table's own computer
        if seat:
            client.environ_base["HTTP_COOKIE"] = f"seat={seat}"
        return client

    def seen(self):
        table = self.table
        wait_for(table, lambda: not (odds := table.snapshots.latest.odds) or odds.public.sharp)
        rules = [rule for rule in self.app.url_map.iter_rules() if "GET" in rule.methods]
        paths = [
            re.sub(r"<int\b[^>]*>", "1", rule.rule) for rule in rules if rule.endpoint != "static"
        ]
        assert not any("<" in path for path in paths)
        answers = {(who, path): self.device(who).get(path) for who in (None, "B") for path in paths}
        for number, (path, body) in enumerate(QUESTIONS):
            answers[number, path] = self.device().post(
                path, json=body | {"version": table.state.version}
            )
        assert all(answer.status_code < 500 for answer in answers.values())
        return {key: re.sub(BY_CHANCE, b"", content(answer)) for key, answer in answers.items()}


def through_a_game(folder, camel, balance):
    """What is seen at each moment, and what A sees of their own."""
    evening = Evening(folder)
    try:
        table = evening.table
        start_game(table, cards="phones", odds="shown", hints=True, hide_money=True)
        for name in "AB":
            submit(table, commands.TakeSeat(name), digest(name))
        edit(table, "insert", 0, action="match", stacks=STACKS, money={"A": balance})
        act(table, "finish", digest("A"), pile="winner", camel=camel)
        act(table, "finish", digest("B"), pile="winner", camel="red")
        roll(table, "blue 2")
        act(table, "ticket", camel="green")
        moments = {"in the race": evening.seen()}
        finish_race(table)
        moments["at the finish"] = evening.seen()
        undo(table)
        moments["after an undo"] = evening.seen()
        finish_race(table)
        evening.restart()
        moments["after a restart"] = evening.seen()
        own = evening.device("A").get("/api/seat/state").json["seat"]
        told = evening.device().post("/api/ceremony", json={}).json
        evening.restart()
        return moments, own, told, evening.device().get("/api/state").json
    finally:
        evening.close()


@pytest.fixture(scope="module")
def blue(tmp_path_factory):
    return through_a_game(tmp_path_factory.mktemp("blue"), "blue", 0)


@pytest.mark.parametrize(("camel", "balance"), [("purple", 0), ("blue", 9)])
def test_nothing_that_others_see_depends_on_a_colour_or_a_balance(blue, tmp_path, camel, balance):
    moments, own, told, _ = through_a_game(tmp_path, camel, balance)
    for moment, seen in moments.items():
        assert {key for key in seen if seen[key] != blue[0][moment][key]} == set(), moment
    assert own != blue[1] and told["game"]["money"] != blue[2]["game"]["money"]


def test_the_cards_become_known_one_by_one_and_a_restart_goes_on_from_there(blue):
    moments, own, told, restarted = blue
    waiting = json.loads(moments["after a restart"][None, "/api/games"].replace(b",,", b","))
    assert (waiting["games"][0]["winners"], own["money"]) == ([], 0)
    assert [event["type"] for event in told["events"]] == ["noticed", "card_turned"]
    for state, running in (told, True), (restarted, False):
        assert [card["camel"] for card in state["game"]["cards"]] == ["blue", None]
        assert (state["ceremony"], state["game"]["money"]["A"]) == (
            {"shown": 1, "running": running},
            8,
        )
