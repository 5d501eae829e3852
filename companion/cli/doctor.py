"""`camelup doctor`: check each part, and say what to do about each failure."""

import json
import shutil
import socket
import sqlite3
import sys
import tempfile
import urllib.request
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib import metadata
from typing import Any

import cv2
import numpy as np

from calibration import storage
from companion.archive.archive import chosen_in
from companion.cli import doctor_camera
from companion.cli.finding import Finding
from companion.cli.settings import Settings, load
from companion.files import read_if_there
from companion.hardware import hotspot, hotspot_log, system
from companion.hardware.pins import open_device
from companion.running.warm_up import is_cached
from companion.storage.documents import unsealed
from companion.storage.games import SETTINGS
from companion.table.settings import Fitted
from vision.drawing.table import Placed, demo_table
from vision.errors import VisionError
from vision.profile import Profile
from vision.reader import Reader

Json = dict[str, Any]

_LEAST_FREE = 50_000_000  # bytes
_ADVICE = {
    "camera": "Check its cable, and choose it in Menu, Camera and dice.",
    "button": "Check its wires against docs/hardware.md. Until then, tap the page instead.",
}


def _running_table(settings: Settings) -> Json | None:
    host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(system.page_address(host, settings.port) + "healthz", timeout=2) as answer:
            health = json.load(answer)
    except (OSError, ValueError):
        return None
    return health if isinstance(health, dict) and {"camera", "button"} <= health.keys() else None


def _as_reported(fitted: Fitted, health: Json) -> Iterator[Finding]:
    """A running table holds the camera and the button, so it is asked about them."""
    for device, off in (("camera", fitted.camera == "none"), ("button", not fitted.button_pin)):
        status = health[device]
        if off and not status["ok"]:
            yield Finding(device, "skipped", "switched off in the settings")
        elif status["ok"]:
            yield Finding(device, "ok", "the running table is using it")
        elif device == "camera" and fitted.camera == "auto" and not fitted.on_a_pi:
            yield Finding(device, "skipped", status["problem"])
        elif device == "button" and not fitted.on_a_pi:
            yield Finding(device, "skipped", "this is no Pi, so the space bar is the button")
        else:
            yield Finding(device, "FAILED", status["problem"], _ADVICE[device])
    faults = health["camera"].get("faults", {})
    yield from (doctor_camera.fault_finding(*fault) for fault in faults.items())
    for check in ("colour order", "focus"):
        if check not in faults:
            advice = "To check it, stop the table first. On a Pi: sudo systemctl stop camelup"
            yield Finding(check, "skipped", "not checked while the table is running", advice)


def of_signals(problems: dict[str, str | None]) -> Iterator[Finding]:
    for part, problem in problems.items():
        if problem:
            yield Finding(part, "FAILED", problem, "Choose another pin for it under Advanced.")
        else:
            yield Finding(part, "ok", "its pin is in use")


def _button(pin: int | None, seconds: float) -> Finding:
    if pin is None:
        return Finding("button", "skipped", "switched off in the settings")
    wiring = f"Wire a normally open switch between GPIO {pin} and ground; see docs/hardware.md."
    try:
        device = open_device("Button", pin)
    except OSError as error:
        advice = 'Install python3-lgpio and join the group gpio, or set button_pin = "none".'
        return Finding("button", "FAILED", str(error), advice)
    with device:
        if device.is_pressed:
            return Finding("button", "FAILED", "it reads as held down", wiring)
        if seconds <= 0:
            return Finding(
                "button", "ok", f"GPIO {pin} is free", "To try the switch itself, add --wait 10."
            )
        print("Press the button now.", file=sys.stderr)
        if device.wait_for_press(seconds):
            return Finding("button", "ok", "a press arrived")
    return Finding("button", "FAILED", "no press arrived", wiring)


