"""Writing files so that a power cut leaves no part of one. It knows nothing else of ours."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """It lasts once the folder has been synced too. Raises OSError."""
    unfinished = path.with_name(path.name + ".part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
        raise


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def read_if_there(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Rename a file to a name that nothing has."""
    names = (path.with_name(f"{path.name}.{why}-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))
