"""Sorting and searching. NaN counts as largest, and equal keys keep their order."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import byref
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._context import Context
from ._copies import deliver
from ._creation import asarray, asarrays
from ._dtypes import I64
from ._header import SearchOptions, SortOptions
from ._indexing import take, take_along_axis
from ._library import choose, lib
from ._operand import Host, Number, Operand, address, axis_of, context_of, integers, operand
from ._storage import Out, allocate, output

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["argpartition", "argsort", "lexsort", "partition", "searchsorted", "sort"]

# One stable sort keeps the promises of them all.
Kind = Literal["quicksort", "mergesort", "heapsort", "stable"] | None


def _keys(context: Context, a: ArrayLike, axis: int | None, kind: Kind) -> tuple[Operand, int]:
    if kind not in ("quicksort", "mergesort", "heapsort", "stable", None):
        raise ValueError(f"kind is {kind!r}, which is none of NumPy's sorts")
    if axis is None:
        return asarray(a, context=context)._flat(), 0
    x = operand(a)
    return x, axis_of(axis, len(x._shape))


def _order_by(keys: Sequence[Array], axis: int, descending: bool) -> Array:
    """The last key counts most."""
    order: Array = argsort(keys[0], axis, descending=descending)
    for key in keys[1:]:
        moves: Array = argsort(take_along_axis(key, order, axis), axis, descending=descending)
        order = take_along_axis(order, moves, axis)
    return order


def sort(
    a: ArrayLike,
    axis: int | None = -1,
    kind: Kind = None,
    *,
    stable: bool | None = None,
    descending: bool = False,
    out: Out | None = None,
) -> Out:
    """numpy.sort, which is always stable. `out` may be `a`."""
    context = context_of(a, out)
    x, k = _keys(context, a, axis, kind)
    if x._dtype.kind == "c":
        z = asarray(a, context=context)
        return deliver(take_along_axis(z, argsort(z, axis, descending=descending), axis), out)
    y = output(context, out, x._shape, x._dtype)
    options = SortOptions(bool(descending))
    context._call(lib.weft_sort, x._view, k, y._view, byref(options))
    result: Out = y._result()
    return result


def argsort(
    a: ArrayLike,
    axis: int | None = -1,
    kind: Kind = None,
    *,
    stable: bool | None = None,
    descending: bool = False,
    out: Out | None = None,
) -> Out:
    """numpy.argsort, which is always stable."""
    context = context_of(a, out)
    x, k = _keys(context, a, axis if operand(a)._shape else None, kind)
    if x._dtype.kind == "c":  # by the real parts first, but any NaN counts for more
        z = asarray(a, context=context)._reshape(x._shape)
        return deliver(_order_by([z.imag, z.real, z != z], k, descending), out)
    indices, keys = output(context, out, x._shape, I64), allocate(context, x._shape, x._dtype)
    options = SortOptions(bool(descending), indices=address(indices))
    context._call(lib.weft_sort, x._view, k, keys._view, byref(options))
    result: Out = indices._result()
    return result


def lexsort(keys: Sequence[ArrayLike] | Array, axis: int = -1) -> Array:
    """numpy.lexsort."""
    columns = asarrays(*keys)
    if len({x.shape for x in columns}) != 1:
        raise ValueError("lexsort needs keys of one shape")
    return _order_by(columns, axis, False)


def _check_places(a: ArrayLike, kth: int | Sequence[int], axis: int | None) -> None:
    shape = operand(a)._shape
    n = int(np.prod(shape)) if axis is None else shape[axis_of(axis, len(shape))]
    if n and not all(-n <= k < n for k in integers(kth)):
        raise ValueError(f"kth is {kth}, and the axis has {n} elements")


def partition(a: ArrayLike, kth: int | Sequence[int], axis: int | None = -1) -> Array:
    """numpy.partition, by a whole sort."""
    _check_places(a, kth, axis)
    return sort(a, axis)


def argpartition(a: ArrayLike, kth: int | Sequence[int], axis: int | None = -1) -> Array:
    """numpy.argpartition, by a whole sort."""
    _check_places(a, kth, axis)
    return argsort(a, axis)


def searchsorted(
    a: ArrayLike,
    v: ArrayLike,
    side: Literal["left", "right"] = "left",
    sorter: ArrayLike | None = None,
    *,
    out: Out | None = None,
) -> Out:
    """numpy.searchsorted: where in the sorted vector `a` each of `v` would go. Both are real."""
    context, values = context_of(a, v, sorter, out), operand(v)
    keys = operand(a if sorter is None else take(asarray(a, context=context), sorter))
    if isinstance(values, Number):  # which NumPy does not round to the keys' precision here
        values = Host(np.asarray(v))
    if len(keys._shape) != 1:
        raise ValueError(f"a has shape {keys._shape}, and must be a vector")
    if "c" in (keys._dtype.kind, values._dtype.kind):
        raise TypeError("Weft has no searchsorted of complex numbers")
    options = SearchOptions(right=choose("side", side, {"left": False, "right": True}))
    places = output(context, out, values._shape, I64)
    context._call(lib.weft_search, keys._view, values._view, places._view, byref(options))
    result: Out = places._result()
    return result
