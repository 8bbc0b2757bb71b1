"""New arrays, and arrays in files."""

import math
import os
from collections.abc import Iterable
from ctypes import byref

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._array import Array, adopt, allocate
from ._context import Context, current_context
from ._dtypes import BOOL, supported
from ._library import View, c_text, lib
from ._operand import context_of, integers, operand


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
    result[...] = fill_value
    return result


def zeros(
    shape: int | Iterable[int], dtype: DTypeLike = float, *, context: Context | None = None
) -> Array:
    """An array of zeros in C order."""
    return full(shape, False if supported(dtype) == BOOL else 0, dtype, context=context)


def ones(
    shape: int | Iterable[int], dtype: DTypeLike = float, *, context: Context | None = None
) -> Array:
    """An array of ones in C order."""
    return full(shape, True if supported(dtype) == BOOL else 1, dtype, context=context)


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
        count = max(math.ceil((stop - start) / step), 0)
    else:
        count = len(range(int(start), int(stop), int(step)))
    result = empty(count, bounds if dtype is None else dtype, context=context)
    first, spacing = operand(start), operand(step)
    result._context._call(lib.weft_arange, first._view, spacing._view, result._view, None)
    return result


def load(path: str | os.PathLike[str], *, context: Context | None = None) -> Array:
    """Reads a .npy file, or a Matrix Market file as a dense array. Bools become uint8."""
    context, view = context or current_context(), View()
    context._call(lib.weft_load, c_text(path), byref(view))
    return adopt(context, view)


def save(path: str | os.PathLike[str], a: ArrayLike) -> None:
    """Writes a .npy file, whole or not at all. Bools become uint8."""
    context_of(a)._call(lib.weft_save, operand(a)._view, c_text(path))
