"""An optional LED and buzzer, for those who are not looking at the page."""

import logging
from typing import Any, Literal

from companion.hardware.pins import open_device

log = logging.getLogger(__name__)

Mood = Literal["ready", "offer", "unsure"]

# Seconds on and off. The LED repeats its pattern; the buzzer sounds it as often as given.
_BLINKS = {"ready": (0.05, 2.0), "unsure": (0.12, 0.12)}  # an offer is a steady light
_BEEPS = {"offer": (0.04, 0.0, 1), "unsure": (0.08, 0.08, 3), "confirmed": (0.2, 0.0, 1)}


class Signals:
    def __init__(self, led_pin: int | None, buzzer_pin: int | None) -> None:
        self.problems: dict[str, str | None] = {}  # for each part that is said to be fitted
        self._led, self._buzzer = self._open("LED", led_pin), self._open("Buzzer", buzzer_pin)
        self.pins = led_pin, buzzer_pin
        self._mood: Mood | None = None
        self._confirmed = 0

    def _open(self, kind: str, pin: int | None) -> Any:
        if pin is None:
            return None
        try:
            self.problems[kind] = None
            return open_device(kind, pin)
        except OSError as error:
            log.warning("no %s: %s", kind, error)
            self.problems[kind] = str(error)
            return None

    def show(self, mood: Mood, last_roll: int) -> None:
        """Call often: only a change has any effect. `last_roll` differs for each confirmed roll."""
        confirmed = last_roll != self._confirmed
        if mood == self._mood and not confirmed:
            return
        self._mood, self._confirmed = mood, last_roll
        if self._led and mood in _BLINKS:
            self._led.blink(*_BLINKS[mood])
        elif self._led:
            self._led.on()
        beep = _BEEPS.get("confirmed" if confirmed else mood)
        if self._buzzer and beep:
            self._buzzer.beep(*beep)

    def close(self) -> None:
        for device in filter(None, (self._led, self._buzzer)):
            device.close()
