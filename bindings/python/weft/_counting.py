"""Histograms and bins."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _fast, _indexing
from ._creation import arange, asarray, asarrays, zeros
from ._dtypes import BOOL, F32, F64, I64, U8, DType
from ._elementwise import evaluate, where
from ._library import lib
from ._operand import Operand, Sizes, context_of, operand
from ._sorting import searchsorted
from ._storage import allocate, is_array
from ._traced import pinned

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["bincount", "digitize", "histogram", "histogram2d", "histogram_bin_edges"]

Range = tuple[float, float] | None
_DIGITS = {F32: 22, F64: 51}  # of the edges, with which neighbours are sure to differ
_TWO_DOUBLES = struct.Struct("dd")
# Of an element with `place` edges at or below it. Those outside go to one further bin.
_BIN = "out = x == last ? bins - 1 : place < 1 || place > bins ? bins : place - 1;"


def _typed_ends(dtype: DType, bins: int, first: Any, last: Any) -> list[Operand] | None:
    """In the precision of NumPy's edges. None where its rules or refusals may have a say."""
    largest = max(abs(float(first)), abs(float(last)), 2.0**-60)
    if not (
        largest < 2.0**24 and float(last) - float(first) > bins * largest * 2.0 ** -_DIGITS[dtype]
    ):
        return None
    computed = np.result_type(first, last, 1.0).type
    return [operand(computed(end)) for end in (first, last)]


@_fast.planned
def _quick_edges(_: Sizes, dtype: DType, bins: int, ends: bytes) -> _fast.Plan | None:
    typed = _typed_ends(dtype, bins, *_TWO_DOUBLES.unpack(ends))
    return _fast.Plan(_fast.LINSPACE, (bins + 1,), dtype, constants=(*typed,)) if typed else None


@_fast.planned
def _quick_counts(_: Sizes, __: DType, edges: Sizes, ___: DType) -> _fast.Plan | None:
    return _fast.Plan(_fast.HISTOGRAM, (max(edges[0] - 1, 0),), I64) if edges else None


def _even_edges(x: Array, bins: object, ends: Sequence[Any]) -> Array | None:
    """NumPy's edges, made on the device, in the plain cases."""
    if type(bins) is not int or bins < 1 or len(ends) != 2 or x._dtype not in _DIGITS:
        return None
    plain = int, float, x._dtype.type
    if type(ends[0]) not in plain or type(ends[1]) not in plain:
        return None
    is_python = type(ends[0]) is type(ends[1]) is not plain[2]
    edges: Array | None = _quick_edges(x, bins, _TWO_DOUBLES.pack(*ends)) if is_python else None
    if edges is not None:
        return edges
    if (typed := _typed_ends(x._dtype, bins, *ends)) is None:
        return None
    edges = allocate(x._context, (bins + 1,), x._dtype)
    x._context._call(lib.weft_linspace, typed[0]._view, typed[1]._view, edges._view, None)
    return edges


def histogram_bin_edges(a: ArrayLike, bins: int | ArrayLike = 10, range: Range = None) -> Array:
    """numpy.histogram_bin_edges. For a number of bins and no range, it waits for the extremes."""
    x = asarray(a, context=context_of(a, bins))
    if isinstance(bins, str):
        raise TypeError("bins must be a number of bins, or their edges")
    if not is_array(bins) or not bins.ndim:
        extremes = [x.min(), x.max()] if x.size and range is None and not np.ndim(bins) else []
        sample = np.array([end.item() for end in extremes], U8 if x.dtype == BOOL else x.dtype)
        ends: Any = None if range is None else [*map(pinned, range)]
        if (edges := _even_edges(x, bins, [*sample] if ends is None else ends)) is not None:
            return edges
        bins = np.histogram_bin_edges(sample, np.asarray(bins), ends)
    return asarray(bins, context=x.context)


def _totals(places: Array, weights: ArrayLike | None, count: int, dtype: DType) -> Array:
    totals = zeros(count, dtype, context=places.context)
    if weights is not None:
        weights = asarray(weights, context=places.context)
        if weights.shape != places.shape:
            raise ValueError(f"weights has shape {weights.shape}, and the data {places.shape}")
    _indexing.put(totals, places, 1 if weights is None else weights, add=True)
    return totals


