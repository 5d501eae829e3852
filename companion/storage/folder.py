"""Claims a data folder, so that two tables never write to one."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from companion.table.errors import StorageError


def claim(folder: Path, held: ExitStack) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":  # where a folder cannot be locked
            import msvcrt

            handle = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
            held.callback(os.close, handle)
            try:
                msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
            except PermissionError:
                raise BlockingIOError from None
        else:
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            held.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise StorageError("disk.in_use", folder=str(folder)) from None
    except OSError as error:
        raise StorageError("disk.no_folder", folder=str(folder), detail=error.strerror) from None
