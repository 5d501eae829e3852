import pytest

from tests.tapping import PureTable, start_game


@pytest.fixture
def table():
    table = PureTable()
    start_game(table)
    return table
