"""Convolution and correlation by transforms, as in scipy.signal.

The error is relative to the largest results, but `correlate` of integers is exact. For a few
weights, weft.stencil is faster and exact.
"""

import itertools
import math
from ctypes import byref
from typing import Literal

from numpy.typing import ArrayLike

from . import kernels
from ._array import Array
from ._context import Function
from ._copies import assign
from ._creation import asarray, empty, zeros_like
from ._dtypes import F64, I64, U64, inexact, promote
from ._header import ConvolveMode, ConvolveOptions
from ._library import Axes, choose, lib, spelled
from ._operand import axes_of, broadcast, context_of, operand
from ._storage import Out, output, writable
from ._transforms import Listed

__all__ = ["correlate", "fftconvolve"]

Mode = Literal["full", "same", "valid"]


def _combine(
    function: Function, in1: ArrayLike, in2: ArrayLike, mode: Mode, axes: Listed, out: Out | None
) -> Out:
    context, a, b = context_of(in1, in2, out), operand(in1), operand(in2)
    if len(a._shape) != len(b._shape):
        raise ValueError(f"shapes {a._shape} and {b._shape} must have as many axes")
    listed, code = axes_of(axes, len(a._shape)), choose("mode", mode, spelled(ConvolveMode))
    if not listed:
        raise ValueError("a convolution needs an axis")
    shape = list(broadcast(a._shape, b._shape))
    for axis in listed:
        m, n = a._shape[axis], b._shape[axis]
        shape[axis] = (m + n - 1, m, abs(m - n) + 1)[code] if m and n else 0
    y = output(context, out, tuple(shape), inexact(a._dtype, b._dtype))
    options = ConvolveOptions(code, len(listed), Axes(*listed))
    context._call(function, a._view, b._view, y._view, byref(options))
    result: Out = y._result()
    return result


def fftconvolve(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Mode = "full",
    axes: Listed = None,
    *,
    out: Out | None = None,
) -> Out:
    """The convolution over `axes`, by default all. The arrays broadcast along the others."""
    return _combine(lib.weft_convolve, in1, in2, mode, axes, out)


def _bits(x: Array) -> int:
    """That hold the magnitude of every element. It waits for them."""
    return max(int(x.max()), -int(x.min()), 1).bit_length() if x.size else 1


def _digit(x: Array, shift: int, width: int, bits: int) -> Array:
    """So many bits of each element from `shift` on, as a float. The top digit keeps the sign."""
    digit = empty(x.shape, F64, context=x.context)
    mask = -1 if shift + width >= bits else 2**width - 1
    kernels.map(
        "digit = x >> shift & mask;", {"x": x, "shift": shift, "mask": mask}, {"digit": digit}
    )
    return digit


def _correlate_integers(a: Array, b: Array, mode: Mode, axes: Listed) -> Array:
    """Modulo 2^64. The numbers are cut into digits so short that each transform's result can be
    rounded to the exact one: its error is under 64 eps |a| |b|, in the 2-norm."""
    lengths = (math.prod(x.shape[k] for k in axes_of(axes, x.ndim)) for x in (a, b))
    budget = 45 - math.isqrt(math.prod(lengths)).bit_length()
    bits_a, bits_b = _bits(a), _bits(b)
    width_a = min(bits_a, max(budget - bits_b, budget // 2))
    width_b = budget - width_a
    total = None
    for of_a, of_b in itertools.product(range(0, bits_a, width_a), range(0, bits_b, width_b)):
        if of_a + of_b < 64:
            digits = _digit(a, of_a, width_a, bits_a), _digit(b, of_b, width_b, bits_b)
            part: Array = _combine(lib.weft_correlate, *digits, mode, axes, None)
            total = (
                zeros_like(part, U64 if promote(a.dtype, b.dtype).kind == "u" else I64)
                if total is None
                else total
            )
            code = "total += (ulong)(long)rint(part) << shift;"
            kernels.map(code, {"part": part, "shift": of_a + of_b}, {"total": total})
    assert total is not None
    return total


def correlate(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Mode = "full",
    *,
    axes: Listed = None,
    out: Out | None = None,
) -> Out:
    """The same with `in2` reversed and conjugated. Integers give exact integers of their own
    dtype, which wrap as SciPy's do, unless `out` is wider or a float."""
    context, dtype = context_of(in1, in2, out), promote(operand(in1)._dtype, operand(in2)._dtype)
    if dtype.kind in "fc" or (out is not None and writable(out)._dtype.kind in "fc"):
        return _combine(lib.weft_correlate, in1, in2, mode, axes, out)
    a, b = (asarray(x, context=context) for x in (in1, in2))
    total = _correlate_integers(a, b, mode, axes)
    target = output(context, out, total.shape, dtype)
    assign(context, total, target)
    result: Out = target._result()
    return result
