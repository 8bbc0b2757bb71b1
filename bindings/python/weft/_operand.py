"""What a C call takes: a view with its shape and dtype, on a device or in NumPy's memory."""

import ctypes
import operator
from collections.abc import Iterable, Sequence
from ctypes import c_double, c_int64, c_void_p
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._context import Context, current_context
from ._dtypes import BY_CODE, C128, CODES, F64, I64, DType, Kind, supported
from ._header import View
from ._library import c_shape, lib

Self = TypeVar("Self", bound="Operand")
Sizes = tuple[int, ...]
Axis = int | tuple[int, ...] | None


class Operand:
    """The view keeps its memory alive, so a call need hold only that."""

    __slots__ = ("_context", "_dtype", "_shape", "_view")
    _context: Context | None
    _dtype: DType
    _shape: Sizes
    _view: View

    def _kind(self) -> Kind:
        return self._dtype

    def _result(self) -> Any:
        """What the caller gets, once a call has written to this."""
        return self

    def _derive(self: Self, view: View, dtype: DType | None = None) -> Self:
        """Another view of the same memory."""
        view.owner = getattr(self._view, "owner", self._view)
        derived = object.__new__(type(self))
        derived._context, derived._view = self._context, view
        derived._shape = tuple(view.shape[: view.rank])
        derived._dtype = self._dtype if dtype is None else dtype
        return derived

    def _broadcast(self: Self, shape: Sizes) -> Self:
        view = lib.weft_broadcast(self._view, c_shape(shape))
        if view.dtype not in BY_CODE:
            raise ValueError(f"an array of shape {self._shape} does not broadcast to {shape}")
        return self._derive(view)

    def _with_axis(self: Self, axis: int) -> Self:
        sizes = (*self._shape[:axis], 1, *self._shape[axis:])
        return self._derive(lib.weft_reshape(self._view, c_shape(sizes)))

    def _slice(self: Self, axis: int, part: slice) -> Self:
        start, stop, step = part.indices(self._shape[axis])
        count = len(range(start, stop, step))
        if count <= 1:
            start, stop, step = max(start, 0), max(start, 0) + count, 1
        bounds = start, 2**63 - 1 if stop < 0 else stop, step  # WEFT_END
        return self._derive(lib.weft_slice(self._view, axis, *map(c_int64, bounds)))


class Host(Operand):
    """A NumPy array. One that no weft_array can describe goes through a copy."""

    __slots__ = ("_array", "_copy")

    def __init__(self, array: NDArray[Any], writable: bool = False) -> None:
        self._array, self._copy = array, None
        size, flags = array.itemsize, array.flags
        dense = flags.c_contiguous
        if (
            array.dtype not in CODES
            or not flags.aligned
            or not array.size  # which NumPy calls aligned, wherever it lies
            or (not dense and any(stride % size for stride in array.strides))
        ):
            array = self._copy = array.astype(supported(array.dtype), order="C")
            dense = True
        self._context, self._dtype, self._shape = None, array.dtype, array.shape
        make = lib.weft_host if writable else lib.weft_host_const
        view = make(c_void_p(array.ctypes.data), CODES[array.dtype], c_shape(array.shape))
        if not dense:
            view.strides[: array.ndim] = [stride // size for stride in array.strides]
        view.owner = array
        self._view = view

    def _result(self) -> NDArray[Any]:
        if self._copy is not None:
            self._array[...] = self._copy
        return self._array


class Number(Operand):
    """A Python number, which takes the precision of the operation."""

    __slots__ = ("value",)

    def __init__(self, value: complex) -> None:
        self.value, self._context, self._shape = value, None, ()
        if isinstance(value, float):
            self._dtype, self._view = F64, lib.weft_real(c_double(value))
        elif not isinstance(value, int):
            parts = c_double(value.real), c_double(value.imag)
            self._dtype, self._view = C128, lib.weft_complex(*parts)
        elif -(2**63) <= value < 2**63:
            self._dtype, self._view = I64, lib.weft_int(c_int64(value))
        else:
            wide = Host(np.array(value, np.uint64 if 0 < value < 2**64 else np.float64))
            self._dtype, self._view = wide._dtype, wide._view

    def _kind(self) -> Kind:
        return type(self.value)


class Lazy:
    """A number that chooses its own operand, as a traced float does."""

    __slots__ = ()

    def _operand(self) -> Operand:
        raise NotImplementedError


_Pointer = ctypes.POINTER(View)
ZERO, ONE = Number(0)._view, Number(1)._view


def operand(x: object) -> Operand:
    if isinstance(x, Operand):
        return x
    if type(x) is float or type(x) is int or type(x) is complex:
        return Number(x)
    if isinstance(x, Lazy):
        return x._operand()
    return Host(np.asarray(x))


def context_of(*things: object) -> Context:
    """That of the first device array, or else the current one."""
    for thing in things:
        if isinstance(thing, Operand) and thing._context is not None:
            return thing._context
    return current_context()


def address(x: Operand | None) -> "ctypes._Pointer[View] | None":
    """For an optional operand."""
    return None if x is None else _Pointer(x._view)


def listed(operands: Sequence[Operand]) -> ctypes.Array[View]:
    """A C array of copies of the views, which does not keep their memory alive."""
    return (View * len(operands))(*[x._view for x in operands])


def integers(values: int | Iterable[int]) -> Sizes:
    """A shape or a list of axes, which may be written as one integer."""
    if type(values) is int:
        return (values,)
    return tuple(map(operator.index, values if np.iterable(values) else [values]))


def axis_of(axis: int, rank: int) -> int:
    axis = operator.index(axis)
    if not -rank <= axis < rank:
        raise getattr(np, "exceptions", np).AxisError(axis, rank)
    return axis % rank


def axes_of(axes: int | Iterable[int] | None, rank: int) -> Sizes:
    if axes is None:
        return tuple(range(rank))
    found = tuple(axis_of(axis, rank) for axis in integers(axes))
    if len(set(found)) < len(found):
        raise ValueError(f"an axis is repeated in {axes}")
    return found


@lru_cache(maxsize=1024)
def reshaped(shape: Sizes, sizes: Sizes) -> Sizes:
    """`sizes` with their -1 worked out, or NumPy's error."""
    return np.broadcast_to(0, shape).reshape(sizes).shape


def replaced(shape: Sizes, axis: int, *sizes: int) -> Sizes:
    """`shape` with these sizes in place of one axis."""
    return (*shape[:axis], *sizes, *shape[axis + 1 :])


def broadcast(*shapes: Sizes) -> Sizes:
    """The shape of a result. A conflict is left for the C call, whose message names the operand."""
    result = max(shapes, key=len)
    for shape in shapes:
        if shape and shape != result:
            padded = (1,) * (len(result) - len(shape)) + shape
            result = tuple(n if m == 1 else m for m, n in zip(result, padded, strict=True))
    return result
