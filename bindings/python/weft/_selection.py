"""Picking and placing elements by conditions and by indices."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _elementwise
from ._creation import asarray, asarrays, copyto, empty
from ._dtypes import BOOL, I64, promote
from ._indexing import nonzero, take, take_along_axis
from ._joining import resize, stack
from ._operand import context_of, operand
from ._shapes import broadcast_arrays, moveaxis
from ._storage import Out, is_array

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "apply_along_axis", "argwhere", "choose", "compress", "extract", "fill_diagonal",
    "flatnonzero", "place", "put", "putmask", "select", "trim_zeros", "where",
]  # fmt: skip


@overload
def where(condition: ArrayLike, /) -> tuple[Array, ...]: ...
@overload
def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike, *, out: Out | None = None) -> Out: ...
def where(condition: ArrayLike, x: Any = None, y: Any = None, *, out: Any = None) -> Any:
    """numpy.where: x where the condition holds, and elsewhere y. Without them it is nonzero."""
    if x is None and y is None and out is None:
        return nonzero(condition)
    if x is None or y is None:
        raise ValueError("give both x and y, or neither")
    return _elementwise.where(condition, x, y, out=out)


def flatnonzero(a: ArrayLike) -> Array:
    """numpy.flatnonzero."""
    return nonzero(asarray(a)._flat())[0]


def argwhere(a: ArrayLike) -> Array:
    """numpy.argwhere."""
    x = asarray(a)
    return stack(nonzero(x), 1) if x.ndim else empty((int(bool(x)), 0), I64, context=x.context)


def compress(condition: ArrayLike, a: ArrayLike, axis: int | None = None) -> Array:
    """numpy.compress."""
    flags, x = asarrays(condition, a)
    if flags.ndim != 1:
        raise ValueError(f"condition has shape {flags.shape}, and must be a vector")
    return take(x, flatnonzero(flags), axis)


def extract(condition: ArrayLike, arr: ArrayLike) -> Array:
    """numpy.extract."""
    flags, x = asarrays(condition, arr)
    return compress(flags._flat(), x)


def select(
    condlist: Sequence[ArrayLike], choicelist: Sequence[ArrayLike], default: ArrayLike = 0
) -> Array:
    """numpy.select."""
    if len(condlist) != len(choicelist) or not len(condlist):
        raise ValueError("condlist and choicelist must have one length, which is not zero")
    dtype = promote(*[operand(x)._kind() for x in (*choicelist, default)])
    result = asarray(default, dtype, context=context_of(*condlist, *choicelist, default))
    for condition, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        result = _elementwise.where(condition, choice, result)
    return result


def choose(a: ArrayLike, choices: Sequence[ArrayLike]) -> Array:
    """numpy.choose."""
    index, *options = broadcast_arrays(a, *choices)
    index = asarray(index, I64) if index.dtype == BOOL else index
    return take_along_axis(stack(options), index[None], 0)[0]


def trim_zeros(filt: ArrayLike, trim: str = "fb") -> Array:
    """numpy.trim_zeros, of a vector: a view. It waits for the length."""
    x = asarray(filt)
    if x.ndim != 1:
        raise TypeError(f"filt has shape {x.shape}, and must be a vector")
    if not (places := flatnonzero(x)).size:
        return x[:0]
    return x[
        int(places[0]) if "f" in trim.lower() else 0 : int(places[-1]) + 1
        if "b" in trim.lower()
        else None
    ]


def _target(a: object) -> Array:
    if not is_array(a):
        raise TypeError(f"the array to change must be a weft.Array, not {type(a).__name__}")
    return a


def put(a: Array, ind: ArrayLike, v: ArrayLike) -> None:
    """numpy.put."""
    places: Any = ind._flat() if is_array(ind) else np.ravel(ind)
    values = asarray(v, context=_target(a).context)
    if places.size and values.size:
        a.flat[places] = resize(values, places.shape)


def putmask(a: Array, mask: ArrayLike, values: ArrayLike) -> None:
    """numpy.putmask."""
    flags, new = asarrays(_target(a), mask, values)[1:]
    new = (
        new.reshape(()) if new.size == 1 else new if new.shape == a.shape else resize(new, a.shape)
    )
    copyto(a, new, where=flags.reshape(a.shape))


def place(arr: Array, mask: ArrayLike, vals: ArrayLike) -> None:
    """numpy.place."""
    flags, values = asarrays(_target(arr), mask, vals)[1:]
    put(arr, flatnonzero(flags.reshape(arr.shape)), values)


def fill_diagonal(a: Array, val: ArrayLike) -> None:
    """numpy.fill_diagonal."""
    line = _target(a)
    if a.ndim < 2 or (a.ndim > 2 and len(set(a.shape)) > 1):
        raise ValueError(f"an array of shape {a.shape} has no diagonal")
    while line.ndim > 1:
        line = line.diagonal()
    if 0 in operand(val)._shape:
        return
    line[...] = resize(asarray(val, context=a.context), line.shape) if operand(val)._shape else val


def apply_along_axis(
    func1d: Callable[..., Any], axis: int, arr: ArrayLike, *args: Any, **kwargs: Any
) -> Array:
    """numpy.apply_along_axis: one call for each line."""
    x = asarray(arr)
    lines = moveaxis(x, axis, -1)
    results: Array = stack(
        asarrays(
            x,
            *[
                func1d(line, *args, **kwargs)
                for line in lines.reshape(math.prod(lines.shape[:-1]), lines.shape[-1])
            ],
        )[1:]
    )
    results, added = results.reshape(lines.shape[:-1] + results.shape[1:]), results.ndim - 1
    return moveaxis(results, range(-added, 0), range(axis % x.ndim, axis % x.ndim + added))