def _storage(settings: Settings) -> Finding:
    folder = settings.data_folder
    database = folder / "games.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        free = shutil.disk_usage(folder).free
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
        if database.exists():
            with closing(
                sqlite3.connect(database.resolve().as_uri() + "?mode=ro", uri=True)
            ) as games:
                if games.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise sqlite3.DatabaseError("it failed its check")
        for path in filter(None, (*folder.glob("profile-?.json"), settings.profile_file)):
            storage.load(path)
    except OSError as error:
        advice = "Free space, or run as the folder's owner. A card gone read-only is worn out."
        return Finding("storage", "FAILED", f"{folder}: {error.strerror}", advice)
    except (sqlite3.DatabaseError, VisionError) as error:
        detail = f"{database}: {error}" if isinstance(error, sqlite3.Error) else str(error)
        return Finding(
            "storage",
            "FAILED",
            detail,
            "Restart the table: it heals or sets aside what is damaged.",
        )
    if free < _LEAST_FREE:
        return Finding("storage", "FAILED", f"only {free // 10**6} MB are free", "Free some space.")
    return Finding("storage", "ok", f"{folder}, {free // 10**6} MB free")


def _network(settings: Settings, running: bool) -> Finding:
    if not running:
        try:
            family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
            socket.create_server((settings.host, settings.port), family=family).close()
        except PermissionError:
            pass  # only the service may use a low port
        except OSError as error:
            detail = f"cannot listen on port {settings.port}: {error.strerror}"
            return Finding(
                "network", "FAILED", detail, "Choose another port or host in the settings."
            )
    if not system.addresses():
        return Finding(
            "network",
            "FAILED",
            "not on any network",
            "Join a Wi-Fi network, or set hotspot = true.",
        )
    return Finding("network", "ok", system.page_address(settings.host, settings.port))


def _hotspot(settings: Settings) -> Iterator[Finding]:
    if not settings.hotspot:
        return
    if trouble := hotspot.radio_trouble():
        yield Finding("hotspot", "FAILED", trouble, "Until then, the Pi has no Wi-Fi of its own.")
    elif reason := hotspot_log.last_failure():
        advice = "To try again, boot the Pi out of reach of its known Wi-Fi."
        yield Finding("hotspot", "FAILED", f"when last needed, it did not start: {reason}", advice)
    else:
        yield Finding("hotspot", "ok", "the radio is on")


def _versions(say: Callable[[str], object]) -> Finding:
    """Versions matter only in whether they work together, so this reads a die and solves a leg."""
    found = f"camelup {metadata.version('camelup-companion')}, Python {sys.version.split()[0]}"
    found += f", numpy {np.__version__}, OpenCV {cv2.__version__}"
    try:
        from companion.engine.warm import warm

        if not is_cached():
            say("Compiling the solver. This happens once, and on a Pi takes some minutes.")
        warm()
        image = demo_table(2).photograph(np.random.default_rng(0), [Placed("red", 2, 320, 240)])
        if [die.face for die in Reader(Profile(2)).read(image)] != [("red", 2)]:
            raise ValueError("a rendered die was misread")
    except Exception as error:  # mismatched libraries fail in any way they like
        return Finding("versions", "FAILED", f"{found}: {error}", "Run the installer again.")
    return Finding(
        "versions",
        "ok",
        f"{found}, numba {metadata.version('numba')}, Flask {metadata.version('flask')}",
    )


def _all_but_devices(
    settings: Settings, running: bool, say: Callable[[str], object]
) -> Iterator[Finding]:
    yield _storage(settings)
    yield _network(settings, running)
    yield from _hotspot(settings)
    yield _versions(say)


def of_running_table(
    settings: Settings, fitted: Fitted, health: Json, say: Callable[[str], object] = str
) -> Iterator[Finding]:
    yield from _as_reported(fitted, health)
    yield from _all_but_devices(settings, True, say)


def _findings(args: Namespace) -> Iterator[Finding]:
    settings, say = load(args), partial(print, file=sys.stderr)
    chosen = chosen_in(unsealed(read_if_there(settings.data_folder / "games" / SETTINGS)))
    fitted = settings.fitted(chosen, args.camera is not None)
    if health := _running_table(settings):
        yield from of_running_table(settings, fitted, health, say)
        return
    yield from doctor_camera.examine(fitted)
    yield _button(settings.button_pin, args.wait)
    yield from _all_but_devices(settings, False, say)


def doctor(args: Namespace) -> int:
    failed = False
    for finding in _findings(args):
        advice = f"\n{'':23}{finding.advice}" if finding.advice else ""
        plain = f"{finding.result:9}{finding.check:14}{finding.detail}{advice}"
        print(json.dumps(finding._asdict()) if args.json else plain, flush=True)
        failed |= finding.result == "FAILED"
    return int(failed)
