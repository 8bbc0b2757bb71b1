"""Stencils."""

from collections.abc import Sequence
from ctypes import byref
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._array import Out, output
from ._dtypes import inexact, promote, real_of
from ._library import StencilOptions, c_enum, c_int, lib
from ._operand import Sizes, address, context_of, operand

Mode = Literal["constant", "wrap", "nearest", "reflect", "mirror", "valid"]
_MODES = "constant", "wrap", "nearest", "reflect", "mirror", "valid"  # weft_boundary


def _for_each_axis(name: str, value: object, rank: int) -> tuple[Any, ...]:
    values = value if isinstance(value, tuple) else (value,) * rank
    if len(values) != rank:
        raise ValueError(f"{name} has {len(values)} values, and the weights {rank} axes")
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
        options.boundary[axis] = c_enum("mode", rule, _MODES)
        if rule == "valid":
            shape[axis - rank] = max(shape[axis - rank] - spans[axis] + 1, 0)
    return tuple(shape), options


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
    result: Out = y._result()
    return result
