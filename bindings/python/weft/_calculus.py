"""Differences, integrals, interpolation and convolution of sampled functions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import kernels
from ._creation import asarray, asarrays, empty, empty_like
from ._dtypes import BOOL, C128, F64, promote
from ._elementwise import apply, evaluate, where
from ._joining import concatenate
from ._library import choose
from ._operand import Axis, axes_of, axis_of, operand, replaced
from ._padding import pad
from ._products import matmul
from ._shapes import moveaxis
from ._sorting import argsort, searchsorted
from ._windows import sliding_window_view

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["convolve", "correlate", "diff", "gradient", "interp", "trapezoid", "trapz", "unwrap"]

Mode = Literal["full", "same", "valid"]
_LINE = """T slope = (y1 - y0) / (x1 - x0), y = x == x0 ? y0 : x == x1 ? y1 : slope * (x - x0) + y0;
if (y != y) y = slope * (x - x1) + y1;
out = x != x ? x : x < x0 ? left : x > x1 ? right : x == x1 ? y1 : y != y && y0 == y1 ? y0 : y;"""
_LINES = f"""(f64[p] line) << [p] << (f64[p] points, i64[p] places, f64 left, f64 right,
                                 f64[k] x0s, f64[k] x1s, f64[k] y0s, f64[k] y1s):
    p, k: variable
{{
    typedef double T;
    long at = places(p);
    T x = points(p), x0 = x0s(at), x1 = x1s(at), y0 = y0s(at), y1 = y1s(at), out;
    {_LINE}
    line(p) = out;
}}"""


def _ends(x: Array, axis: int) -> tuple[Array, Array]:
    """The left and the right end of each interval."""
    return x._slice(axis, slice(-1)), x._slice(axis, slice(1, None))


def diff(
    a: ArrayLike,
    n: int = 1,
    axis: int = -1,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """numpy.diff."""
    x = asarray(a)
    if n < 0:
        raise ValueError(f"n is {n}, and must not be negative")
    axis = axis_of(axis, x.ndim)
    if n and (prepend is not None or append is not None):
        parts = asarrays(*[part for part in (prepend, x, append) if part is not None])
        face = replaced(x.shape, axis, 1)
        x = concatenate([part if part.ndim else part._broadcast(face) for part in parts], axis)
    for _ in range(n):
        x = apply(np.not_equal if x.dtype == BOOL else np.subtract, _ends(x, axis)[::-1])
    return x


def _derivative(f: Array, out: Array, spacing: Any, edge_order: int) -> None:
    """Along the first axis. `spacing` is a number, or the samples' coordinates."""
    if len(f) <= edge_order:
        raise ValueError(f"a gradient of edge_order {edge_order} needs {edge_order + 1} elements")
    if not operand(spacing)._shape:
        apply(np.true_divide, (f[2:] - f[:-2], 2.0 * spacing), out[1:-1])
        ends = [(f, out, spacing, spacing), (f[::-1], out[::-1], -spacing, -spacing)]
    else:
        points = asarray(spacing, context=f.context)
        if points.shape != f.shape[:1]:
            raise ValueError(f"{points.shape} coordinates do not fit an axis of {len(f)}")
        gaps = diff(asarray(points, promote(points.dtype, float))).reshape(-1, *[1] * (f.ndim - 1))
        slopes = diff(f, axis=0) / gaps
        out[1:-1] = (gaps[1:] * slopes[:-1] + gaps[:-1] * slopes[1:]) / (gaps[:-1] + gaps[1:])
        ends = [(f, out, gaps[:1], gaps[1:2]), (f[::-1], out[::-1], -gaps[-1:], -gaps[-2:-1])]
    for values, target, first, second in ends:
        slope = (values[1:2] - values[:1]) / first
        if edge_order == 2:  # the slope of the parabola through three samples
            slope = slope - ((values[2:3] - values[1:2]) / second - slope) * (
                first / (first + second)
            )
        target[:1] = slope


def gradient(
    f: ArrayLike, *varargs: ArrayLike, axis: Axis = None, edge_order: Literal[1, 2] = 1
) -> Any:
    """numpy.gradient: an Array for one axis, and otherwise a tuple of them."""
    x = asarray(f)
    x, axes = asarray(x, promote(x.dtype, float)), axes_of(axis, x.ndim)
    if edge_order not in (1, 2):
        raise ValueError(f"edge_order is {edge_order}, and must be 1 or 2")
    spacings = varargs or (1.0,)
    if len(spacings) == 1 and not operand(spacings[0])._shape:
        spacings *= len(axes)
    if len(spacings) != len(axes):
        raise TypeError(f"{len(spacings)} spacings do not fit {len(axes)} axes")
    results = tuple(empty_like(x) for _ in axes)
    for k, spacing, result in zip(axes, spacings, results, strict=True):
        _derivative(moveaxis(x, k, 0), moveaxis(result, k, 0), spacing, edge_order)
    return results[0] if len(results) == 1 else results


def trapezoid(
    y: ArrayLike, x: ArrayLike | None = None, dx: ArrayLike = 1.0, axis: int = -1
) -> Array:
    """numpy.trapezoid."""
    values = asarray(y)
    axis = axis_of(axis, values.ndim) - values.ndim
    if x is not None:
        points = asarray(x, context=values.context)
        dx = (
            diff(points).reshape(points.size - 1 if points.size else 0, *[1] * (-axis - 1))
            if points.ndim == 1
            else diff(points, axis=axis)
        )
    left, right = _ends(values, axis + values.ndim)
    return ((left + right) * dx / 2.0).sum(axis)


