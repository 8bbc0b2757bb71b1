"""Sparse matrices for the tests and benchmarks in Python."""

import ctypes as c
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from binding import DTYPES, Weft, shape_of


class Sparse(c.Structure):
    _fields_ = (
        ("dtype", c.c_int32),
        ("sizes", c.c_int64 * 3),  # rows, columns, entries
        ("opaque", c.c_uint64 * 4),
    )


def load(weft: Weft, path: Path) -> Sparse:
    a = Sparse()
    weft.call("sparse_load", bytes(path), c.byref(a), None)
    return a


def from_scipy(weft: Weft, csr: Any) -> Sparse:
    a = Sparse()
    views = map(weft.view, (csr.indptr, csr.indices, csr.data))
    weft.call("sparse_from_csr", shape_of(csr.shape), *views, c.byref(a), None)
    return a


def to_scipy(weft: Weft, a: Sparse) -> Any:
    rows, columns, entries = a.sizes
    starts, indices = np.empty(rows + 1, np.int64), np.empty(entries, np.int32)
    values = np.empty(entries, DTYPES[a.dtype - 1])
    weft.call("sparse_to_csr", a, *map(weft.view, (starts, indices, values)), None)
    return scipy.sparse.csr_matrix((values, indices, starts), (rows, columns))


def summarise(results: dict[str, bool]) -> int:
    """Prints the failures and the count, and returns the exit status."""
    failures = [name for name, passed in results.items() if not passed]
    for name in failures:
        print("FAIL ", name)
    print(f"{len(results) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures else 0
