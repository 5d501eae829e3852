"""`camelup card`: makes a freshly written card install the companion at its first boot."""

import html
import re
import secrets
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from string import Template

import segno
from segno.helpers import make_wifi

from companion.cli import packaging, settings
from companion.cli.files import read_text
from companion.hardware.hotspot import ADDRESS
from companion.hardware.system import page_address
from companion.rules.errors import Malformed
from companion.rules.parsing import at

_OURS = "camelup/first-boot.sh"  # our vendor-data names it
_PAGE = "camelup-print-me.html"
_LAST_WITHOUT_CLOUD_INIT = "2025-10-01"
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


def _text(boot: Path, name: str) -> str:
    with at(name):
        return read_text(boot / name) if (boot / name).is_file() else ""


def _has_key(yaml: str, key: str) -> bool:
    return bool(re.search(rf"(?m)^\s*{key}\s*:", yaml))


def _check(boot: Path) -> None:
    """Raises Malformed unless this card's first boot will read what we write."""

    def has(*names: str) -> bool:
        return any((boot / name).is_file() for name in names)

    made = re.match(r"Raspberry Pi reference (\d{4}-\d\d-\d\d)", _text(boot, "issue.txt"))
    vendor_data = _text(boot, "vendor-data")
    faults = {
        "command.no_such_drive": not boot.is_dir(),
        "command.not_a_card": not (has("cmdline.txt") and has("config.txt")),
        "command.other_system": not made,
        "command.old_image": not has("user-data") or (made and made[1] <= _LAST_WITHOUT_CLOUD_INIT),
        "command.32_bits": has("kernel.img", "kernel7.img", "kernel7l.img"),
        "command.old_imager": has("firstrun.sh"),
        # The first boot grows the system's partition, and takes that word away.
        "command.booted": "resize" not in _text(boot, "cmdline.txt").split()
        or has("camelup-log.txt"),
        "command.own_boot_commands": _has_key(_text(boot, "user-data"), "bootcmd")
        or (vendor_data.strip() and _OURS not in vendor_data),
    }
    for code in (code for code, found in faults.items() if found):
        raise Malformed(code)


def _settings_file(boot: Path, template: str) -> str:
    """One that is there already stays, so that a page that was printed is still right."""
    with suppress(Malformed):
        if settings.parse(kept := _text(boot, "camelup/camelup.toml")).hotspot:
            return kept.replace("\r\n", "\n")
    password = "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(10))
    return template.replace("choose-a-password", password).replace("# hotspot =", "hotspot =")


def _page(template: str, chosen: settings.Settings, home: str, away: str) -> str:
    name, password = chosen.hotspot_name, chosen.hotspot_password
    words = {"home": home, "away": away, "wifi": name, "password": password}
    codes = {
        "home_code": segno.make(home, micro=False),
        "away_code": segno.make(away, micro=False),
        "wifi_code": make_wifi(name, password, "WPA"),
    }
    return Template(template).substitute(
        {key: html.escape(text) for key, text in words.items()}
        | {key: code.svg_inline(omitsize=True) for key, code in codes.items()}
    )


def _write(boot: Path, files: dict[str, bytes]) -> None:
    try:
        (boot / "camelup").mkdir(exist_ok=True)
        for older in boot.glob("camelup/*.whl"):
            older.unlink()
        for name, content in files.items():
            (boot / name).write_bytes(content)
    except OSError as error:
        raise Malformed("command.card_not_written", detail=str(error.strerror)) from None


def card(args: Namespace) -> None:
    boot: Path = args.folder
    with at(str(boot)):
        _check(boot)
        ours = packaging.installer_files()
        ours["camelup.toml"] = _settings_file(boot, ours["camelup.toml"])
        chosen = settings.parse(ours["camelup.toml"])
        named = re.search(r"(?m)^hostname: *[\"']?([\w-]+)", _text(boot, "user-data"))
        name = named[1] if named else "raspberrypi"
        home, away = (page_address(host, chosen.port) for host in (f"{name}.local", ADDRESS))
        page, trigger = (
            _page(ours.pop("print-me.html"), chosen, home, away),
            ours.pop("vendor-data"),
        )
        wheel_name, wheel = packaging.wheel()
        files = {f"camelup/{file}": text.encode() for file, text in ours.items()}
        files |= {f"camelup/{wheel_name}": wheel, _PAGE: page.encode()}
        _write(boot, files | {"vendor-data": trigger.encode()})  # last, since it sets all this off
        network, cmdline = _text(boot, "network-config"), _text(boot, "cmdline.txt")
    print(f'The Pi is called "{name}". At home, its page will be at {home}')
    print(f'Elsewhere it starts the Wi-Fi "{chosen.hotspot_name}", with the password')
    print(f"{chosen.hotspot_password}, and its page is at {away}")
    print(f"Print {boot / _PAGE}, which has their codes.")
    print("Then eject the card, put it in the Pi and plug in. The first start needs the internet.")
    if not _has_key(network, "wifis"):
        print("Imager was given no Wi-Fi, so plug in a network cable for the first start.")
    if not _has_key(network, "regulatory-domain") and "ieee80211_regdom" not in cmdline:
        print("Imager was given no country, so the Pi's own Wi-Fi will stay off.")
        print("To play away from home, write the card again with one, and run this again.")
