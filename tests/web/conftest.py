import threading

import pytest

from companion.running.analysis import Analysis
from companion.running.camera import CameraLoop
from companion.running.equipment import Equipment
from companion.running.odds import OddsLoop
from companion.running.past_games import PastGames
from companion.running.teaching import Teacher
from companion.table.settings import Fitted
from companion.web.app import create_app
from companion.web.context import Parts
from companion.web.views.state import Presenter


def parts_of(table):
    """What the routes work with, and the solver's loop, which has not been started."""
    odds_loop, camera = OddsLoop(table.snapshots), CameraLoop(table, None)
    analysis, teacher = Analysis(table.snapshots, odds_loop), Teacher(table, camera)
    presenter = Presenter(can_shut_down=False, clock=table.clock)
    equipment = Equipment(table, camera, Fitted(str(table.folder), button_pin=17))
    others = (camera, teacher, PastGames(table), equipment, lambda: "http://localhost/")
    return Parts(table, presenter, analysis, *others), odds_loop


@pytest.fixture
def assembled(table):
    return parts_of(table)


@pytest.fixture
def parts(assembled):
    return assembled[0]


@pytest.fixture
def odds_loop(assembled):
    return assembled[1]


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