trapz = trapezoid


def unwrap(
    p: ArrayLike, discont: float | None = None, axis: int = -1, *, period: float = 2 * math.pi
) -> Array:
    """numpy.unwrap."""
    x = asarray(p)
    x, axis = x.astype(promote(x.dtype, type(period))), axis_of(axis, x.ndim)
    half, steps = period // 2 if x.dtype.kind in "iu" else period / 2, diff(x, axis=axis)
    wrapped = (steps + half) % period - half
    wrapped = where((wrapped == -half) & (steps > 0) & (2 * half == period), half, wrapped)
    jumps = where(abs(steps) < (period / 2 if discont is None else discont), 0, wrapped - steps)
    rest = _ends(x, axis)[1]
    rest += jumps.cumsum(axis, x.dtype)
    return x


def interp(
    x: ArrayLike,
    xp: ArrayLike,
    fp: ArrayLike,
    left: ArrayLike | None = None,
    right: ArrayLike | None = None,
    period: float | None = None,
) -> Array:
    """numpy.interp."""
    points, knots, values = asarrays(x, xp, fp)
    if knots.ndim != 1 or knots.shape != values.shape or not knots.size:
        raise ValueError(
            f"xp and fp must be vectors of one length, not {knots.shape} and {values.shape}"
        )
    if values.dtype.kind == "c":
        result = empty_like(points, C128)
        for part in "real", "imag":
            ends = [
                end if end is None else getattr(asarray(end, context=values.context), part)
                for end in (left, right)
            ]
            getattr(result, part)[...] = interp(
                points, knots, getattr(values, part), ends[0], ends[1], period
            )
        return result
    points, knots, values = (asarray(part, F64) for part in (points, knots, values))
    if period is not None:
        if period == 0:
            raise ValueError("period must not be zero")
        points, knots, period = points % abs(period), knots % abs(period), abs(period)
        order: Array = argsort(knots)
        knots, values = knots[order], values[order]
        knots = concatenate([knots[-1:] - period, knots, knots[:1] + period])
        values, left, right = concatenate([values[-1:], values, values[:1]]), None, None
    # Each point gets the nearest interval, by a search among the inner knots.
    places: Array = searchsorted(knots[1:-1], points, "right")
    (x0, x1), (y0, y1) = (_ends(v, 0) if v.size > 1 else (v, v) for v in (knots, values))
    tables = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
    outside = {
        "left": values[0, ...] if left is None else asarray(left, F64, context=points.context),
        "right": values[-1, ...] if right is None else asarray(right, F64, context=points.context),
    }
    if points.context.device.id == "cpu" or not points.size:  # there may be no C compiler
        corners = {name: table[places] for name, table in tables.items()}
        return evaluate(_LINE, F64, x=points, **outside, **corners)
    line = empty(points.size, F64, context=points.context)
    inputs = {"points": points._flat(), "places": places._flat()} | outside
    kernels.nd(_LINES, inputs | {f"{name}s": t for name, t in tables.items()}, {"line": line})
    return line.reshape(points.shape)


def _slide(signal: Array, taps: Array, margins: tuple[int, int]) -> Array:
    """Sums of products with the taps, along the signal with so many zeros at its ends."""
    dtype = promote(signal.dtype, taps.dtype)
    padded = asarray(pad(signal, margins) if any(margins) else signal, dtype)
    windows = sliding_window_view(padded, taps.size)
    sums: Array = matmul(windows, taps)
    if dtype.kind in "fc":  # The ends again, lest a tap that is not finite meet the zeros.
        product = "weft_cmul(x, tap)" if dtype.kind == "c" else "x * tap"
        code = f"if (first + i0 + i1 >= 0 && first + i0 + i1 < size) sum = {product};"
        for start, stop in (0, margins[0]), (sums.size - margins[1], sums.size):
            inputs: dict[str, Any] = {"x": windows[start:stop], "tap": asarray(taps, dtype)}
            inputs |= {"first": start - margins[0], "size": signal.size}
            if start < stop:
                kernels.map_reduce(code, inputs, {"sum": sums[start:stop]}, axis=1)
    return sums


def _sequences(a: ArrayLike, v: ArrayLike) -> list[Array]:
    pair = asarrays(a, v)
    if any(x.ndim > 1 or not x.size for x in pair):
        raise ValueError("a and v must be vectors that are not empty")
    return [x._flat() for x in pair]


def _margins(mode: Mode, taps: int) -> tuple[int, int]:
    widths = {"full": (taps - 1, taps - 1), "same": (taps // 2, (taps - 1) // 2), "valid": (0, 0)}
    return choose("mode", mode, widths)


def convolve(a: ArrayLike, v: ArrayLike, mode: Mode = "full") -> Array:
    """numpy.convolve, by direct sums. For a long `v`, signal.fftconvolve is faster."""
    signal, taps = sorted(_sequences(a, v), key=len, reverse=True)
    return _slide(signal, taps[::-1], _margins(mode, taps.size))


def correlate(a: ArrayLike, v: ArrayLike, mode: Mode = "valid") -> Array:
    """numpy.correlate, by direct sums."""
    x, y = _sequences(a, v)
    if x.size >= y.size:
        return _slide(x, y.conj(), _margins(mode, y.size))
    return _slide(y.conj(), x, _margins(mode, x.size))[::-1]
