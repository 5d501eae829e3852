"""`camelup serve` as a process of its own, as systemd runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress

from tests.games import START

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(address, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    with _DIRECT.open(address + path, data, timeout=20) as answer:
        return json.load(answer)


def start_game(address, players="ABC", **options):
    ask(address, "api/setup", {"edition": 2, "players": list(players), "options": options})
    for camel, space in START.items():
        ask(address, "api/setup/place", {"camel": camel, "space": space})
    return ask(address, "api/setup/start", {})


def command(folder, *flags, program=None):
    local = ["--host", "127.0.0.1", "--port", "0", "--data", str(folder)]
    return [*(program or [sys.executable, "-m", "companion.cli"]), "serve", *local, *flags]


@contextmanager
def serving(folder, *flags, program=None, **environment):
    """Yields the process and its address. Its solver's helper is in its process group."""
    with subprocess.Popen(
        command(folder, *flags, program=program),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
    ) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
