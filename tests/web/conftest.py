import threading

import pytest

from companion.running.analysis import Analysis
from companion.running.camera import CameraLoop
from companion.running.odds import OddsLoop
from companion.running.teaching import Teacher
from companion.web.app import create_app
from companion.web.context import Parts
from companion.web.views.state import Presenter


@pytest.fixture
def odds_loop(table):
    return OddsLoop(table.snapshots)


@pytest.fixture
def parts(table, odds_loop):
    camera, analysis = CameraLoop(table, None), Analysis(table.snapshots, odds_loop)
    presenter = Presenter(can_shut_down=False, clock=table.clock)
    return Parts(
        table, presenter, analysis, camera, Teacher(table, camera), lambda: "http://localhost/"
    )


@pytest.fixture
def app(parts):
    return create_app(parts)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def solving(table, odds_loop):
    thread = threading.Thread(target=odds_loop.run, args=(threading.Event(),))
    thread.start()
    assert odds_loop.ready.wait(120)
    yield
    table.snapshots.publish(closed=True)
    thread.join()
