import platform
import subprocess
import sys

import pytest

from companion.hardware.memory import Thrift

HOARD = """
from pathlib import Path
from companion.hardware.memory import Thrift

def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

thrift, empty = Thrift(), pages()
blocks = [b"x" * size for size in [50_000] * 1000]
del blocks[:-1]  # the last one pins the top of the heap
hoarded = pages() - empty
thrift.give_back()
print((pages() - empty) / hoarded)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_freed_memory_goes_back_to_the_system():
    assert float(subprocess.check_output([sys.executable, "-c", HOARD])) < 0.2


def test_another_c_library_is_left_alone(monkeypatch):
    loaded = []
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    monkeypatch.setattr("ctypes.CDLL", loaded.append)
    Thrift().give_back()
    assert not loaded
