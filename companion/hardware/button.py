"""The GPIO button: bouncing edges in; one press or one hold out."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any, Literal

from companion.hardware.pins import open_device

# All in seconds.
HOLD = 2.0
_LONGEST_PRESS = 1.2  # longer was a hold that was let go too soon, and meant the opposite
_SETTLED = 0.025  # released for this long, the bouncing is over
_DOUBLE_PRESS = 0.4
_GLITCH = 0.01  # the driver drops shorter pulses, such as a long wire picks up
_RETRY = 10.0
_FROM_THE_START = 5.0  # no impatient press during a boot lasts this long

Gesture = Literal["press", "hold"]


class Gestures:
    """Tells presses from holds, given the edges and the time. A press counts on release."""

    def __init__(self) -> None:
        self._down_at: float | None = None
        self._up_at: float | None = None
        self._held = False
        self._last_press = -_DOUBLE_PRESS

    @property
    def idle(self) -> bool:
        return self._down_at is None

    def edge(self, down: bool, now: float) -> None:
        if down and self._down_at is None:
            self._down_at, self._held = now, False
        self._up_at = None if down else now

    def poll(self, now: float) -> Gesture | None:
        down_at, up_at = self._down_at, self._up_at
        if down_at is None:
            return None
        if not self._held and (now if up_at is None else up_at) - down_at >= HOLD:
            self._held = True
            return "hold"
        if up_at is None or now - up_at < _SETTLED:
            return None
        self._down_at = None
        if up_at - down_at > _LONGEST_PRESS or down_at - self._last_press < _DOUBLE_PRESS:
            return None
        self._last_press = up_at
        return "press"


class Button:
    """A switch between a GPIO pin and ground."""

    def __init__(
        self,
        pin: int,
        on_down: Callable[[], None],
        on_gesture: Callable[[Gesture], None],
        on_status: Callable[[str | None], None],
        on_held_from_the_start: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_held_from_the_start = on_held_from_the_start
        self._pin, self._on_status = pin, on_status
        self._on_down, self._on_gesture = on_down, on_gesture

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                device = open_device("Button", self._pin, bounce_time=_GLITCH)
            except OSError as error:
                self._on_status(str(error))
                stop.wait(_RETRY)
                continue
            with device:
                self._listen(device, stop)

    def _listen(self, device: Any, stop: threading.Event) -> None:
        # An exception would kill the driver's one callback thread, so the callbacks only queue.
        edges: queue.SimpleQueue[tuple[bool, float]] = queue.SimpleQueue()
        device.when_pressed = lambda: edges.put((True, time.monotonic()))
        device.when_released = lambda: edges.put((False, time.monotonic()))
        stuck = f"the button on GPIO {self._pin} is held down or wired wrongly"
        self._on_status(stuck if device.is_pressed else None)
        gestures, held_since = Gestures(), time.monotonic() if device.is_pressed else None
        while not stop.is_set():
            try:
                down, now = edges.get(timeout=0.2 if gestures.idle else 0.004)
            except queue.Empty:
                self._pass_on(gestures, time.monotonic())
            else:
                if held_since is not None and now - held_since >= _FROM_THE_START:
                    self._on_held_from_the_start()
                held_since = None
                self._pass_on(gestures, now)
                if down and gestures.idle:
                    self._on_down()
                gestures.edge(down, now)
                self._on_status(None)

    def _pass_on(self, gestures: Gestures, now: float) -> None:
        while gesture := gestures.poll(now):
            self._on_gesture(gesture)
