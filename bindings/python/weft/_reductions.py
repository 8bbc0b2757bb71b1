"""NumPy's reductions and running totals. They are also Array's methods."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _elementwise, _scans, _statistics
from ._copies import deliver
from ._creation import asarray, full
from ._dtypes import BOOL, I64
from ._elementwise import apply
from ._operand import Axis, axes_of, axis_of, replaced
from ._storage import Out

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "all", "amax", "amin", "any", "argmax", "argmin", "count_nonzero", "cumprod", "cumsum",
    "cumulative_prod", "cumulative_sum", "max", "mean", "min", "prod", "ptp", "std", "sum", "var",
]  # fmt: skip

_JOINS = {"sum": np.add, "prod": np.multiply, "min": np.minimum, "max": np.maximum}


def fold(
    op: str,
    a: ArrayLike,
    axis: Axis,
    dtype: DTypeLike | None,
    out: Out | None,
    keepdims: bool,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    result: Out | None
    if dtype is out is initial is None and not keepdims and where is True:
        if (result := _scans.quick_reduction(a, axis, op)) is not None:
            return result
    x, extreme = asarray(a), op in ("min", "max")
    if where is not True:
        if extreme and initial is None:
            raise ValueError(f"{op} has no identity, so `where` needs `initial`")
        rest: Any = initial if extreme else op in ("prod", "all")
        x = _elementwise.where(
            asarray(where, context=x.context)._broadcast(x.shape),
            x,
            asarray(rest, x.dtype, context=x.context),
        )
    if initial is None:
        return _scans.reduce(op, x, axis, dtype, out, keepdims)
    total: Array
    if extreme and not x.size:
        total = full(sum(x, axis, keepdims=keepdims).shape, initial, x.dtype, context=x.context)
    else:
        total = _scans.reduce(op, x, axis, dtype, None, keepdims)
    join = _JOINS.get(op, np.logical_or if op == "any" else np.logical_and)
    joined: Out = apply(join, (total, asarray(initial, total.dtype, context=x.context)), out)
    return joined


def sum(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.sum."""
    return fold("sum", a, axis, dtype, out, keepdims, initial, where)


def prod(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.prod."""
    return fold("prod", a, axis, dtype, out, keepdims, initial, where)


def min(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.min."""
    return fold("min", a, axis, None, out, keepdims, initial, where)


def max(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.max."""
    return fold("max", a, axis, None, out, keepdims, initial, where)


amin, amax = min, max


def any(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.any."""
    return fold("any", a, axis, None, out, keepdims, None, where)


def all(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.all."""
    return fold("all", a, axis, None, out, keepdims, None, where)


def argmin(a: ArrayLike, axis: Axis = None, out: Out | None = None, keepdims: bool = False) -> Out:
    """numpy.argmin."""
    return fold("argmin", a, axis, None, out, keepdims)


def argmax(a: ArrayLike, axis: Axis = None, out: Out | None = None, keepdims: bool = False) -> Out:
    """numpy.argmax."""
    return fold("argmax", a, axis, None, out, keepdims)


def ptp(a: ArrayLike, axis: Axis = None, out: Out | None = None, keepdims: bool = False) -> Out:
    """numpy.ptp: the largest value less the smallest."""
    x = asarray(a)
    result: Out = apply(
        np.subtract, (max(x, axis, None, keepdims), min(x, axis, None, keepdims)), out
    )
    return result


def count_nonzero(a: ArrayLike, axis: Axis = None, *, keepdims: bool = False) -> Array:
    """numpy.count_nonzero."""
    return sum(asarray(a, BOOL), axis, I64, None, keepdims)


def mean(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.mean."""
    result: Out | None
    if dtype is out is None and not keepdims and where is True:
        if (result := _scans.quick_reduction(a, axis, "mean")) is not None:
            return result
    x = asarray(a)
    if where is True:
        return _statistics.mean(x, axis, dtype, out, keepdims)
    mask = asarray(where, BOOL, context=x.context)._broadcast(x.shape)
    return deliver(_statistics.masked_mean(x, mask, False, axis, dtype, keepdims), out)


def _spread(
    root: bool,
    a: ArrayLike,
    axis: Axis,
    dtype: DTypeLike | None,
    out: Out | None,
    ddof: float,
    keepdims: bool,
    where: ArrayLike,
    correction: float | None,
) -> Out:
    if correction is not None and ddof != 0:
        raise ValueError("ddof and correction are one thing: give only one")
    ddof = ddof if correction is None else correction
    result: Out | None
    if dtype is out is None and not keepdims and where is True:
        op = "deviation" if root else "variance"
        if (result := _scans.quick_reduction(a, axis, op, ddof)) is not None:
            return result
    x = asarray(a)
    if where is True:
        return _statistics.spread(root, x, axis, dtype, out, ddof, keepdims)
    mask = asarray(where, BOOL, context=x.context)._broadcast(x.shape)
    return deliver(_statistics.masked_spread(root, x, mask, axis, dtype, ddof, keepdims), out)


def var(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    correction: float | None = None,
) -> Out:
    """numpy.var."""
    return _spread(False, a, axis, dtype, out, ddof, keepdims, where, correction)


def std(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
    correction: float | None = None,
) -> Out:
    """numpy.std."""
    return _spread(True, a, axis, dtype, out, ddof, keepdims, where, correction)


def _running(
    op: _scans.Operator, a: ArrayLike, axis: int | None, dtype: DTypeLike | None, out: Out | None
) -> Out:
    result: Out | None = _scans.quick_scan(a, axis, op) if dtype is out is None else None
    if result is not None:
        return result
    x = asarray(a)
    x = x._flat() if axis is None or not x.ndim else x
    return _scans.scan(x, axis_of(axis or 0, x.ndim), op=op, dtype=dtype, out=out)


def cumsum(
    a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None, out: Out | None = None
) -> Out:
    """numpy.cumsum."""
    return _running("sum", a, axis, dtype, out)


def cumprod(
    a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None, out: Out | None = None
) -> Out:
    """numpy.cumprod."""
    return _running("prod", a, axis, dtype, out)


def _cumulative(
    op: _scans.Operator,
    a: ArrayLike,
    axis: int | None,
    dtype: DTypeLike | None,
    out: Out | None,
    include_initial: bool,
) -> Out:
    x = asarray(a)
    if axis is None and x.ndim > 1:
        raise ValueError(f"an array of {x.ndim} axes needs `axis`")
    if not include_initial:
        return _running(op, x, axis, dtype, out)
    totals: Array = _running(op, x, axis, dtype, None)
    (k,) = axes_of(axis or 0, totals.ndim)
    shape = replaced(totals.shape, k, totals.shape[k] + 1)
    longer = full(shape, int(op == "prod"), totals.dtype, context=x.context)
    longer._slice(k, slice(1, None))[...] = totals
    return deliver(longer, out)


def cumulative_sum(
    x: ArrayLike,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    include_initial: bool = False,
) -> Out:
    """numpy.cumulative_sum."""
    return _cumulative("sum", x, axis, dtype, out, include_initial)


def cumulative_prod(
    x: ArrayLike,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    include_initial: bool = False,
) -> Out:
    """numpy.cumulative_prod."""
    return _cumulative("prod", x, axis, dtype, out, include_initial)
