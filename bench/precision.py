"""Products in each precision, and LU and its refinement, beside NVIDIA's through PyTorch.

    bench/precision.py [--no-peer] [FILTER]...

A case runs if its name holds any FILTER. An error is relative, in the Frobenius norm of some rows.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import weft

BATCH_SECONDS, BATCHES, ROWS = 0.01, 5, 4
torch: Any = None if "--no-peer" in sys.argv else importlib.import_module("torch")
Case = tuple[str, Callable[[], str]]


def milliseconds(call: Callable[[], object], wait: Callable[[], object]) -> float:
    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (time.perf_counter() - start) / calls

    batch(1)
    calls = max(int(BATCH_SECONDS / batch(1)), 1)
    return 1e3 * statistics.median(batch(calls) for _ in range(BATCHES))


def beside(ours: Callable[[], object], theirs: Callable[[], object]) -> str:
    own = milliseconds(ours, weft.current_context().sync)
    if torch is None:
        return f"{own:9.3f} ms"
    other = milliseconds(theirs, torch.cuda.synchronize)
    return f"{own:9.3f} ms  peer {other:9.3f} ms {other / own:6.2f}x"


def random_matrix(n: int, dtype: str, seed: int) -> weft.Array:
    values = weft.random.default_rng(seed).standard_normal((n, n))
    return (40 * values).clip(-127, 127).astype(dtype) if dtype == "i1" else values.astype(dtype)


def for_peer(n: int, dtype: str) -> Any:
    """Numbers of the same kind, as a card's power depends on them."""
    if torch is None:
        return None
    values = torch.randn(n, n, device="cuda", dtype=torch.double if dtype == "f8" else torch.float)
    values = (40 * values).clip(-127, 127) if dtype == "i1" else values
    return values.to(getattr(torch, np.dtype(dtype).name))


def error_of(product: Any, a: Any, b: Any) -> str:
    """The arguments give NumPy's arrays when sliced and called."""
    wide = np.longdouble
    exact = a(slice(ROWS), slice(None)).astype(wide) @ b(slice(None), slice(64)).astype(wide)
    return f"{np.linalg.norm(product(slice(ROWS), slice(64)) - exact) / np.linalg.norm(exact):.1e}"


def time_product(dtype: str, precision: Any, forms: str, n: int) -> str:
    a, b = (
        random_matrix(n, dtype, i).T if f == "T" else random_matrix(n, dtype, i)
        for i, f in enumerate(forms)
    )
    c = weft.empty((n, n), {"f2": "f4", "i1": "i4"}.get(dtype, dtype))
    x, y = (m if m is None or f == "N" else m.T for f in forms for m in [for_peer(n, dtype)])

    def theirs() -> Any:
        torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
        if dtype == "f2":
            return torch.mm(x, y, out_dtype=torch.float)
        return torch._int_mm(x, y) if dtype == "i1" else x @ y

    line = beside(lambda: weft.matmul(a, b, out=c, precision=precision), theirs)
    line += "  error " + error_of(*[lambda *key, m=m: m[key].numpy() for m in (c, a, b)])
    if torch is not None:
        line += ", peer's " + error_of(
            *[lambda *key, m=m: m[key].cpu().numpy() for m in (theirs(), x, y)]
        )
    return line


def cases() -> Iterator[Case]:
    products = [
        (d, p, f, n)
        for d, p in (("f2", None), ("f4", "tf32"))
        for n in (4096, 8192)
        for f in ("NN", "NT", "TN", "TT")
    ]
    products += [
        (d, p, "NN", n) for d, p in (("f2", None), ("f4", "tf32")) for n in (1024, 2048, 4097)
    ]
    products += [("f4", "split", "NN", 4096), ("i1", None, "NT", 8192)]
    products += [("f8", "emulated", "NN", n) for n in (4096, 8192, 16384)]
    for dtype, precision, forms, n in products:
        name = f"{np.dtype(dtype).name} {precision or ''} {forms} {n}"
        yield name, lambda p=(dtype, precision, forms, n): time_product(*p)


def main() -> None:
    filters = [word for word in sys.argv[1:] if not word.startswith("--")] or [""]
    device = weft.current_context().device
    print(f"{device.id}: {device.name}")
    for name, run in cases():
        if any(word in name for word in filters):
            print(f"{name:28}{run()}", flush=True)


if __name__ == "__main__":
    main()
