"""All transforms, in their n-dimensional form."""

import operator
from collections.abc import Sequence
from ctypes import byref, c_double
from functools import lru_cache
from typing import Literal

from numpy.typing import ArrayLike

from . import _fast
from ._array import Array
from ._context import Context, Function
from ._copies import assign, converted
from ._dtypes import DType, complex_of, inexact, real_of
from ._header import FftOptions
from ._header import Norm as CNorm
from ._library import Axes, c_int, c_long, choose, lib, spelled
from ._operand import Number, Operand, Sizes, axes_of, context_of, integers, operand, replaced
from ._storage import Out, allocate, output

Norm = Literal["backward", "ortho", "forward"] | None
Listed = int | Sequence[int] | None


@lru_cache(maxsize=1024)
def _options(inverse: bool, norm: Norm, axes: Sizes) -> FftOptions:
    scaling = choose("norm", norm or "backward", spelled(CNorm))
    return FftOptions(inverse, scaling, len(axes), 0, Axes(*axes))


@lru_cache(maxsize=1024)
def _layout(shape: Sizes, s: Sizes | None, axes: Sizes | None, half: bool) -> tuple[Sizes, Sizes]:
    """The axes, and the whole shape of the signal. `half`: `shape` is that of a half spectrum."""
    listed = axes_of(range(-len(s), 0) if axes is None and s is not None else axes, len(shape))
    if not listed:
        raise ValueError("a transform needs an axis")
    if s is not None and len(s) != len(listed):
        raise ValueError(f"{len(s)} lengths are given for {len(listed)} axes")
    sizes = list(shape)
    if half and s is None:
        sizes[listed[-1]] = 2 * (shape[listed[-1]] - 1)
    for axis, length in zip(listed, s or (), strict=False):
        sizes[axis] = shape[axis] if length == -1 else length
    if any(sizes[axis] < 1 for axis in listed):
        raise ValueError(f"a transform over axes {listed} of shape {tuple(sizes)} has no points")
    return listed, tuple(sizes)


def signal(x: Operand, s: Listed, axes: Listed, half: bool = False) -> tuple[Sizes, Sizes]:
    lengths = None if s is None else integers(s)
    return _layout(x._shape, lengths, None if axes is None else integers(axes), half)


def length(n: int | None) -> Sizes | None:
    """The `s` of a transform along one axis."""
    if n is not None and operator.index(n) < 1:
        raise ValueError(f"a transform cannot have {n} points")
    return None if n is None else (n,)


def _halved(shape: Sizes, axis: int) -> Sizes:
    return replaced(shape, axis, shape[axis] // 2 + 1)


def _fitted(context: Context, x: Operand, shape: Sizes) -> Operand:
    """`x` cropped, or padded with zeros."""
    if x._shape == shape:
        return x
    for axis, size in enumerate(shape):
        x = x._slice(axis, slice(size))
    if x._shape == shape:
        return x
    corner = padded = allocate(context, shape, inexact(x._dtype))
    for axis, size in enumerate(x._shape):
        corner = corner._slice(axis, slice(size))
    assign(context, Number(0), padded)
    assign(context, x, corner)
    return padded


def _complex(context: Context, x: Operand) -> Operand:
    return x if x._dtype.kind == "c" else converted(context, x, complex_of(x._dtype))


def _run(context: Context, x: Operand, y: Operand, options: FftOptions, _: Out | None) -> Out:
    context._call(lib.weft_fft, x._view, y._view, byref(options))
    result: Out = y._result()
    return result


@_fast.planned
def _quick(
    shape: Sizes, dtype: DType, axis: int | None, norm: Norm, name: str
) -> _fast.Plan | None:
    if (dtype.kind == "c") == (name == "rfft"):
        return None
    listed, _ = _layout(shape, None, None if axis is None else integers(axis), False)
    bins = _halved(shape, listed[-1]) if name == "rfft" else shape
    return _fast.Plan(_fast.FFT, bins, complex_of(dtype), _options(name == "ifft", norm, listed))


def complex_to_complex(
    a: ArrayLike, s: Listed, axes: Listed, norm: Norm, out: Out | None, inverse: bool
) -> Out:
    name = "ifft" if inverse else "fft"
    result: Out | None = _quick(a, axes, norm, name) if s is None and out is None else None
    if result is not None:
        return result
    context, x = context_of(a, out), operand(a)
    listed, shape = signal(x, s, axes)
    y = output(context, out, shape, complex_of(x._dtype))
    x = _complex(context, _fitted(context, x, shape))
    return _run(context, x, y, _options(inverse, norm, listed), out)


def real_to_complex(a: ArrayLike, s: Listed, axes: Listed, norm: Norm, out: Out | None) -> Out:
    result: Out | None = _quick(a, axes, norm, "rfft") if s is None and out is None else None
    if result is not None:
        return result
    context, x = context_of(a, out), operand(a)
    if x._dtype.kind == "c":
        raise TypeError("a real transform needs a real input")
    listed, shape = signal(x, s, axes)
    y = output(context, out, _halved(shape, listed[-1]), complex_of(x._dtype))
    return _run(context, _fitted(context, x, shape), y, _options(False, norm, listed), out)


def complex_to_real(a: ArrayLike, s: Listed, axes: Listed, norm: Norm, out: Out | None) -> Out:
    context, x = context_of(a, out), operand(a)
    listed, shape = signal(x, s, axes, half=True)
    y = output(context, out, shape, real_of(inexact(x._dtype)))
    if y._dtype.kind == "c":
        raise TypeError("an inverse real transform needs a real out")
    x = _complex(context, _fitted(context, x, _halved(shape, listed[-1])))
    return _run(context, x, y, _options(True, norm, listed), out)


def trigonometric(
    name: Literal["dct", "dst"],
    a: ArrayLike,
    type: int,
    s: Listed,
    axes: Listed,
    norm: Norm,
    out: Out | None,
    inverse: bool,
) -> Out:
    context, x = context_of(a, out), operand(a)
    listed, shape = signal(x, s, axes)
    y = output(context, out, shape, inexact(x._dtype))
    views = _fitted(context, x, shape)._view, y._view
    function = lib.weft_dct if name == "dct" else lib.weft_dst
    context._call(function, c_int(type), *views, byref(_options(inverse, norm, listed)))
    result: Out = y._result()
    return result


def shift(a: ArrayLike, axes: Listed, inverse: bool) -> Array:
    context, x = context_of(a), operand(a)
    listed = axes_of(axes, len(x._shape))
    if not listed:  # which the library would take as all axes
        return converted(context, x, x._dtype)
    y = allocate(context, x._shape, x._dtype)
    context._call(lib.weft_fftshift, x._view, y._view, byref(_options(inverse, None, listed)))
    return y


def frequencies(function: Function, n: int, spacing: float, bins: Array) -> Array:
    if bins.dtype.kind not in "fc":
        raise TypeError(f"frequencies cannot have the dtype {bins.dtype}")
    bins.context._call(function, c_long(n), c_double(spacing), bins._view)
    return bins
