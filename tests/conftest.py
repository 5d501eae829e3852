import pytest
from hypothesis import HealthCheck, settings

from calibration.shelf import Shelf
from companion.table.store import Store
from companion.table.table import Table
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


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def table(tmp_path):
    with Store(tmp_path) as store:
        yield Table(store, Shelf(tmp_path), Clock())


@pytest.fixture(scope="session")
def networks():
    return Networks()
