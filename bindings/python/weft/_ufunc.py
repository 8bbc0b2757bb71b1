"""The class of Weft's ufuncs, with NumPy's keywords and methods."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _indexing, _scans
from ._copies import deliver
from ._creation import asarray, copyto, full
from ._dtypes import BOOL, supported
from ._elementwise import apply, shortcut
from ._elementwise import where as choose
from ._formulas import TESTS
from ._operand import Axis, Number, axes_of, axis_of, context_of, operand
from ._reductions import fold
from ._storage import Out, is_array

if TYPE_CHECKING:
    from ._array import Array

_FOLDS: dict[np.ufunc, _scans.Operator] = {
    np.add: "sum",
    np.multiply: "prod",
    np.minimum: "min",
    np.maximum: "max",
}
_TRUTHS: dict[np.ufunc, str] = {np.logical_or: "any", np.logical_and: "all"}
# Their terms may be grouped in any way, so a fold takes a logarithmic number of steps.
_ASSOCIATIVE = {
    *_FOLDS, *_TRUTHS, np.logical_xor, np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.fmin,
    np.fmax, np.hypot, np.logaddexp, np.logaddexp2, np.gcd, np.lcm,
}  # fmt: skip


class Ufunc:
    """One of NumPy's ufuncs, on a device."""

    def __init__(self, model: np.ufunc) -> None:
        self._model, self.__name__ = model, model.__name__
        self.nin, self.nout, self.identity = model.nin, model.nout, model.identity
        self._shortcut = shortcut(model)
        self.__doc__ = f"numpy.{model.__name__}."

    def __repr__(self) -> str:
        return f"<weft.ufunc {self.__name__!r}>"

    def __reduce__(self) -> str:
        return self.__name__

    def __call__(
        self,
        *inputs: ArrayLike,
        out: Out | tuple[Out] | None = None,
        where: ArrayLike = True,
        dtype: DTypeLike | None = None,
        casting: Literal["same_kind", "unsafe"] = "same_kind",
    ) -> Out:
        target: Any = out[0] if type(out) is tuple else out
        if len(inputs) != self.nin:
            if len(inputs) != self.nin + 1 or out is not None:
                raise TypeError(f"{self.__name__} takes {self.nin} inputs, not {len(inputs)}")
            inputs, target = inputs[:-1], inputs[-1]
        if casting not in ("same_kind", "unsafe"):
            raise TypeError(f"casting is {casting!r}, and must be 'same_kind' or 'unsafe'")
        if dtype is not None and self._model not in TESTS:
            inputs = tuple(self._cast(x, dtype, casting, context_of(*inputs)) for x in inputs)
        result: Out
        if target is None and (result := self._shortcut(*inputs)) is not None:
            return result
        if target is None or (where is True and casting == "same_kind"):
            result = apply(self._model, inputs, target)
        else:
            copyto(target, apply(self._model, inputs), casting, where)
            result = target
        return result

    def _cast(self, x: ArrayLike, dtype: DTypeLike, casting: Any, context: Any) -> Array:
        given, wanted = operand(x), supported(dtype)
        if given._dtype.kind == "c" and self._model is np.absolute:
            wanted = np.result_type(wanted, np.complex64)
        weak = isinstance(given, Number) and given._dtype.kind == "i" and wanted.kind == "u"
        if not weak and not np.can_cast(given._dtype, wanted, casting):
            raise TypeError(f"{self.__name__} cannot cast {given._dtype} to the dtype {wanted}")
        return asarray(x, wanted, context=context)

    def _terms(self, method: str, array: ArrayLike, dtype: DTypeLike | None) -> Array:
        if self.nin != 2:
            raise ValueError(f"{method} needs a ufunc of two inputs")
        x = asarray(array, BOOL if self._model in TESTS and dtype is None else dtype)
        none = np.empty(0, x.dtype)
        return asarray(x, self._model(none, none).dtype)

    def reduce(
        self,
        array: ArrayLike,
        axis: Axis = 0,
        dtype: DTypeLike | None = None,
        out: Out | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Out:
        """numpy.ufunc.reduce."""
        x = asarray(array)
        axis = None if not x.ndim and axis in (0, -1) else axis
        if self._model in _FOLDS or self._model in _TRUTHS:
            op = _FOLDS.get(self._model) or _TRUTHS[self._model]
            totals = op in ("sum", "prod")
            return fold(
                op,
                x if totals else asarray(x, dtype),
                axis,
                dtype if totals else None,
                out,
                keepdims,
                initial,
                where,
            )
        x, axes = self._terms("reduce", x, dtype), axes_of(axis, x.ndim)
        if len(axes) > 1 and self._model not in _ASSOCIATIVE:
            raise ValueError(f"{self.__name__} is not associative, so it reduces only one axis")
        identity = None if self.identity is None else np.array(self.identity).astype(x.dtype)
        if where is not True:
            if identity is None:
                raise TypeError(f"{self.__name__} has no identity, so it takes no `where`")
            x = choose(where, x, identity)
        rest = [k for k in range(x.ndim) if k not in axes]
        shape, count = tuple(x.shape[k] for k in rest), math.prod(x.shape[k] for k in axes)
        first = identity if initial is None else initial
        if first is None and not count:
            raise ValueError(f"{self.__name__} of no elements has no value")
        start = None if first is None else full(shape, first, x.dtype, context=x.context)
        total = self._fold(x.transpose([*axes, *rest])._reshape((count, *shape)), start)
        kept = [1 if k in axes else n for k, n in enumerate(x.shape)]
        return deliver(total.reshape(kept) if keepdims else total, out)

    def _fold(self, terms: Array, total: Array | None) -> Array:
        """Along the first axis."""
        while len(terms):
            if self._model in _ASSOCIATIVE and len(terms) % 2 == 0:
                terms = apply(self._model, (terms[::2], terms[1::2]))
            else:
                total = terms[0].copy() if total is None else apply(self._model, (total, terms[0]))
                terms = terms[1:]
        assert total is not None
        return total

    def accumulate(
        self,
        array: ArrayLike,
        axis: int = 0,
        dtype: DTypeLike | None = None,
        out: Out | None = None,
    ) -> Out:
        """numpy.ufunc.accumulate."""
        if self._model in _FOLDS:
            return _scans.scan(array, axis, op=_FOLDS[self._model], dtype=dtype, out=out)
        result = self._terms("accumulate", array, dtype).copy()
        x = result.swapaxes(0, axis_of(axis, result.ndim))
        if self._model in _ASSOCIATIVE:  # Hillis and Steele's scan
            for step in (1 << k for k in range(max(len(x) - 1, 0).bit_length())):
                apply(self._model, (x[:-step], x[step:]), x[step:])
        else:
            for k in range(1, len(x)):
                apply(self._model, (x[k - 1, ...], x[k, ...]), x[k, ...])
        return deliver(result, out)

    def outer(self, a: ArrayLike, b: ArrayLike, /, **keywords: Any) -> Array:
        """numpy.ufunc.outer."""
        x, y = (asarray(part, context=context_of(a, b)) for part in (a, b))
        result: Array = self(x._reshape(x.shape + (1,) * y.ndim), y, **keywords)
        return result

    def at(self, a: Array, indices: object, b: ArrayLike | None = None, /) -> None:
        """numpy.ufunc.at, of add and subtract."""
        if self._model not in (np.add, np.subtract) or b is None or not is_array(a):
            raise TypeError("Weft has `at` only of add and subtract, into a weft.Array")
        _indexing.put(
            a,
            indices,
            b if self._model is np.add else -asarray(b, a.dtype, context=a.context),
            add=True,
        )
