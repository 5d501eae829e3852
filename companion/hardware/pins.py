"""Opens GPIO pins on the right chip. gpiozero tries only 0 and 4; a Pi 5's may be 15."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

_DEVICES = Path("/dev")
_GET_CHIP_INFO = 0x8044B401  # from linux/gpio.h: a name and a label of 32 bytes each, and a count
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm")  # a Pi 5's first, since it has others too


def _label(device: Path) -> str:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), device.open("rb") as chip:
            return fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(68))[32:64].split(b"\0")[0].decode()
    return ""


def header_chip() -> int | None:
    """The number of the chip behind the 40-pin header."""
    labels = {
        int(device.name.removeprefix("gpiochip")): _label(device)
        for device in _DEVICES.glob("gpiochip[0-9]*")
    }
    found = (n for start in _HEADER_LABELS for n in sorted(labels) if labels[n].startswith(start))
    return next(found, None)


def open_device(kind: str, pin: int, **options: Any) -> Any:
    """A gpiozero device by its class's name. Raises OSError, with the cause, if there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # it warns of each driver that it tries
            import gpiozero

            ours_to_choose = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() == "lgpio"
            unset = gpiozero.Device.pin_factory is None
            if ours_to_choose and unset and (chip := header_chip()) is not None:
                with suppress(ImportError):  # without lgpio, gpiozero may have another driver
                    from gpiozero.pins.lgpio import LGPIOFactory

                    gpiozero.Device.pin_factory = LGPIOFactory(chip=chip)
            return getattr(gpiozero, kind)(pin, **options)
    except Exception as error:  # each pin driver has errors of its own
        no_pins = type(error).__name__ == "BadPinFactory"
        cause = "this computer has no GPIO pins, or no driver for them" if no_pins else error
        raise OSError(f"GPIO {pin} cannot be used: {cause}") from None
