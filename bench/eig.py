"""eig and expm in f64, beside CuPy (cuSOLVER's geev), NumPy and PyTorch.

WEFT_LIBRARY=.libs/libweft.so WEFT_DEVICE=gpu PYTHONPATH=../bindings/python \\
    python3 ../bench/eig.py [eig[:ORDER,...]] [batch] [expm]

Each time is the least of a few runs, after one that compiles. Weft's results are checked. A peer
that is not installed is left out. With WEFT_DEVICE=cpu, eig is timed beside NumPy.
"""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import weft

from timing import single_seconds

random = np.random.default_rng(1)


def timed(action: Callable[[], object], wait: Callable[[], object], runs: int) -> float:
    return 1e3 * min(single_seconds(action, wait, runs))


def ours(function: Callable[[Any], object], a: Any, runs: int) -> float:
    return timed(lambda: function(a), a.context.sync, runs)


def peer(name: str) -> Any:
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


def report(case: str, own: float, name: str, theirs: float | None) -> None:
    beside = "" if theirs is None else f"  {name} {theirs:9.3f} ms  {theirs / own:6.2f}x"
    print(f"{case:36} Weft {own:9.3f} ms{beside}", flush=True)


def checked_eig(a: Any, runs: int) -> float:
    values, vectors = weft.linalg.eig(a)
    residual = abs(a @ vectors - vectors * values[..., None, :]).max()
    assert residual < 30 * a.shape[-1] * np.finfo(float).eps * abs(values).max()
    return ours(weft.linalg.eig, a, runs)


def with_cupy(a: Any, runs: int) -> float | None:
    cupy = peer("cupy")
    if cupy is None:
        return None
    theirs = cupy.asarray(a)
    return timed(lambda: cupy.linalg.eig(theirs), cupy.cuda.Device().synchronize, runs)


def eig(orders: str = "1024,4096") -> None:
    for n in map(int, orders.split(",")):
        a, runs = random.standard_normal((n, n)), 3 if n <= 2048 else 1
        own = checked_eig(weft.asarray(a), runs)
        if weft.current_context().device.id == "cpu":
            report(f"eig {n}", own, "NumPy", timed(partial(np.linalg.eig, a), lambda: None, runs))
        else:
            report(f"eig {n}", own, "cuSOLVER", with_cupy(a, runs))


def batch() -> None:
    for count, n in (10**4, 8), (10**5, 4), (1000, 32):
        a = random.standard_normal((count, n, n))
        theirs = timed(partial(np.linalg.eig, a), lambda: None, 1)
        report(f"{count} eig of {n} x {n}", checked_eig(weft.asarray(a), 5), "NumPy", theirs)


def with_torch(a: Any, result: Any) -> float | None:
    torch = peer("torch")
    if torch is None:
        return None
    theirs = torch.as_tensor(a, device="cuda")
    expected = torch.linalg.matrix_exp(theirs).cpu().numpy()
    assert abs(result - expected).max() < 1e-11 * abs(expected).max()
    return timed(lambda: torch.linalg.matrix_exp(theirs), torch.cuda.synchronize, 5)


def expm() -> None:
    for shape in (2048, 2048), (10**5, 4, 4):
        a = random.standard_normal(shape)
        for norm in 1, 30:
            scaled = a * (norm / np.linalg.norm(a, 1, (-2, -1), True))
            own = weft.asarray(scaled)
            theirs = with_torch(scaled, weft.linalg.expm(own).numpy())
            case = f"expm {' x '.join(map(str, shape))}, 1-norm {norm}"
            report(case, ours(weft.linalg.expm, own, 5), "PyTorch", theirs)


if __name__ == "__main__":
    parts: dict[str, Callable[..., None]] = {"eig": eig, "batch": batch, "expm": expm}
    for argument in sys.argv[1:] or parts:
        name, *settings = argument.split(":")
        parts[name](*settings)
