import threading

import pytest

from companion.table.eye import Eye
from companion.table.oracle import Oracle
from companion.table.state import State
from companion.table.teaching import Teaching
from companion.web.app import create_app
from companion.web.context import Parts


@pytest.fixture
def parts(table):
    oracle, eye = Oracle(table), Eye(table, None)
    return Parts(
        table,
        State(table, oracle, {}),
        oracle,
        eye,
        Teaching(table, eye),
        lambda: "http://localhost/",
    )


@pytest.fixture
def app(parts):
    return create_app(parts)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def solving(parts):
    stop = threading.Event()
    thread = threading.Thread(target=parts.oracle.run, args=(stop,))
    thread.start()
    assert parts.oracle._ready.wait(120)
    yield
    with parts.table.changing():
        stop.set()
    thread.join()
