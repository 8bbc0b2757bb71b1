"""Convolution and correlation by transforms, as in scipy.signal.

The error is relative to the largest results. For a few weights, weft.stencil is faster and exact.
"""

from ctypes import byref
from typing import Literal

from numpy.typing import ArrayLike

from ._array import Out, output
from ._context import Function
from ._dtypes import inexact
from ._header import ConvolveMode, ConvolveOptions
from ._library import Axes, choose, lib, spelled
from ._operand import axes_of, broadcast, context_of, operand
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


def correlate(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Mode = "full",
    *,
    axes: Listed = None,
    out: Out | None = None,
) -> Out:
    """The same with `in2` reversed and conjugated. Integers give floats."""
    return _combine(lib.weft_correlate, in1, in2, mode, axes, out)
