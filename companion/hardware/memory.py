"""Stops glibc from hoarding freed memory. With any other C library this does nothing."""

import ctypes
import platform
import time

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_TUNING = {
    _M_ARENA_MAX: 2,
    # Left alone, this grows until scratch pictures come from the heap and leave holes in it.
    _M_MMAP_THRESHOLD: 2 << 20,
    # Fixing that one also stops this from growing, and every frame would shrink the heap.
    _M_TRIM_THRESHOLD: 4 << 20,
}
_SECONDS_BETWEEN = 1.0


class Thrift:
    """Make one before starting threads, each of which would otherwise get a pool of its own."""

    def __init__(self) -> None:
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        self._due = 0.0
        if self._glibc:
            for option, value in _TUNING.items():
                self._glibc.mallopt(option, value)

    def give_back(self) -> None:
        """Return free pages to the system. Cheap enough to call at any rate."""
        if self._glibc and time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN
            self._glibc.malloc_trim(ctypes.c_size_t(0))
