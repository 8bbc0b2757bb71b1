"""Means and variances, with no overflow or underflow on the way, and folds that pass over NaNs.

weft_reduce takes them in one pass. A program cannot fuse that with the work around it, so there
they are texts. Those take each sum at several scales, and their last step picks among them.
"""

from __future__ import annotations

import math
from ctypes import byref
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from ._context import Context, Function
from ._copies import deliver
from ._creation import asarray
from ._dtypes import F32, F64, DType, inexact, promote, real_of, supported
from ._elementwise import C_TYPES, apply, arguments_of, cast, evaluate, where
from ._header import Fold, MapReduceOptions
from ._library import Axes, lib
from ._operand import Axis, Number, Sizes, axes_of
from ._scans import moment, reduce
from ._storage import Out, allocate, as_number, output

if TYPE_CHECKING:
    from ._array import Array

# Squares are summed in three classes of size, as in Blue's algorithm for the 2-norm. The powers of
# two are the classes' limits, and the scale of the outer ones.
_CLASSES = {F32: (-40, 44, 86), F64: (-400, 400, 600)}
_ADD_SQUARE = """{{
    R d = fabs(a{0} - b{0}), scale = d > high ? down : d < low ? up : 1;
    R e = d > high ? a{0} * scale - b{0} * scale : d * scale;
    large += d > high ? e * e : 0;
    small += d < low ? e * e : 0;
    middle += d > high || d < low ? 0 : e * e;
}}"""
_JOIN_CLASSES = """R scale = large > 0 ? up : middle == 0 ? down : 1;
R v = large > 0 ? large + middle * down * down : middle == 0 ? small : middle + small * down * down;
v /= (R)freedom;"""

Named = dict[bytes, Any]


def _run(
    context: Context,
    function: Function,
    code: bytes,
    inputs: Named,
    outputs: Named,
    options: object,
) -> None:
    fields: list[object] = []
    for is_output, named in enumerate((inputs, outputs)):
        for name, x in named.items():
            fields += name, x._view, is_output
    count = len(inputs) + len(outputs)
    context._call(function, code, count, byref(arguments_of(count)(*fields)), options)


@lru_cache(maxsize=1024)
def _reduction(shape: Sizes, axes: Sizes, keepdims: bool) -> tuple[Sizes, int, object]:
    """The result's shape, the count of terms in each sum, and the options."""
    kept = tuple(1 if k in axes else n for k, n in enumerate(shape) if keepdims or k not in axes)
    options = MapReduceOptions(count=len(axes), axes=Axes(*axes))
    return kept, math.prod(shape[k] for k in axes), byref(options)


def _with_axes(a: Array, axis: Axis, keepdims: bool) -> tuple[Array, Sizes, bool]:
    """The library would take no axes as all, so one of length 1 stands in."""
    axes = axes_of(axis, a.ndim)
    return (a, axes, bool(keepdims)) if axes else (a[..., None], (a.ndim,), False)


def _delivered(value: Array, dtype: DType, out: Out | None) -> Out:
    """With NumPy's unsafe cast to `out`."""
    if out is not None:
        dtype = output(value._context, out, value._shape, dtype)._dtype
    value = value if value._dtype == dtype else value.astype(dtype)
    return deliver(value if value._shape else as_number(value), out)


def _parts(dtype: DType) -> tuple[str, ...]:
    return (".re", ".im") if dtype.kind == "c" else ("",)


@cache
def _texts_of_mean(dtype: DType, out: DType) -> tuple[bytes, bytes]:
    sums = "".join(f"plain{p} = x{p}; scaled{p} = x{p} * 0x1p-64f;" for p in _parts(dtype))
    means = "".join(
        f"r{p} = isfinite(plain{p}) ? plain{p} / count : scaled{p} / count * 0x1p64f;"
        for p in _parts(dtype)
    )
    return sums.encode(), f"{C_TYPES[dtype]} r; {means} out = {cast('r', dtype, out)};".encode()


def mean(a: Array, axis: Axis, dtype: DTypeLike | None, out: Out | None, keepdims: bool) -> Out:
    (a, axes, keepdims), context = _with_axes(a, axis, keepdims), a._context
    shape, count, options = _reduction(a._shape, axes, keepdims)
    summed = inexact(a._dtype) if dtype is None else supported(dtype)
    wanted = a._dtype if dtype is None and a._dtype.kind == "f" else inexact(summed)
    if dtype is not None and summed == inexact(summed) and not np.can_cast(a._dtype, summed):
        a = a.astype(summed)
    if summed == inexact(summed) and not context._is_recording:
        return _delivered(moment("mean", a, axes, 0, summed, keepdims), wanted, out)
    target = output(context, out, shape, wanted)
    result: Out
    if not a._dtype == summed == inexact(summed):  # the sum cannot overflow
        total: Array = reduce("sum", a, axes, summed, None, keepdims)
        result = apply(np.true_divide, (total, count), target)
        return result
    sums, last = _texts_of_mean(summed, target._dtype)
    totals: Named = {name: allocate(context, shape, summed) for name in (b"plain", b"scaled")}
    _run(context, lib.weft_map_reduce, sums, {b"x": a}, totals, options)
    totals[b"count"] = Number(float(count))
    _run(context, lib.weft_map, last, totals, {b"out": target}, None)
    result = target._result()
    return result


