"""Sparse matrices, their algebra and their files."""

from __future__ import annotations

import os
from collections.abc import Callable
from ctypes import byref
from typing import Any, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._array import Array
from ._context import Context, current_context
from ._dtypes import BY_CODE, CODES, DType, inexact, supported
from ._header import Sparse, SparseOptions
from ._library import c_shape, c_text, lib
from ._operand import ONE, ZERO, Host, context_of, integers, operand
from ._storage import Out, allocate, output


class _Handle(Sparse):
    """Owns a matrix."""

    context: Context | None = None

    def __del__(self, free: Callable[..., int] = lib.weft_sparse_free) -> None:
        if self.context is not None:
            self.context._release(free, self)


def _create(
    context: Context, function: Callable[..., int], dtype: DTypeLike | None, *arguments: object
) -> _Handle:
    handle, options = _Handle(), SparseOptions(0 if dtype is None else CODES[supported(dtype)])
    context._call(function, *arguments, byref(handle), byref(options))
    handle.context = context
    return handle


class Matrix:
    """A sparse matrix on a device, whose pattern never changes.

    `source` is any of SciPy's sparse matrices, or `(values, (rows, columns))` or
    `(values, indices, indptr)` with a `shape`. Repeated entries are summed.
    """

    __array_ufunc__ = None  # so that `array @ matrix` comes here

    def __init__(
        self,
        source: Any,
        shape: tuple[int, int] | None = None,
        dtype: DTypeLike | None = None,
        *,
        context: Context | None = None,
    ) -> None:
        if hasattr(source, "tocsr"):
            csr = source.tocsr()
            source, shape = (csr.data, csr.indices, csr.indptr), shape or csr.shape
        if not isinstance(source, tuple) or len(source) not in (2, 3) or shape is None:
            raise TypeError("a Matrix needs one of SciPy's, or a tuple of arrays and a shape")
        if len(source) == 2:
            values, (rows, columns) = source
            function = lib.weft_sparse_from_triplets
        else:
            values, columns, rows = source
            function = lib.weft_sparse_from_csr
        self._context = context or context_of(values, rows, columns)
        views = [operand(part)._view for part in (rows, columns, values)]
        self._handle = _create(self._context, function, dtype, c_shape(integers(shape)), *views)

    @property
    def context(self) -> Context:
        return self._context

    @property
    def shape(self) -> tuple[int, int]:
        return self._handle.rows, self._handle.columns

    @property
    def dtype(self) -> DType:
        return BY_CODE[self._handle.dtype]

    @property
    def nnz(self) -> int:
        return int(self._handle.entries)

    def __repr__(self) -> str:
        return f"<weft.sparse.Matrix {self.shape} of {self.dtype} with {self.nnz} entries>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Matrix cannot be copied or pickled: use to_scipy")

    def to_scipy(self) -> Any:
        """A scipy.sparse.csr_array."""
        import scipy.sparse

        starts, indices = np.empty(self.shape[0] + 1, np.int64), np.empty(self.nnz, np.int64)
        values = np.empty(self.nnz, self.dtype)
        views = [Host(part, writable=True)._view for part in (starts, indices, values)]
        self._context._call(lib.weft_sparse_to_csr, self._handle, *views, None)
        return scipy.sparse.csr_array((values, indices, starts), self.shape)

    def dot(self, x: ArrayLike, *, transpose: bool = False, out: Out | None = None) -> Out:
        """self @ x, or the same with this matrix transposed, for a vector or dense matrices."""
        dense, rows = operand(x), self.shape[bool(transpose)]
        shape = (*dense._shape[:-2], rows, dense._shape[-1]) if len(dense._shape) > 1 else (rows,)
        y = output(self._context, out, shape, inexact(self.dtype, dense._dtype))
        arguments = ONE, self._handle, dense._view, ZERO, y._view
        options = SparseOptions(transpose=bool(transpose))
        self._context._call(lib.weft_sparse_multiply, *arguments, byref(options))
        result: Out = y._result()
        return result

    def update(self, values: ArrayLike) -> None:
        """New values on the same pattern, in the order of those that the matrix was made of."""
        self._context._call(lib.weft_sparse_update, self._handle, operand(values)._view, None)

    def diagonal(self) -> Array:
        out = allocate(self._context, (min(self.shape),), self.dtype)
        self._context._call(lib.weft_sparse_diagonal, self._handle, out._view, None)
        return out

    def _derive(
        self, function: Callable[..., int], *arguments: object, conjugate: bool = False
    ) -> Matrix:
        matrix, handle = object.__new__(Matrix), _Handle()
        options = SparseOptions(conjugate=conjugate)
        self._context._call(function, *arguments, byref(handle), byref(options))
        handle.context = matrix._context = self._context
        matrix._handle = handle
        return matrix

    def transpose(self, *, conjugate: bool = False) -> Matrix:
        """A new matrix. `dot` multiplies by the transpose without one."""
        return self._derive(lib.weft_sparse_transpose, self._handle, conjugate=conjugate)

    @property
    def T(self) -> Matrix:  # noqa: N802
        return self.transpose()

    def conj(self) -> Matrix:
        return self._derive(lib.weft_sparse_scale, ONE, self._handle, ONE, conjugate=True)

    def scale(self, rows: ArrayLike = 1, columns: ArrayLike = 1) -> Matrix:
        """diag(rows) @ self @ diag(columns)."""
        left, right = operand(rows), operand(columns)
        return self._derive(lib.weft_sparse_scale, left._view, self._handle, right._view)

    def _combine(self, own: int, other: object, its: int) -> Matrix:
        if not is_sparse(other):
            return NotImplemented  # type: ignore[no-any-return]
        second = as_matrix(other, self._context)
        arguments = operand(own)._view, self._handle, operand(its)._view, second._handle
        return self._derive(lib.weft_sparse_add, *arguments)

    def __add__(self, other: Matrix) -> Matrix:
        return self._combine(1, other, 1)

    __radd__ = __add__

    def __sub__(self, other: Matrix) -> Matrix:
        return self._combine(1, other, -1)

    def __rsub__(self, other: Matrix) -> Matrix:
        return self._combine(-1, other, 1)

    def __mul__(self, factor: complex | Array) -> Matrix:
        if is_sparse(factor) or np.ndim(factor) != 0:
            raise TypeError("* takes a Matrix and a number: use @ for a product, or scale()")
        return self.scale(factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: complex | Array) -> Matrix:
        return self * (1 / divisor)

    def __neg__(self) -> Matrix:
        return self.scale(-1)

    @overload
    def __matmul__(self, x: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, x: ArrayLike) -> Array: ...
    def __matmul__(self, x: Any) -> Matrix | Array:
        if is_sparse(x):
            second = as_matrix(x, self._context)
            return self._derive(lib.weft_sparse_product, self._handle, second._handle)
        product: Array = self.dot(x)
        return product

    def __rmatmul__(self, x: ArrayLike) -> Array:
        dense = x if isinstance(x, Array) else np.asarray(x)
        if dense.ndim < 2:
            return self.dot(dense, transpose=True)
        swapped = dense.transpose(*range(dense.ndim - 2), -1, -2)
        product: Array = self.dot(swapped, transpose=True)
        return product.mT


def load(
    path: str | os.PathLike[str], dtype: DTypeLike | None = None, *, context: Context | None = None
) -> Matrix:
    """Reads a Matrix Market file."""
    matrix = object.__new__(Matrix)
    matrix._context = context or current_context()
    matrix._handle = _create(matrix._context, lib.weft_sparse_load, dtype, c_text(path))
    return matrix


def save(path: str | os.PathLike[str], a: Matrix) -> None:
    """Writes a Matrix Market file, whole or not at all."""
    a._context._call(lib.weft_sparse_save, a._handle, c_text(path))


def as_matrix(a: Any, context: Context | None = None) -> Matrix:
    return a if isinstance(a, Matrix) else Matrix(a, context=context)


def is_sparse(a: object) -> bool:
    return isinstance(a, Matrix) or hasattr(a, "tocsr")
