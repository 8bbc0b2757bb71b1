"""NumPy's other products, from matmul and einsum."""

from __future__ import annotations

import string
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, DTypeLike

from ._copies import deliver
from ._creation import asarray, asarrays, empty
from ._dtypes import promote
from ._elementwise import evaluate
from ._library import lib
from ._operand import axes_of, broadcast
from ._products import einsum, matmul
from ._shapes import moveaxis
from ._storage import Out

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["cross", "dot", "inner", "kron", "outer", "tensordot", "trace", "vdot", "vecdot"]


def tensordot(a: ArrayLike, b: ArrayLike, axes: int | Sequence[int | Sequence[int]] = 2) -> Array:
    """numpy.tensordot."""
    x, y = asarrays(a, b)
    first, second = axes if isinstance(axes, Sequence) else (range(-axes, 0), range(axes))
    of_x, of_y = axes_of(first, x.ndim), axes_of(second, y.ndim)
    if [x.shape[k] for k in of_x] != [y.shape[k] for k in of_y]:
        raise ValueError(f"the axes {of_x} of {x.shape} do not match {of_y} of {y.shape}")
    left, right = string.ascii_lowercase[: x.ndim], list(string.ascii_uppercase[: y.ndim])
    for i, j in zip(of_x, of_y, strict=True):
        right[j] = left[i]
    kept = [letter for letter in (*left, *right) if (letter in left) != (letter in right)]
    return einsum(f"{left},{''.join(right)}->{''.join(kept)}", x, y)


def dot(a: ArrayLike, b: ArrayLike, out: Out | None = None) -> Out:
    """numpy.dot."""
    x, y = asarrays(a, b)
    if not x.ndim or not y.ndim:
        return deliver(x * y, out)
    return matmul(x, y, out=out) if y.ndim <= 2 else deliver(tensordot(x, y, (-1, -2)), out)


def inner(a: ArrayLike, b: ArrayLike, /) -> Array:
    """numpy.inner."""
    x, y = asarrays(a, b)
    return tensordot(x, y, (-1, -1)) if x.ndim and y.ndim else x * y


def _conjugate(x: Array) -> Array:
    return x._derive(lib.weft_conj(x._view))


def vdot(a: ArrayLike, b: ArrayLike, /) -> Array:
    """numpy.vdot."""
    x, y = asarrays(a, b)
    return matmul(_conjugate(x._flat()), y._flat())


def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Array:
    """numpy.vecdot."""
    x, y = (moveaxis(part, axis, -1) for part in asarrays(x1, x2))
    if x.shape[-1] != y.shape[-1]:
        raise ValueError(f"vectors of {x.shape[-1]} and {y.shape[-1]} elements have no product")
    return einsum("...i,...i->...", _conjugate(x), y)


def outer(a: ArrayLike, b: ArrayLike, out: Out | None = None) -> Out:
    """numpy.outer."""
    x, y = asarrays(a, b)
    return deliver(x._flat()[:, None] * y._flat(), out)


def kron(a: ArrayLike, b: ArrayLike) -> Array:
    """numpy.kron."""
    x, y = asarrays(a, b)
    rank = max(x.ndim, y.ndim)
    pairs = list(zip(*[(1,) * (rank - z.ndim) + z.shape for z in (x, y)], strict=True))
    x = x._reshape(tuple(size for m, _ in pairs for size in (m, 1)))
    y = y._reshape(tuple(size for _, n in pairs for size in (1, n)))
    return (x * y)._reshape(tuple(m * n for m, n in pairs))


def cross(
    a: ArrayLike,
    b: ArrayLike,
    axisa: int = -1,
    axisb: int = -1,
    axisc: int = -1,
    axis: int | None = None,
) -> Array:
    """numpy.cross, of vectors with three components, or two."""
    axisa, axisb, axisc = (axisa, axisb, axisc) if axis is None else (axis,) * 3
    first, second = asarrays(a, b)
    x, y = moveaxis(first, axisa, -1), moveaxis(second, axisb, -1)
    if {x.shape[-1], y.shape[-1]} - {2, 3}:
        raise ValueError("a cross product needs vectors of 2 or 3 components")
    u: Any
    v: Any
    u, v = ([z[..., k] if k < z.shape[-1] else 0 for k in range(3)] for z in (x, y))
    if x.shape[-1] == y.shape[-1] == 2:
        return asarray(u[0] * v[1] - u[1] * v[0])
    shape = (*broadcast(x.shape[:-1], y.shape[:-1]), 3)
    result = empty(shape, promote(x.dtype, y.dtype), context=x.context)
    for k in range(3):
        factors = {"a": u[k - 2], "b": v[k - 1], "c": u[k - 1], "d": v[k - 2]}
        if result.dtype.kind in "iuf":
            evaluate("out = (T)a * (T)b - (T)c * (T)d;", result.dtype, result[..., k], **factors)
        else:
            result[..., k] = u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2]
    return moveaxis(result, -1, axisc)


def trace(
    a: ArrayLike,
    offset: int = 0,
    axis1: int = 0,
    axis2: int = 1,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
) -> Out:
    """numpy.trace."""
    return asarray(a).diagonal(offset, axis1, axis2).sum(-1, dtype, out)
