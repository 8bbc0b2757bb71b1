"""numpy.lib.stride_tricks.sliding_window_view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ._creation import asarray
from ._header import MAX_RANK, View
from ._operand import Axis, axis_of, integers
from ._storage import read_only

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["sliding_window_view"]


def sliding_window_view(
    x: ArrayLike, window_shape: int | Sequence[int], axis: Axis = None
) -> Array:
    """A read-only view with a further axis for each of the window's."""
    a, sizes = asarray(x), integers(window_shape)
    axes = range(a.ndim) if axis is None else [axis_of(k, a.ndim) for k in integers(axis)]
    if len(sizes) != len(axes) or a.ndim + len(sizes) > MAX_RANK:
        raise ValueError(f"a window of shape {sizes} does not fit {len(axes)} axes")
    view = View.from_buffer_copy(a._view)
    for k, n in zip(axes, sizes, strict=True):
        if not 0 < n <= view.shape[k]:
            raise ValueError(f"a window of {n} does not fit an axis of {view.shape[k]}")
        view.shape[k] -= n - 1
        view.shape[view.rank], view.strides[view.rank] = n, view.strides[k]
        view.rank += 1
    return read_only(a._derive(view))
