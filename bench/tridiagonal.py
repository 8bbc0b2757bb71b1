"""Long tridiagonal systems on a GPU, beside cuSPARSE's pivoting gtsv2 on CuPy's arrays.

WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python python3 bench/tridiagonal.py

gtsv2 takes one matrix, so it gets a batch as one system with zeros between the parts. It works in
place, and the time to restore its right-hand side is taken off. The diagonals are random.
"""

import sys
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

import weft

from timing import queued_seconds

SHAPES = (1, 10**6), (200, 5000), (1, 10**7), (1, 10**4), (5000, 200)


def time_cusparse(parts: Any) -> tuple[float, Any]:
    cupy, cusparse = import_module("cupy"), import_module("cupy_backends.cuda.libs.cusparse")
    name, n = {4: "sgtsv2", 8: "dgtsv2"}[parts.itemsize], parts[0].size
    lower, diagonal, upper, b = cupy.asarray(parts)
    x, device = b.copy(), cupy.cuda.Device()
    pointers = [part.data.ptr for part in (lower, diagonal, upper, x)]
    arguments = device.cusparse_handle, n, 1, *pointers, n
    scratch = cupy.empty(getattr(cusparse, f"{name}_bufferSizeExt")(*arguments), "u1")
    restore = partial(cupy.copyto, x, b)

    def run() -> None:
        restore()
        getattr(cusparse, name)(*arguments, scratch.data.ptr)

    restoring = 1e3 * queued_seconds(restore, device.synchronize)
    return 1e3 * queued_seconds(run, device.synchronize) - restoring, x.get()


def backward_error(parts: Any, x: Any) -> float:
    """In units of the precision."""
    lower, diagonal, upper, b = parts.astype(float)
    residual = lower * np.roll(x, 1, 1) + diagonal * x + upper * np.roll(x, -1, 1) - b
    return float((abs(residual).max(1) / abs(x).max(1)).max() / np.finfo(x.dtype).eps)


def compare(shape: tuple[int, int], dtype: str) -> bool:
    parts = np.random.default_rng(0).uniform(-1, 1, (4, *shape)).astype(dtype)
    parts[0, :, 0] = parts[2, :, -1] = 0
    lower, diagonal, upper, b = weft.asarray(parts)
    solve = partial(weft.linalg.solve_tridiagonal, lower[:, 1:], diagonal, upper[:, :-1], b)
    own = 1e3 * queued_seconds(partial(solve, wait=False), weft.current_context().sync)
    peer, theirs = time_cusparse(parts)
    errors = [backward_error(parts, x) for x in (solve().numpy(), theirs)]
    print(
        f"{dtype} {shape[0]:4} x {shape[1]:8}: {own:7.3f} ms, gtsv2 {peer:7.3f} ms,",
        f"{peer / own:5.2f}x; backward errors {errors[0]:.1f} and {errors[1]:.1f} eps",
        flush=True,
    )
    return errors[0] < 32


if __name__ == "__main__":
    sys.exit(not all([compare(shape, dtype) for shape in SHAPES for dtype in ("f8", "f4")]))
