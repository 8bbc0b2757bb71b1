"""Where results go: new device arrays, who owns their memory, and the checks on an `out`.

Array's methods call the functions, and the functions return Arrays. So that imports run one way,
the functions make every Array here, and _array.py, which lies above them, hands its class down.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from ctypes import byref
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _fast
from ._context import Context
from ._dtypes import BY_CODE, CODES, DType
from ._header import View
from ._library import c_shape, lib
from ._operand import Host, Operand, Sizes

# A call returns its `out`, which is a device array or NumPy's, or else a new device array.
if TYPE_CHECKING:
    import typing_extensions

    from ._array import Array

    Out = typing_extensions.TypeVar("Out", bound="Array | NDArray[Any]", default="Array")
else:
    Out = TypeVar("Out")

_array_class: type[Array]


def set_array_class(cls: type[Array]) -> None:
    global _array_class
    _array_class = cls
    _fast.connect(cls, Allocation)


def is_array(x: object) -> TypeGuard[Array]:
    return isinstance(x, _array_class)


class Allocation(View):
    """The view that owns a buffer. All others refer to it."""

    context: Context | None = None
    is_number = False  # it stands for one of NumPy's scalars, which `+=` replaces and never changes

    def __del__(
        self,
        free: Callable[..., int] = lib.weft_free,
        shortcut: _fast.Shortcut = _fast.release,
        finalizing: Callable[[], bool] = sys.is_finalizing,
    ) -> None:
        if self.context is not None and not finalizing() and not shortcut(self.context, self):
            self.context._release(free, self)


class ReadOnly:
    """As a view's owner, it keeps the real one alive and marks all further views as read-only."""

    def __init__(self, owner: object) -> None:
        self.owner = owner


def read_only(a: Array) -> Array:
    view = a._derive(View.from_buffer_copy(a._view))
    view._view.owner = ReadOnly(view._view.owner)
    return view


def as_number(a: Array) -> Array:
    """Marks a new array of no axes."""
    a._view.is_number = True
    return a


def wrap(context: Context, view: View) -> Array:
    """An array over a view that the library made."""
    array = object.__new__(_array_class)
    array._context, array._view = context, view
    array._shape, array._dtype = tuple(view.shape[: view.rank]), BY_CODE[view.dtype]
    return array


def adopt(context: Context, view: View) -> Array:
    """The same, which also frees the buffer."""
    owner = Allocation.from_buffer_copy(view)
    owner.context = context
    return wrap(context, owner)


def allocate(context: Context, shape: Sizes, dtype: DType) -> Array:
    view = Allocation()
    context._call(lib.weft_alloc, CODES[dtype], c_shape(shape), byref(view))
    view.context = context
    array = object.__new__(_array_class)
    array._context, array._view, array._shape, array._dtype = context, view, shape, dtype
    return array


def writable(out: object) -> Operand:
    if isinstance(out, Operand):
        if type(getattr(out._view, "owner", None)) is ReadOnly:
            raise ValueError("the output is read-only")
        return out
    if not isinstance(out, np.ndarray):
        raise TypeError(
            f"an output must be a weft.Array or a NumPy array, not {type(out).__name__}"
        )
    if not out.flags.writeable:
        raise ValueError("the output is read-only")
    return Host(out, writable=True)


def output(context: Context, out: object, shape: Sizes, dtype: DType) -> Operand:
    """Where a result goes: to `out`, if that can take it, or else to a new array."""
    if out is None:
        result = allocate(context, shape, dtype)
        return result if shape else as_number(result)
    target = writable(out)
    if target._shape != shape:
        raise ValueError(f"out has shape {target._shape}, and the result {shape}")
    if target._dtype is not dtype and not np.can_cast(dtype, target._dtype, "same_kind"):
        raise TypeError(f"a result of {dtype} cannot be written to an out of {target._dtype}")
    return target
