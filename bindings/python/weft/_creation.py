"""New arrays, and arrays in files."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from ctypes import byref
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._context import Context, Place, context_at, current_context
from ._copies import assign, converted
from ._dtypes import BOOL, F64, promote, supported
from ._elementwise import apply, evaluate
from ._elementwise import where as choose
from ._header import LinspaceOptions, View
from ._library import c_text, lib
from ._operand import Host, Number, Operand, axis_of, context_of, integers, operand
from ._storage import adopt, allocate, is_array, writable

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "arange", "array", "asanyarray", "asarray", "ascontiguousarray", "asfortranarray", "copy",
    "copyto", "empty", "empty_like", "eye", "full", "full_like", "geomspace", "identity",
    "linspace", "load", "logspace", "ones", "ones_like", "save", "zeros", "zeros_like",
]  # fmt: skip

Order = Literal["C", "F", "A", "K"] | None
Shape = int | Iterable[int]


def wants_fortran(order: Order, a: object = None) -> bool:
    if order not in ("C", "F", "A", "K", None):
        raise ValueError(f"order is {order!r}, and must be 'C', 'F', 'A' or 'K'")
    if order in ("A", "K") and (is_array(a) or isinstance(a, np.ndarray)):
        return bool(a.flags.f_contiguous and not a.flags.c_contiguous)
    return order == "F"


def _leaves(nested: Any) -> Iterator[Any]:
    if isinstance(nested, (list, tuple)):
        for part in nested:
            yield from _leaves(part)
    else:
        yield nested


def _holds_arrays(nested: Any) -> bool:
    kinds = set(map(type, nested))
    if kinds <= {float, int}:
        return False
    return any(is_array(x) or (isinstance(x, (list, tuple)) and _holds_arrays(x)) for x in nested)


def _assemble(nested: Any, dtype: DTypeLike | None, context: Context | None) -> Array:
    """From lists that hold device arrays, which stay where they are."""

    def shape_of(part: Any) -> tuple[int, ...]:
        if not isinstance(part, (list, tuple)):
            return operand(part)._shape
        shapes = set(map(shape_of, part))
        if len(shapes) > 1:
            raise ValueError(f"the parts of an array have different shapes: {sorted(shapes)}")
        return len(part), *next(iter(shapes), ())

    leaves = list(_leaves(nested))
    common = promote(*{x._dtype if is_array(x) else supported(np.asarray(x).dtype) for x in leaves})
    result = empty(
        shape_of(nested), common if dtype is None else dtype, context=context or context_of(*leaves)
    )
    for k, part in enumerate(nested):
        result[k] = asarray(part, result.dtype, context=result.context)
    return result


def asarray(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = None,
    *,
    context: Context | None = None,
    device: Place = None,
    copy: bool | None = None,
) -> Array:
    """`a` on a device. An Array that has this dtype and context already is returned as it is."""
    context = context if device is None else context_at(device, context)
    if order is not None and (wants_fortran(order) or order == "C"):
        x = asarray(a, dtype, context=context, copy=False if copy is False else None)
        if x.flags[order] and not (copy and x is a):
            return x
        if copy is False:
            raise ValueError(f"the order {order!r} needs a copy")
        return x.copy(order)
    if is_array(a) and context in (None, a._context):
        if not copy and (dtype is None or supported(dtype) == a._dtype):
            return a
        if copy is not False:
            return a.astype(a._dtype if dtype is None else dtype)
    if copy is False:
        raise ValueError("only a weft.Array of this dtype and context needs no copy")
    if isinstance(a, (list, tuple)) and _holds_arrays(a):
        return _assemble(a, dtype, context)
    source = operand(a) if isinstance(a, float) else Host(np.asarray(a, dtype))
    return converted(
        context or current_context(), source, supported(source._dtype if dtype is None else dtype)
    )


asanyarray = asarray


def asarrays(*things: ArrayLike) -> list[Array]:
    """All on the context of the first that has one."""
    context = context_of(*things)
    return [x if is_array(x) else asarray(x, context=context) for x in things]


def array(
    object: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    copy: bool | None = True,
    order: Order = "K",
    ndmin: int = 0,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """numpy.array: asarray, but by default a copy."""
    x = asarray(object, dtype, order, context=context, device=device, copy=copy)
    return x._reshape((1,) * (ndmin - x.ndim) + x.shape)


def ascontiguousarray(a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """numpy.ascontiguousarray."""
    return array(a, dtype, copy=None, order="C", ndmin=1)


def asfortranarray(a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """numpy.asfortranarray."""
    return array(a, dtype, copy=None, order="F", ndmin=1)


def copy(a: ArrayLike, order: Order = "K") -> Array:
    """numpy.copy."""
    return array(a, order="F" if wants_fortran(order, a) else None)


def copyto(
    dst: Array | NDArray[Any], src: ArrayLike, casting: Any = "unsafe", where: ArrayLike = True
) -> None:
    """dst[...] = src, with broadcasting and by default any cast but complex to real."""
    target, source, context = writable(dst), operand(src), context_of(dst, src, where)
    given = promote(target._dtype, source._kind()) if isinstance(source, Number) else source._dtype
    if not np.can_cast(given, target._dtype, casting):
        raise TypeError(f"{given} cannot be cast to {target._dtype} by the rule {casting!r}")
    if where is True:
        assign(context, source, target)
        target._result()
    else:
        values = asarray(src, target._dtype, context=context)._broadcast(target._shape)
        choose(where, values, dst, out=dst)


def empty(
    shape: Shape,
    dtype: DTypeLike | None = float,
    order: Order = "C",
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """An array whose contents are undefined."""
    context, sizes = context_at(device, context), integers(shape)
    if order != "C" and wants_fortran(order):
        return allocate(context, sizes[::-1], supported(dtype)).T
    return allocate(context, sizes, supported(dtype))


def full(
    shape: Shape,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """An array to which `fill_value` is broadcast."""
    value = operand(fill_value)
    context = context or (value._context if device is None else None)
    result = empty(
        shape, value._dtype if dtype is None else dtype, order, context=context, device=device
    )
    assign(result._context, value, result)
    return result


def zeros(
    shape: Shape,
    dtype: DTypeLike | None = float,
    order: Order = "C",
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """An array of zeros."""
    return full(shape, 0, supported(dtype), order, context=context, device=device)


def ones(
    shape: Shape,
    dtype: DTypeLike | None = float,
    order: Order = "C",
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """An array of ones."""
    return full(shape, 1, supported(dtype), order, context=context, device=device)


def empty_like(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    shape: Shape | None = None,
    device: Place = None,
) -> Array:
    """empty, by default with the shape, dtype and context of `a`."""
    x = operand(a)
    context = x._context if device is None else context_at(device, None)
    order = "F" if wants_fortran(order, a) else "C"
    return empty(
        x._shape if shape is None else shape,
        x._dtype if dtype is None else dtype,
        order,
        context=context,
    )


def full_like(
    a: ArrayLike,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    shape: Shape | None = None,
    device: Place = None,
) -> Array:
    """The same for full."""
    result = empty_like(a, dtype, order, shape=shape, device=device)
    result[...] = fill_value
    return result


def zeros_like(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    shape: Shape | None = None,
    device: Place = None,
) -> Array:
    """The same for zeros."""
    return full_like(a, 0, dtype, order, shape=shape, device=device)


def ones_like(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    shape: Shape | None = None,
    device: Place = None,
) -> Array:
    """The same for ones."""
    return full_like(a, 1, dtype, order, shape=shape, device=device)


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike | None = float,
    order: Order = "C",
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """numpy.eye: N by M, with ones on diagonal k."""
    result = zeros((N, N if M is None else M), dtype, order, context=context, device=device)
    result.diagonal(k)[...] = 1
    return result


def identity(n: int, dtype: DTypeLike | None = float) -> Array:
    """numpy.identity."""
    return eye(n, dtype=dtype)


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1,
    dtype: DTypeLike | None = None,
    *,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """numpy.arange. It waits for bounds on a device, which decide its length."""
    given = (0, start, step) if stop is None else (start, stop, step)
    first, end, step = (
        x.item() if is_array(x) or isinstance(x, (np.generic, np.ndarray)) else x for x in given
    )
    floats = any(isinstance(x, float) for x in (first, end, step))
    if dtype is not None and supported(dtype) == BOOL:
        raise TypeError("a range cannot have the dtype bool")
    if floats:
        span = end - first
        steps = span / step if math.isfinite(span) else end / step - first / step
        count = max(math.ceil(steps), 0)
    else:
        count = max(-((first - end) // step), 0)
    dtype = (float if floats else int) if dtype is None else dtype
    result = empty(count, dtype, context=context, device=device)
    views = operand(first)._view, operand(step)._view, result._view
    result._context._call(lib.weft_arange, *views, None)
    return result


def linspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DTypeLike | None = None,
    axis: int = 0,
    *,
    context: Context | None = None,
    device: Place = None,
) -> Any:
    """numpy.linspace: an Array, or with `retstep` that and the step."""
    if dtype is not None and supported(dtype) == BOOL:
        raise TypeError("a range cannot have the dtype bool")
    first, last = operand(start), operand(stop)
    context = context_at(
        device, context or (first._context or last._context if device is None else None)
    )
    common, steps = promote(first._kind(), last._kind(), float), num - bool(endpoint)
    wanted = common if dtype is None else supported(dtype)
    if first._shape or last._shape or common.kind == "c":
        result = _lines(first, last, linspace(0, 1, num, endpoint, context=context), wanted)
        order = list(range(1, result.ndim))
        order.insert(axis_of(axis, result.ndim), 0)
        result = result.transpose(order)
    else:
        result = empty(num, wanted, context=context)
        views = first._view, last._view, result._view
        context._call(lib.weft_linspace, *views, byref(LinspaceOptions(not endpoint)))
    if retstep:
        span: Any = np.subtract(stop, start, dtype=common)
        return result, span / steps if steps > 0 else math.nan
    return result


def _lines(first: Operand, last: Operand, shares: Array, dtype: np.dtype[Any]) -> Array:
    """From each of `first` to each of `last`, along a new first axis."""
    wide = promote(first._dtype, last._dtype, F64)
    a, b = (converted(shares.context, x, wide) for x in (first, last))
    shares = shares._reshape(shares.shape + (1,) * max(a.ndim, b.ndim))
    line = evaluate("out = t == 1 ? b : x;", wide, t=shares, b=b, x=a + shares * (b - a))
    return asarray(apply(np.floor, (line,)) if dtype.kind in "iu" else line, dtype)


def logspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: DTypeLike | None = None,
    axis: int = 0,
) -> Array:
    """numpy.logspace."""
    return asarray(base ** linspace(start, stop, num, endpoint, axis=axis), dtype)


def geomspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, dtype: DTypeLike | None = None
) -> Array:
    """numpy.geomspace, between two real numbers."""
    if not start or not stop:
        raise ValueError("a geometric sequence cannot include zero")
    sign = math.copysign(1, start)
    result = sign * logspace(np.log10(start * sign), np.log10(stop * sign), num, endpoint)
    result[max(num - 1, 0) if endpoint else num :] = stop
    result[:1] = start
    return asarray(result, dtype)


def load(path: str | os.PathLike[str], *, context: Context | None = None) -> Array:
    """Reads .npy, Matrix Market or one number a line, plain or gzipped."""
    context, view = context or current_context(), View()
    context._call(lib.weft_load, c_text(path), byref(view))
    return adopt(context, view)


def save(path: str | os.PathLike[str], a: ArrayLike) -> None:
    """Writes a .npy file, whole or not at all."""
    context_of(a)._call(lib.weft_save, operand(a)._view, c_text(path))