def _bins(x: Array, edges: Array) -> Array:
    place: Array = searchsorted(edges, x, "right")
    return evaluate(_BIN, I64, x=x, place=place, last=edges[-1, ...], bins=edges.size - 1)


def _widths(edges: Array) -> Array:
    return asarray(edges[1:] - edges[:-1], F64)


def histogram(
    a: ArrayLike,
    bins: int | ArrayLike = 10,
    range: Range = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """numpy.histogram: the counts and the edges. `bins` is a number of bins, or their edges."""
    x = a if is_array(a) else asarray(a, context=context_of(bins, weights))
    edges = _even_edges(x, bins, range) if type(range) is tuple else None
    edges = histogram_bin_edges(x, bins, range) if edges is None else edges
    if weights is not None:
        w = asarray(weights, context=x.context)
        counts = _totals(_bins(x, edges), w, edges.size, w.dtype)[:-1]
    elif (counts := _quick_counts(x, edges)) is None:
        counts = allocate(x.context, (max(len(edges) - 1, 0),), I64)
        x.context._call(lib.weft_histogram, x._view, edges._view, counts._view, None)
    return counts / _widths(edges) / counts.sum() if density else counts, edges


def histogram2d(
    x: ArrayLike,
    y: ArrayLike,
    bins: Any = 10,
    range: Sequence[Range] | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """numpy.histogram2d: the counts, and the edges along x and along y."""
    u, v = (asarray(part, F64) for part in asarrays(x, y))
    each = bins if hasattr(bins, "__len__") and len(bins) == 2 else (bins, bins)
    limits = (None, None) if range is None else range
    of_u, of_v = (histogram_bin_edges(*given) for given in zip((u, v), each, limits, strict=True))
    places = _bins(u, of_u) * of_v.size + _bins(v, of_v)
    counts = _totals(places, weights, of_u.size * of_v.size, F64).reshape(of_u.size, -1)[:-1, :-1]
    counts = (
        counts / _widths(of_u)[:, None] / _widths(of_v) / counts.sum() if density else counts.copy()
    )
    return counts, of_u, of_v


def bincount(x: ArrayLike, /, weights: ArrayLike | None = None, minlength: int = 0) -> Array:
    """numpy.bincount. It waits for the largest value, which decides its length."""
    places = asarray(x, context=context_of(x, weights))
    if places.size and places.dtype.kind not in "biu":
        raise TypeError(f"x has the dtype {places.dtype}, and must hold integers")
    if places.ndim != 1 or minlength < 0:
        raise ValueError("x must be a vector, and minlength must not be negative")
    places = places if places.dtype.kind in "iu" else places.astype(I64)
    low, high = asarray([places.min(), places.max()]).tolist() if places.size else (0, -1)
    if low < 0:
        raise ValueError("x must not hold a negative number")
    count = max(high + 1, minlength)
    if weights is None and places.size and count <= places.size:
        return histogram(places, arange(count + 1, context=places.context))[0]
    return _totals(places, weights, count, I64 if weights is None else F64)


def digitize(x: ArrayLike, bins: ArrayLike, right: bool = False) -> Array:
    """numpy.digitize. Edges on a device are not checked for their order."""
    values, edges = asarrays(x, bins)
    side: Any = "left" if right else "right"
    if not is_array(bins):
        np.digitize([], np.asarray(bins))  # which refuses edges that are not monotonic
        if not (edges.size and np.asarray(bins)[0] > np.asarray(bins)[-1]):
            return searchsorted(edges, values, side)
    if edges.size < 2:
        return searchsorted(edges, values, side)
    falls = edges[0, ...] > edges[-1, ...]
    places: Array = searchsorted(where(falls, edges[::-1], edges), values, side)
    code = "out = falls ? size - place : place;"
    return evaluate(code, I64, places, falls=falls, place=places, size=edges.size)
