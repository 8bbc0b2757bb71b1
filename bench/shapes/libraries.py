"""Weft and its peers, each with the names that the cases' texts use."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, TypeAlias

import numpy

import weft

from .draws import Case, Input

Names: TypeAlias = dict[str, Any]
# Inputs repeat these values, so every library makes the same ones without a transfer. The count is
# a prime, so the period is no multiple of any row.
NOISE = numpy.random.default_rng(0).uniform(-1, 1, 4194301)


@dataclass
class Library:
    name: str
    names: Names
    wait: Callable[[], object]
    release: Callable[[], object]  # the memory that it keeps for later arrays
    download: Callable[[Any], Any] = numpy.asarray
    rest: float = 0  # seconds after which its threads and Weft's have stopped spinning

    def __post_init__(self) -> None:
        self.noise = self.names["np"].asarray(NOISE)
        self.names["adjoint"] = lambda a: a.conj().swapaxes(-1, -2)

    def make(self, wanted: Input, number: int) -> Any:
        np, dtype = self.names["np"], numpy.dtype(wanted.dtype)
        order = wanted.order or range(len(wanted.shape))
        stored = [wanted.shape[axis] for axis in order]
        stored[-1] = stored[-1] * wanted.step + wanted.margin
        size = math.prod(stored)
        noise = np.roll(self.noise, 1000003 * number)[:size]
        noise = (noise + 1j * noise[::-1] if dtype.kind == "c" else noise).astype(dtype)
        whole = np.tile(noise, -(-size // noise.size))[:size].reshape(stored)
        return whole[..., wanted.margin :: wanted.step].transpose(numpy.argsort(order).tolist())

    def prepare(self, case: Case) -> Names:
        names = self.names | {"abc"[k]: self.make(x, k) for k, x in enumerate(case.inputs)}
        exec(case.setup, names)
        return names


def _weights(rank: int, span: int, is_star: bool, like: Any) -> Any:
    weights = NOISE[: span**rank].reshape((span,) * rank).astype(like.dtype)
    if is_star:
        weights[(numpy.indices(weights.shape) != span // 2).sum(0) > 1] = 0
    return weights


def _sparse(np: Any, matrix: Any, values: Any, reach: int) -> Any:
    """The values of each row lie in random columns, within `reach` of the diagonal."""
    rows, each = values.shape
    columns = np.arange(rows)[:, None] + (values.real * reach).astype("int64")
    columns = np.sort(columns % rows, 1).astype("int32")
    starts = np.arange(0, rows * each + 1, each, dtype="int32")
    return matrix((values.ravel(), columns.ravel(), starts), shape=(rows, rows))


def open_weft() -> Library:
    names = {"np": weft, "fft": weft.fft, "correlate": weft.stencil, "weights": _weights}
    names["solve_triangular"] = weft.linalg.solve_triangular
    names["sparse"] = partial(_sparse, weft, weft.sparse.Matrix)
    return Library("weft", names, weft.current_context().sync, weft.current_context().trim)


def _scipy_names(np: Any, scipy: str) -> Names:
    ndimage = import_module(f"{scipy}.ndimage")
    return {
        "np": np,
        "fft": import_module(f"{scipy}.fft"),
        "correlate": ndimage.correlate,
        "map_coordinates": ndimage.map_coordinates,
        "weights": lambda *arguments: np.asarray(_weights(*arguments)),
        "sparse": partial(_sparse, np, import_module(f"{scipy}.sparse").csr_matrix),
        "solve_triangular": import_module(f"{scipy}.linalg").solve_triangular,
    }


def open_numpy() -> Library:
    names = _scipy_names(numpy, "scipy")
    one = partial(names["solve_triangular"], check_finite=False)
    names["solve_triangular"] = lambda a, b, lower: (
        one(a, b, lower=lower) if a.ndim == 2 else numpy.linalg.solve(numpy.tril(a), b)
    )
    return Library("numpy", names, int, int, rest=0.12)


def open_cupy() -> Library:
    cupy = import_module("cupy")
    wait, pool = cupy.cuda.Device().synchronize, cupy.get_default_memory_pool()

    def release() -> None:
        cupy.fft.config.get_plan_cache().clear()
        pool.free_all_blocks()

    return Library("cupy", _scipy_names(cupy, "cupyx.scipy"), wait, release, cupy.asnumpy)


class Torch:
    """PyTorch, which is timed on views of CuPy's arrays."""

    name = "torch"

    def __init__(self) -> None:
        self.module = import_module("torch")
        self.wait, self.release = self.module.cuda.synchronize, self.module.cuda.empty_cache

    def adopt(self, of_cupy: Names) -> Names:
        arrays = {name: self.module.from_dlpack(of_cupy[name]) for name in {*"abc"} & {*of_cupy}}
        return arrays | {"np": self.module, "fft": self.module.fft}
