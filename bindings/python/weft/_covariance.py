"""Weighted means, covariances and correlations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._creation import asarray, asarrays, full_like
from ._dtypes import F64, promote
from ._elementwise import apply
from ._joining import concatenate
from ._operand import Axis, axes_of
from ._shapes import atleast_2d, moveaxis
from ._storage import as_number, is_array

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["average", "corrcoef", "cov"]


def average(
    a: ArrayLike,
    axis: Axis = None,
    weights: ArrayLike | None = None,
    returned: bool = False,
    *,
    keepdims: bool = False,
) -> Any:
    """numpy.average: an Array, or if `returned` that and the sums of the weights.

    Weights on a device that sum to zero give NaN, where NumPy raises an error.
    """
    x = asarray(a)
    if weights is None:
        result: Array = x.mean(axis, keepdims=keepdims)
        return (result, full_like(result, x.size / max(result.size, 1))) if returned else result
    w, axes = asarray(weights, context=x.context), axes_of(axis, x.ndim)
    dtype = promote(x.dtype, w.dtype, *([F64] if x.dtype.kind in "biu" else []))
    if w.shape != x.shape:
        if axis is None or w.shape != tuple(x.shape[k] for k in axes):
            raise ValueError(f"weights of shape {w.shape} fit neither {x.shape} nor its axes")
        w = moveaxis(w._reshape(w.shape + (1,) * (x.ndim - w.ndim)), range(w.ndim), axes)
    if not is_array(weights) and not np.all(
        np.sum(weights, axis if np.shape(weights) == x.shape else None)
    ):
        raise ZeroDivisionError("the weights sum to zero")
    scale: Array = w.sum(axis, dtype, keepdims=keepdims)
    result = (asarray(x, dtype) * w).sum(axis, keepdims=keepdims) / scale
    return (result, scale._broadcast(result.shape).copy()) if returned else result


def _variables(m: Array, rowvar: bool) -> Array:
    if m.ndim > 2:
        raise ValueError(f"an array of shape {m.shape} has more than two axes")
    return asarray(atleast_2d(m if rowvar else m.T))


def cov(
    m: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: int | None = None,
    fweights: ArrayLike | None = None,
    aweights: ArrayLike | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """numpy.cov. The weights' values are not checked."""
    parts = [_variables(x, rowvar) for x in asarrays(m, *([] if y is None else [y]))]
    x: Array = parts[0] if y is None else concatenate(parts)
    x = asarray(x, promote(x.dtype, F64) if dtype is None else dtype)
    ddof = int(not bias) if ddof is None else ddof
    given = [
        asarray(w, x.real.dtype, context=x.context) for w in (fweights, aweights) if w is not None
    ]
    weights = given[0] * given[1] if len(given) == 2 else given[0] if given else None
    center, total = average(x, 1, weights, True, keepdims=True)
    freedom: Any = max(x.shape[1] - ddof, 0)
    if weights is not None:
        lost = ddof if aweights is None else ddof * (weights * given[-1]).sum() / total[:1].real
        freedom = apply(np.maximum, (total[:1].real - lost, 0))
    x = x - center
    result = (x @ (x if weights is None else x * weights).mH / freedom).squeeze()
    return result if result.ndim else as_number(result)


def corrcoef(
    x: ArrayLike, y: ArrayLike | None = None, rowvar: bool = True, *, dtype: DTypeLike | None = None
) -> Array:
    """numpy.corrcoef."""
    c = cov(x, y, rowvar, dtype=dtype)
    if not c.ndim:
        return c / c
    spreads: Array = apply(np.sqrt, (c.diagonal().real,))
    c = c / spreads[:, None] / spreads
    for part in (c.real, c.imag) if c.dtype.kind == "c" else (c,):
        part.clip(-1, 1, part)
    return c
