"""New arrays, and arrays in files."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from ctypes import byref
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._context import Context, current_context
from ._copies import assign, converted
from ._dtypes import BOOL, supported
from ._header import LinspaceOptions, View
from ._library import c_text, lib
from ._operand import Host, context_of, integers, operand
from ._storage import adopt, allocate, is_array, writable

if TYPE_CHECKING:
    from ._array import Array


def asarray(
    a: ArrayLike, dtype: DTypeLike | None = None, *, context: Context | None = None
) -> Array:
    """`a` on a device. An Array that has this dtype and context already is returned as it is."""
    if is_array(a) and context in (None, a._context):
        return a if dtype is None or supported(dtype) == a._dtype else a.astype(dtype)
    source = Host(np.asarray(a, dtype))
    return converted(context or current_context(), source, supported(source._dtype))


def copyto(dst: Array | NDArray[Any], src: ArrayLike) -> None:
    """dst[...] = src, with broadcasting and any cast but complex to real."""
    target = writable(dst)
    assign(context_of(dst, src), operand(src), target)
    target._result()


def empty(
    shape: int | Iterable[int], dtype: DTypeLike = float, *, context: Context | None = None
) -> Array:
    """An array in C order, whose contents are undefined."""
    return allocate(context or current_context(), integers(shape), supported(dtype))


def full(
    shape: int | Iterable[int],
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    context: Context | None = None,
) -> Array:
    """An array in C order, to which `fill_value` is broadcast."""
    dtype = operand(fill_value)._dtype if dtype is None else dtype
    result = empty(shape, dtype, context=context or context_of(fill_value))
    assign(result._context, operand(fill_value), result)
    return result


def zeros(
    shape: int | Iterable[int], dtype: DTypeLike = float, *, context: Context | None = None
) -> Array:
    """An array of zeros in C order."""
    return full(shape, 0, dtype, context=context)


def ones(
    shape: int | Iterable[int], dtype: DTypeLike = float, *, context: Context | None = None
) -> Array:
    """An array of ones in C order."""
    return full(shape, 1, dtype, context=context)


def empty_like(a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """empty, with the shape and context of `a`, and by default its dtype."""
    x = operand(a)
    return empty(x._shape, x._dtype if dtype is None else dtype, context=x._context)


def full_like(a: ArrayLike, fill_value: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """The same for full."""
    result = empty_like(a, dtype)
    result[...] = fill_value
    return result


def zeros_like(a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """The same for zeros."""
    return full_like(a, 0, dtype)


def ones_like(a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """The same for ones."""
    return full_like(a, 1, dtype)


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike = float,
    *,
    context: Context | None = None,
) -> Array:
    """numpy.eye: N by M, with ones on diagonal k."""
    result = zeros((N, N if M is None else M), dtype, context=context)
    result.diagonal(k)[...] = 1
    return result


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1,
    dtype: DTypeLike | None = None,
    *,
    context: Context | None = None,
) -> Array:
    """numpy.arange."""
    if stop is None:
        start, stop = 0, start
    bounds = np.result_type(*map(type, (start, stop, step)))
    if dtype is not None and supported(dtype) == BOOL:
        raise TypeError("a range cannot have the dtype bool")
    if bounds.kind == "f":
        span = stop - start
        steps = span / step if math.isfinite(span) else stop / step - start / step
        count = max(math.ceil(steps), 0)
    else:
        count = len(range(int(start), int(stop), int(step)))
    result = empty(count, bounds if dtype is None else dtype, context=context)
    first, spacing = operand(start), operand(step)
    result._context._call(lib.weft_arange, first._view, spacing._view, result._view, None)
    return result


def linspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    *,
    dtype: DTypeLike = float,
    context: Context | None = None,
) -> Array:
    """numpy.linspace, between two real numbers."""
    if supported(dtype) == BOOL:
        raise TypeError("a range cannot have the dtype bool")
    first, last = operand(start), operand(stop)
    if first._shape or last._shape:
        raise ValueError("start and stop must be numbers, or arrays of no axes")
    result = empty(num, dtype, context=context or context_of(start, stop))
    views = first._view, last._view, result._view
    result._context._call(lib.weft_linspace, *views, byref(LinspaceOptions(not endpoint)))
    return result


def load(path: str | os.PathLike[str], *, context: Context | None = None) -> Array:
    """Reads .npy, Matrix Market or one number a line, plain or gzipped. Bools become uint8."""
    context, view = context or current_context(), View()
    context._call(lib.weft_load, c_text(path), byref(view))
    return adopt(context, view)


def save(path: str | os.PathLike[str], a: ArrayLike) -> None:
    """Writes a .npy file, whole or not at all. Bools become uint8."""
    context_of(a)._call(lib.weft_save, operand(a)._view, c_text(path))
