"""NumPy's indexing. Integers and slices give a view; index arrays are one gather or scatter."""

from __future__ import annotations

import math
import operator
from ctypes import byref, c_int64
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _fast, kernels
from ._context import Context
from ._copies import assign, deliver
from ._creation import asarray, zeros
from ._dtypes import BOOL, BY_CODE, CODES, I64, DType
from ._elementwise import check_range, where
from ._header import CompactOptions
from ._library import c_shape, choose, lib
from ._operand import Operand, Sizes, address, axis_of, context_of, operand, replaced
from ._storage import Out, allocate, as_number, is_array, writable

if TYPE_CHECKING:
    from ._array import Array

_MOST_UNCOUNTED = 1 << 23  # elements, for all of which there is room before a mask is counted
_MOST_SPARE = 1 << 12  # elements of that room, which a short result may keep
# Appends one axis to a flat index. An index out of range spoils it, for the library to report.
_FLATTEN = """long k = index < 0 ? (long)index + size : (long)index;
flat = flat == LONG_MAX || k < 0 || k >= size ? LONG_MAX : flat * size + k;"""


def _part(part: Any) -> Any:
    """One part of a key as a slice, None, ..., an int, or an array of integers or bools."""
    if part is None or part is ... or type(part) is slice or type(part) is int:
        return part
    if isinstance(part, (bool, np.bool_)):
        return np.asarray(part)
    if isinstance(part, (list, tuple)) and any(map(is_array, part)):
        part = asarray(part)
    elif isinstance(part, (list, tuple, range)):
        part = np.asarray(part) if np.size(part) else np.empty(np.shape(part), I64)
    if _is_any_array(part):
        if part.dtype.kind in "biu":
            return part
    elif hasattr(part, "__index__"):
        return operator.index(part)
    raise IndexError("an index is an integer, a slice, ..., None, or an array of integers or bools")


def _is_any_array(part: Any) -> bool:
    return isinstance(part, (Operand, np.ndarray))


def _is_mask(part: Any) -> bool:
    return _is_any_array(part) and part.dtype.kind == "b"


def _check(index: int, size: int) -> None:
    if not -size <= index < size:
        raise IndexError(f"index {index} is out of range for an axis of size {size}")


def _uploaded(context: Context, index: Any, size: int) -> Array:
    """Indices on the host are checked at once, which costs no wait."""
    if not is_array(index) and index.size:
        _check(int(index.min()), size)
        _check(int(index.max()), size)
    return asarray(index, context=context)


def _select(a: Array, parts: list[Any]) -> tuple[Array, dict[int, Array]]:
    """The view that all but the arrays give, and the index arrays by its axes."""
    spare, dots = len(a._shape), 0
    for part in parts:
        if part is ...:
            dots += 1
        elif part is not None:
            spare -= part.ndim if _is_mask(part) else 1
    if spare < 0 or dots > 1:
        raise IndexError(f"too many indices for an array of {a.ndim} axes")
    picks: dict[int, Array] = {}
    axis = 0
    for part in parts:
        if type(part) is slice:
            a = a._slice(axis, part)
            axis += 1
        elif type(part) is int:
            _check(part, a._shape[axis])
            a = a._derive(lib.weft_index(a._view, axis, c_int64(part)))
        elif part is ...:
            axis += spare
        elif part is None:
            a = a._with_axis(axis)
            axis += 1
        elif _is_mask(part):
            if not part.ndim:  # it masks a new axis
                a, part = a._with_axis(axis), part[None]
            covered = a._shape[axis : axis + part.ndim]
            if part.shape != covered:
                raise IndexError(f"a mask of shape {part.shape} does not match {covered}")
            picks.update(enumerate(nonzero(asarray(part, context=a._context)), axis))
            axis += part.ndim
        else:
            picks[axis] = _uploaded(a._context, part, a._shape[axis])
            axis += 1
    return a, picks


class _Picked(NamedTuple):
    """Index arrays as one vector along one axis of `view`, once that is reshaped to `merged`."""

    view: Array
    merged: Sizes
    axis: int
    indices: Array
    shape: Sizes  # of a[key]

    @property
    def packed(self) -> Sizes:
        return replaced(self.merged, self.axis, self.indices.size)


def _flatten(view: Array, picks: dict[int, Array]) -> Array:
    """Several index arrays as one, over their axes merged."""
    try:
        shape = np.broadcast_shapes(*[index.shape for index in picks.values()])
    except ValueError as error:
        raise IndexError(f"the index arrays do not broadcast: {error}") from None
    flat = zeros(shape, I64, context=view.context)
    for k, index in picks.items():
        kernels.map(_FLATTEN, {"index": index, "size": view.shape[k]}, {"flat": flat})
    return flat


