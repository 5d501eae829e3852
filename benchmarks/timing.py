"""What the speed measurements share."""

import os
import statistics
import time
from collections.abc import Callable, Sequence


def use_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def milliseconds(
    work: Callable[[], object], times: int, before: Callable[[], object] = list
) -> float:
    """The median time on the clock. `before` runs untimed ahead of each try."""
    taken = []
    for _ in range(times):
        before()
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return 1000 * statistics.median(taken)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]
