"""What a call from Python adds to the C call, on arrays so small that the work hardly counts.

WEFT_LIBRARY=build/.libs/libweft.so PYTHONPATH=bindings/python python3 bench/python.py

The same calls are timed in a C loop, which this compiles with cc. The two take turns, and a time
is that of the fastest batch.
"""

import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import weft
from weft._library import lib

CALLS, BATCHES = 200, 100
HERE = Path(__file__).parent


def c_loops() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/loops.so"
        flags = ["-O2", "-shared", "-fPIC", f"-I{HERE.parent}/include", "-o", path]
        subprocess.run(["cc", *flags, HERE / "python_loops.c", lib._name], check=True)
        return ctypes.CDLL(path)


def repeat(call: Callable[[], object]) -> None:
    for _ in range(CALLS):
        call()


def microseconds(batch: Callable[[], object]) -> float:
    start = time.perf_counter()
    batch()
    weft.current_context().sync()
    return (time.perf_counter() - start) / CALLS * 1e6


def main() -> None:
    loops, context = c_loops(), weft.current_context()
    values = np.random.default_rng(0).random((2, 8, 8), np.float32)
    a, b, c = weft.asarray(values[0]), weft.asarray(values[1]), weft.empty((8, 8), np.float32)
    w = np.array([1, -2, 1], np.float32)
    cases: list[tuple[str, str, bool, Callable[[], object]]] = [
        ("weft.matmul(a, b, out=c)", "gemm", False, lambda: weft.matmul(a, b, out=c)),
        ("a @ b", "gemm", True, lambda: a @ b),
        ("np.add(a, b, out=c)", "add", False, lambda: np.add(a, b, out=c)),  # type: ignore[call-overload]
        ("a + b", "add", True, lambda: a + b),
        ("a * 0.5", "scale", True, lambda: a * 0.5),
        ("weft.scan(a, out=c)", "scan", False, lambda: weft.scan(a, out=c)),
        ("weft.scan(a)", "scan", True, lambda: weft.scan(a)),
        ("weft.einsum(..., out=c)", "einsum", False, lambda: weft.einsum("ij,jk", a, b, out=c)),
        ("weft.fft.dctn(a, out=c)", "dct", False, lambda: weft.fft.dctn(a, out=c)),
        ("weft.stencil(a, w, out=c)", "stencil", False, lambda: weft.stencil(a, w, out=c)),
        (
            "  with mode, scale, keep",
            "update",
            False,
            lambda: weft.stencil(a, w, mode="wrap", scale=b, keep=-1, out=c),
        ),
    ]
    print(f"{context.device.name}\n{'µs a call':28} Python      C  added")
    for label, name, allocates, call in cases:
        arguments = CALLS, allocates, a._view, b._view, c._view
        in_c = partial(context._call, getattr(loops, f"repeat_{name}"), *arguments)
        times = [(microseconds(partial(repeat, call)), microseconds(in_c)) for _ in range(BATCHES)]
        python, native = np.min(times, axis=0)
        print(f"{label:28} {python:6.1f} {native:6.1f} {python - native:6.1f}")


if __name__ == "__main__":
    main()
