"""numba's compiler, with a cache that is never stale and mends itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

from companion.solver import sources

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's own watches only the function's file, though it holds all that the function calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        name = self._impl.filename_base
        self._cache_file = IndexDataCacheFile(self.cache_path, name, sources.digest())

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a file that a power cut has damaged can raise anything as it is read
            self.flush()
            return None


def compiled(function: _Function) -> _Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # there is nowhere to write the cache
        dispatcher._cache = _Cache(function)
    return cast(_Function, dispatcher)
