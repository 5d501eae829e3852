"""Loads the solver, which is imported late because numba takes seconds on a Pi.

If it has to be compiled first, another process does that, so that the work holds neither our
interpreter nor our memory.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path

from companion.solver import sources


def is_cached() -> bool:
    """Found out without numba, whose memory should not be held beside the compiler's."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folders = (
        [Path(chosen)] if chosen else [Path(sources.__file__).parent, Path.home() / ".cache/numba"]
    )
    indexes = (path for folder in folders for path in folder.rglob("kernels.*.nbi"))
    try:
        return any(sources.digest().encode() in path.read_bytes() for path in indexes)
    except OSError:
        return False


def _loaded_from_cache() -> bool:
    from companion.engine.warm import warm_from_cache

    return warm_from_cache()


def _compile(stop: threading.Event) -> bool:
    with subprocess.Popen([sys.executable, "-P", "-m", "companion.engine.warm"]) as compiler:
        while compiler.poll() is None:
            if stop.wait(0.05):
                compiler.kill()
                return False
    return True


def warm_up(stop: threading.Event) -> bool:
    """False if it was stopped first."""
    if is_cached() and _loaded_from_cache():
        return True
    if not _compile(stop):
        return False
    from companion.engine.warm import warm

    warm()
    return True
