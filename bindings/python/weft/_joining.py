"""Arrays made of others."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._copies import assign
from ._creation import arange, asarray, asarrays, empty_like, zeros
from ._dtypes import I64, promote, supported
from ._indexing import take
from ._operand import Axis, Operand, axis_of, context_of, integers, operand, replaced
from ._shapes import atleast_1d, atleast_2d, atleast_3d, moveaxis
from ._sorting import searchsorted
from ._storage import Out, allocate, is_array, output

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "append", "block", "column_stack", "concat", "concatenate", "delete", "dstack", "hstack",
    "insert", "repeat", "resize", "roll", "stack", "tile", "vstack",
]  # fmt: skip


def _operands(arrays: Iterable[ArrayLike]) -> list[Operand]:
    parts = list(map(operand, arrays))
    if not parts:
        raise ValueError("there is no array to join")
    return parts


def _join(parts: list[Operand], axis: int, out: Out | None, dtype: DTypeLike | None) -> Out:
    first, context = parts[0]._shape, context_of(*parts, out)
    for k, x in enumerate(parts):
        if len(x._shape) != len(first) or replaced(x._shape, axis, first[axis]) != first:
            raise ValueError(f"array {k} of shape {x._shape} does not join one of {first}")
    common = promote(*{x._dtype for x in parts})
    if dtype is not None and not np.can_cast(common, dtype, "same_kind"):
        raise TypeError(f"arrays of {common} cannot be joined in the dtype {np.dtype(dtype)}")
    shape = replaced(first, axis, sum(x._shape[axis] for x in parts))
    joined, start = output(context, None, shape, common if dtype is None else supported(dtype)), 0
    target = joined if out is None else output(context, out, shape, joined._dtype)
    for x in parts:
        assign(context, x, joined._slice(axis, slice(start, start + x._shape[axis])))
        start += x._shape[axis]
    if target is not joined:  # only now, as it may overlap the parts
        assign(context, joined, target)
    result: Out = target._result()
    return result


def concatenate(
    arrays: Iterable[ArrayLike],
    axis: int | None = 0,
    out: Out | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Out:
    """numpy.concatenate."""
    if axis is None:
        arrays = list(arrays)
        context = context_of(*arrays, out)
        arrays, axis = [asarray(a, context=context)._flat() for a in arrays], 0
    parts = _operands(arrays)
    return _join(parts, axis_of(axis, len(parts[0]._shape)), out, dtype)


concat = concatenate


def stack(
    arrays: Iterable[ArrayLike],
    axis: int = 0,
    out: Out | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Out:
    """numpy.stack."""
    parts = _operands(arrays)
    shape = parts[0]._shape
    if any(x._shape != shape for x in parts):
        raise ValueError(f"the arrays to stack have shapes {[x._shape for x in parts]}")
    axis = axis_of(axis, len(shape) + 1)
    return _join([x._with_axis(axis) for x in parts], axis, out, dtype)


def vstack(tup: Iterable[ArrayLike], *, dtype: DTypeLike | None = None) -> Array:
    """numpy.vstack."""
    return concatenate(map(atleast_2d, asarrays(*tup)), dtype=dtype)


def hstack(tup: Iterable[ArrayLike], *, dtype: DTypeLike | None = None) -> Array:
    """numpy.hstack."""
    parts = list(map(atleast_1d, asarrays(*tup)))
    return concatenate(parts, int(bool(parts) and parts[0].ndim > 1), dtype=dtype)


def dstack(tup: Iterable[ArrayLike]) -> Array:
    """numpy.dstack."""
    return concatenate(map(atleast_3d, asarrays(*tup)), 2)


def column_stack(tup: Iterable[ArrayLike]) -> Array:
    """numpy.column_stack."""
    return concatenate([x if x.ndim > 1 else x.reshape(x.size, 1) for x in asarrays(*tup)], 1)


def block(arrays: Any) -> Array:
    """numpy.block."""

    def leaves(part: Any, depth: int) -> list[tuple[Any, int]]:
        if not isinstance(part, list):
            return [(part, depth)]
        return [leaf for item in part for leaf in leaves(item, depth + 1)]

    found = leaves(arrays, 0)
    if len({depth for _, depth in found}) != 1:
        raise ValueError("the blocks must lie equally deep in the lists")
    context = context_of(*[leaf for leaf, _ in found])
    rank = max(max(len(operand(leaf)._shape), depth) for leaf, depth in found)

    def joined(part: Any, depth: int) -> Array:
        if depth:
            return concatenate([joined(item, depth - 1) for item in part], -depth)
        x = asarray(part, context=context)
        return x._reshape((1,) * (rank - x.ndim) + x.shape)

    return joined(arrays, found[0][1]) if found[0][1] else asarray(arrays, copy=True)


def append(arr: ArrayLike, values: ArrayLike, axis: int | None = None) -> Array:
    """numpy.append."""
    return concatenate((arr, values), axis)


def _along(a: ArrayLike, axis: int | None) -> tuple[Array, int]:
    x = asarray(a)
    return (x._flat(), 0) if axis is None else (x, axis_of(axis, x.ndim))


def delete(arr: ArrayLike, obj: ArrayLike | slice, axis: int | None = None) -> Array:
    """numpy.delete. It waits for an `obj` on a device."""
    x, axis = _along(arr, axis)
    if isinstance(obj, (int, np.integer)) and -x.shape[axis] <= obj < x.shape[axis]:
        k = int(obj) % x.shape[axis]
        return concatenate([x._slice(axis, slice(k)), x._slice(axis, slice(k + 1, None))], axis)
    places: Any = obj.numpy() if is_array(obj) else obj
    return take(x, np.delete(np.arange(x.shape[axis]), places), axis)


def insert(
    arr: ArrayLike, obj: ArrayLike | slice, values: ArrayLike, axis: int | None = None
) -> Array:
    """numpy.insert. It waits for an `obj` on a device."""
    x, axis = _along(arr, axis)
    n, new = x.shape[axis], asarray(values, x.dtype, context=x.context)
    places = np.arange(*obj.indices(n)) if isinstance(obj, slice) else np.asarray(obj)
    new = new._reshape((1,) * (x.ndim - new.ndim) + new.shape)
    new = new if places.ndim else moveaxis(new, 0, axis)
    count = new.shape[axis] if places.size == 1 else places.size
    new = new._broadcast(replaced(x.shape, axis, count))
    if places.size == 1 and -n <= (k := operator.index(places.item())) <= n:
        return concatenate([x._slice(axis, slice(k)), new, x._slice(axis, slice(k, None))], axis)
    order = np.insert(np.arange(n), places if places.size else [], np.arange(n, n + count))
    return take(concatenate([x, new], axis), order, axis)


def tile(A: ArrayLike, reps: int | Sequence[int]) -> Array:
    """numpy.tile."""
    x, counts = asarray(A), integers(reps)
    rank = max(x.ndim, len(counts))
    shape, counts = ((1,) * (rank - len(sizes)) + sizes for sizes in (x.shape, counts))
    pairs = list(zip(counts, shape, strict=True))
    result = allocate(x.context, tuple(count * n for count, n in pairs), x.dtype)
    # Each axis is split in two, of which the input lacks the first. Those of length 1 are left out.
    axes = [axis for count, n in pairs for axis in ((count, 1), (n, n)) if axis[0] != 1]
    if result.size:
        result._reshape(tuple(n for n, _ in axes))[...] = x._reshape(tuple(n for _, n in axes))
    return result


def repeat(a: ArrayLike, repeats: ArrayLike, axis: int | None = None) -> Array:
    """numpy.repeat. It waits for `repeats` on a device."""
    x, axis = _along(a, axis if operand(a)._shape else None)
    counts: Any = repeats if is_array(repeats) else np.asarray(repeats)
    if counts.size and counts.dtype.kind not in "biu":
        raise TypeError(f"repeats has the dtype {counts.dtype}, and must hold integers")
    if counts.size and int(counts.min()) < 0:
        raise ValueError("repeats must not be negative")
    n = x.shape[axis]
    if counts.size == 1:
        count = int(counts.item())
        wide = x._with_axis(axis + 1)._broadcast(replaced(x.shape, axis, n, count))
        return wide.copy()._reshape(replaced(x.shape, axis, n * count))
    if counts.shape != (n,):
        raise ValueError(f"repeats has shape {counts.shape}, and the axis {n} elements")
    ends: Array = asarray(counts, I64, context=x.context).cumsum()
    places = arange(int(counts.sum()), context=x.context)
    return take(x, searchsorted(ends, places, "right"), axis)


def resize(a: ArrayLike, new_shape: int | Sequence[int]) -> Array:
    """numpy.resize: the elements, repeated to fill a shape."""
    x, shape = asarray(a)._flat(), integers(new_shape)
    if not x.size:
        return zeros(shape, x.dtype, context=x.context)
    return tile(x, -(-math.prod(shape) // x.size))[: math.prod(shape)].reshape(shape)


def roll(a: ArrayLike, shift: int | Sequence[int], axis: Axis = None) -> Array:
    """numpy.roll."""
    source = x = asarray(a)
    if axis is None:
        return roll(x._flat(), shift, 0)._reshape(x.shape)
    shifts, axes = integers(shift), integers(axis)
    shifts, axes = (
        shifts * (len(axes) if len(shifts) == 1 else 1),
        axes * (len(shifts) if len(axes) == 1 else 1),
    )
    totals = [0] * x.ndim
    for step, k in zip(shifts, axes, strict=True):
        totals[axis_of(k, x.ndim)] += step
    for k, (total, n) in enumerate(zip(totals, x.shape, strict=True)):
        if n and (step := total % n):
            rolled = empty_like(x)
            assign(x.context, x._slice(k, slice(n - step)), rolled._slice(k, slice(step, n)))
            assign(x.context, x._slice(k, slice(n - step, n)), rolled._slice(k, slice(step)))
            x = rolled
    return x.copy() if x is source else x