@cache
def _texts_of_spread(of_x: DType, of_center: DType, root: bool, out: DType) -> tuple[bytes, bytes]:
    common = promote(of_x, of_center)
    real = real_of(common)
    low, high, up = (f"0x1p{power}{'f' * (real == F32)}" for power in _CLASSES[real])
    start = f"typedef {C_TYPES[real]} R;"
    start += f"const R low = {low}, high = {high}, up = {up}, down = 1 / up;"
    a, b = cast("x", of_x, common), cast("center", of_center, common)
    sums = f"{C_TYPES[common]} a = {a}, b = {b};" + "".join(map(_ADD_SQUARE.format, _parts(common)))
    last = (
        f"v = {'sqrt(v) * scale' if root else 'v * scale * scale'}; out = {cast('v', real, out)};"
    )
    return (start + sums).encode(), (start + _JOIN_CLASSES + last).encode()


def spread(
    root: bool,
    a: Array,
    axis: Axis,
    dtype: DTypeLike | None,
    out: Out | None,
    ddof: float,
    keepdims: bool,
) -> Out:
    """The variance, or its root."""
    (a, axes, keepdims), context = _with_axes(a, axis, keepdims), a._context
    wanted = a._dtype if dtype is None else supported(dtype)
    summed = inexact(wanted)
    real = real_of(promote(a._dtype, summed))
    if not (wanted.kind == "f" or (wanted.kind == "c" and dtype is not None)):
        wanted = real
    if not context._is_recording:
        op = "deviation" if root else "variance"
        return _delivered(moment(op, a, axes, float(ddof), real, keepdims), wanted, out)
    shape, count, options = _reduction(a._shape, axes, keepdims)
    freedom, target = float(max(count - ddof, 0)), output(context, out, shape, wanted)
    center: Array = mean(a, axes, summed, None, True)
    sums, last = _texts_of_spread(a._dtype, center._dtype, root, target._dtype)
    totals: Named = {
        name: allocate(context, shape, real) for name in (b"small", b"middle", b"large")
    }
    _run(context, lib.weft_map_reduce, sums, {b"x": a, b"center": center}, totals, options)
    totals[b"freedom"] = Number(freedom)
    _run(context, lib.weft_map, last, totals, {b"out": target}, None)
    result: Out = target._result()
    return result


def _kept(a: Array, mask: Array | None, skips_nans: bool) -> tuple[str, Named]:
    """The test that an element x counts, and the inputs that it needs."""
    tests = [f"x{p} == x{p}" for p in _parts(a._dtype) if skips_nans]
    if mask is None:
        return " && ".join(tests), {b"x": a}
    return " && ".join([*tests, "mask"]), {b"x": a, b"mask": mask}


def sum_of_numbers(a: Array, axis: Axis, keepdims: bool) -> Array:
    """Of the elements that are not NaN, in their own dtype."""
    (a, axes, keepdims), context = _with_axes(a, axis, keepdims), a._context
    shape, _, options = _reduction(a._shape, axes, keepdims)
    (test, inputs), total = _kept(a, None, True), allocate(context, shape, a._dtype)
    code = f"if ({test}) total = x;".encode()
    _run(context, lib.weft_map_reduce, code, inputs, {b"total": total}, options)
    return total


def extreme_of_numbers(op: str, a: Array, axis: Axis, keepdims: bool) -> Array:
    """The "min" or "max" of the real elements that are not NaN; or NaN."""
    (a, axes, keepdims), context = _with_axes(a, axis, keepdims), a._context
    best = allocate(context, _reduction(a._shape, axes, keepdims)[0], a._dtype)
    fold = Fold(f"left.best = f{op}(left.best, right.best);".encode(), b"best = NAN;")
    options = byref(MapReduceOptions(fold, count=len(axes), axes=Axes(*axes)))
    _run(context, lib.weft_map_reduce, b"best = x;", {b"x": a}, {b"best": best}, options)
    return best


def masked_mean(
    a: Array,
    mask: Array | None,
    skips_nans: bool,
    axis: Axis,
    dtype: DTypeLike | None,
    keepdims: bool,
) -> Array:
    """Of the elements that are under the mask, if there is one, and not NaN, if that is asked."""
    if mask is not None:
        mask = _with_axes(mask, axis, keepdims)[0]
    (a, axes, keepdims), context = _with_axes(a, axis, keepdims), a._context
    shape, _, options = _reduction(a._shape, axes, keepdims)
    own = a._dtype if a._dtype.kind == "f" else inexact(a._dtype)
    wanted = own if dtype is None else supported(dtype)
    summed = inexact(wanted)
    test, inputs = _kept(asarray(a, summed), mask, skips_nans)
    sums, last = _texts_of_mean(summed, wanted)
    totals: Named = {name: allocate(context, shape, summed) for name in (b"plain", b"scaled")}
    totals[b"count"] = allocate(context, shape, real_of(summed))
    code = b"if (%s) { %s count = 1; }" % (test.encode(), sums)
    _run(context, lib.weft_map_reduce, code, inputs, totals, options)
    result = allocate(context, shape, wanted)
    _run(context, lib.weft_map, last, totals, {b"out": result}, None)
    return result


def masked_spread(
    root: bool,
    a: Array,
    mask: Array,
    axis: Axis,
    dtype: DTypeLike | None,
    ddof: float,
    keepdims: bool,
) -> Array:
    """The variance under a mask, or its root. The mean stands in for the other elements."""
    center = masked_mean(a, mask, False, axis, dtype, True)
    diluted: Array = spread(root, where(mask, a, center), axis, dtype, None, 0, keepdims)
    count: Array = reduce("sum", mask, axis, None, None, keepdims)
    terms = math.prod(a._shape[k] for k in axes_of(axis, a.ndim))
    scale = f"{'sqrt' if root else ''}((T)terms / (T)(count - ddof))"
    code = f"out = count > ddof ? v * {scale} : NAN;"
    return evaluate(code, diluted._dtype, v=diluted, count=count, terms=terms, ddof=ddof)
