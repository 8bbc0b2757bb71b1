"""An array as an index: integers along the first axis, or a mask over all elements."""

import numpy as np
from numpy.typing import ArrayLike

from ._array import Array, allocate, asarray
from ._dtypes import BOOL, I64
from ._elementwise import where
from ._library import c_shape, lib
from ._operand import Host, Operand, operand


def _index(a: Array, key: object) -> Operand:
    index = Host(np.empty(0, I64)) if isinstance(key, list) and not key else operand(key)
    if index._dtype == BOOL:
        if index._shape != a.shape:
            raise IndexError(f"a mask of shape {index._shape} does not match {a.shape}")
    elif index._dtype.kind not in "iu" or not a.ndim:
        raise IndexError(f"an array of {index._dtype} cannot index one of shape {a.shape}")
    return index


def _count(a: Array, mask: Operand) -> int:
    count = np.empty((), I64)
    a._context._call(lib.weft_reduce, mask._view, Host(count, writable=True)._view, None)
    return int(count)


def _on_device(a: Array, index: Operand) -> Array:
    return index if isinstance(index, Array) else asarray(index._result(), context=a.context)


def get(a: Array, key: object) -> Array:
    index, context = _index(a, key), a._context
    if index._dtype == BOOL:
        out, count = allocate(context, (_count(a, index),), a.dtype), allocate(context, (), I64)
        context._call(lib.weft_compact, a._view, index._view, out._view, count._view, None)
        return out
    indices = _on_device(a, index).reshape(-1)
    out = allocate(context, indices.shape + a.shape[1:], a.dtype)
    context._call(lib.weft_gather, a._view, indices._view, 0, out._view, None)
    return out.reshape(index._shape + a.shape[1:])


def put(a: Array, key: object, value: ArrayLike) -> None:
    index, context = _index(a, key), a._context
    values = asarray(value, a.dtype, context=context)
    if index._dtype == BOOL:
        if values.ndim:
            raise IndexError("only one number can be assigned through a mask; use weft.where")
        where(_on_device(a, index), values, a, out=a)
        return
    indices, shape = _on_device(a, index).reshape(-1), index._shape + a.shape[1:]
    if np.broadcast_shapes(values.shape, shape) != shape:
        raise ValueError(f"values of shape {values.shape} do not broadcast to {shape}")
    values = values._derive(lib.weft_broadcast(values._view, c_shape(shape)))
    values = values.reshape(indices.shape + a.shape[1:])
    context._call(lib.weft_scatter, values._view, indices._view, 0, a._view, None)
