import importlib
import sys

import pytest

from companion.solver import sources

HEAD = "from companion.solver.compiling import compiled\n"
CALLER = HEAD + "from callee import number\n@compiled\ndef twice():\n    return 2 * number()\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports afresh a kernel that calls one in another file. Gives its answer and cache hits."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    (tmp_path / "caller.py").write_text(CALLER)

    def with_number(number):
        (tmp_path / "callee.py").write_text(
            f"{HEAD}@compiled\ndef number():\n    return {number}\n"
        )
        monkeypatch.setattr(sources, "digest", lambda: f"sources with {number}")
        importlib.invalidate_caches()
        twice = importlib.import_module("caller").twice
        answer = twice()
        del sys.modules["caller"], sys.modules["callee"]
        return answer, twice.stats.cache_hits.total()

    return with_number


def test_a_change_to_a_kernel_reaches_its_callers_in_other_files(run):
    assert [run(1), run(1), run(2), run(2)] == [(2, 0), (2, 1), (4, 0), (4, 1)]


@pytest.mark.parametrize("kind", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", [b"", bytes(500)])
def test_a_damaged_cache_is_compiled_again(run, tmp_path, kind, damage):
    run(1)
    for path in tmp_path.rglob(kind):
        path.write_bytes(damage)
    assert [run(1), run(1)] == [(2, 0), (2, 1)]


def test_the_digest_follows_the_sources_of_solver_and_engine(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "files", lambda _: tmp_path)
    kernels = [tmp_path / "solver/kernels.py", tmp_path / "engine/playouts.py"]
    for path in kernels:
        path.parent.mkdir()
    digests = {sources.digest.__wrapped__()}
    for path in kernels:
        path.write_text(path.name)
        digests.add(sources.digest.__wrapped__())
    assert len(digests) == 3
