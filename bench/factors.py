"""Times pivoted QR, LDL', band solvers and the generalized eigh in f64.

On a GPU the peer is cuSOLVER where it has the routine, through ctypes on CuPy's arrays; its time
to restore the input is taken off. Otherwise the peer is SciPy.

    python3 bench/factors.py [--small] [WORD ...]     the cases whose names hold one of the words
"""

import ctypes
import statistics
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

import weft
from weft import linalg
from weft._header import Structure
from weft._library import lib

from timing import single_seconds

Matrix = NDArray[np.float64]
SMALL = "--small" in sys.argv
WORDS = [word for word in sys.argv[1:] if word != "--small"]
rng = np.random.default_rng(1)
context = weft.current_context()


def seconds(work: Callable[[], object], wait: Callable[[], object] = context.sync) -> float:
    return statistics.median(single_seconds(work, wait, 3))


def report(name: str, ours: float, error: float, peer: str, theirs: float) -> None:
    print(f"{name:44} {1e3 * ours:9.2f} ms  error {error:.0e}", end="")
    print(f"  {peer:8} {1e3 * theirs:9.2f} ms  {theirs / ours:5.2f}x", flush=True)
    if not error < 1e-12:
        sys.exit(f"{name} is wrong")


def time_cusolver(name: str, inputs: list[Matrix], count: int = 0) -> float:
    """Of sytrf, of sygvd, or of sygvdx for the lowest `count` eigenvalues."""
    import cupy

    solver = ctypes.CDLL("libcusolver.so.12")
    handle = ctypes.c_void_p(cupy.cuda.device.get_cusolver_handle())
    given = [cupy.asarray(a) for a in inputs]
    copies, n, size = [a.copy() for a in given], len(inputs[0]), ctypes.c_int()
    results, info = cupy.zeros(n), cupy.zeros(1, "i4")

    def at(array: Any) -> ctypes.c_void_p:
        return ctypes.c_void_p(array.data.ptr)

    def restore() -> None:
        for copy, a in zip(copies, given, strict=True):
            cupy.copyto(copy, a)

    matrices: list[object] = [argument for a in copies for argument in (at(a), n)]
    if name == "sytrf":
        arguments, query = [0, n, *matrices, at(results)], [n, *matrices]
    elif name == "sygvd":
        arguments = query = [1, 1, 0, n, *matrices, at(results)]
    else:
        by_index, unused, found = 1002, ctypes.c_double(), ctypes.byref(ctypes.c_int())
        limits = [unused, unused, 1, count, found]
        arguments = query = [1, 1, by_index, 0, n, *matrices, *limits, at(results)]
    status = getattr(solver, f"cusolverDnD{name}_bufferSize")(handle, *query, ctypes.byref(size))
    work = cupy.empty(size.value)

    def run() -> None:
        restore()
        if status or getattr(solver, f"cusolverDnD{name}")(
            handle, *arguments, at(work), size, at(info)
        ):
            sys.exit(f"cuSOLVER's {name} failed")

    wait = cupy.cuda.runtime.deviceSynchronize
    return seconds(run, wait) - seconds(restore, wait)


def symmetric(n: int, shift: float = 0) -> weft.Array:
    a = weft.asarray(rng.random((n, n), "f4"), float) - 0.5
    return a + a.T + shift * weft.eye(n)


def generalized(name: str, n: int, count: int) -> None:
    a, b, subset = symmetric(n), symmetric(n, n**0.5), (0, count - 1) if count < n else None
    ours = seconds(lambda: linalg.eigh(a, b=b, subset_by_index=subset))
    w, v = linalg.eigh(a, b=b, subset_by_index=subset)
    error = float(linalg.norm(a @ v - b @ v * w) / linalg.norm(a) / linalg.norm(v))
    inputs = [a.numpy(), b.numpy()]
    if context.device.vendor == "nvidia":
        peer = "sygvdx" if subset else "sygvd"
        report(name, ours, error, peer, time_cusolver(peer, inputs, count))
    else:
        theirs = seconds(lambda: scipy.linalg.eigh(*inputs, subset_by_index=subset))
        report(name, ours, error, "SciPy", theirs)


def indefinite(name: str, n: int) -> None:
    """The C call, which like sytrf leaves both factors in one matrix."""
    a, b, kind = symmetric(n), weft.ones(n), Structure.SYMMETRIC
    ld, order, x = weft.empty((n, n)), weft.empty(n, "i4"), weft.empty(n)
    ours = seconds(lambda: context._call(lib.weft_ldl, a._view, kind, ld._view, order._view, None))
    context._call(lib.weft_ldl_solve, ld._view, order._view, kind, b._view, x._view, None)
    error, host = float(linalg.norm(a @ x - b) / linalg.norm(a) / linalg.norm(x)), a.numpy()
    if context.device.vendor == "nvidia":
        report(name, ours, error, "sytrf", time_cusolver("sytrf", [host]))
    else:
        theirs = seconds(lambda: scipy.linalg.lapack.dsytrf(host, lower=1, lwork=64 * n))
        report(name, ours, error, "SciPy", theirs)


def pivoted(name: str, n: int) -> None:
    host = rng.random((n, n))
    a = weft.asarray(host)
    q, r, p = linalg.qr(a, pivoting=True)
    error = float(linalg.norm(q @ r - a[:, p]) / linalg.norm(a))
    ours = seconds(lambda: linalg.qr(a, pivoting=True))
    report(name, ours, error, "SciPy", seconds(lambda: scipy.linalg.qr(host, pivoting=True)))


def banded(name: str, batch: int, n: int, width: int) -> None:
    host, sides, shape = rng.random((batch, 2 * width + 1, n)), np.ones(n), (width, width)
    host[:, width] += width
    ab, b = weft.asarray(host), weft.asarray(sides)
    ours = seconds(lambda: linalg.solve_banded(shape, ab, b))
    first = scipy.linalg.solve_banded(shape, host[0], sides)
    error = float(linalg.norm(linalg.solve_banded(shape, ab, b)[0] - first) / linalg.norm(first))
    theirs = seconds(lambda: [scipy.linalg.solve_banded(shape, one, sides) for one in host])
    report(name, ours, error, "SciPy", theirs)


def main() -> None:
    n = 256 if SMALL else 4096
    cases: list[tuple[str, Callable[..., None], tuple[int, ...]]] = [
        (f"generalized eigh {n}", generalized, (n, n)),
        (f"generalized eigh {n}, the lowest 5%", generalized, (n, n // 20)),
        (f"ldl {2 * n}", indefinite, (2 * n,)),
        (f"pivoted qr {n // 2}, with Q", pivoted, (n // 2,)),
        (f"banded: {n} systems of 256, 5 diagonals", banded, (n, 256, 2)),
        (f"banded: one of {4 * n}, 5 diagonals", banded, (1, 4 * n, 2)),
        (f"banded: one of {4 * n}, 257 diagonals", banded, (1, 4 * n, 128)),
    ]
    for name, measure, sizes in cases:
        if not WORDS or any(word in name for word in WORDS):
            measure(name, *sizes)


if __name__ == "__main__":
    main()
