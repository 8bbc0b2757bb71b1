"""Sparse products on the CPU against SciPy.

WEFT_LIBRARY=.libs/libweft.so WEFT_DEVICE=cpu PYTHONPATH=../bindings/python \\
    python3 ../bench/sparse.py
"""

import timeit
from typing import Any

import numpy as np
import scipy.sparse

import weft

random = np.random.default_rng(1)


def seven_point(side: int) -> Any:
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
    return scipy.sparse.kronsum(scipy.sparse.kronsum(line, line), line, "csr")


def rmat(scale: int) -> Any:
    rows, columns = np.zeros((2, 16 << scale), np.int32)
    for _ in range(scale):
        quadrants = np.searchsorted([0.57, 0.76, 0.95], random.random(len(rows)))
        rows, columns = 2 * rows + quadrants // 2, 2 * columns + quadrants % 2
    labels = random.permutation(1 << scale)
    places = labels[rows], labels[columns]
    return scipy.sparse.csr_matrix((random.random(len(rows)), places), (1 << scale,) * 2)


def measure(name: str, matrix: Any) -> None:
    x, y = random.random((2, matrix.shape[0]))
    a = weft.sparse.Matrix(matrix)
    calls = (lambda: a.dot(x, out=y)), (lambda: matrix @ x)
    times = [[timeit.timeit(call, number=1) for call in calls] for _ in range(21)]
    ours, theirs = 1e3 * np.median(times, axis=0)
    assert np.allclose(y, matrix @ x, rtol=1e-12, atol=1e-12)
    print(f"{name:24} {ours:8.2f} ms  SciPy {theirs:8.2f} ms  {theirs / ours:.2f}x")


if __name__ == "__main__":
    measure("spmv f64 7-point 128^3", seven_point(128))
    measure("spmv f64 R-MAT scale 19", rmat(19))
