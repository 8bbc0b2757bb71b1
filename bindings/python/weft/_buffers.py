"""Which arrays share a buffer, and where in it they lie. This alone reads a view's opaque words,
which lib/core/view.h describes."""

from __future__ import annotations

from ctypes import c_void_p
from typing import TYPE_CHECKING

from ._dtypes import CODES, U8
from ._header import View
from ._storage import ReadOnly

if TYPE_CHECKING:
    from ._array import Array

_KIND, _OWNER, _SLOT, _GENERATION, _MEMORY, _OFFSET = range(6)
_CONJUGATED, _INDIRECT = 32, 64


def buffer_of(a: Array) -> int:
    slot: int = a._view.opaque[_SLOT]
    return slot


def is_deferred(a: Array) -> bool:
    """Whether it was allocated in the recording that is under way."""
    words = a._view.opaque
    return bool(words[_KIND] & _INDIRECT) and not c_void_p.from_address(words[_MEMORY]).value


def _byte_offset(view: View, itemsize: int) -> int:
    offset: int = view.opaque[_OFFSET]
    return offset * itemsize


def layout_of(a: Array) -> tuple[object, ...]:
    """All that a recording depends on. Arrays at other offsets go through a copy, so those that
    start a buffer do not share a recording with those that do not."""
    view = a._view
    words = view.opaque
    return (
        a._dtype,
        a._shape,
        *view.strides[: view.rank],
        words[_KIND] & _CONJUGATED,
        words[_OFFSET] == 0,
        type(getattr(view, "owner", None)) is ReadOnly,
        not a._shape and getattr(view, "is_number", False),
    )


def span_of(arrays: list[Array]) -> tuple[View, tuple[int, ...]]:
    """The bytes of their one buffer that the arrays reach, and where each starts among those."""
    starts: list[int] = []
    ends: list[int] = []
    for a in arrays:
        start = _byte_offset(a._view, a.itemsize)
        reaches = [
            (n - 1) * s * a.itemsize for n, s in zip(a._shape, a._view.strides, strict=False)
        ]
        starts.append(start)
        ends += (
            start + sum(r for r in reaches if r < 0),
            start + sum(r for r in reaches if r > 0) + a.itemsize,
        )
    span = View.from_buffer_copy(arrays[0]._view)
    span.dtype, span.rank, span.shape[0], span.strides[0] = CODES[U8], 1, max(ends) - min(ends), 1
    span.opaque[_KIND] &= ~_CONJUGATED
    span.opaque[_OFFSET] = min(ends)
    return span, tuple(start - min(ends) for start in starts)


def distance(a: Array, model: Array) -> int:
    """The bytes from the start of one view of a buffer to that of another."""
    return _byte_offset(a._view, a.itemsize) - _byte_offset(model._view, model.itemsize)


def moved(view: View, itemsize: int, model: Array, bytes_on: int) -> View:
    """The view's shape and strides in the buffer of `model`, so many bytes after its start."""
    result = View.from_buffer_copy(view)
    result.opaque = model._view.opaque
    result.opaque[_KIND] = (
        model._view.opaque[_KIND] & ~_CONJUGATED | view.opaque[_KIND] & _CONJUGATED
    )
    result.opaque[_OFFSET] = (_byte_offset(model._view, model.itemsize) + bytes_on) // itemsize
    return result
