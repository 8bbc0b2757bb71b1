"""Distinct values and histograms."""

from ctypes import byref
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from ._array import Array
from ._creation import asarray
from ._dtypes import BOOL, I64, U8
from ._header import CompactOptions
from ._joining import concatenate
from ._library import lib
from ._operand import address, context_of
from ._sorting import argsort, searchsorted, sort
from ._storage import allocate

__all__ = ["histogram", "unique"]


@overload
def unique(
    ar: ArrayLike,
    return_index: Literal[False] = False,
    return_inverse: Literal[False] = False,
    return_counts: Literal[False] = False,
) -> Array: ...
@overload
def unique(
    ar: ArrayLike, return_index: bool = ..., return_inverse: bool = ..., return_counts: bool = ...
) -> tuple[Array, ...]: ...
def unique(
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
) -> Array | tuple[Array, ...]:
    """numpy.unique of real values. It waits for their count."""
    a = asarray(ar)
    keys: Array = sort(a, None)
    starts, count = allocate(a.context, keys.shape, I64), allocate(a.context, (), I64)
    options = CompactOptions(address(starts))
    a.context._call(lib.weft_unique, keys._view, keys._view, count._view, byref(options))
    distinct = slice(int(count))
    values, starts = keys[distinct].copy(), starts[distinct]
    others: list[Array] = []
    if return_index:
        order: Array = argsort(a, None)
        others.append(order[starts])
    if return_inverse:
        others.append(searchsorted(values, a))
    if return_counts:
        bounds: Array = concatenate([starts, [a.size]])
        others.append(bounds[1:] - starts)
    return (values, *others) if others else values


def histogram(
    a: ArrayLike, bins: int | ArrayLike = 10, range: tuple[float, float] | None = None
) -> tuple[Array, Array]:
    """numpy.histogram: the counts and the edges. `bins` is a number of bins, or their edges."""
    x = asarray(a, context=context_of(a, bins))
    if isinstance(bins, str):
        raise TypeError("bins must be a number of bins, or their edges")
    if not isinstance(bins, Array) or not bins.ndim:
        extremes = [x.min(), x.max()] if x.size and range is None and not np.ndim(bins) else []
        sample = np.array([end.item() for end in extremes], U8 if x.dtype == BOOL else x.dtype)
        bins = np.histogram_bin_edges(sample, np.asarray(bins), range)
    edges = asarray(bins, context=x.context)
    counts = allocate(x.context, (max(len(edges) - 1, 0),), I64)
    x.context._call(lib.weft_histogram, x._view, edges._view, counts._view, None)
    return counts, edges
