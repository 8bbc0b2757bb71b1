"""Stencils."""

from collections.abc import Sequence
from ctypes import byref
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._array import Out, output
from ._dtypes import inexact, promote
from ._library import StencilOptions, c_enum, c_int, lib
from ._operand import address, context_of, operand

Mode = Literal["constant", "wrap", "nearest", "reflect", "mirror", "valid"]
_MODES = "constant", "wrap", "nearest", "reflect", "mirror", "valid"  # weft_boundary


def _for_each_axis(name: str, value: object, rank: int) -> list[Any]:
    values: list[Any] = np.ravel(np.array(value, object)).tolist()
    if len(values) not in (1, rank):
        raise ValueError(f"{name} has {len(values)} values, and the weights {rank} axes")
    return values * rank if len(values) == 1 else values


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
    Complex weights are not conjugated. Weights in a NumPy array are faster than on the device.
    """
    given = {"outside": cval, "scale": scale, "self": center, "keep": keep, "source": source}
    terms = {name: operand(term) for name, term in given.items() if term is not None}
    x, w = operand(a), operand(weights)
    context, rank = context_of(x, w, out, *terms.values()), len(w._shape)
    if not 1 <= rank <= min(3, len(x._shape)):
        raise ValueError(f"weights of shape {w._shape} do not fit an array of shape {x._shape}")
    if steps < 1:
        raise ValueError(f"steps is {steps}, and must be at least 1")
    if keep is not None and out is None:
        raise ValueError("keep needs an out to keep")

    options, shape = StencilOptions(steps=c_int(steps)), list(x._shape)
    for name, term in terms.items():
        setattr(options, name, address(term))
    if mode != "constant":
        for axis, rule in enumerate(_for_each_axis("mode", mode, rank)):
            options.boundary[axis] = c_enum("mode", rule, _MODES)
            if rule == "valid":
                shape[axis - rank] = max(shape[axis - rank] - w._shape[axis] + 1, 0)
    if not isinstance(origin, int) or origin:
        options.origin[:rank] = [c_int(shift) for shift in _for_each_axis("origin", origin, rank)]
    dtype = inexact(promote(x._dtype, w._dtype, *[term._kind() for term in terms.values()]))
    y = output(context, out, tuple(shape), dtype)
    context._call(lib.weft_stencil, w._view, x._view, y._view, byref(options))
    result: Out = y._result()
    return result
