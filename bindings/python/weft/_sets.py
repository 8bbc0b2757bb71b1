"""Arrays as sets. Most results have a length that the values decide, so these calls wait."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from numpy.typing import ArrayLike

from ._creation import arange, asarray, asarrays, empty, full, ones
from ._dtypes import BOOL, I64
from ._indexing import nonzero
from ._joining import concatenate
from ._shapes import moveaxis
from ._sorting import lexsort, searchsorted, sort

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "intersect1d", "isin", "setdiff1d", "union1d", "unique", "unique_all", "unique_counts",
    "unique_inverse", "unique_values",
]  # fmt: skip


class UniqueAllResult(NamedTuple):
    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array


class UniqueCountsResult(NamedTuple):
    values: Array
    counts: Array


class UniqueInverseResult(NamedTuple):
    values: Array
    inverse_indices: Array


def _order(items: Array) -> Array:
    """That of items along the first axis, each of which is compared element by element."""
    if not items.size:
        return arange(len(items), context=items.context)
    return lexsort(items.reshape(len(items), -1).T[::-1])


def _heads(items: Array, equal_nan: bool) -> Array:
    """Of sorted items along the first axis, those that differ from the one before."""
    heads = ones(len(items), BOOL, context=items.context)
    left, right = items[:-1], items[1:]
    differ = (left != right) & ((left == left) | (right == right)) if equal_nan else left != right
    heads[1:] = differ.any(tuple(range(1, items.ndim))) if items.ndim > 1 else differ
    return heads


@overload
def unique(
    ar: ArrayLike,
    return_index: Literal[False] = False,
    return_inverse: Literal[False] = False,
    return_counts: Literal[False] = False,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
) -> Array: ...
@overload
def unique(
    ar: ArrayLike,
    return_index: bool = ...,
    return_inverse: bool = ...,
    return_counts: bool = ...,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
) -> tuple[Array, ...]: ...
def unique(
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
) -> Array | tuple[Array, ...]:
    """numpy.unique."""
    a = asarray(ar)
    items = a._flat() if axis is None else moveaxis(a, axis, 0)
    if axis is None and not (return_index or return_inverse):
        items = sort(items)
    else:
        order = _order(items)
        items = items[order]
    heads = _heads(items, equal_nan and axis is None)
    (starts,) = nonzero(heads)
    others = [order[starts]] if return_index else []
    if return_inverse:
        inverse = empty(len(items), I64, context=a.context)
        inverse[order] = heads.cumsum() - 1
        others.append(inverse.reshape(a.shape) if axis is None else inverse)
    if return_counts:
        bounds: Array = concatenate([starts, full(1, len(items), context=a.context)])
        others.append(bounds[1:] - starts)
    values = moveaxis(items[starts], 0, axis or 0)
    return (values, *others) if others else values


def unique_values(x: ArrayLike, /) -> Array:
    """numpy.unique_values, sorted."""
    return unique(x, equal_nan=False)


def unique_counts(x: ArrayLike, /) -> UniqueCountsResult:
    """numpy.unique_counts."""
    return UniqueCountsResult(*unique(x, return_counts=True, equal_nan=False))


def unique_inverse(x: ArrayLike, /) -> UniqueInverseResult:
    """numpy.unique_inverse."""
    return UniqueInverseResult(*unique(x, return_inverse=True, equal_nan=False))


def unique_all(x: ArrayLike, /) -> UniqueAllResult:
    """numpy.unique_all."""
    return UniqueAllResult(*unique(x, True, True, True, equal_nan=False))


def isin(
    element: ArrayLike, test_elements: ArrayLike, assume_unique: bool = False, invert: bool = False
) -> Array:
    """numpy.isin, which does not wait. `assume_unique` is a promise that it has no need of."""
    x, known = asarrays(element, test_elements)
    if not known.size:
        return full(x.shape, bool(invert), context=x.context)
    if "c" in (x.dtype.kind, known.dtype.kind):
        labels = unique_inverse(concatenate([x, known], None)).inverse_indices
        x, known = labels[: x.size].reshape(x.shape), labels[x.size :]
    keys: Array = sort(known, None)
    nearest = keys[searchsorted(keys[:-1], x)]
    return nearest != x if invert else nearest == x


def union1d(ar1: ArrayLike, ar2: ArrayLike) -> Array:
    """numpy.union1d."""
    return unique(concatenate([ar1, ar2], None))


def intersect1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """numpy.intersect1d."""
    both: Array = sort(
        concatenate([x if assume_unique else unique(x) for x in asarrays(ar1, ar2)], None)
    )
    return both[1:][both[1:] == both[:-1]]


def setdiff1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """numpy.setdiff1d."""
    x, y = asarrays(ar1, ar2)
    x = x._flat() if assume_unique else unique(x)
    return x[isin(x, y, invert=True)]
