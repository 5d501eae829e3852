"""Stops glibc from hoarding freed memory. With any other C library this does nothing."""

import ctypes
import platform
import time

_M_ARENA_MAX = -8  # from malloc.h
_ARENAS = 2
_SECONDS_BETWEEN = 1.0


class Thrift:
    """Make one before starting threads, each of which would otherwise get a pool of its own."""

    def __init__(self) -> None:
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        self._due = 0.0
        if self._glibc:
            self._glibc.mallopt(_M_ARENA_MAX, _ARENAS)

    def give_back(self) -> None:
        """Return free pages to the system. Cheap enough to call at any rate."""
        if self._glibc and time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN
            self._glibc.malloc_trim(ctypes.c_size_t(0))
