"""A Wi-Fi network of the Pi's own, through NetworkManager.

It never takes over a radio that is connected, so it cannot cut off someone who is logged in over
Wi-Fi. Its profile lives in memory only, so each boot tries the known networks first.
"""

import os
import re
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from companion.hardware import hotspot_log

ADDRESS = "10.42.0.1"
_PROFILE = "camelup-hotspot"
_LOOKS, _BETWEEN_LOOKS = 15, 2.0  # half a minute for a known network to connect
_MOST_LOOKS = 45  # while it is still trying one
_TRIES = 3
_CHANNELS = (6, 1, 11)  # left to itself, NetworkManager may choose 13, which many countries forbid
_COUNTRY = "set the Wi-Fi country (sudo raspi-config, Localisation Options) and restart"


def _nmcli(*arguments: str) -> str:
    done = subprocess.run(
        ["nmcli", *arguments],
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | {"LC_ALL": "C"},
    )
    if done.returncode:
        raise OSError(done.stderr.strip() or "nmcli failed")
    return done.stdout


def _radios() -> dict[str, str]:
    rows = (
        line.split(":") for line in _nmcli("-t", "-f", "DEVICE,TYPE,STATE", "device").splitlines()
    )
    return {row[0]: row[2] for row in rows if row[1] == "wifi"}


def radio_trouble() -> str | None:
    """Why no hotspot could start now. On a Pi the radio is off until it has a country."""
    try:
        radios, switched_on = _radios(), _nmcli("-t", "radio", "wifi").strip() != "disabled"
    except OSError as error:
        return f"NetworkManager does not answer ({error})"
    if not radios:
        return "this computer has no Wi-Fi"
    if not switched_on or all(state == "unavailable" for state in radios.values()):
        return f"the Wi-Fi radio is off; {_COUNTRY}"
    return None


def start_if_alone(name: str, password: str, wait: Callable[[float], None] = time.sleep) -> str:
    """Returns what happened. Raises OSError, and keeps the reason, if the hotspot cannot start."""
    try:
        if _joins_a_network(wait):
            return "Wi-Fi is connected, so no hotspot is needed."
        if trouble := radio_trouble():
            raise OSError(trouble)
        _add_profile(name, password)
        _bring_up(wait)
    except OSError as error:
        hotspot_log.note(str(error).replace(password, "the password"))
        raise
    hotspot_log.note(None)
    return f'Started the hotspot "{name}" at {ADDRESS}.'


def _joins_a_network(wait: Callable[[float], None]) -> bool:
    for look in range(_MOST_LOOKS):
        radios = _radios()
        if any(state.startswith("connected") for state in radios.values()):
            return True
        if look >= _LOOKS and not any(state.startswith("connecting") for state in radios.values()):
            break
        wait(_BETWEEN_LOOKS)
    return False


def _quietest_channel() -> int:
    """A network is heard up to four channels from its own."""
    heard = re.findall(r"(\d+):(\d+)", _nmcli("-t", "-f", "CHAN,SIGNAL", "device", "wifi", "list"))
    return min(_CHANNELS, key=lambda own: sum(int(s) for at, s in heard if abs(int(at) - own) < 5))


def _add_profile(name: str, password: str) -> None:
    if _PROFILE in _nmcli("-t", "-f", "NAME", "connection").splitlines():
        _nmcli("connection", "delete", _PROFILE)
    profile = {
        "type": "wifi",
        "con-name": _PROFILE,
        "ifname": next(iter(_radios())),
        "ssid": name,
        "connection.autoconnect": "no",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi.channel": str(_quietest_channel()),
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        # The Pi's driver mishandles protected management frames, and with them WPA3.
        "wifi-sec.pmf": "disable",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.psk": password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{ADDRESS}/24",
    }
    _nmcli("connection", "add", "save", "no", *(part for pair in profile.items() for part in pair))


def _bring_up(wait: Callable[[float], None]) -> None:
    for _ in range(_TRIES - 1):
        with suppress(OSError):
            _nmcli("connection", "up", _PROFILE)
            return
        wait(_BETWEEN_LOOKS)
    _nmcli("connection", "up", _PROFILE)
