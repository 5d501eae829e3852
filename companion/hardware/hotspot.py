"""A Wi-Fi network of the Pi's own, through NetworkManager.

It never takes over a radio that is connected, so it cannot cut off someone who is logged in over
Wi-Fi. Its profile lives in memory only, so each boot tries the known networks first.
"""

import os
import subprocess
import time
from collections.abc import Callable

ADDRESS = "10.42.0.1"
_PROFILE = "camelup-hotspot"
_LOOKS, _BETWEEN_LOOKS = 15, 2.0  # half a minute for a known network to connect
_MOST_LOOKS = 45  # while it is still trying one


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


def start_if_alone(name: str, password: str, wait: Callable[[float], None] = time.sleep) -> str:
    """Returns what happened. Raises OSError if NetworkManager refuses."""
    for look in range(_MOST_LOOKS):
        radios = _radios()
        if any(state.startswith("connected") for state in radios.values()):
            return "Wi-Fi is connected, so no hotspot is needed."
        if look >= _LOOKS and not any(state.startswith("connecting") for state in radios.values()):
            break
        wait(_BETWEEN_LOOKS)
    if not radios:
        raise OSError("this computer has no Wi-Fi")
    if _PROFILE in _nmcli("-t", "-f", "NAME", "connection").splitlines():
        _nmcli("connection", "delete", _PROFILE)
    profile = {
        "type": "wifi",
        "con-name": _PROFILE,
        "ifname": next(iter(radios)),
        "ssid": name,
        "connection.autoconnect": "no",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.psk": password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{ADDRESS}/24",
    }
    _nmcli("connection", "add", "save", "no", *(part for pair in profile.items() for part in pair))
    _nmcli("connection", "up", _PROFILE)
    return f'Started the hotspot "{name}" at {ADDRESS}.'
