"""The Array class: NumPy's attributes, methods and operators, over the package's functions."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import (
    _contractions,
    _creation,
    _dlpack,
    _elementwise,
    _fast,
    _indexing,
    _joining,
    _mathematics,
    _products,
    _protocols,
    _reductions,
    _selection,
    _sorting,
)
from ._context import Context, Place, context_at
from ._copies import converted
from ._creation import Order, wants_fortran
from ._dtypes import BY_CODE, CODES, DType, real_of, supported
from ._flags import Flags
from ._flat import Flat
from ._library import c_shape, lib
from ._operand import Axis, Host, Operand, Sizes, axes_of, axis_of, integers, reshaped
from ._storage import Out, read_only, set_array_class

API_VERSIONS = "2021.12", "2022.12", "2023.12", "2024.12", "2025.12"
Binary: TypeAlias = "Callable[[Array, ArrayLike], Array]"


def _defers(other: object) -> bool:
    """Whether an operator must leave the operation to its other operand."""
    if isinstance(other, (Operand, float, int, complex, list, tuple, range)):
        return False
    if _protocols.is_foreign(type(other), "__array_ufunc__"):
        return True
    return not hasattr(other, "__array__") or getattr(other, "__array_ufunc__", 0) is None


def _forward(ufunc: np.ufunc) -> Binary:
    shortcut = _elementwise.shortcut(ufunc)

    def method(self: Array, other: ArrayLike) -> Any:
        if (result := shortcut(self, other)) is not None:
            return result
        return NotImplemented if _defers(other) else _elementwise.apply(ufunc, (self, other))

    return method


def _operators(ufunc: np.ufunc) -> tuple[Binary, Binary, Binary]:
    shortcut = _elementwise.shortcut(ufunc)

    def reflected(self: Array, other: ArrayLike) -> Any:
        if (result := shortcut(other, self)) is not None:
            return result
        return NotImplemented if _defers(other) else _elementwise.apply(ufunc, (other, self))

    def in_place(self: Array, other: ArrayLike) -> Any:
        return _elementwise.apply(ufunc, (self, other), None if self._is_number() else self)

    return _forward(ufunc), reflected, in_place


def _unary(ufunc: np.ufunc) -> Callable[[Array], Array]:
    shortcut = _elementwise.shortcut(ufunc)

    def method(self: Array) -> Any:
        result = shortcut(self)
        return _elementwise.apply(ufunc, (self,)) if result is None else result

    return method


class Array(Operand):
    """A strided array on a device. Its attributes, methods and operators mean what NumPy's do.

    Make one with weft.asarray, weft.empty and their kin.
    """

    __slots__ = ("__weakref__",)
    _context: Context

    def __init__(self) -> None:
        raise TypeError("make an Array with weft.asarray or weft.empty")

    @property
    def context(self) -> Context:
        return self._context

    @property
    def dtype(self) -> DType:
        return self._dtype

    @property
    def shape(self) -> Sizes:
        return self._shape

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    @property
    def itemsize(self) -> int:
        return self._dtype.itemsize

    @property
    def nbytes(self) -> int:
        return self.size * self.itemsize

    @property
    def strides(self) -> Sizes:
        return tuple(stride * self.itemsize for stride in self._view.strides[: self.ndim])

    @property
    def flags(self) -> Flags:
        return Flags.of(self)

    @property
    def device(self) -> Context:
        """The array API's name for the context."""
        return self._context

    def _is_number(self) -> bool:
        return not self._shape and getattr(self._view, "is_number", False)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("an array of no axes has no len()")
        return self._shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[i] for i in range(len(self)))

    def __contains__(self, value: ArrayLike) -> bool:
        return bool((self == value).any())

    def __repr__(self) -> str:
        return f"<weft.Array {self._shape} of {self._dtype} on {self._context.device.id}>"

    def __str__(self) -> str:
        return str(self.numpy())

    def __format__(self, spec: str) -> str:
        return format(self.numpy()[()], spec)

    # ---- Copies

    def numpy(self) -> NDArray[Any]:
        """Waits for the values, and returns them in a new NumPy array."""
        result = np.empty(self._shape, self._dtype)
        self._context._call(lib.weft_copy, self._view, Host(result, writable=True)._view)
        return result

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a weft.Array cannot become a NumPy array without a copy")
        return np.asarray(self.numpy(), dtype)

    def item(self) -> Any:
        if self.size != 1:
            raise ValueError(f"an array of shape {self._shape} is not one number")
        return self.numpy().item()

    def tobytes(self, order: Order = "C") -> bytes:
        return self.ravel(order).numpy().tobytes()

    def tolist(self) -> Any:
        return self.numpy().tolist()

    def __hash__(self) -> int:
        """Only of what stands for one of NumPy's scalars, which can be a key of a dict."""
        if not self._is_number():
            raise TypeError("unhashable type: 'weft.Array'")
        return hash(self.item())

    def __index__(self) -> int:
        if self._shape or self._dtype.kind not in "iu":
            raise TypeError("only an integer array of no axes is an index")
        return int(self)

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def astype(
        self, dtype: DTypeLike, order: Order = "K", casting: Any = "unsafe", *, copy: bool = True
    ) -> Array:
        wanted = supported(dtype)
        if casting != "unsafe" and not np.can_cast(self._dtype, wanted, casting):
            raise TypeError(f"{self._dtype} cannot be cast to {wanted} by the rule {casting!r}")
        if order != "K":
            return _creation.asarray(self, wanted, order, copy=copy or None)
        return converted(self._context, self, wanted) if copy or wanted != self._dtype else self

    def conj(self) -> Array:
        return self._derive(lib.weft_conj(self._view)).copy() if self._dtype.kind == "c" else self

    conjugate = conj

    def copy(self, order: Order = "C") -> Array:
        if order != "C" and wants_fortran(order, self):
            return self.T.copy().T
        return converted(self._context, self, self._dtype)

    def to_device(self, device: Place, /, *, stream: None = None) -> Array:
        if stream is not None:
            raise TypeError("to_device takes no `stream`: the copy is in order on both contexts")
        return _creation.asarray(self, context=context_at(device, None))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Array:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _creation.asarray, (self.numpy(),)

    # ---- Views

    def transpose(self, *axes: Any) -> Array:
        order = axes[0] if len(axes) == 1 else axes or None
        order = axes_of(range(self.ndim)[::-1] if order is None else order, self.ndim)
        if len(order) != self.ndim:
            raise ValueError(f"{order} does not name all {self.ndim} axes")
        return self._derive(lib.weft_permute(self._view, c_shape(order)))

    @property
    def T(self) -> Array:
        return self.transpose()

    @property
    def mT(self) -> Array:
        return self.swapaxes(-1, -2)

    @property
    def mH(self) -> Array:
        """The conjugate of mT, as a view."""
        return self._derive(lib.weft_conj(self.mT._view))

    def reshape(
        self, *shape: Any, order: Literal["C", "F"] = "C", copy: bool | None = None
    ) -> Array:
        """A view where the strides allow one, and otherwise a copy."""
        sizes = reshaped(self._shape, integers(shape[0] if len(shape) == 1 else shape))
        if order not in ("C", "F"):
            raise TypeError(f"order is {order!r}, and must be 'C' or 'F'")
        if order == "F":
            return self.T.reshape(sizes[::-1], copy=copy).T
        if copy is False and lib.weft_reshape(self._view, c_shape(sizes)).dtype not in BY_CODE:
            raise ValueError(f"these strides cannot take the shape {sizes} without a copy")
        return (self.copy() if copy else self)._reshape(sizes)

    def _reshape(self, sizes: Sizes) -> Array:
        if sizes == self._shape:
            return self
        view = lib.weft_reshape(self._view, c_shape(sizes))
        if view.dtype in BY_CODE:
            return self._derive(view)
        copy = self.copy()
        return copy._derive(lib.weft_reshape(copy._view, c_shape(sizes)))

    def _flat(self) -> Array:
        """For reading: a view wherever one stride reaches all elements."""
        return self._reshape((self.size,))

    def ravel(self, order: Order = "C") -> Array:
        """A view if the array is in that order without gaps, and otherwise a copy."""
        axes = list(range(self.ndim))[:: -1 if wants_fortran(order, self) else 1]
        if order == "K":
            axes.sort(key=lambda k: -abs(self._view.strides[k]))
        flat = self.transpose(axes)._flat()
        return flat if flat.size <= 1 or flat._view.strides[0] == 1 else flat.copy()

    def flatten(self, order: Order = "C") -> Array:
        flat = self.ravel(order)
        return flat.copy() if lib.weft_may_share_memory(flat._view, self._view) else flat

    @property
    def flat(self) -> Flat:
        return Flat(self)

    def view(self, dtype: DTypeLike | None = None) -> Array:
        """The same bytes, as another dtype."""
        wanted = self._dtype if dtype is None else supported(dtype)
        view = lib.weft_reinterpret(self._view, CODES[wanted])
        if view.dtype not in BY_CODE:
            raise ValueError(f"these elements of {self._dtype} cannot be seen as {wanted}")
        return self._derive(view, wanted)

    def squeeze(self, axis: Axis = None) -> Array:
        return self._reshape(np.broadcast_to(0, self._shape).squeeze(axis).shape)

    def swapaxes(self, axis1: int, axis2: int) -> Array:
        order, i, j = list(range(self.ndim)), axis_of(axis1, self.ndim), axis_of(axis2, self.ndim)
        order[i], order[j] = j, i
        return self.transpose(order)

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
        """A view, which unlike NumPy's can be written."""
        i, j = axes_of((axis1, axis2), self.ndim)
        shifted = self._slice(j if offset > 0 else i, slice(abs(offset), None))
        return self._derive(lib.weft_diagonal(shifted._view, i, j))

    @property
    def real(self) -> Array:
        return self._derive(lib.weft_real_part(self._view), real_of(self._dtype))

    @real.setter
    def real(self, value: ArrayLike) -> None:
        self.real[...] = value

    @property
    def imag(self) -> Array:
        if self._dtype.kind != "c":
            return read_only(_creation.zeros_like(self))
        view = lib.weft_imag_part(self._view)
        if view.dtype not in BY_CODE:  # no view negates, as that of a conjugate would have to
            return read_only(self.copy().imag)
        return self._derive(view, real_of(self._dtype))

    @imag.setter
    def imag(self, value: ArrayLike) -> None:
        if lib.weft_imag_part(self._view).dtype not in BY_CODE:
            raise TypeError("a real array or a conjugate view has no imaginary part to set")
        self.imag[...] = value

    def __getitem__(self, key: object) -> Array:
        view: Array | None = _fast.sliced(self, key)
        return _indexing.get(self, key) if view is None else view

    def __setitem__(self, key: object, value: ArrayLike) -> None:
        _indexing.put(self, key, value)

    def nonzero(self) -> tuple[Array, ...]:
        return _indexing.nonzero(self)

    # ---- Arithmetic

    __add__, __radd__, __iadd__ = _operators(np.add)
    __sub__, __rsub__, __isub__ = _operators(np.subtract)
    __mul__, __rmul__, __imul__ = _operators(np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _operators(np.true_divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(np.floor_divide)
    __mod__, __rmod__, __imod__ = _operators(np.remainder)
    __pow__, __rpow__, __ipow__ = _operators(np.power)
    __and__, __rand__, __iand__ = _operators(np.bitwise_and)
    __or__, __ror__, __ior__ = _operators(np.bitwise_or)
    __xor__, __rxor__, __ixor__ = _operators(np.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = _operators(np.left_shift)
    __rshift__, __rrshift__, __irshift__ = _operators(np.right_shift)
    __lt__, __le__ = _forward(np.less), _forward(np.less_equal)
    __gt__, __ge__ = _forward(np.greater), _forward(np.greater_equal)
    __eq__, __ne__ = _forward(np.equal), _forward(np.not_equal)  # type: ignore[assignment]
    __neg__, __pos__ = _unary(np.negative), _unary(np.positive)
    __abs__, __invert__ = _unary(np.absolute), _unary(np.invert)

    def __matmul__(self, other: ArrayLike) -> Array:
        return NotImplemented if _defers(other) else _products.matmul(self, other)

    def __rmatmul__(self, other: ArrayLike) -> Array:
        return NotImplemented if _defers(other) else _products.matmul(other, self)

    def __imatmul__(self, other: ArrayLike) -> Array:
        return _products.matmul(self, other, out=self)

    def __divmod__(self, other: ArrayLike) -> tuple[Array, Array]:
        return _mathematics.divmod(self, other)

    def __rdivmod__(self, other: ArrayLike) -> tuple[Array, Array]:
        return _mathematics.divmod(other, self)

    def __round__(self, ndigits: int | None = None) -> Any:
        """Python's own number, so it waits."""
        return round(self.item(), ndigits)

    def clip(
        self, min: ArrayLike | None = None, max: ArrayLike | None = None, out: Out | None = None
    ) -> Out:
        return _elementwise.clip(self, min, max, out)

    # ---- Other libraries

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        if any(_protocols.is_foreign(type(x), "__array_ufunc__") for x in inputs):
            return NotImplemented
        ours = _protocols.COUNTERPARTS.get(ufunc)
        if method != "__call__":
            return _protocols.call(
                getattr(ufunc, method), getattr(ours, method, None), inputs, keywords
            )
        if len(keywords.get("out", ())) == 1:
            keywords["out"] = keywords["out"][0]
        return _protocols.call(ufunc, ours, inputs, keywords)

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> Any:
        if any(_protocols.is_foreign(kind, "__array_function__") for kind in types):
            return NotImplemented
        return _protocols.call(func, _protocols.COUNTERPARTS.get(func), args, kwargs)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        if api_version is not None and api_version not in API_VERSIONS:
            raise ValueError(f"api_version is {api_version!r}, and must be one of {API_VERSIONS}")
        return sys.modules["weft"]

    def __dlpack__(
        self,
        /,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        return _dlpack.export(self, stream, max_version, dl_device, copy)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.device_of(self)

    # ---- The functions that are methods too

    def sort(self, axis: int = -1, kind: _sorting.Kind = None) -> None:
        _sorting.sort(self, axis, kind, out=self)

    def fill(self, value: ArrayLike) -> None:
        self[...] = value

    def compress(self, condition: ArrayLike, axis: int | None = None) -> Array:
        return _selection.compress(condition, self, axis)

    argsort, argpartition, searchsorted = (
        _sorting.argsort,
        _sorting.argpartition,
        _sorting.searchsorted,
    )
    take, put, choose, repeat = _indexing.take, _selection.put, _selection.choose, _joining.repeat
    dot, trace, round, ptp = (
        _contractions.dot,
        _contractions.trace,
        _mathematics.round,
        _reductions.ptp,
    )

    sum, prod, mean = _reductions.sum, _reductions.prod, _reductions.mean
    var, std, min, max = _reductions.var, _reductions.std, _reductions.min, _reductions.max
    argmin, argmax, any, all = (
        _reductions.argmin,
        _reductions.argmax,
        _reductions.any,
        _reductions.all,
    )
    cumsum, cumprod = _reductions.cumsum, _reductions.cumprod


set_array_class(Array)
