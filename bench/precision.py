"""Products in each precision, and solves that use them, beside NVIDIA's through PyTorch.

    bench/precision.py [--no-peer] [FILTER]...

A case runs if its name holds any FILTER. An error is relative, in the Frobenius norm of one corner.
"""

import importlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import weft

from timing import queued_seconds

SPAN = 0.01  # seconds of a batch of calls
ROWS, COLUMNS = 4, 64
torch: Any = None if "--no-peer" in sys.argv else importlib.import_module("torch")
Case = tuple[str, Callable[[], str]]


def beside(ours: Callable[[], object], theirs: Callable[[], object]) -> str:
    own = 1e3 * queued_seconds(ours, weft.current_context().sync, SPAN)
    if torch is None:
        return f"{own:9.3f} ms"
    other = 1e3 * queued_seconds(theirs, torch.cuda.synchronize, SPAN)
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


def error_of(product: Any, a: Any, b: Any, to_numpy: Callable[[Any], Any]) -> str:
    exact = to_numpy(a[:ROWS]).astype(np.longdouble) @ to_numpy(b[:, :COLUMNS]).astype(
        np.longdouble
    )
    error = to_numpy(product[:ROWS, :COLUMNS]) - exact
    return f"{np.linalg.norm(error) / np.linalg.norm(exact):.1e}"


def time_product(dtype: str, precision: Any, forms: str, n: int) -> str:
    def laid_out(matrices: list[Any]) -> list[Any]:
        return [m if m is None or f == "N" else m.T for m, f in zip(matrices, forms, strict=True)]

    a, b = laid_out([random_matrix(n, dtype, seed) for seed in range(2)])
    x, y = laid_out([for_peer(n, dtype) for _ in range(2)])
    c = weft.empty((n, n), {"f2": "f4", "i1": "i4"}.get(dtype, dtype))

    def theirs() -> Any:
        torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
        if dtype == "f2":
            return torch.mm(x, y, out_dtype=torch.float)
        return torch._int_mm(x, y) if dtype == "i1" else x @ y

    line = beside(lambda: weft.matmul(a, b, out=c, precision=precision), theirs)
    line += f"  error {error_of(c, a, b, np.asarray)}"
    if torch is not None:
        line += f", peer's {error_of(theirs(), x, y, lambda m: m.cpu().numpy())}"
    return line


def time_solve(n: int, **options: Any) -> str:
    """The peer is getrf and getrs, on a matrix that is already in their layout."""
    a, peer = random_matrix(n, "f8", 0), for_peer(n, "f8")
    b = a.sum(1)
    if torch is not None:
        torch.backends.cuda.preferred_linalg_library("cusolver")

    def theirs() -> Any:
        return torch.linalg.lu_solve(*torch.linalg.lu_factor_ex(peer.T)[:2], peer[:, :1])

    line = beside(lambda: weft.linalg.solve(a, b, **options), theirs)
    x = weft.linalg.solve(a, b, **options)
    error = weft.linalg.norm(a @ x - b) / (weft.linalg.norm(a) * weft.linalg.norm(x))
    line += f"  backward error {float(error):.1e}"
    if options.pop("refine", False):
        line += f", {int(weft.linalg.solve_refined(a, b, **options).steps)} steps"
    return line


def cases() -> Iterator[Case]:
    products = []
    for dtype, precision in ("f2", None), ("f4", "tf32"):
        products += [
            (dtype, precision, f, n) for n in (4096, 8192) for f in ("NN", "NT", "TN", "TT")
        ]
        products += [(dtype, precision, "NN", n) for n in (1024, 2048, 4097)]
    products += [("f4", "split", "NN", 4096), ("i1", None, "NT", 8192)]
    products += [("f8", "emulated", "NN", n) for n in (4096, 8192, 16384)]
    for dtype, precision, forms, n in products:
        name = " ".join(filter(None, [np.dtype(dtype).name, precision, forms, str(n)]))
        yield name, partial(time_product, dtype, precision, forms, n)
    yield "solve 16384, strict", partial(time_solve, 16384)
    yield "solve 16384, emulated", partial(time_solve, 16384, precision="emulated")
    yield "solve 16384, refined", partial(time_solve, 16384, refine=True)


def main() -> None:
    filters = [word for word in sys.argv[1:] if not word.startswith("--")] or [""]
    device = weft.current_context().device
    print(f"{device.id}: {device.name}")
    for name, run in cases():
        if any(word in name for word in filters):
            print(f"{name:28}{run()}", flush=True)


if __name__ == "__main__":
    main()
