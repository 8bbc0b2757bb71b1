"""The same elements in another shape or order: views, wherever NumPy gives one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._creation import Order, asarray, asarrays
from ._library import lib
from ._operand import Axis, Operand, Sizes, axes_of, axis_of, integers
from ._storage import read_only

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "array_split", "atleast_1d", "atleast_2d", "atleast_3d", "broadcast_arrays", "broadcast_to",
    "diagonal", "dsplit", "expand_dims", "flip", "fliplr", "flipud", "hsplit", "matrix_transpose",
    "may_share_memory", "moveaxis", "ndim", "permute_dims", "ravel", "reshape", "rot90", "shape",
    "size", "split", "squeeze", "swapaxes", "transpose", "unstack", "vsplit",
]  # fmt: skip


def shape(a: ArrayLike) -> Sizes:
    """numpy.shape."""
    return a._shape if isinstance(a, Operand) else np.shape(a)


def ndim(a: ArrayLike) -> int:
    """numpy.ndim."""
    return len(shape(a))


def size(a: ArrayLike, axis: int | None = None) -> int:
    """numpy.size."""
    return int(np.prod(shape(a))) if axis is None else shape(a)[axis]


def may_share_memory(a: ArrayLike, b: ArrayLike, /) -> bool:
    """Whether two arrays on a device may have an element in common."""
    if isinstance(a, Operand) and isinstance(b, Operand):
        return bool(lib.weft_may_share_memory(a._view, b._view))
    return not isinstance(a, Operand) and not isinstance(b, Operand) and np.may_share_memory(a, b)


def reshape(
    a: ArrayLike,
    /,
    shape: int | Iterable[int],
    order: Literal["C", "F"] = "C",
    *,
    copy: bool | None = None,
) -> Array:
    """numpy.reshape."""
    return asarray(a).reshape(shape, order=order, copy=copy)


def ravel(a: ArrayLike, order: Order = "C") -> Array:
    """numpy.ravel."""
    return asarray(a).ravel(order)


def transpose(a: ArrayLike, axes: Sequence[int] | None = None) -> Array:
    """numpy.transpose."""
    return asarray(a).transpose(axes)


permute_dims = transpose


def matrix_transpose(x: ArrayLike, /) -> Array:
    """numpy.matrix_transpose: the last two axes swapped."""
    return asarray(x).mT


def swapaxes(a: ArrayLike, axis1: int, axis2: int) -> Array:
    """numpy.swapaxes."""
    return asarray(a).swapaxes(axis1, axis2)


def moveaxis(a: ArrayLike, source: int | Sequence[int], destination: int | Sequence[int]) -> Array:
    """numpy.moveaxis."""
    x = asarray(a)
    moved, places = axes_of(source, x.ndim), axes_of(destination, x.ndim)
    if len(moved) != len(places):
        raise ValueError("source and destination must name equally many axes")
    order = [k for k in range(x.ndim) if k not in moved]
    for place, axis in sorted(zip(places, moved, strict=True)):
        order.insert(place, axis)
    return x.transpose(order)


def squeeze(a: ArrayLike, axis: Axis = None) -> Array:
    """numpy.squeeze."""
    return asarray(a).squeeze(axis)


def expand_dims(a: ArrayLike, axis: int | Sequence[int] = 0) -> Array:
    """numpy.expand_dims."""
    x = asarray(a)
    for k in sorted(axes_of(axis, x.ndim + len(integers(axis)))):
        x = x._with_axis(k)
    return x


def _at_least(rank: int, arrays: Sequence[ArrayLike]) -> Any:
    grown = []
    for x in asarrays(*arrays):
        while x.ndim < rank:
            x = x._with_axis(2 if x.ndim == 2 else 0)
        grown.append(x)
    return grown[0] if len(grown) == 1 else tuple(grown)


def atleast_1d(*arys: ArrayLike) -> Any:
    """numpy.atleast_1d: an Array, or a tuple of several."""
    return _at_least(1, arys)


def atleast_2d(*arys: ArrayLike) -> Any:
    """numpy.atleast_2d."""
    return _at_least(2, arys)


def atleast_3d(*arys: ArrayLike) -> Any:
    """numpy.atleast_3d."""
    return _at_least(3, arys)


def broadcast_to(array: ArrayLike, shape: int | Iterable[int]) -> Array:
    """numpy.broadcast_to: a read-only view that repeats elements."""
    return read_only(asarray(array)._broadcast(integers(shape)))


def broadcast_arrays(*args: ArrayLike) -> tuple[Array, ...]:
    """numpy.broadcast_arrays. Those that had to grow are read-only."""
    arrays = asarrays(*args)
    common = np.broadcast_shapes(*[x.shape for x in arrays])
    return tuple(x if x.shape == common else broadcast_to(x, common) for x in arrays)


def diagonal(a: ArrayLike, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    """numpy.diagonal, but the view can be written."""
    return asarray(a).diagonal(offset, axis1, axis2)


def flip(m: ArrayLike, axis: Axis = None) -> Array:
    """numpy.flip."""
    x = asarray(m)
    for k in axes_of(axis, x.ndim):
        x = x._slice(k, slice(None, None, -1))
    return x


def fliplr(m: ArrayLike) -> Array:
    """numpy.fliplr."""
    return flip(m, 1)


def flipud(m: ArrayLike) -> Array:
    """numpy.flipud."""
    return flip(m, 0)


def rot90(m: ArrayLike, k: int = 1, axes: tuple[int, int] = (0, 1)) -> Array:
    """numpy.rot90."""
    x = asarray(m)
    first, second = axes_of(axes, x.ndim)
    for _ in range(k % 4):
        x = flip(x, second).swapaxes(first, second)
    return x


def unstack(x: ArrayLike, /, *, axis: int = 0) -> tuple[Array, ...]:
    """numpy.unstack."""
    return tuple(moveaxis(x, axis, 0))


def array_split(ary: ArrayLike, indices_or_sections: ArrayLike, axis: int = 0) -> list[Array]:
    """numpy.array_split."""
    x, cuts = asarray(ary), np.asarray(indices_or_sections).tolist()
    axis = axis_of(axis, x.ndim)
    if not isinstance(cuts, list):
        if cuts <= 0:
            raise ValueError(f"an array cannot be split into {cuts} sections")
        each, longer = divmod(x.shape[axis], int(cuts))
        cuts = [k * each + min(k, longer) for k in range(1, int(cuts))]
    return [x._slice(axis, slice(*ends)) for ends in zip([0, *cuts], [*cuts, None], strict=True)]


def split(ary: ArrayLike, indices_or_sections: ArrayLike, axis: int = 0) -> list[Array]:
    """numpy.split."""
    parts = array_split(ary, indices_or_sections, axis)
    if not ndim(indices_or_sections) and parts[0].shape != parts[-1].shape:
        raise ValueError(f"{shape(ary)[axis]} elements do not make {len(parts)} equal sections")
    return parts


def hsplit(ary: ArrayLike, indices_or_sections: ArrayLike) -> list[Array]:
    """numpy.hsplit."""
    return split(ary, indices_or_sections, int(ndim(ary) > 1))


def vsplit(ary: ArrayLike, indices_or_sections: ArrayLike) -> list[Array]:
    """numpy.vsplit."""
    if ndim(ary) < 2:
        raise ValueError("vsplit needs two axes or more")
    return split(ary, indices_or_sections, 0)


def dsplit(ary: ArrayLike, indices_or_sections: ArrayLike) -> list[Array]:
    """numpy.dsplit."""
    return split(ary, indices_or_sections, 2)
