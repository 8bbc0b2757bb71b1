"""Reductions that pass over NaNs."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike, DTypeLike

from . import _reductions, _statistics
from ._copies import deliver
from ._creation import asarray
from ._dtypes import BOOL, inexact
from ._elementwise import cast, evaluate
from ._elementwise import where as choose
from ._operand import Axis, operand
from ._storage import Out

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "nanargmax", "nanargmin", "nancumprod", "nancumsum", "nanmax", "nanmean", "nanmin", "nanprod",
    "nanstd", "nansum", "nanvar",
]  # fmt: skip


def _replaced(a: ArrayLike, value: float) -> Array:
    x = asarray(a)
    if x.dtype.kind not in "fc":
        return x
    test = "isnan(x.re) || isnan(x.im)" if x.dtype.kind == "c" else "isnan(x)"
    return evaluate(
        f"out = {test} ? {cast('v', operand(value)._dtype, x.dtype)} : x;", x.dtype, x=x, v=value
    )


def _numbers(x: Array, where: ArrayLike) -> ArrayLike:
    """The `where` that also leaves out the NaNs."""
    return (
        where
        if x.dtype.kind not in "fc"
        else x == x
        if where is True
        else (x == x) & asarray(where, BOOL, context=x.context)
    )


def nansum(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.nansum."""
    x = asarray(a)
    if x.dtype == inexact(x.dtype) and dtype is initial is None and where is True:
        return deliver(_statistics.sum_of_numbers(x, axis, keepdims), out)
    return _reductions.sum(_replaced(x, 0), axis, dtype, out, keepdims, initial, where)


def nanprod(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike = True,
) -> Out:
    """numpy.nanprod."""
    return _reductions.prod(_replaced(a, 1), axis, dtype, out, keepdims, initial, where)


def nancumsum(
    a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None, out: Out | None = None
) -> Out:
    """numpy.nancumsum."""
    return _reductions.cumsum(_replaced(a, 0), axis, dtype, out)


def nancumprod(
    a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None, out: Out | None = None
) -> Out:
    """numpy.nancumprod."""
    return _reductions.cumprod(_replaced(a, 1), axis, dtype, out)


def _extreme(op: str, a: ArrayLike, axis: Axis, out: Out | None, keepdims: bool) -> Out:
    x = asarray(a)
    if x.dtype.kind not in "fc":
        return _reductions.fold(op, x, axis, None, out, keepdims)
    if (
        x.dtype.kind == "f" and x.size and x.context.device.id != "cpu"
    ):  # which may have no compiler
        return deliver(_statistics.extreme_of_numbers(op, x, axis, keepdims), out)
    found: Array = _reductions.fold(
        op, _replaced(x, math.inf if op == "min" else -math.inf), axis, None, None, keepdims
    )
    return choose((x == x).any(axis, None, keepdims), found, math.nan, out=out)


def nanmin(a: ArrayLike, axis: Axis = None, out: Out | None = None, keepdims: bool = False) -> Out:
    """numpy.nanmin."""
    return _extreme("min", a, axis, out, keepdims)


def nanmax(a: ArrayLike, axis: Axis = None, out: Out | None = None, keepdims: bool = False) -> Out:
    """numpy.nanmax."""
    return _extreme("max", a, axis, out, keepdims)


def _place(op: str, a: ArrayLike, axis: int | None, out: Out | None, keepdims: bool) -> Out:
    x = asarray(a)
    if x.dtype.kind in "fc" and x.size and not (x == x).any(axis).all():
        raise ValueError("a slice holds only NaNs")
    return _reductions.fold(
        op, _replaced(x, math.inf if op == "argmin" else -math.inf), axis, None, out, keepdims
    )


def nanargmin(
    a: ArrayLike, axis: int | None = None, out: Out | None = None, *, keepdims: bool = False
) -> Out:
    """numpy.nanargmin. It waits, to refuse a slice of NaNs alone."""
    return _place("argmin", a, axis, out, keepdims)


def nanargmax(
    a: ArrayLike, axis: int | None = None, out: Out | None = None, *, keepdims: bool = False
) -> Out:
    """numpy.nanargmax. It waits, to refuse a slice of NaNs alone."""
    return _place("argmax", a, axis, out, keepdims)


def nanmean(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.nanmean."""
    x = asarray(a)
    if x.dtype.kind not in "fc":
        return _reductions.mean(x, axis, dtype, out, keepdims, where=where)
    mask = None if where is True else asarray(where, BOOL, context=x.context)._broadcast(x.shape)
    return deliver(_statistics.masked_mean(x, mask, True, axis, dtype, keepdims), out)


def nanvar(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.nanvar."""
    x = asarray(a)
    return _reductions.var(x, axis, dtype, out, ddof, keepdims, where=_numbers(x, where))


def nanstd(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: ArrayLike = True,
) -> Out:
    """numpy.nanstd."""
    x = asarray(a)
    return _reductions.std(x, axis, dtype, out, ddof, keepdims, where=_numbers(x, where))
