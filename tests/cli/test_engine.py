import json
import subprocess
import sys

import pytest

from companion.rules.knowledge import known_to
from companion.rules.record import Record, record_from, record_lines
from tests.engine.test_player import moments
from tests.games import random_game

COMMAND = [sys.executable, "-m", "companion.cli", "engine"]


def request(history):
    return [json.loads(line) for line in record_lines(known_to(Record(history), history.game.turn))]


@pytest.mark.parametrize("level", ([], ["--level", "1"]))
def test_each_request_gets_a_legal_answer_at_once_and_the_same_in_any_order(level):
    games = [request(one) for seed in (1, 2) for one in moments(random_game(seed), 25)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *level], **pipes) as engine:

        def answer(game):
            print(json.dumps(game), file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        answers = [answer(game) for game in games]
        assert [answer(game) for game in reversed(games)] == answers[::-1]
    assert engine.returncode == 0
    for game, move in zip(games, answers, strict=True):
        if move != {"action": "roll"}:
            assert len(record_from([*game, move]).history.steps) == len(game)


def test_a_bad_request_gets_an_error_and_the_engine_goes_on():
    whole = random_game(1)
    header = request(moments(whole, 1)[0])[0]
    bad = {
        b"no": "JSON",
        b"[]": "list",
        b"{}": "list",
        b"[1]": "entry 1",
        b'["' + b"x" * 3_000_000 + b'"]': "1 MB",
        json.dumps([header, {"action": "tile", "space": 1, "effect": 1}]).encode(): "entry 2",
        json.dumps([header | {"players": []}]).encode(): "no players",
        json.dumps(request(whole)).encode(): "over",
    }
    good = b"\xef\xbb\xbf" + json.dumps([header]).encode()
    done = subprocess.run(COMMAND, input=b"\r\n\r\n".join([*bad, good]), capture_output=True)
    *errors, move = map(json.loads, done.stdout.splitlines())
    for error, words in zip(errors, bad.values(), strict=True):
        assert words in error["error"]
    assert ("action" in move, done.returncode, done.stderr) == (True, 0, b"")
