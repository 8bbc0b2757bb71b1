"""Times the dense factorizations in f64 beside NumPy's, for the CPU backend.

Weft has its matrices in its own arrays. Each side rests before its turn, so that the other's
threads have stopped spinning.

    python3 bench/lapack.py [ORDER ...]
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import weft


def seconds(work: Callable[[], object]) -> float:
    """The median of calls for a tenth of a second, after one to warm up unless that took long."""
    time.sleep(0.12)
    times: list[float] = []
    while sum(times) < 0.1 or (len(times) < 4 and sum(times) < 0.4):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:] or times)


def main() -> None:
    rng = np.random.default_rng(1)
    for n in map(int, sys.argv[1:] or (100, 500, 2000)):
        a, b = rng.standard_normal((n, n)), rng.standard_normal(n)
        definite = a + a.T + 4 * n**0.5 * np.eye(n)
        cases: dict[str, list[Any]] = {"solve": [a, b], "cholesky": [definite], "qr": [a]}
        for name, inputs in (cases | {"eigh": [definite], "svd": [a]}).items():
            ours = partial(getattr(weft.linalg, name), *map(weft.asarray, inputs))
            theirs = partial(getattr(np.linalg, name), *inputs)
            times = seconds(ours), seconds(theirs)
            print(f"{name:8} {n:5}  Weft {1e3 * times[0]:9.3f} ms", end="")
            print(f"  NumPy {1e3 * times[1]:9.3f} ms  {times[1] / times[0]:5.2f}x", flush=True)


if __name__ == "__main__":
    main()
