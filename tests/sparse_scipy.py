"""Matrix Market files and sparse products against SciPy."""

import ctypes as c
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
from binding import Weft
from sparse_binding import Sparse, from_scipy, load, summarise, to_scipy


def same(a: Any, b: Any) -> bool:
    return bool(a.shape == b.shape and a.nnz == b.nnz and (a != b).nnz == 0)


def read(path: Path) -> Any:
    return scipy.sparse.csr_matrix(scipy.io.mmread(path))


def multiplies(weft: Weft, a: Sparse, matrix: Any) -> bool:
    x = np.random.default_rng(1).uniform(-1, 1, matrix.shape[1])
    y = np.empty(matrix.shape[0], np.result_type(matrix.dtype, x))
    one, zero = (weft.library.weft_int(c.c_int64(value)) for value in (1, 0))
    weft.call("sparse_multiply", one, a, weft.view(x), zero, weft.view(y), None)
    bound = np.diff(matrix.indptr) * np.finfo(float).eps * (abs(matrix) @ abs(x))
    return bool(np.all(abs(y - matrix @ x) <= bound))


def main(weft: Weft, saved: Path) -> int:
    results = {}
    for dtype in np.float32, np.float64, np.complex128:
        matrix = scipy.sparse.random(700, 500, 0.1, "csr", random_state=2).astype(dtype)
        matrix.data *= 1e-30 * (1 + 3j if dtype is np.complex128 else 1)
        weft.call("sparse_save", from_scipy(weft, matrix), bytes(saved))
        results[f"save {dtype.__name__}"] = same(read(saved).astype(dtype), matrix)

    data = Path(os.environ["WEFT_DATA"])
    paths = sorted([*data.glob("formats/mtx/*.mtx"), *data.glob("sparse/*.mtx")])
    if not paths:
        print(f"skip  the public matrices: they are not in {data}")
    for path in paths:
        a, matrix = load(weft, path), read(path)
        results[f"load {path.name}"] = same(to_scipy(weft, a), matrix)
        if not np.iscomplexobj(matrix) and np.isfinite(matrix.data).all():
            results[f"multiply {path.name}"] = multiplies(weft, a, matrix)
    return summarise(results)


if __name__ == "__main__":
    with Weft() as context, tempfile.TemporaryDirectory() as folder:
        sys.exit(main(context, Path(folder, "saved.mtx")))
