"""Settings: a TOML file, overridden by flags. `systemd/camelup.toml` explains each one."""

import difflib
import os
import re
import tomllib
from argparse import Namespace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from companion.cli.files import read_text
from companion.hardware import system
from companion.messages import message
from companion.rules import parsing
from companion.rules.errors import Malformed
from companion.rules.parsing import at, shown, unwanted, wanting, whole
from companion.table.settings import Chosen, Fitted, Pin

FORMAT = 1
SYSTEM_FILE = Path("/etc/camelup/camelup.toml")
CAMERA_WORDS = ("auto", "pi", "demo", "none")

_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z"
_Line = Annotated[str, wanting("wanted.line", pattern=_ONE_LINE)]
_Gpio = Annotated[int, wanting("wanted.gpio", ge=2, le=27)] | None
_Side = Annotated[int, whole(240, 2304)]


class Settings(Struct, frozen=True):
    port: Annotated[int, whole(0, 65535)] = 8000
    host: _Line = "0.0.0.0"
    host_names: tuple[_Line, ...] = ()
    host_pin: Pin = ""
    data: _Line = ""
    profile: _Line = ""
    camera: Annotated[str, wanting("wanted.camera", min_length=1, pattern=_ONE_LINE)] = "auto"
    camera_size: Annotated[tuple[_Side, _Side], wanting("wanted.size")] = (640, 480)
    mains_hz: Literal[50, 60] = 50
    button_pin: _Gpio = 17
    led_pin: _Gpio = None
    buzzer_pin: _Gpio = None
    allow_shutdown: bool = False
    hotspot: bool = False
    hotspot_name: _Line = "CamelUp"
    hotspot_password: _Line = ""

    @property
    def data_folder(self) -> Path:
        """The demo has a folder of its own, to keep its games off the leaderboard."""
        home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        return _path(self.data) or home / ("camelup-demo" if self.camera == "demo" else "camelup")

    @property
    def profile_file(self) -> Path | None:
        return _path(self.profile)

    def fitted(self, chosen: Chosen, flagged: bool) -> Fitted:
        """The page's choices override the file's, but not a camera that was `flagged`."""
        own = {name: getattr(self, name) for name in Fitted._fields[2:]}
        fitted = Fitted(str(self.data_folder), system.is_a_pi(), **own)
        return fitted.under(structs.replace(chosen, camera=None) if flagged else chosen)


_TYPES = {field.name: field.type for field in structs.fields(Settings)}


def _path(text: str) -> Path | None:
    return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111


def _plain(key: str, value: object) -> object:
    """The one spelling of a value that the settings let people write in several ways."""
    word = value.strip().lower() if isinstance(value, str) else value
    if _TYPES[key] == _Gpio and (word == "none" or word is False):
        return None
    if key == "camera" and type(value) is int and not 0 <= value <= 99:
        raise unwanted(value, key, message("wanted.camera"))
    if key in ("camera", "host_pin") and type(value) is int:
        return str(value)
    if key == "camera" and isinstance(value, str):
        return word if word in CAMERA_WORDS else value.strip()
    return value


def _value(key: str, value: object, place: str) -> Any:
    if key not in _TYPES:
        guesses = difflib.get_close_matches(key, _TYPES, 1)
        code = "settings.misspelt" if guesses else "settings.unknown"
        raise Malformed(code, key=shown(key), guess="".join(guesses))
    return parsing.parse(_plain(key, value), _TYPES[key], place)


def _checked(settings: Settings) -> Settings:
    pins = [pin for pin in (settings.button_pin, settings.led_pin, settings.buzzer_pin) if pin]
    if len(set(pins)) < len(pins):
        raise Malformed("settings.same_pin")
    if settings.hotspot and not re.fullmatch(r"[ -~]{8,63}", settings.hotspot_password):
        raise Malformed("settings.hotspot_password")
    if settings.hotspot and not 1 <= len(settings.hotspot_name.encode()) <= 32:
        raise Malformed("settings.hotspot_name")
    return settings


def parse(text: str) -> Settings:
    try:
        given = parsing.any_case(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise Malformed("input.not_toml", detail=str(error)) from None
    found = parsing.parse(given.pop("format", FORMAT), Annotated[int, whole(1, 10**6)], "format")
    if found > FORMAT:
        raise Malformed("input.newer_format", found=found, known=FORMAT)
    return _checked(Settings(**{key: _value(key, value, key) for key, value in given.items()}))


def load(args: Namespace) -> Settings:
    """From --settings, else from the installer's file if it can be read, then from the flags."""
    path = args.settings or (SYSTEM_FILE if os.access(SYSTEM_FILE, os.R_OK) else None)
    with at(str(path)):
        settings = parse(read_text(path)) if path else Settings()
    flags = {
        key: _value(key, getattr(args, key), "--" + key.replace("_", "-"))
        for key in _TYPES
        if getattr(args, key, None) is not None
    }
    return _checked(structs.replace(settings, **flags))
