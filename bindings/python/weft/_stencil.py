"""Stencils, their weights, and interpolation."""

from collections.abc import Sequence
from ctypes import byref, c_double
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _fast
from ._context import current_context
from ._dtypes import DType, inexact, promote, real_of
from ._header import Boundary as CBoundary
from ._header import InterpolateOptions, Interpolation, StencilOptions
from ._library import c_int, choose, lib, spelled
from ._operand import Host, Sizes, address, context_of, operand
from ._storage import Out, output

Boundary = Literal["constant", "wrap", "nearest", "reflect", "mirror"]
Mode = Literal[Boundary, "valid"]
_MODES = spelled(CBoundary, CLAMP="nearest", PADDED="valid")
_BOUNDARIES = {name: code for name, code in _MODES.items() if code != CBoundary.PADDED}
_METHODS = spelled(Interpolation)
_MOST_PLANNED_BYTES = 8192  # of weights


def _for_each_axis(name: str, value: Any, rank: int) -> tuple[Any, ...]:
    values = tuple(value) if np.ndim(value) else (value,) * rank
    if len(values) != rank:
        raise ValueError(f"{name} has {len(values)} values, for {rank} axes")
    return values


@lru_cache(maxsize=1024)
def _layout(
    field: Sizes, spans: Sizes, mode: object, origin: object, steps: int
) -> tuple[Sizes, StencilOptions]:
    """The result's shape, and the options without their arrays."""
    rank = len(spans)
    if not 1 <= rank <= min(3, len(field)):
        raise ValueError(f"weights of shape {spans} do not fit an array of shape {field}")
    if steps < 1:
        raise ValueError(f"steps is {steps}, and must be at least 1")
    options, shape = StencilOptions(steps=c_int(steps)), list(field)
    options.origin[:rank] = [c_int(shift) for shift in _for_each_axis("origin", origin, rank)]
    for axis, rule in enumerate(_for_each_axis("mode", mode, rank)):
        options.boundary[axis] = choose("mode", rule, _MODES)
        if rule == "valid":
            shape[axis - rank] = max(shape[axis - rank] - spans[axis] + 1, 0)
    return tuple(shape), options


@_fast.planned
def _quick(
    field: Sizes, dtype: DType, mode: str, values: bytes, kind: str, *spans: int
) -> _fast.Plan:
    w = operand(np.frombuffer(values, kind).reshape(spans))
    shape, options = _layout(field, spans, mode, 0, 1)
    return _fast.Plan(
        _fast.STENCIL, shape, inexact(promote(dtype, w._dtype)), options, constants=(w,)
    )


def stencil(
    a: ArrayLike,
    weights: ArrayLike,
    *,
    mode: Mode | Sequence[Mode] = "constant",
    cval: ArrayLike | None = None,
    origin: int | Sequence[int] = 0,
    scale: ArrayLike | None = None,
    center: ArrayLike | None = None,
    keep: ArrayLike | None = None,
    source: ArrayLike | None = None,
    steps: int = 1,
    out: Out | None = None,
) -> Out:
    """out = scale * correlate(a, weights) + center * a + keep * out + source, `steps` times over.

    `weights` has 1 to 3 axes, which go with the last ones of `a`. `mode`, `cval` and `origin` are
    those of scipy.ndimage.correlate; "valid" leaves out the points that would need a boundary.
    Complex weights are not conjugated. Weights in a NumPy array are faster than on the device,
    and those in a list take the precision of `a`.
    """
    result: Out
    is_plain = cval is scale is center is keep is source is None and out is None
    if is_plain and type(origin) is type(steps) is int and (origin, steps) == (0, 1):
        if type(weights) is np.ndarray and weights.nbytes <= _MOST_PLANNED_BYTES:
            result = _quick(a, mode, weights.tobytes(), weights.dtype.str, *weights.shape)
            if result is not None:
                return result
    given = {"outside": cval, "scale": scale, "self": center, "keep": keep, "source": source}
    terms = {name: operand(term) for name, term in given.items() if term is not None}
    x = operand(a)
    if isinstance(weights, (list, tuple)):
        kind = complex if np.iscomplexobj(weights) else float
        weights = np.array(weights, promote(real_of(inexact(x._dtype)), kind))
    w = operand(weights)
    if keep is not None and out is None:
        raise ValueError("keep needs an out to keep")
    modes = mode if isinstance(mode, str) else tuple(mode)
    origins = origin if isinstance(origin, (int, np.integer)) else tuple(origin)
    shape, options = _layout(x._shape, w._shape, modes, origins, steps)
    dtype = inexact(promote(x._dtype, w._dtype, *[term._kind() for term in terms.values()]))
    if terms:
        options = StencilOptions.from_buffer_copy(options)
        for name, term in terms.items():
            setattr(options, name, address(term))
    context = x._context or context_of(w, out, *terms.values())
    y = output(context, out, shape, dtype)
    context._call(lib.weft_stencil, w._view, x._view, y._view, byref(options))
    result = y._result()
    return result


def derivative_weights(
    derivative: int, points: int, spacing: float = 1, *, shift: float = 0, dtype: DTypeLike = float
) -> NDArray[Any]:
    """The finite difference on so many points, taken `shift` spacings past their middle.

    The result is a NumPy array, as stencil prefers.
    """
    weights = Host(np.empty(points, dtype), writable=True)
    arguments = c_int(derivative), c_double(spacing), c_double(shift), weights._view
    current_context()._call(lib.weft_derivative_weights, *arguments)
    return weights._result()


def laplacian_weights(
    shape: int | Sequence[int], spacing: float | Sequence[float] = 1, *, dtype: DTypeLike = float
) -> NDArray[Any]:
    """The Laplacian's star, as a NumPy array. An axis of odd length n has order n - 1."""
    weights = Host(np.empty(shape, dtype), writable=True)
    rank = len(weights._shape)
    spacings = (c_double * rank)(*_for_each_axis("spacing", spacing, rank))
    current_context()._call(lib.weft_laplacian_weights, spacings, weights._view)
    return weights._result()


def interpolate(
    grid: ArrayLike,
    points: ArrayLike,
    *,
    method: Literal["linear", "cubic", "spline"] = "linear",
    mode: Boundary | Sequence[Boundary] = "constant",
    cval: ArrayLike | None = None,
    origin: float | Sequence[float] = 0,
    spacing: float | Sequence[float] = 1,
    out: Out | None = None,
) -> Out:
    """The values of a grid of 1 to 3 axes at `points`, whose last axis holds their coordinates.

    Index i lies at origin + i * spacing, and `mode` continues the grid as for stencil. "linear" and
    "spline" are orders 1 and 3 of scipy.ndimage.map_coordinates; "cubic" is Catmull-Rom.
    """
    context, values, places = context_of(grid, points, out), operand(grid), operand(points)
    rank = len(values._shape)
    options = InterpolateOptions(choose("method", method, _METHODS))
    options.boundary[:rank] = [
        choose("mode", rule, _BOUNDARIES) for rule in _for_each_axis("mode", mode, rank)
    ]
    options.origin[:rank] = _for_each_axis("origin", origin, rank)
    options.spacing[:rank] = _for_each_axis("spacing", spacing, rank)
    if 0 in options.spacing[:rank]:
        raise ValueError("a spacing cannot be 0")
    if cval is not None:
        options.outside = address(operand(cval))
    y = output(context, out, places._shape[:-1], inexact(promote(values._dtype, places._dtype)))
    context._call(lib.weft_interpolate, values._view, places._view, y._view, byref(options))
    result: Out = y._result()
    return result
