"""Medians and quantiles, from a sort."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._copies import deliver
from ._creation import asarray, full
from ._dtypes import F64, I64, DType
from ._elementwise import evaluate
from ._indexing import take_along_axis
from ._operand import Axis, Sizes, axes_of
from ._sorting import sort
from ._storage import Out, as_number, is_array

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["median", "nanmedian", "nanpercentile", "nanquantile", "percentile", "quantile"]

# The place of the quantile q among `count` sorted values, after Hyndman and Fan (1996).
_PLACES = {
    "linear": "(count - 1) * q",
    "lower": "floor((count - 1) * q)",
    "higher": "ceil((count - 1) * q)",
    "nearest": "rint((count - 1) * q)",
    "midpoint": "(floor((count - 1) * q) + ceil((count - 1) * q)) / 2",
    "inverted_cdf": "ceil(count * q) - 1",
    "averaged_inverted_cdf": "(ceil(count * q) + floor(count * q) - 1) / 2",
    "interpolated_inverted_cdf": "count * q - 1",
    "hazen": "count * q - 0.5f",
    "weibull": "(count + 1) * q - 1",
    "median_unbiased": "count * q + (q + 1) / 3 - 1",
    "normal_unbiased": "count * q + q / 4 - 0.625f",
}
_PICKS = {"lower", "higher", "nearest", "inverted_cdf"}
# From the nearer end, so that the result rises with the share. Halves keep the gap finite.
_BETWEEN = """T t = place - floor(place), a = low, b = high, h = b / 2 - a / 2;
T mixed = !isfinite(h) ? a + b : t < 0.5f ? a + h * (2 * t) : b - h * (2 - 2 * t);
out = last != last ? (T)last : t == 0 ? a : mixed;"""
_MIDDLE = """T a = low, b = high;
out = last != last ? (T)last : isinf(a + b) ? a / 2 + b / 2 : (a + b) / 2;"""


def _rows(a: ArrayLike, axis: Axis, keepdims: bool) -> tuple[Array, Sizes]:
    """The values of each result, sorted along the last axis, and the results' shape."""
    x = asarray(a)
    if x.dtype.kind == "c":
        raise TypeError("complex numbers have no quantiles")
    axes = axes_of(axis, x.ndim)
    rest = [k for k in range(x.ndim) if k not in axes]
    shape = tuple(1 if k in axes else n for k, n in enumerate(x.shape) if keepdims or k in rest)
    sizes = math.prod(shape), math.prod(x.shape[k] for k in axes)
    if not sizes[1]:
        return full((sizes[0], 1), np.nan, _mixed(x.dtype), context=x.context), shape
    return sort(x.transpose([*rest, *axes])._reshape(sizes)), shape


def _mixed(dtype: DType) -> DType:
    return dtype if dtype.kind == "f" else F64


def _finish(result: Array, shape: Sizes, out: Out | None) -> Out:
    result = result._reshape(shape)
    return deliver(result if shape else as_number(result), out)


def _quantiles(
    a: ArrayLike,
    q: ArrayLike,
    whole: int,
    axis: Axis,
    out: Out | None,
    method: str,
    keepdims: bool,
    skips_nans: bool,
) -> Out:
    if method not in _PLACES:
        raise NotImplementedError(f"method is {method!r}, and must be one of {tuple(_PLACES)}")
    if not is_array(q) and not np.all(np.greater_equal(q, 0) & np.less_equal(q, whole)):
        raise ValueError(f"q must lie between 0 and {whole}")
    rows, shape = _rows(a, axis, keepdims)
    shares = asarray(q, F64, context=rows.context)
    count: Any = (rows == rows).sum(-1, keepdims=True) if skips_nans else rows.shape[1]
    code = f"T q = share / whole; out = fmax((T)0, fmin((T)({_PLACES[method]}), (T)(count - 1)));"
    place = evaluate(code, F64, share=shares.reshape(1, shares.size), whole=whole, count=count)
    result = take_along_axis(rows, place.astype(I64))
    last = result if skips_nans else rows[:, -1:]
    if method in _PICKS:
        result = evaluate("out = last != last ? last : x;", rows.dtype, last=last, x=result)
    else:
        high = take_along_axis(rows, evaluate("out = ceil(place);", I64, place=place))
        weak = isinstance(q, (int, float)) and not isinstance(q, np.generic)
        dtype = _mixed(rows.dtype) if weak else F64
        result = evaluate(_BETWEEN, dtype, place=place, low=result, high=high, last=last)
    return _finish(result.T, shares.shape + shape, out)


def median(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> Out:
    """numpy.median. It never needs to overwrite its input."""
    rows, shape = _rows(a, axis, keepdims)
    low, high = rows[:, (rows.shape[1] - 1) // 2], rows[:, rows.shape[1] // 2]
    return _finish(
        evaluate(_MIDDLE, _mixed(rows.dtype), low=low, high=high, last=rows[:, -1]), shape, out
    )


def nanmedian(
    a: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
) -> Out:
    """numpy.nanmedian."""
    return _quantiles(a, 0.5, 1, axis, out, "linear", keepdims, True)


def quantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
) -> Out:
    """numpy.quantile. A `q` on a device is not checked, but clipped to its range."""
    return _quantiles(a, q, 1, axis, out, method, keepdims, False)


def nanquantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
) -> Out:
    """numpy.nanquantile."""
    return _quantiles(a, q, 1, axis, out, method, keepdims, True)


def percentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
) -> Out:
    """numpy.percentile."""
    return _quantiles(a, q, 100, axis, out, method, keepdims, False)


def nanpercentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Out | None = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
) -> Out:
    """numpy.nanpercentile."""
    return _quantiles(a, q, 100, axis, out, method, keepdims, True)
