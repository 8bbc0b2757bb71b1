"""Sparse matrices and iterative solvers."""

from __future__ import annotations

import os
from collections.abc import Callable
from ctypes import POINTER, byref
from typing import Any, Literal, NamedTuple, NoReturn, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._array import Array
from ._context import Context, current_context
from ._copies import assign
from ._creation import asarray
from ._dtypes import BY_CODE, CODES, DType, inexact, supported
from ._errors import ConvergenceError
from ._header import (
    Apply,
    KrylovMethod,
    KrylovOptions,
    KrylovReport,
    LinearOperator,
    Preconditioner,
    Progress,
    Sparse,
    SparseOptions,
    View,
)
from ._library import c_int, c_long, c_shape, c_text, choose, lib, spelled
from ._operand import ONE, ZERO, Host, address, context_of, integers, operand
from ._storage import Out, allocate, output, wrap

__all__ = ["Matrix", "Solution", "load", "save", "solve"]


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
    """A sparse matrix on a device, which never changes.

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

    def __matmul__(self, x: ArrayLike) -> Array:
        return self.dot(x)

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


class _SciPyMatrix(Protocol):
    def tocsr(self) -> Any: ...


LinearMap: TypeAlias = Matrix | _SciPyMatrix | ArrayLike | Callable[[Array], ArrayLike]


class Solution(NamedTuple):
    """`residual` is |b - A x| / |b|, computed anew from x."""

    x: Array
    iterations: int
    residual: float
    converged: bool


class _Callbacks:
    """Python's functions as C's. An exception cannot cross the solver, and waits here."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.raised: list[BaseException] = []

    def _guarded(self, action: Callable[[], object]) -> int:
        try:
            return 1 if self.raised or action() else 0
        except BaseException as error:
            self.raised.append(error)
            return 1

    def linear_map(self, function: Callable[[Array], ArrayLike]) -> object:
        def apply(x: View, y: View) -> None:
            result = operand(function(wrap(self.context, x)))
            target = wrap(self.context, y)
            if result._shape != target.shape:
                raise ValueError(f"a callback returned shape {result._shape}, not {target.shape}")
            assign(self.context, result, target)

        return Apply(lambda _context, _user, x, y: self._guarded(lambda: apply(x, y)))

    def progress(self, function: Callable[[int, float], object]) -> object:
        return Progress(lambda _user, *state: self._guarded(lambda: function(*state)))


def _as_function(context: Context, m: Any) -> Callable[[Array], ArrayLike]:
    if callable(m):
        return m  # type: ignore[no-any-return]
    if hasattr(m, "tocsr"):
        m = Matrix(m, context=context)
    matrix = m if isinstance(m, Matrix) else asarray(m, context=context)
    return lambda x: (matrix @ x.ravel()).reshape(x.shape)


def solve(
    a: LinearMap,
    b: ArrayLike,
    *,
    method: Literal["gmres", "cg", "bicgstab"] = "gmres",
    preconditioner: Literal["jacobi", "block_jacobi"] | LinearMap | None = None,
    block_rows: int = 8,
    x0: ArrayLike | None = None,
    rtol: float = 0,
    atol: float = 0,
    maxiter: int | None = None,
    restart: int | None = None,
    callback: Callable[[int, float], object] | None = None,
    check: bool = True,
) -> Solution:
    """Solves A x = b until |b - A x| <= max(rtol |b|, atol).

    Where both are 0, rtol is 1e-8 in double precision and 1e-5 in single. `a` is a Matrix, one of
    SciPy's, a dense matrix, or a function from x to A x. Such a function must neither change its
    argument nor keep it. `preconditioner` is a built-in one's name, or SciPy's M in any of those
    forms: a map near the inverse of A. callback(iteration, residual) may return True to stop. A
    solve that falls short raises ConvergenceError, unless `check` is False.
    """
    rhs = operand(b)
    context = a._context if isinstance(a, Matrix) else context_of(a, b, x0, preconditioner)
    callbacks, operator, dtype = _Callbacks(context), LinearOperator(), inexact(rhs._dtype)
    if hasattr(a, "tocsr"):
        a = Matrix(a, context=context)
    if isinstance(a, Matrix):
        operator.sparse, dtype = POINTER(Sparse)(a._handle), inexact(dtype, a.dtype)
    elif callable(a):
        operator.apply = callbacks.linear_map(a)
        dtype = inexact(dtype, supported(getattr(a, "dtype", dtype)))  # a LinearOperator has one
    else:
        dense = operand(a)
        operator.dense, dtype = address(dense), inexact(dtype, dense._dtype)

    for name, limit in ("maxiter", maxiter), ("restart", restart), ("block_rows", block_rows):
        if limit is not None and limit < 1:
            raise ValueError(f"{name} is {limit}, and must be at least 1")
    built_in = preconditioner if isinstance(preconditioner, str) else None
    options = KrylovOptions(
        preconditioner=choose("preconditioner", built_in or "none", spelled(Preconditioner)),
        method=choose("method", method, spelled(KrylovMethod)),
        block_rows=c_int(block_rows) if built_in == "block_jacobi" else 0,
        restart=c_int(restart or 0),
        tolerance=rtol,
        absolute_tolerance=atol,
        max_iterations=c_long(maxiter or 0),
        guess=None if x0 is None else address(operand(x0)),
    )
    if preconditioner is not None and not isinstance(preconditioner, str):
        options.precondition = callbacks.linear_map(_as_function(context, preconditioner))
    if callback is not None:
        options.progress = callbacks.progress(callback)

    x, report, converged = allocate(context, rhs._shape, dtype), KrylovReport(), True
    arguments = byref(operator), rhs._view, x._view, byref(report), byref(options)
    try:
        with context._calling_back():
            context._call(lib.weft_krylov, *arguments)
    except ConvergenceError:
        if check:
            raise
        converged = False
    finally:
        if callbacks.raised:
            raise callbacks.raised.pop() from None
    return Solution(x, report.iterations, report.residual, converged)
