"""A name for the code that is compiled. It needs no numba, which is slow and large to import."""

import hashlib
from functools import cache
from importlib.resources import files


@cache
def digest() -> str:
    """Of every file whose functions or constants a kernel may have built into it."""
    folders = (files("companion") / name for name in ("solver", "engine"))
    sources = (file for folder in folders for file in folder.iterdir() if file.name.endswith(".py"))
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in sources))).hexdigest()
