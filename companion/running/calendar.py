"""The date. A Pi without a network has none, and the service may not set its clock."""

from collections.abc import Callable
from datetime import datetime, timedelta


class Calendar:
    """This computer's date while its clock is synchronised, and otherwise the tablet's."""

    def __init__(self, is_synchronised: Callable[[], bool] = lambda: True) -> None:
        self._is_synchronised, self._offset = is_synchronised, timedelta()

    def told(self, now: datetime) -> None:
        """As the clock on the wall has it."""
        self._offset = now - datetime.now()

    def now(self) -> datetime:
        is_behind = self._offset and not self._is_synchronised()
        return datetime.now() + (self._offset if is_behind else timedelta())
