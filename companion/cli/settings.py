"""Settings: a TOML file, overridden by flags. `systemd/camelup.toml` explains each one."""

import difflib
import os
import re
import tomllib
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.cli.files import read_text
from companion.rules.errors import Malformed
from companion.rules.fields import at, boolean, integer, keyed, sequence, shown

FORMAT = 1
SYSTEM_FILE = Path("/etc/camelup/camelup.toml")
CAMERA_WORDS = ("auto", "pi", "demo", "none")


@dataclass(frozen=True)
class Settings:
    port: int = 8000
    host: str = "0.0.0.0"
    host_names: tuple[str, ...] = ()
    host_pin: str = ""
    data: Path | None = None
    profile: Path | None = None
    camera: str = "auto"
    camera_size: tuple[int, int] = (640, 480)
    mains_hz: int = 50
    button_pin: int | None = 17
    led_pin: int | None = None
    buzzer_pin: int | None = None
    allow_shutdown: bool = False
    hotspot: bool = False
    hotspot_name: str = "CamelUp"
    hotspot_password: str = ""

    @property
    def data_folder(self) -> Path:
        """The demo has a folder of its own, to keep its games off the leaderboard."""
        home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        return self.data or home / ("camelup-demo" if self.camera == "demo" else "camelup")


def _text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise Malformed(f"{what} must be one line of text in quotes; not {shown(value)}")
    return value


def _path(value: object, what: str) -> Path | None:
    return Path(os.path.expanduser(_text(value, what))) if value != "" else None  # noqa: PTH111


def _gpio(value: object, what: str) -> int | None:
    if value is False or str(value).strip().lower() == "none":
        return None
    return integer(value, f'{what} (a GPIO number, or "none")', 2, 27)


def _camera(value: object, what: str) -> str:
    text = str(integer(value, what, 0, 99)) if type(value) is int else _text(value, what).strip()
    if not text:
        raise Malformed(f"{what} must be {', '.join(CAMERA_WORDS)}, a USB index or a video file")
    return text.lower() if text.lower() in CAMERA_WORDS else text


def _size(value: object, what: str) -> tuple[int, ...]:
    if len(sequence(value, what)) != 2:
        raise Malformed(f"{what} must be a width and a height, such as [640, 480]")
    return tuple(integer(side, what, 240, 2304) for side in sequence(value, what))


def _mains(value: object, what: str) -> int:
    if value not in (50, 60, "50", "60"):
        raise Malformed(f"{what} must be 50 or 60; not {shown(value)}")
    return integer(value, what, 50, 60)


def _pin(value: object, what: str) -> str:
    text = str(value) if type(value) is int else _text(value, what)
    if not re.fullmatch(r"([0-9]{4,12})?", text):
        raise Malformed(f"{what} must be 4 to 12 digits, or empty")
    return text


_READERS: dict[str, Callable[[Any, str], Any]] = {
    "port": lambda value, what: integer(value, what, 0, 65535),
    "host": _text,
    "host_names": lambda value, what: tuple(_text(name, what) for name in sequence(value, what)),
    "host_pin": _pin,
    "data": _path,
    "profile": _path,
    "camera": _camera,
    "camera_size": _size,
    "mains_hz": _mains,
    "button_pin": _gpio,
    "led_pin": _gpio,
    "buzzer_pin": _gpio,
    "allow_shutdown": boolean,
    "hotspot": boolean,
    "hotspot_name": _text,
    "hotspot_password": _text,
}


def _checked(settings: Settings) -> Settings:
    pins = [pin for pin in (settings.button_pin, settings.led_pin, settings.buzzer_pin) if pin]
    if len(set(pins)) < len(pins):
        raise Malformed("button_pin, led_pin and buzzer_pin must be different pins")
    if settings.hotspot and not re.fullmatch(r"[ -~]{8,63}", settings.hotspot_password):
        raise Malformed("hotspot_password must be 8 to 63 plain letters, digits or signs")
    if settings.hotspot and not 1 <= len(settings.hotspot_name.encode()) <= 32:
        raise Malformed("hotspot_name must be 1 to 32 bytes long")
    return settings


def parse(text: str) -> Settings:
    try:
        given = keyed(tomllib.loads(text), "the settings")
    except (ValueError, RecursionError) as error:
        raise Malformed(f"not valid TOML: {error}") from None
    if integer(given.pop("format", FORMAT), "format", 1, 10**6) > FORMAT:
        raise Malformed(f"its format needs a newer camelup; this one reads {FORMAT}")
    for key in sorted(given.keys() - _READERS.keys()):
        guess = "".join(f"; is it {near}?" for near in difflib.get_close_matches(key, _READERS, 1))
        raise Malformed(f"there is no setting {shown(key)}{guess}")
    return _checked(Settings(**{key: _READERS[key](value, key) for key, value in given.items()}))


def load(args: Namespace) -> Settings:
    """From --settings, else from the installer's file if it can be read, then from the flags."""
    path = args.settings or (SYSTEM_FILE if os.access(SYSTEM_FILE, os.R_OK) else None)
    with at(str(path)):
        settings = parse(read_text(path)) if path else Settings()
    flags = {
        key: read(getattr(args, key), "--" + key.replace("_", "-"))
        for key, read in _READERS.items()
        if getattr(args, key, None) is not None
    }
    return _checked(replace(settings, **flags))
