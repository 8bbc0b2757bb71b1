"""Coordinates of grids, and matrices that are made by a rule on their indices."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._creation import arange, asarray, asarrays, empty, linspace, ones, zeros
from ._dtypes import BOOL, I64, promote, supported
from ._elementwise import cast, evaluate
from ._indexing import nonzero
from ._joining import column_stack, hstack, stack
from ._library import choose
from ._operand import context_of, integers, operand
from ._shapes import broadcast_arrays

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "bartlett", "blackman", "c_", "diag", "diag_indices", "diagflat", "fromfunction", "hamming",
    "hanning", "indices", "ix_", "meshgrid", "mgrid", "ogrid", "r_", "ravel_multi_index", "tri",
    "tril", "tril_indices", "triu", "triu_indices", "unravel_index", "vander",
]  # fmt: skip


def _open_mesh(lines: Sequence[Array]) -> list[Array]:
    rank = len(lines)
    return [x._reshape((1,) * k + (x.size,) + (1,) * (rank - k - 1)) for k, x in enumerate(lines)]


def meshgrid(
    *xi: ArrayLike, copy: bool = True, sparse: bool = False, indexing: Literal["xy", "ij"] = "xy"
) -> tuple[Array, ...]:
    """numpy.meshgrid."""
    mesh = _open_mesh(asarrays(*xi))
    if choose("indexing", indexing, {"xy": True, "ij": False}) and len(mesh) > 1:
        mesh = [x.swapaxes(0, 1) for x in mesh]
    return tuple(x.copy() if copy else x for x in (mesh if sparse else broadcast_arrays(*mesh)))


def ix_(*args: ArrayLike) -> tuple[Array, ...]:
    """numpy.ix_."""
    lines = asarrays(*args)
    if any(x.ndim != 1 for x in lines):
        raise ValueError("ix_ takes vectors")
    lines = [nonzero(x)[0] if x.dtype == BOOL else x if x.size else x.astype(I64) for x in lines]
    return tuple(_open_mesh(lines))


def indices(dimensions: Sequence[int], dtype: DTypeLike = int, sparse: bool = False) -> Any:
    """numpy.indices: an Array, or if `sparse` a tuple of them."""
    mesh = _open_mesh([arange(n, dtype=dtype) for n in dimensions])
    return tuple(mesh) if sparse else stack(broadcast_arrays(*mesh)) if mesh else empty(0, dtype)


def fromfunction(
    function: Callable[..., Any], shape: Sequence[int], *, dtype: DTypeLike = float, **kwargs: Any
) -> Any:
    """numpy.fromfunction."""
    return function(*indices(shape, dtype), **kwargs)


def _range(part: slice) -> Array:
    """An imaginary step is a count of points, which include the end."""
    start, step = part.start or 0, 1 if part.step is None else part.step
    if isinstance(step, complex):
        return asarray(linspace(start, part.stop, int(abs(step))))
    return arange(start, part.stop, step)


class _Grid:
    """numpy.mgrid and numpy.ogrid."""

    def __init__(self, sparse: bool) -> None:
        self._sparse = sparse

    def __getitem__(self, key: slice | tuple[slice, ...]) -> Any:
        if isinstance(key, slice):
            return _range(key)
        lines = list(map(_range, key))
        mesh = _open_mesh([asarray(x, promote(*[y.dtype for y in lines])) for x in lines])
        return tuple(mesh) if self._sparse else stack(broadcast_arrays(*mesh))


class _Joiner:
    """numpy.r_ and numpy.c_, without their directives."""

    def __init__(self, join: Callable[[list[Array]], Array]) -> None:
        self._join = join

    def __getitem__(self, key: Any) -> Array:
        parts = [
            _range(x) if isinstance(x, slice) else x
            for x in (key if isinstance(key, tuple) else [key])
        ]
        dtype, context = promote(*[operand(x)._kind() for x in parts]), context_of(*parts)
        return self._join([asarray(x, dtype, context=context) for x in parts])


mgrid, ogrid, r_, c_ = _Grid(False), _Grid(True), _Joiner(hstack), _Joiner(column_stack)


def _triangle(m: ArrayLike, k: int, test: str) -> Array:
    x = asarray(m)
    x = x._broadcast(x.shape * 2) if x.ndim == 1 else x
    if not x.ndim:
        raise ValueError("a number has no triangle")
    code = f"out = i{x.ndim - 1} - i{x.ndim - 2} {test} k ? x : {cast('0', I64, x.dtype)};"
    return evaluate(code, x.dtype, x=x, k=k)


def tril(m: ArrayLike, k: int = 0) -> Array:
    """numpy.tril."""
    return _triangle(m, k, "<=")


def triu(m: ArrayLike, k: int = 0) -> Array:
    """numpy.triu."""
    return _triangle(m, k, ">=")


def tri(N: int, M: int | None = None, k: int = 0, dtype: DTypeLike = float) -> Array:
    """numpy.tri."""
    return tril(ones((), supported(dtype))._broadcast((N, N if M is None else M)), k)


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Array, ...]:
    """numpy.tril_indices."""
    return nonzero(tri(n, m, k, BOOL))


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Array, ...]:
    """numpy.triu_indices."""
    return nonzero(~tri(n, m, k - 1, BOOL))


def diag_indices(n: int, ndim: int = 2) -> tuple[Array, ...]:
    """numpy.diag_indices."""
    return (arange(n),) * ndim


def diag(v: ArrayLike, k: int = 0) -> Array:
    """numpy.diag: a matrix's diagonal as a view, or a matrix from a vector."""
    x = asarray(v)
    if x.ndim not in (1, 2):
        raise ValueError(f"diag takes a vector or a matrix, not an array of shape {x.shape}")
    return x.diagonal(k) if x.ndim == 2 else diagflat(x, k)


