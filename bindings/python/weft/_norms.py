"""numpy.linalg.norm."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

from . import _fast, kernels
from ._array import Array
from ._dtypes import DType, inexact, real_of
from ._library import lib
from ._operand import Sizes, axis_of
from ._storage import allocate, as_number

Order: TypeAlias = float | Literal["fro", "nuc"] | None


@_fast.planned
def quick_euclidean(shape: Sizes, dtype: DType, axis: int | None) -> _fast.Plan | None:
    if dtype != inexact(dtype) or (axis is None and len(shape) != 1):
        return None
    along = axis_of(0 if axis is None else axis, len(shape))
    return _fast.Plan(_fast.NRM2, shape[:along] + shape[along + 1 :], real_of(dtype), axis=along)


def euclidean(x: Array, rank: int) -> Array:
    """Over the last `rank` axes, with no overflow on the way."""
    batch = x.shape[: x.ndim - rank]
    lines = x.reshape(*batch, math.prod(x.shape[len(batch) :]))
    out = allocate(x.context, batch, real_of(x.dtype))
    x.context._call(lib.weft_nrm2, lines._view, out._view, None)
    return out if batch else as_number(out)


def _extreme(x: Array, sign: float) -> Array:
    if sign < 0:
        return x.min(-1)
    return x.max(-1) if x.shape[-1] else x.sum(-1)


def of_vectors(x: Array, order: Order) -> Array:
    if isinstance(order, str):
        raise ValueError(f"a vector has no norm of order {order!r}")
    if order is None or order == 2:
        return euclidean(x, 1)
    if math.isinf(order):
        return _extreme(abs(x), order)
    if order == 0:
        return (x != 0).sum(-1, real_of(x.dtype))
    sizes, power = abs(x), float(order)
    if -0.5 <= power <= 1:  # such powers stay within the range
        total: Array = (sizes**power).sum(-1)
        return total ** (1 / power)
    # The term that dominates is made 1. If it is 0, infinite or NaN, so is the norm.
    unit = _extreme(sizes, power if x.shape[-1] else 1)[..., None]
    kernels.map("unit = unit > 0 && isfinite(unit) ? unit : 1;", {}, {"unit": unit})
    kernels.map("size = pow(size / unit, power);", {"unit": unit, "power": power}, {"size": sizes})
    total = sizes.sum(-1)
    return total ** (1 / power) * unit[..., 0]


def of_matrices(x: Array, order: Order, singular_values: Callable[[Array], Array]) -> Array:
    if order is None or order == "fro":
        return euclidean(x, 2)
    if order == "nuc":
        return singular_values(x).sum(-1)
    if isinstance(order, str) or abs(order) not in (1, 2, math.inf):
        raise ValueError(f"a matrix has no norm of order {order!r}")
    if abs(order) == 2:
        return _extreme(singular_values(x), order)
    return _extreme(abs(x).sum(-2 if abs(order) == 1 else -1), order)
