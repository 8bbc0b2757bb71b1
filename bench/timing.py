"""How the Python benchmarks time work. `wait` returns when the device has finished."""

import math
import statistics
import time
from collections.abc import Callable
from typing import TypeAlias

Call: TypeAlias = Callable[[], object]


def _batch(run: Call, wait: Call, calls: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        run()
    wait()
    return (time.perf_counter() - start) / calls


def single_seconds(run: Call, wait: Call, calls: int) -> list[float]:
    """Of calls that are each waited for, after one to warm up."""
    wait()
    return [_batch(run, wait, 1) for _ in range(calls + 1)][1:]


def queued_seconds(run: Call, wait: Call, span: float = 2e-3, limit: float = 2) -> float:
    """Of a call, in the median of batches of about `span` seconds. As in bench/harness.c, a batch
    is queued whole. A call that takes over `limit` gets no more turns."""
    (once,) = single_seconds(run, wait, 1)
    if once > limit:
        return once
    calls = math.ceil(span / once)
    return statistics.median(_batch(run, wait, calls) for _ in range(3 if once > 2 * span else 5))
