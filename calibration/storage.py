"""Profiles as versioned JSON files. See docs/formats.md."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from vision.balance import NO_CAST, if_strong
from vision.errors import VisionError
from vision.faces import CAMELS, VALUES, Array
from vision.networks import FEATURES, Spot
from vision.profile import Example, Profile
from vision.sighting import Area

FORMAT = 1
MOST_BYTES = 2_000_000
MOST_EXAMPLES = 100
SMALLEST_AREA = 0.1


class Damaged(VisionError):
    """A stored file that no version of this program could read."""


def write_safely(path: Path, content: bytes) -> None:
    """A power cut leaves the old file or the new one, never a part."""
    unfinished = path.with_name(path.name + ".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
        if os.name == "posix":
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        raise VisionError(f"{path}: cannot be written ({error.strerror})") from None


def read_if_there(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that nothing has."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def read_document(path: Path, kind: str) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise VisionError(f"{path}: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise Damaged(f"{path}: over {MOST_BYTES // 10**6} MB, too large for a {kind}")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Damaged(f"{path}: not a {kind}, or cut short ({error})") from None
    if (
        not isinstance(data, dict)
        or data.get("kind") != kind
        or type(data.get("format")) is not int
    ):
        raise Damaged(f"{path}: not a {kind}")
    if data["format"] > FORMAT:
        raise VisionError(f"{path}: format {data['format']} needs a newer camelup")
    return data


def _numbers(value: Any, length: int, what: str, lowest: float = -1e5) -> Array:
    plain = isinstance(value, list) and all(
        type(n) in (int, float) and lowest <= n < 1e5 for n in value
    )
    if not plain or len(value) != length:
        raise ValueError(f'"{what}" must be {length} numbers')
    return np.array(value, float)


def _face(camel: Any, value: Any, edition: int) -> tuple[str, int]:
    if camel not in CAMELS[edition] or value not in VALUES:
        raise ValueError(f"a face that edition {edition} does not have")
    return camel, int(value)


def parse_area(value: Any) -> Area:
    """Raises ValueError."""
    left, top, right, bottom = _numbers(value, 4, "area").tolist()
    if (
        min(left, top) < 0
        or max(right, bottom) > 1
        or min(right - left, bottom - top) < SMALLEST_AREA
    ):
        raise ValueError("the area must lie in the picture and be at least a tenth of it each way")
    return left, top, right, bottom


def parse_edition(value: Any) -> int:
    if value not in tuple(CAMELS):
        raise ValueError('"edition" must be 1 or 2')
    return int(value)


def example_json(example: Example) -> dict[str, Any]:
    arrays = {
        name: getattr(example, name).round(4).tolist() for name in ("camels", "look", "features")
    }
    face = {"camel": example.camel, "value": example.value, "read_as": example.read_as}
    return face | arrays | ({"network": example.network} if example.network else {})


def parse_example(data: Any, edition: int) -> Example:
    read_camel, read_value = data["read_as"]
    return Example(
        *_face(data["camel"], data["value"], edition),
        _face(read_camel, read_value, edition),
        _numbers(data["camels"], len(CAMELS[edition]), "camels", lowest=0),
        _numbers(data["look"], 3, "look"),
        _numbers(data["features"], FEATURES, "features"),
        str(data["network"]) if "network" in data else None,
    )


def damage(path: Path, error: Exception) -> Damaged:
    cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
    return Damaged(f"{path}: damaged ({cause})")


def save(profile: Profile, path: Path) -> None:
    data = {
        "kind": "camelup profile",
        "format": FORMAT,
        "edition": profile.edition,
        "area": profile.area,
        "table": None if profile.table is None else profile.table.round(4).tolist(),
        "decoys": [{"spot": spot, "camel": c, "value": v} for spot, c, v in profile.decoys],
        "taught": [example_json(example) for example in profile.taught],
        **({"swapped": True} if profile.swapped else {}),
        **({"cast": profile.cast} if profile.cast != NO_CAST else {}),
    }
    write_safely(path, json.dumps(data).encode())


def load(path: Path) -> Profile:
    data = read_document(path, "camelup profile")
    try:
        edition = parse_edition(data["edition"])
        taught = [parse_example(example, edition) for example in data["taught"]]
        if taught and {example.camel for example in taught} != set(CAMELS[edition]):
            raise ValueError("some dice were taught and others not")
        if len(taught) > MOST_EXAMPLES:
            raise ValueError(f"more than {MOST_EXAMPLES} examples")
        return Profile(
            edition,
            taught,
            _numbers(data["table"], 3, "table") if taught else None,
            parse_area(data["area"]),
            [
                (
                    Spot(*_numbers(d["spot"], 3, "spot", lowest=-100)),
                    *_face(d["camel"], d["value"], edition),
                )
                for d in data["decoys"]
            ],
            data.get("swapped") is True,
            if_strong(_numbers(data.get("cast", [0, 0]), 2, "cast").clip(-2, 2)),
        )
    except (KeyError, TypeError, ValueError) as error:
        raise damage(path, error) from None
