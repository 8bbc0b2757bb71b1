"""The CPU backend's scans and sorts beside NumPy's.

WEFT_DEVICE=cpu WEFT_LIBRARY=.libs/libweft.so PYTHONPATH=../bindings/python \\
    python3 ../bench/sort.py
"""

import statistics
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import weft

SIZE = 1 << 24


def milliseconds(run: Callable[[], object]) -> float:
    return 1e3 * statistics.median(timeit.repeat(run, number=1, repeat=6)[1:])


def compare(name: str, a: NDArray[Any]) -> None:
    ours, theirs = np.empty_like(a), np.empty_like(a)

    def run_numpy() -> None:
        if name == "scan":
            np.cumsum(a, out=theirs)
        else:
            theirs[:] = a
            theirs.sort()

    own = milliseconds(lambda: getattr(weft, name)(a, axis=0, out=ours))
    peer = milliseconds(run_numpy)
    print(f"{name} {a.dtype} 2^24 {own:9.2f} ms  NumPy {peer:9.2f} ms  {peer / own:6.2f}x")
    if not np.array_equal(ours, theirs):
        raise SystemExit("the results differ")


def main() -> None:
    rng = np.random.default_rng(1)
    for dtype in "float32", "float64", "int64":
        compare("scan", rng.integers(-1, 2, SIZE).astype(dtype))
    compare("sort", rng.integers(0, 1 << 32, SIZE, np.uint32))
    compare("sort", rng.standard_normal(SIZE))


if __name__ == "__main__":
    main()