def _pick(view: Array, picks: dict[int, Array], parts: list[Any]) -> _Picked:
    axis, merged = min(picks), view._shape
    flat = picks[axis] if len(picks) == 1 else _flatten(view, picks)
    # Their axes stay in place if no slice parts the arrays and integers, and otherwise come first.
    places = [k for k, part in enumerate(parts) if type(part) is int or _is_any_array(part)]
    parted = places[-1] - places[0] >= len(places)
    if parted or len(picks) > 1:
        axis = 0 if parted else axis
        rest = [k for k in range(view.ndim) if k not in picks]
        view = view.transpose([*rest[:axis], *picks, *rest[axis:]])
        end = axis + len(picks)
        merged = (*view.shape[:axis], math.prod(view.shape[axis:end]), *view.shape[end:])
    return _Picked(view, merged, axis, flat._flat(), replaced(merged, axis, *flat._shape))


def _parts(key: object) -> list[Any]:
    return list(map(_part, key)) if isinstance(key, tuple) else [_part(key)]


def _masks_all(a: Array, parts: list[Any]) -> bool:
    return len(parts) == 1 and _is_mask(parts[0]) and parts[0].shape == a._shape


def _compact(a: Array, mask: Array, numbered: bool = False) -> Array:
    """The elements under the mask, or else their numbers in C order. It waits for their count."""
    size, context = a.size, a._context
    room = size if size <= _MOST_UNCOUNTED else int(mask.sum())
    out = allocate(context, (room,), a._dtype)
    found = allocate(context, (room,), I64) if numbered else out
    count, on_device = c_int64(), allocate(context, (), I64) if room < size else None
    total = (
        lib.weft_host(byref(count), CODES[I64], c_shape(()))
        if on_device is None
        else on_device._view
    )
    options = byref(CompactOptions(address(found))) if numbered else None
    context._call(lib.weft_compact, a._view, mask._view, out._view, total, options)
    if room < size:
        return found
    kept, spare = found[: count.value], room - count.value
    return kept if spare <= max(count.value, _MOST_SPARE) else kept.copy()


@_fast.planned
def _quick_gather(shape: Sizes, dtype: DType, picks: Sizes, of_picks: DType) -> _fast.Plan | None:
    is_plain = min(len(shape), len(picks)) == 1 and of_picks.kind == "i"
    return _fast.Plan(_fast.GATHER, picks + shape[1:], dtype) if is_plain else None


def get(a: Array, key: object) -> Array:
    if is_array(key) and key._context is a._context:
        gathered: Array | None = _quick_gather(a, key)
        if gathered is not None:
            return gathered
    parts = _parts(key)
    if _masks_all(a, parts):
        return _compact(a, asarray(parts[0], context=a.context))
    view, picks = _select(a, parts)
    if not picks:
        is_element = not view._shape and not any(part is ... for part in parts)
        return as_number(view.copy()) if is_element else view
    picked = _pick(view, picks, parts)
    source, out = picked.view._reshape(picked.merged), allocate(a.context, picked.packed, a.dtype)
    views = source._view, picked.indices._view
    a.context._call(lib.weft_gather, *views, picked.axis, out._view, None)
    return out._reshape(picked.shape) if picked.shape else as_number(out._reshape(()))


def _convertible(value: ArrayLike, dtype: DType) -> ArrayLike:
    """Refuses numbers, alone or in lists, that the dtype has no value for. Arrays are just cast."""
    if isinstance(value, (Operand, np.ndarray)) or dtype.kind in "bc":
        return value
    if not isinstance(value, (list, tuple, range)):
        value = _number(value, dtype)
    elif dtype.kind in "iu":
        value = np.array([_convertible(part, dtype) for part in value], dtype)
    return value


def _number(value: Any, dtype: DType) -> Any:
    if type(value) is complex:
        raise TypeError(f"a complex number cannot be assigned to an array of {dtype}")
    if dtype.kind in "iu" and isinstance(value, (int, float, np.floating)):
        value = int(value)  # which refuses a NaN and an infinity
        check_range(value, dtype)
    return value


def _values(a: Array, value: ArrayLike, shape: Sizes) -> Array:
    values = asarray(_convertible(value, a.dtype), a.dtype, context=a.context)
    while values.ndim > len(shape) and len(values) == 1:
        values = values[0, ...]
    return values._broadcast(shape)


