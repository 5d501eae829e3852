import sys
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.hardware import pins


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({11: "pinctrl-bcm2712", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_button_is_opened_on_the_headers_chip(monkeypatch, tmp_path, labels, chip):
    for number, label in labels.items():
        (tmp_path / f"gpiochip{number}").write_text(label)
    opened = []
    lgpio = SimpleNamespace(LGPIOFactory=lambda chip: opened.append(chip) or MockFactory())
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", lgpio)
    monkeypatch.setattr(pins, "_DEVICES", tmp_path)
    monkeypatch.setattr(pins, "_label", lambda device: device.read_text())
    monkeypatch.setattr(Device, "pin_factory", None)
    with pins.open_device("Button", 17), pins.open_device("LED", 27):
        assert opened == [chip]


def test_a_file_that_is_no_chip_has_no_label(monkeypatch, tmp_path):
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(pins, "_DEVICES", tmp_path)
    assert pins.header_chip() is None
