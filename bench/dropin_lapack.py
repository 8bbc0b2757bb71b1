"""dsyevd and dgesdd, called through SciPy, with libweftlapack preloaded and without it.

    bench/dropin_lapack.py PATH/libweftlapack.so [ORDER]

Each process calls its routine three times, or until that has taken five seconds, and the shortest
call counts. Transfers are included, and each result is checked.
"""

import os
import subprocess
import sys
import time

import numpy as np
from scipy.linalg import lapack


def decompose(name: str, order: int) -> float:
    a = np.random.default_rng(0).standard_normal((order, order))
    a = (a + a.T if name == "dsyevd" else a).T  # by columns, so that SciPy copies nothing
    x = np.ones(order)
    expected, best_workspace = a @ x, int(lapack.dgesdd_lwork(order, order)[0])
    start = time.perf_counter()
    if name == "dsyevd":
        values, left, info = lapack.dsyevd(a, overwrite_a=True)
        right = left.T
    else:
        left, values, right, info = lapack.dgesdd(a, lwork=best_workspace, overwrite_a=True)
    seconds = time.perf_counter() - start
    error = abs(left @ (values * (right @ x)) - expected).max()
    assert info == 0 and error < 30 * order * np.finfo(float).eps * abs(values).max()
    return seconds


def seconds_with(preload: str, name: str, order: str) -> float:
    command = [sys.executable, __file__, "--time", name, order]
    return float(subprocess.check_output(command, env={**os.environ, "LD_PRELOAD": preload}))


def main() -> None:
    if sys.argv[1:2] == ["--time"]:
        times: list[float] = []
        while len(times) < 3 and sum(times) < 5:
            times.append(decompose(sys.argv[2], int(sys.argv[3])))
        print(min(times))
        return
    if len(sys.argv) not in (2, 3) or not os.path.isfile(sys.argv[1]):
        sys.exit(__doc__)
    library, size = os.path.abspath(sys.argv[1]), [*sys.argv[2:], "4096"][0]
    for name in "dsyevd", "dgesdd":
        weft, host = seconds_with(library, name, size), seconds_with("", name, size)
        print(
            f"{name} {size}: {weft:.3f} s, and {host:.3f} s alone: {host / weft:.1f}x", flush=True
        )


main()