def diagflat(v: ArrayLike, k: int = 0) -> Array:
    """numpy.diagflat."""
    x = asarray(v)._flat()
    result = zeros((x.size + abs(k),) * 2, x.dtype, context=x.context)
    result.diagonal(k)[...] = x
    return result


def vander(x: ArrayLike, N: int | None = None, increasing: bool = False) -> Array:
    """numpy.vander."""
    a = asarray(x)
    if a.ndim != 1:
        raise ValueError(f"x has shape {a.shape}, and must be a vector")
    result = ones((a.size, a.size if N is None else N), promote(a.dtype, I64), context=a.context)
    powers = (result if increasing else result[:, ::-1])[:, 1:]
    a[:, None]._broadcast(powers.shape).cumprod(1, result.dtype, powers)
    return result


def unravel_index(
    indices: ArrayLike, shape: int | Sequence[int], order: Literal["C", "F"] = "C"
) -> tuple[Array, ...]:
    """numpy.unravel_index. It waits, to refuse an index out of range."""
    rest, step = asarray(indices), choose("order", order, {"C": -1, "F": 1})
    if rest.dtype.kind not in "iu":
        raise TypeError("the indices must be integers")
    rest, sizes, found = asarray(rest, I64), integers(shape), []
    if ((rest < 0) | (rest >= math.prod(sizes))).any():
        raise ValueError(f"an index is out of range for the shape {sizes}")
    for n in sizes[::step]:
        found.append(rest % n)
        rest = rest // n
    return tuple(found[::step])


def ravel_multi_index(multi_index: Sequence[ArrayLike], dims: Sequence[int]) -> Array:
    """numpy.ravel_multi_index. It waits, to refuse an index out of range."""
    flat: Any = 0
    for index, n in zip(asarrays(*multi_index), dims, strict=True):
        if index.dtype.kind not in "iu":
            raise TypeError("the indices must be integers")
        if ((index < 0) | (index >= n)).any():
            raise ValueError(f"an index is out of range for the shape {tuple(dims)}")
        flat = flat * n + asarray(index, I64)
    return asarray(flat)


def _window(M: int, terms: Sequence[float]) -> Array:
    """A sum of cosines."""
    if M <= 1:
        return ones(max(M, 0))
    angles = linspace(-math.pi, math.pi, M)
    return asarray(sum(term * np.cos(k * angles) for k, term in enumerate(terms)))


def hanning(M: int) -> Array:
    """numpy.hanning."""
    return _window(M, (0.5, 0.5))


def hamming(M: int) -> Array:
    """numpy.hamming."""
    return _window(M, (0.54, 0.46))


def blackman(M: int) -> Array:
    """numpy.blackman."""
    return _window(M, (0.42, 0.5, 0.08))


def bartlett(M: int) -> Array:
    """numpy.bartlett."""
    return ones(max(M, 0)) if M <= 1 else asarray(1 - abs(linspace(-1, 1, M)))
