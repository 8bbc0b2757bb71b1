"""NumPy and SciPy with libweftblas preloaded, against the same programs without it.

    bench/dropin.py PATH/libweftblas.so

Both must be linked against the system's BLAS, as Debian's builds are. The two kinds of process take
turns, and the call of each that took the least processor time counts.
"""

import os
import subprocess
import sys
import time
import timeit
from collections.abc import Callable

import numpy as np
import scipy.linalg

TURNS, REPEATS = 5, 5


def workloads() -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(0)
    square, band, right = rng.random((500, 500)), rng.random((5, 10**5)), rng.random(10**5)
    band[2] += 5
    return {
        "eigvals 500": lambda: np.linalg.eigvals(square),
        "solve_banded 10^5, 5 diagonals": lambda: scipy.linalg.solve_banded((2, 2), band, right),
    }


def seconds(name: str, preload: str) -> float:
    command = [sys.executable, __file__, "--time", name]
    return float(subprocess.check_output(command, env={**os.environ, "LD_PRELOAD": preload}))


def main() -> None:
    if len(sys.argv) == 3 and sys.argv[1] == "--time":
        work = workloads()[sys.argv[2]]
        print(min(timeit.repeat(work, timer=time.process_time, number=1, repeat=REPEATS)))
        return
    if len(sys.argv) != 2 or not os.path.isfile(sys.argv[1]):
        sys.exit(__doc__)
    library = os.path.abspath(sys.argv[1])
    for name in workloads():
        turns = [(seconds(name, library), seconds(name, "")) for _ in range(TURNS)]
        weft, host = np.min(turns, axis=0)
        print(f"{name}: {1e3 * weft:.2f} ms, and {1e3 * host:.2f} ms alone: {host / weft:.2f}x")


main()
