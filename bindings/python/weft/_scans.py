"""Scans and reductions."""

from __future__ import annotations

from ctypes import byref
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _fast
from ._context import Context
from ._copies import converted
from ._dtypes import BOOL, C64, C128, F32, F64, I64, U64, DType, real_of, supported
from ._header import Operator as COperator
from ._header import ReduceOptions, ScanOptions
from ._library import Axes, c_int, choose, lib, spelled
from ._operand import Axis, Operand, Sizes, address, axes_of, axis_of, context_of, integers, operand
from ._storage import Out, allocate, output

if TYPE_CHECKING:
    from ._array import Array

Operator = Literal["sum", "prod", "min", "max"]
_REDUCTIONS = spelled(COperator, PRODUCT="prod")
FOLDS = {name: code for name, code in _REDUCTIONS.items() if code <= COperator.MAX}
_TOTALS = {"b": I64, "i": I64, "u": U64}


def _total_of(op: str, dtype: DType) -> DType:
    if op in ("sum", "prod"):
        return _TOTALS.get(dtype.kind, dtype)
    return dtype if op in ("min", "max") else BOOL if op in ("any", "all") else I64


def _prepare(
    context: Context, op: str, x: Operand, dtype: DTypeLike | None
) -> tuple[Operand, DType]:
    """The input, and the result's dtype by NumPy's rules."""
    if dtype is not None:
        wanted = supported(dtype)
        return x if np.can_cast(x._dtype, wanted) else converted(context, x, wanted), wanted
    return x, _total_of(op, x._dtype)


@_fast.planned
def quick_scan(shape: Sizes, dtype: DType, axis: int | None, op: str) -> _fast.Plan | None:
    if not shape or (axis is None and len(shape) > 1):
        return None
    along = axis_of(0 if axis is None else axis, len(shape))
    return _fast.Plan(_fast.SCAN, shape, _total_of(op, dtype), ScanOptions(FOLDS[op]), along)


def scan(
    a: ArrayLike,
    axis: int = -1,
    *,
    op: Operator = "sum",
    exclusive: bool = False,
    reverse: bool = False,
    segments: ArrayLike | None = None,
    dtype: DTypeLike | None = None,
    out: Out | None = None,
) -> Out:
    """Running totals along an axis; by default numpy.cumsum.

    `exclusive` leaves out each element's own value. The scan starts anew wherever `segments`, which
    broadcasts to `a`, is not zero.
    """
    context = context_of(a, segments, out)
    options = ScanOptions(choose("op", op, FOLDS), bool(exclusive), bool(reverse))
    if segments is not None:
        options.segments = address(operand(segments))
    x, total = _prepare(context, op, operand(a), dtype)
    y = output(context, out, x._shape, total)
    context._call(lib.weft_scan, x._view, c_int(axis), y._view, byref(options))
    result: Out = y._result()
    return result


@lru_cache(maxsize=1024)
def _reduction(
    op: str, shape: Sizes, axis: Sizes | None, keep: bool, correction: float = 0
) -> tuple[Sizes, ReduceOptions]:
    """The result's shape, and the options."""
    axes = axes_of(axis, len(shape))
    kept = tuple(1 if k in axes else n for k, n in enumerate(shape) if keep or k not in axes)
    return kept, ReduceOptions(_REDUCTIONS[op], len(axes), Axes(*axes), correction)


@_fast.planned
def quick_reduction(
    shape: Sizes, dtype: DType, axis: int | None, op: str, correction: int = 0
) -> _fast.Plan | None:
    is_moment = op in ("mean", "variance", "deviation")
    if not shape or (is_moment and dtype not in (F32, F64, C64, C128)):
        return None
    kept, options = _reduction(
        op, shape, None if axis is None else integers(axis), False, correction
    )
    total = dtype if op == "mean" else real_of(dtype) if is_moment else _total_of(op, dtype)
    return _fast.Plan(_fast.REDUCE, kept, total, options)


def reduce(
    op: str, a: Array, axis: Axis, dtype: DTypeLike | None, out: Out | None, keepdims: bool
) -> Out:
    axes = None if axis is None else integers(axis)
    if axes == ():  # which the library would take as all axes
        return reduce(op, a[..., None], -1, dtype, out, False)
    shape, options = _reduction(op, a._shape, axes, bool(keepdims))
    x, total = _prepare(a._context, op, a, dtype)
    y = output(a._context, out, shape, total)
    a._context._call(lib.weft_reduce, x._view, y._view, byref(options))
    result: Out = y._result()
    return result


def moment(
    op: str, a: Array, axes: Sizes, correction: float, dtype: DType, keepdims: bool
) -> Array:
    """The "mean", "variance" or "deviation" along some axes, as floats of that dtype."""
    shape, options = _reduction(op, a._shape, axes, keepdims, correction)
    y = allocate(a._context, shape, dtype)
    a._context._call(lib.weft_reduce, a._view, y._view, byref(options))
    return y
