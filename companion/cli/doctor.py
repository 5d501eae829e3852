"""`camelup doctor`: check each part, and say what to do about each failure."""

import json
import shutil
import socket
import sqlite3
import sys
import tempfile
import urllib.request
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from importlib import metadata
from typing import Literal, NamedTuple

import cv2
import numpy as np

from calibration import aiming, storage
from companion.cli.service import choose_camera
from companion.cli.settings import Settings, load
from companion.hardware import system
from companion.hardware.button import open_device
from companion.rules.fields import Json
from vision.cameras import Frame
from vision.cameras.demo import DemoCamera
from vision.drawing.table import Placed, demo_table
from vision.errors import VisionError
from vision.faces import Array
from vision.profile import Profile
from vision.reader import Reader

_FRAMES_TO_SETTLE = 40
_LEAST_FREE = 50_000_000  # bytes
_STOP_FIRST = "stop the table first: sudo systemctl stop camelup"


class Finding(NamedTuple):
    check: str
    result: Literal["ok", "FAILED", "skipped"]
    detail: str
    advice: str = ""


def _running_table(settings: Settings) -> Json | None:
    host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(system.page_address(host, settings.port) + "healthz", timeout=2) as answer:
            health = json.load(answer)
    except (OSError, ValueError):
        return None
    return health if isinstance(health, dict) and {"camera", "button"} <= health.keys() else None


def _as_reported(health: Json) -> Iterator[Finding]:
    """A running table holds the camera and the button, so it is asked about them."""
    for device in ("camera", "button"):
        status = health[device]
        if status["ok"]:
            yield Finding(device, "ok", "the running table is using it")
        else:
            yield Finding(device, "FAILED", status["problem"], f"To look closer, {_STOP_FIRST}")
    for check in ("colour order", "focus"):
        yield Finding(check, "skipped", "the table is running", f"To check it, {_STOP_FIRST}")


def _camera(settings: Settings) -> Iterator[Finding]:
    frame: Frame | None = None
    try:
        camera = choose_camera(settings)
        if camera is None:
            yield Finding("camera", "skipped", "switched off in the settings")
            return
        if isinstance(camera, DemoCamera):
            camera.throw(2, [("red", 2)])
        with camera:
            for _ in range(_FRAMES_TO_SETTLE):
                frame = camera.read() or frame
    except VisionError as error:
        advice = (
            "Power off and reseat the ribbon at both ends, then try: rpicam-hello --list-cameras"
        )
        usb = "Plug it in, close other programs that use it, and check `camera` in the settings."
        yield Finding(
            "camera", "FAILED", str(error), advice if settings.camera in ("auto", "pi") else usb
        )
    if frame:
        yield from _picture(frame.image)


def _picture(image: Array) -> Iterator[Finding]:
    dice = Reader(Profile(2)).read(image)
    advice = aiming.advice(image, dice)
    size = f"{image.shape[1]} by {image.shape[0]} pixels"
    yield Finding(
        "camera", "FAILED" if advice["exposure"] else "ok", size, advice["exposure"] or ""
    )
    lay_one = "Lay only the red die (first edition: orange) under the camera and run this again."
    if len(dice) != 1:
        yield Finding("colour order", "skipped", f"{len(dice)} dice are in view", lay_one)
    elif dice[0].look[0] > dice[0].look[1] + 0.3:
        yield Finding("colour order", "ok", "a red or orange die looks red or orange")
    else:
        swapped = (
            f"{lay_one} If you did, red and blue are swapped: please report the camera's model."
        )
        yield Finding("colour order", "FAILED", f"the die looks {dice[0].body}", swapped)
    if not dice:
        yield Finding("focus", "skipped", "no die is in view", lay_one)
    elif fault := advice["size"] or advice["focus"]:
        yield Finding("focus", "FAILED", "the dice are not clear", fault)
    else:
        yield Finding("focus", "ok", f"sharp, with edges of {dice[0].spot.edge:.0f} pixels")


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
        for path in filter(None, (*folder.glob("profile-?.json"), settings.profile)):
            storage.load(path)
    except OSError as error:
        advice = "Free space, or run as the folder's owner. A card gone read-only is worn out."
        return Finding("storage", "FAILED", f"{folder}: {error.strerror}", advice)
    except (sqlite3.DatabaseError, VisionError) as error:
        detail = f"{database}: {error}" if isinstance(error, sqlite3.Error) else str(error)
        return Finding(
            "storage", "FAILED", detail, "Restart the table: it sets a damaged file aside."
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


def _versions() -> Finding:
    """Versions matter only in whether they work together, so this reads a die and solves a leg."""
    found = f"camelup {metadata.version('camelup-companion')}, Python {sys.version.split()[0]}"
    found += f", numpy {np.__version__}, OpenCV {cv2.__version__}"
    try:
        from companion.solver.warm import warm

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


def doctor(args: Namespace) -> int:
    settings = load(args)
    health = _running_table(settings)
    devices = (
        _as_reported(health)
        if health
        else [*_camera(settings), _button(settings.button_pin, args.wait)]
    )
    findings = [*devices, _storage(settings), _network(settings, bool(health)), _versions()]
    for finding in findings:
        advice = f"\n{'':23}{finding.advice}" if finding.advice else ""
        plain = f"{finding.result:9}{finding.check:14}{finding.detail}{advice}"
        print(json.dumps(finding._asdict()) if args.json else plain)
    return int(any(finding.result == "FAILED" for finding in findings))
