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
b"x" * 30_000_000  # teaches an untuned glibc to keep large blocks in the heap
blocks = [b"x" * {size} for _ in range(50_000_000 // {size})]
full = pages() - empty
del blocks[:-1]  # the last one pins the top of the heap
{then}
print((pages() - empty) / full)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
@pytest.mark.parametrize(("size", "then"), [(50_000, "thrift.give_back()"), (3_600_000, "")])
def test_small_blocks_go_back_on_request_and_pictures_at_once(size, then):
    script = HOARD.format(size=size, then=then)
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 0.2


def test_another_c_library_is_left_alone(monkeypatch):
    loaded = []
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    monkeypatch.setattr("ctypes.CDLL", loaded.append)
    Thrift().give_back()
    assert not loaded
