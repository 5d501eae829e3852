import subprocess
import sys
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

from calibration.profiles import Profiles
from companion.running.table import Table
from companion.storage.store import Store
from tests.tapping import Clock
from vision.networks import Networks

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """The solver is compiled once, and not by each worker."""
    if not hasattr(session.config, "workerinput"):
        subprocess.run([sys.executable, "-m", "companion.engine.warm"], check=True)


@contextmanager
def opened(folder):
    """A table with its store, but with no loop running and a clock that tests move by hand."""
    clock = Clock()
    with Store(folder) as store:
        table = Table(store, Profiles(folder), clock)
        table.clock, table.store, table.folder = clock, store, folder
        yield table


@pytest.fixture
def table(tmp_path):
    with opened(tmp_path) as table:
        yield table


@pytest.fixture(scope="session")
def networks():
    return Networks()