def put(a: Array, key: object, value: ArrayLike, add: bool = False) -> None:
    """a[key] = value, or numpy.add.at."""
    writable(a)
    if is_array(key) and is_array(value) and key._dtype.kind == "i" and len(a._shape) == 1:
        if (
            key._shape == value._shape
            and value._dtype is a._dtype
            and key._context is value._context is a._context
        ):
            function = lib.weft_scatter_add if add else lib.weft_scatter
            a._context._call(function, value._view, key._view, 0, a._view, None)
            return
    value = value if add else _convertible(value, a.dtype)
    parts, source = _parts(key), operand(value)
    if _masks_all(a, parts) and not source._shape and not add:
        where(parts[0], _values(a, value, ()), a, out=a)
        return
    view, picks = _select(a, parts)
    if not picks:
        assign(a._context, view + value if add else source, view)
        return
    picked = _pick(view, picks, parts)
    values = _values(a, value, picked.shape)._reshape(picked.packed)
    target = picked.view._reshape(picked.merged)
    function = lib.weft_scatter_add if add else lib.weft_scatter
    a.context._call(function, values._view, picked.indices._view, picked.axis, target._view, None)
    if lib.weft_reshape(picked.view._view, c_shape(picked.merged)).dtype not in BY_CODE:  # a copy
        assign(a._context, target._reshape(picked.view.shape), picked.view)


def nonzero(a: ArrayLike) -> tuple[Array, ...]:
    """numpy.nonzero: for each axis, the indices of the elements that are not zero."""
    mask = asarray(a, BOOL)
    if not mask.ndim:
        raise ValueError("nonzero needs an array with an axis")
    numbers, indices = _compact(mask, mask, numbered=True), []
    for size in mask.shape[:0:-1]:
        indices.append(numbers % size)
        numbers //= size
    return numbers, *indices[::-1]


def _along(a: Array, indices: ArrayLike, axis: int | None) -> tuple[Array, Array, int]:
    """The array, flat if there is no axis; the indices on its context; and the axis."""
    a, axis = (a._flat(), 0) if axis is None else (a, axis_of(axis, a.ndim))
    index = _part(np.asarray(indices) if np.isscalar(indices) else indices)
    if not _is_any_array(index) or _is_mask(index):
        raise IndexError("the indices must be integers")
    return a, _uploaded(a.context, index, a.shape[axis]), axis


def take(
    a: ArrayLike,
    indices: ArrayLike,
    axis: int | None = None,
    out: Out | None = None,
    mode: Literal["raise", "wrap", "clip"] = "raise",
) -> Out:
    """numpy.take."""
    x = asarray(a, context=context_of(a, indices))
    if choose("mode", mode, {"raise": False, "wrap": True, "clip": True}):
        n, given = x.size if axis is None else x.shape[axis], asarray(indices, context=x.context)
        indices = given % n if mode == "wrap" else given.clip(0, n - 1)
    x, index, axis = _along(x, indices, axis)
    return deliver(get(x, (*[slice(None)] * axis, index)), out)


def _lines(a: Array, index: Array, axis: int) -> Sizes:
    """The shape of the indices, broadcast against the other axes of the array."""
    if index.ndim != a.ndim:
        raise ValueError(f"the indices have {index.ndim} axes, and the array {a.ndim}")
    return np.broadcast_shapes(replaced(a.shape, axis, 1), index.shape)


def take_along_axis(arr: ArrayLike, indices: ArrayLike, axis: int | None = -1) -> Array:
    """numpy.take_along_axis."""
    x, index, axis = _along(asarray(arr, context=context_of(arr, indices)), indices, axis)
    out = allocate(x.context, _lines(x, index, axis), x.dtype)
    x = x._broadcast(replaced(out.shape, axis, x.shape[axis]))
    x.context._call(lib.weft_gather, x._view, index._view, axis, out._view, None)
    return out


def put_along_axis(arr: Array, indices: ArrayLike, values: ArrayLike, axis: int) -> None:
    """numpy.put_along_axis, into a device array. Of an index that repeats, the last wins."""
    if not is_array(arr):
        raise TypeError(f"arr must be a weft.Array, not {type(arr).__name__}")
    writable(arr)
    _, index, axis = _along(arr, indices, operator.index(axis))
    shape = _lines(arr, index, axis)
    views = _values(arr, values, shape)._view, index._broadcast(shape)._view
    arr.context._call(lib.weft_scatter, *views, axis, arr._view, None)
