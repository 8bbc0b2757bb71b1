"""Weft's CPU backend against scipy.ndimage.correlate.

WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python python3 bench/stencil.py [EDGE]
"""

import statistics
import sys
import timeit

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import weft


def compare(span: int, box: bool, dtype: type[np.floating], edge: int) -> bool:
    rng = np.random.default_rng(0)
    weights: NDArray[np.floating] = rng.uniform(0.5, 1, (span,) * 3).astype(dtype)
    if not box:
        weights[(np.indices(weights.shape) != span // 2).sum(0) > 1] = 0
    field: NDArray[np.floating] = rng.uniform(-1, 1, (edge,) * 3).astype(dtype)
    ours, theirs = np.ones_like(field), np.ones_like(field)
    calls = (
        lambda: weft.stencil(field, weights, out=ours),
        lambda: ndimage.correlate(field, weights, theirs, "constant"),
    )
    time, peer = (statistics.median(timeit.repeat(call, number=1, repeat=5)) for call in calls)
    error = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)
    taps = np.count_nonzero(weights)
    print(
        f"{taps:2}-point {field.dtype} {edge}^3: {1e3 * time:7.1f} ms, "
        f"SciPy {1e3 * peer:7.1f} ms, {peer / time:5.1f}x, error {error:.1e}"
    )
    return bool(error < taps * np.finfo(dtype).eps)


def main() -> int:
    edge = int(sys.argv[1]) if len(sys.argv) > 1 else 256
    with weft.Context("cpu"):
        right = [
            compare(span, box, dtype, edge)
            for dtype in (np.float32, np.float64)
            for span, box in ((3, False), (3, True), (9, False))
        ]
    return not all(right)


if __name__ == "__main__":
    sys.exit(main())
