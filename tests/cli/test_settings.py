import json
import re
import tomllib
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given

from companion.cli import settings
from companion.rules.errors import Malformed
from tests.junk import damaged

TEMPLATE = (Path(__file__).parents[2] / "systemd/camelup.toml").read_text()
EVERYTHING = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", TEMPLATE))


def toml(data):
    return "\n".join(f"{json.dumps(key)} = {json.dumps(value)}" for key, value in data.items())


def test_the_installers_file_explains_every_setting():
    assert set(EVERYTHING) == {"format", *settings.Settings.__struct_fields__}
    assert settings.parse(toml(EVERYTHING)).led_pin == 27


def test_flags_override_a_file_as_people_save_it(tmp_path):
    (tmp_path / "s").write_bytes(
        b'\xef\xbb\xbfPort = 80\r\n\r\ncamera = "DEMO"\r\nbutton_pin = 4\r\n'
    )
    chosen = settings.load(Namespace(settings=tmp_path / "s", button_pin="none"))
    assert (chosen.port, chosen.camera, chosen.button_pin) == (80, "demo", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("buton_pin = 4", "is it button_pin"),
        ("button_pin = 40", "from 2 to 27"),
        ("led_pin = 17", "different pins"),
        ("hotspot = true", "hotspot_password must be"),
        ('hotspot = "yes"', "true or false"),
        ('host_pin = "12"', "4 to 12 digits"),
        ("format = 2", "newer camelup"),
        ("port = 80\ncamera = demo", "line 2"),
    ],
)
def test_a_bad_setting_is_named(text, message):
    with pytest.raises(Malformed, match=message):
        settings.parse(text)


@given(damaged(EVERYTHING))
def test_damaged_settings_are_refused_or_usable(data):
    with suppress(Malformed):
        chosen = settings.parse(toml(data) if isinstance(data, dict) else repr(data))
        assert 0 <= chosen.port <= 65535
