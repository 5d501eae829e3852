import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.cli.doctor import of_signals
from companion.hardware.button import Gestures
from companion.hardware.pins import open_device
from companion.hardware.signals import Signals


def gestures(*edges):
    """What a button makes of edges at these milliseconds, alternately down and up."""
    machine, found = Gestures(), []
    for now in range(6000):
        found.append(machine.poll(now / 1000))
        if now in edges:
            machine.edge(edges.index(now) % 2 == 0, now / 1000)
    return [gesture for gesture in found if gesture]


@pytest.mark.parametrize(
    ("edges", "wanted"),
    [
        ((0, 5, 10, 15, 20, 150), ["press"]),
        ((0, 60), ["press"]),
        ((0, 1100), ["press"]),
        ((0, 1900), []),  # a hold that was let go too soon
        ((0, 90, 95, 100, 110, 115), ["press"]),
        ((0, 2500, 2505, 2510, 2520, 2530), ["hold"]),
        ((0, 900, 910, 2200), ["hold"]),
        ((0, 5500), ["hold"]),
        ((0, 80, 250, 330), ["press"]),
        ((0, 80, 800, 880), ["press", "press"]),
    ],
)
def test_however_it_bounces_a_gesture_counts_once(edges, wanted):
    assert gestures(*edges) == wanted


def test_a_pin_that_cannot_be_used_says_why():
    Device.pin_factory = MockFactory()
    with open_device("Button", 17), pytest.raises(OSError, match=r"GPIO 17 cannot be used.*in use"):
        open_device("Button", 17)


def test_the_led_is_steady_for_an_offer_and_the_buzzer_sounds_once_for_each_change(monkeypatch):
    Device.pin_factory = MockFactory()
    beeps = []
    monkeypatch.setattr("gpiozero.Buzzer.beep", lambda _, on, off, times: beeps.append(times))
    signals = Signals(27, 22)
    for mood, confirmed in (("ready", 0), ("unsure", 0), ("unsure", 0), ("ready", 1), ("offer", 1)):
        signals.show(mood, confirmed)
    assert Device.pin_factory.pin(27).state == 1
    assert beeps == [3, 1, 1]
    signals.close()


def test_a_signal_whose_pin_cannot_be_used_fails_its_check():
    Device.pin_factory = MockFactory()
    with open_device("Button", 22):
        signals = Signals(27, 22)
    found = [(one.check, one.result) for one in of_signals(signals.problems)]
    assert found == [("LED", "ok"), ("Buzzer", "FAILED")]
    signals.close()
