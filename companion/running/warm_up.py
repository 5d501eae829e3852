"""Loads the solver, which is imported late because numba takes seconds on a Pi.

If it has to be compiled first, another process does that, so that the work holds neither our
interpreter nor our memory.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path

from companion import solver


def _may_be_cached() -> bool:
    """A guess that needs no numba, whose memory should not be held beside the compiler's."""
    source = Path(solver.__file__).with_name("kernels.py")
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folders = [Path(chosen)] if chosen else [source.parent, Path.home() / ".cache/numba"]
    indexes = (path for folder in folders for path in folder.rglob("kernels.*.nbi"))
    try:
        return any(path.stat().st_mtime >= source.stat().st_mtime for path in indexes)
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
    if _may_be_cached() and _loaded_from_cache():
        return True
    if not _compile(stop):
        return False
    from companion.engine.warm import warm

    warm()
    return True
