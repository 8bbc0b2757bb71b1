"""NumPy's eigh (dsyevd) and svd (dgesdd) with libweftlapack preloaded, and without it.

    bench/dropin_lapack.py PATH/libweftlapack.so [ORDER]

Each process first decomposes a matrix of order 1024, which starts OpenBLAS's threads or opens the
device. Then its first call at the full order is timed, transfers included, and checked.
"""

import os
import subprocess
import sys
import time
from typing import Any

import numpy as np


def decompose(name: str, order: int) -> float:
    a = np.random.default_rng(0).standard_normal((order, order))
    a = a + a.T if name == "eigh" else a
    start = time.perf_counter()
    result: Any = getattr(np.linalg, name)(a)
    seconds = time.perf_counter() - start
    left, values, right = (result[1], result[0], result[1].T) if name == "eigh" else result
    x = np.ones(order)
    error = abs(left @ (values * (right @ x)) - a @ x).max()
    assert error < 30 * order * np.finfo(float).eps * abs(values).max()
    return seconds


def seconds_with(preload: str, name: str, order: str) -> float:
    command = [sys.executable, __file__, "--time", name, order]
    return float(subprocess.check_output(command, env={**os.environ, "LD_PRELOAD": preload}))


def main() -> None:
    if sys.argv[1:2] == ["--time"]:
        name, order = sys.argv[2], int(sys.argv[3])
        decompose(name, min(order, 1024))
        print(decompose(name, order))
        return
    if len(sys.argv) not in (2, 3) or not os.path.isfile(sys.argv[1]):
        sys.exit(__doc__)
    library, size = os.path.abspath(sys.argv[1]), [*sys.argv[2:], "4096"][0]
    for name in "eigh", "svd":
        weft, host = seconds_with(library, name, size), seconds_with("", name, size)
        print(
            f"{name} {size}: {weft:.3f} s, and {host:.3f} s alone: {host / weft:.1f}x", flush=True
        )


main()
