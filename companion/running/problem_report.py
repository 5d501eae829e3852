"""The problem report: a zip file from which a bad moment can be replayed. See docs/formats.md."""

import io
import json
import platform
import zipfile
from bisect import bisect_right
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from typing import Any

import cv2

from companion.messages import english
from companion.running.table import Table
from vision import avi
from vision.die import Die
from vision.fitted import FITTED
from vision.recorder import RATE, Clip, Recorder, Still
from vision.watcher import Event, Gone, Several

FORMAT = 1
_PACKAGES = ("camelup-companion", "numpy", "picamera2", "gpiozero", "flask")
_MOST_CLIP_BYTES = 8_000_000

Json = dict[str, Any]


def _versions() -> Json:
    found = {"python": platform.python_version(), "system": platform.platform()}
    found |= {"opencv": cv2.__version__, "reader": FITTED.network}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found


def _die_json(die: Die) -> Json:
    reading = {"camel": die.camel, "value": die.value, "confidence": round(die.confidence, 4)}
    reading |= {"sure": die.sure, "doubt": die.doubt and english(die.doubt), "spot": die.spot}
    return reading | {"quality": asdict(die.quality), "balance": asdict(die.balance)}


def _dice_of(event: Event) -> list[Die]:
    if isinstance(event, Several):
        return list(event.dice.values())
    return [] if isinstance(event, Gone) else [event.die]


def _evenly(clip: Clip) -> list[Still]:
    """One still for each tick of the film's clock, from as far back as the size allows."""
    times = [still.time for still in clip.stills]
    ticks = (times[0] + (n + 0.5) / RATE for n in range(round((times[-1] - times[0]) * RATE) + 1))
    stills = [clip.stills[bisect_right(times, tick) - 1] for tick in ticks]
    size = sum(len(still.jpeg) for still in stills)
    while size > _MOST_CLIP_BYTES and len(stills) > 1:
        size -= len(stills.pop(0).jpeg)
    return stills


def _clip_json(name: str, clip: Clip, stills: list[Still], how: str) -> Json:
    began = stills[0].time
    return {
        "file": name,
        "replay": f"camelup watch {name} {how}",
        "events": [
            {"time": round(time - began, 3), "event": type(event).__name__.lower()}
            | {"dice": [_die_json(die) for die in _dice_of(event)]}
            for time, event in clip.events
            if time >= began
        ],
        "metadata": [still.metadata for still in stills],
    }


def _write(archive: zipfile.ZipFile, table: Table, recorder: Recorder, health: Json) -> None:
    def add(name: str, content: bytes | str) -> None:
        # The default date is 1980: a Pi's clock may be wrong, or earlier than a zip file allows.
        archive.writestr(zipfile.ZipInfo(name), content)

    edition, files, clips = table.state.edition, table.profiles.files(), []
    profile = f"profile-{edition}.json"
    how = f"--profile {profile}" if profile in files else f"--edition {edition}"
    for name, clip in recorder.clips().items():
        stills = _evenly(clip)
        add(f"{name}.avi", avi.film([still.jpeg for still in stills], clip.size, RATE))
        clips.append(_clip_json(f"{name}.avi", clip, stills, how))
    for name, content in files.items():
        add(f"corrections/{name}" if name[0].isdigit() else name, content)
    about = {
        "kind": "camelup report",
        "format": FORMAT,
        "edition": edition,
        "versions": _versions(),
    }
    add("report.json", json.dumps(about | health | {"clips": clips}, default=str))


def pack(table: Table, recorder: Recorder, devices: Json, findings: list[Json]) -> bytes:
    """It holds nothing of the game or the settings, so no card, name or password."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        _write(archive, table, recorder, {"devices": devices, "doctor": findings})
    return packed.getvalue()
