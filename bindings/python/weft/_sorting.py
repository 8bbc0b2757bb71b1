"""Sorting and searching. NaN counts as largest, and equal keys keep their order."""

from ctypes import byref
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ._context import Context
from ._creation import asarray
from ._dtypes import I64
from ._header import SearchOptions, SortOptions
from ._library import choose, lib
from ._operand import Host, Number, Operand, address, axis_of, context_of, operand
from ._storage import Out, allocate, output

__all__ = ["argsort", "searchsorted", "sort"]


def _keys(context: Context, a: ArrayLike, axis: int | None) -> tuple[Operand, int]:
    if axis is None:
        return asarray(a, context=context)._flat(), 0
    x = operand(a)
    return x, axis_of(axis, len(x._shape))


def sort(
    a: ArrayLike, axis: int | None = -1, *, descending: bool = False, out: Out | None = None
) -> Out:
    """numpy.sort, stable, of real keys. `out` may be `a`."""
    context = context_of(a, out)
    x, axis = _keys(context, a, axis)
    y = output(context, out, x._shape, x._dtype)
    options = SortOptions(bool(descending))
    context._call(lib.weft_sort, x._view, axis, y._view, byref(options))
    result: Out = y._result()
    return result


def argsort(
    a: ArrayLike, axis: int | None = -1, *, descending: bool = False, out: Out | None = None
) -> Out:
    """numpy.argsort, stable, of real keys."""
    context = context_of(a, out)
    x, axis = _keys(context, a, axis)
    indices, keys = output(context, out, x._shape, I64), allocate(context, x._shape, x._dtype)
    options = SortOptions(bool(descending), indices=address(indices))
    context._call(lib.weft_sort, x._view, axis, keys._view, byref(options))
    result: Out = indices._result()
    return result


def searchsorted(
    a: ArrayLike, v: ArrayLike, side: Literal["left", "right"] = "left", *, out: Out | None = None
) -> Out:
    """numpy.searchsorted: where in the sorted vector `a` each of `v` would go."""
    context, keys, values = context_of(a, v, out), operand(a), operand(v)
    if isinstance(values, Number):  # which NumPy does not round to the keys' precision here
        values = Host(np.asarray(v))
    if len(keys._shape) != 1:
        raise ValueError(f"a has shape {keys._shape}, and must be a vector")
    options = SearchOptions(right=choose("side", side, {"left": False, "right": True}))
    places = output(context, out, values._shape, I64)
    context._call(lib.weft_search, keys._view, values._view, places._view, byref(options))
    result: Out = places._result()
    return result
