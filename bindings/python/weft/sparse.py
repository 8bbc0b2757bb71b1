"""Sparse matrices, and solvers for large systems and eigenproblems."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import POINTER, byref
from typing import Any, Literal, NamedTuple, NoReturn, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._array import Array
from ._context import Context
from ._copies import assign
from ._creation import asarray
from ._dtypes import BY_CODE, DType, inexact, supported
from ._errors import ConvergenceError
from ._header import (
    Apply,
    KrylovMethod,
    KrylovOptions,
    KrylovReport,
    LinearOperator,
    LobpcgOptions,
    PreconditionerHandle,
    PreconditionerOptions,
    Progress,
    Sparse,
    View,
)
from ._library import c_int, c_long, choose, lib, spelled
from ._operand import address, context_of, operand
from ._sparse_matrix import Matrix, as_matrix, is_sparse, load, save
from ._storage import allocate, wrap

__all__ = [
    "Matrix",
    "Preconditioner",
    "Solution",
    "eigsh",
    "load",
    "save",
    "solve",
    "splu",
    "spsolve",
    "spsolve_triangular",
]


class _SciPyMatrix(Protocol):
    def tocsr(self) -> Any: ...


LinearMap: TypeAlias = Matrix | _SciPyMatrix | ArrayLike | Callable[[Array], ArrayLike]


Kind: TypeAlias = Literal["jacobi", "block_jacobi", "amg", "ilu", "ic", "lu", "lower", "upper"]


def _code_of(kind: str) -> int:
    return choose("preconditioner", kind, spelled(_header.Preconditioner))


class _Handle(PreconditionerHandle):
    """Owns a preconditioner."""

    context: Context | None = None

    def __del__(self, free: Callable[..., int] = lib.weft_preconditioner_free) -> None:
        if self.context is not None:
            self.context._release(free, self)


class Preconditioner:
    """A map near the inverse of a sparse matrix, set up once for many solves.

    For "amg", `block_rows` is the number of unknowns at a node, and the columns of `near_null` are
    what the matrix would map to zero but for its boundary, such as the rigid motions in elasticity.
    """

    def __init__(
        self,
        a: Matrix | _SciPyMatrix,
        kind: Kind = "amg",
        *,
        block_rows: int | None = None,
        near_null: ArrayLike | None = None,
    ) -> None:
        matrix = as_matrix(a)
        options = PreconditionerOptions(
            block_rows=c_int(_positive("block_rows", block_rows)),
            near_null=None if near_null is None else address(operand(near_null)),
        )
        self._context, self._handle, self.kind = matrix._context, _Handle(), kind
        arguments = matrix._handle, _code_of(kind), byref(self._handle), byref(options)
        self._context._call(lib.weft_preconditioner_create, *arguments)
        self._handle.context = self._context

    @property
    def shape(self) -> tuple[int, int]:
        return self._handle.rows, self._handle.rows

    @property
    def dtype(self) -> DType:
        return BY_CODE[self._handle.dtype]

    @property
    def levels(self) -> int:
        """Of multigrid, and otherwise 0. With 1, the matrix was small or could not be coarsened."""
        return int(self._handle.levels)

    def __repr__(self) -> str:
        return f"<weft.sparse.Preconditioner {self.kind!r} {self.shape} of {self.dtype}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Preconditioner cannot be copied or pickled")

    def update(self, a: Matrix | _SciPyMatrix) -> None:
        """Sets it up for a matrix with new values. Multigrid keeps its aggregates."""
        matrix = as_matrix(a, self._context)
        self._context._call(lib.weft_preconditioner_update, self._handle, matrix._handle)

    def solve(self, b: ArrayLike) -> Array:
        """Applies it to a vector, or to the columns of a matrix."""
        rhs = operand(b)
        x = allocate(self._context, rhs._shape, inexact(self.dtype, rhs._dtype))
        self._context._call(lib.weft_preconditioner_apply, self._handle, rhs._view, x._view)
        return x

    __matmul__ = solve


def splu(a: Matrix | _SciPyMatrix) -> Preconditioner:
    """The LU factors of a matrix, whose `solve` takes any number of right-hand sides."""
    return Preconditioner(a, "lu")


def spsolve(a: Matrix | _SciPyMatrix, b: ArrayLike) -> Array:
    """Solves a @ x = b directly, for a vector or the columns of a matrix."""
    matrix, rhs = as_matrix(a, context_of(b)), operand(b)
    x = allocate(matrix._context, rhs._shape, inexact(matrix.dtype, rhs._dtype))
    matrix._context._call(lib.weft_sparse_solve, matrix._handle, rhs._view, x._view, None)
    return x


def spsolve_triangular(a: Matrix | _SciPyMatrix, b: ArrayLike, lower: bool = True) -> Array:
    """Solves with one triangle of `a` and its diagonal. The other triangle is not read."""
    return Preconditioner(as_matrix(a, context_of(b)), "lower" if lower else "upper").solve(b)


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
        self.held: list[object] = []  # what the structs point to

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

    def operator(self, a: Any, dtype: DType) -> tuple[LinearOperator, DType]:
        """A matrix in any form as the library's, and `dtype` promoted with its own."""
        if is_sparse(a):
            matrix = as_matrix(a, self.context)
            self.held.append(matrix)
            sparse = POINTER(Sparse)(matrix._handle)
            return LinearOperator(sparse=sparse), inexact(dtype, matrix.dtype)
        if callable(a):  # SciPy's LinearOperator has a dtype
            own = supported(getattr(a, "dtype", dtype))
            return LinearOperator(apply=self.linear_map(a)), inexact(dtype, own)
        dense = operand(a)
        self.held.append(dense)
        return LinearOperator(dense=address(dense)), inexact(dtype, dense._dtype)

    def precondition(self, options: KrylovOptions | LobpcgOptions, m: Any) -> None:
        if isinstance(m, str):
            options.preconditioner = _code_of(m)
        elif isinstance(m, Preconditioner):
            options.prepared = POINTER(PreconditionerHandle)(m._handle)
        elif m is not None:
            options.precondition = self.linear_map(_as_function(self.context, m))

    def run(self, function: Callable[..., int], *arguments: object) -> None:
        try:
            with self.context._calling_back():
                self.context._call(function, *arguments)
        finally:
            if self.raised:
                raise self.raised.pop() from None

    def progress(self, function: Callable[[int, float], object]) -> object:
        return Progress(lambda _user, *state: self._guarded(lambda: function(*state)))


def _as_function(context: Context, m: Any) -> Callable[[Array], ArrayLike]:
    if callable(m):
        return m  # type: ignore[no-any-return]
    if hasattr(m, "tocsr"):
        m = Matrix(m, context=context)
    matrix = m if isinstance(m, Matrix) else asarray(m, context=context)
    return lambda x: (matrix @ x.ravel()).reshape(x.shape)


def _positive(name: str, limit: int | None) -> int:
    """0, the library's default, for None."""
    if limit is not None and limit < 1:
        raise ValueError(f"{name} is {limit}, and must be at least 1")
    return limit or 0


def _context_of(*things: object) -> Context:
    owners = [thing for thing in things if isinstance(thing, Matrix | Preconditioner)]
    return owners[0]._context if owners else context_of(*things)


def solve(
    a: LinearMap,
    b: ArrayLike,
    *,
    method: Literal["gmres", "cg", "bicgstab", "minres", "fgmres"] = "gmres",
    preconditioner: Kind | Preconditioner | LinearMap | None = None,
    block_rows: int | None = None,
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
    argument nor keep it. `preconditioner` is a built-in one's name, a Preconditioner, or SciPy's M
    in any of those forms: a map near the inverse of A. callback(iteration, residual) may return
    True to stop. A solve that falls short raises ConvergenceError, unless `check` is False.
    """
    rhs = operand(b)
    callbacks = _Callbacks(_context_of(a, b, x0, preconditioner))
    operator, dtype = callbacks.operator(a, inexact(rhs._dtype))
    options = KrylovOptions(
        method=choose("method", method, spelled(KrylovMethod)),
        block_rows=c_int(_positive("block_rows", block_rows)),
        restart=c_int(_positive("restart", restart)),
        tolerance=rtol,
        absolute_tolerance=atol,
        max_iterations=c_long(_positive("maxiter", maxiter)),
        guess=None if x0 is None else address(operand(x0)),
    )
    callbacks.precondition(options, preconditioner)
    if callback is not None:
        options.progress = callbacks.progress(callback)

    x, report = allocate(callbacks.context, rhs._shape, dtype), KrylovReport()
    arguments = byref(operator), rhs._view, x._view, byref(report), byref(options)
    try:
        callbacks.run(lib.weft_krylov, *arguments)
    except ConvergenceError:
        if check or report.outcome == _header.KrylovOutcome.CONVERGED:  # a callback's own error
            raise
        return Solution(x, report.iterations, report.residual, False)
    return Solution(x, report.iterations, report.residual, True)


def eigsh(
    a: LinearMap,
    k: int = 6,
    M: LinearMap | None = None,  # noqa: N803
    *,
    which: Literal["SA", "LA"] = "SA",
    v0: ArrayLike | None = None,
    maxiter: int | None = None,
    tol: float = 0,
    return_eigenvectors: bool = True,
    preconditioner: Kind | Preconditioner | LinearMap | None = None,
) -> tuple[Array, Array] | Array:
    """The k smallest ("SA") or largest ("LA") eigenvalues of A x = w M x, ascending, by LOBPCG.

    The vectors are the columns of the second result. A and M are Hermitian, and M is positive
    definite. They and `preconditioner` take the forms of `solve`; a function needs a `shape`, or a
    `v0` that gives it. `v0` is a guess for one vector or for all k. The aim for each pair is
    |A x - w M x| <= tol |A x|, by default 1e-8 in double precision and 1e-4 in single.
    """
    largest = choose("which", which, {"SA": 0, "LA": 1})
    callbacks = _Callbacks(_context_of(a, M, v0, preconditioner))
    start = None if v0 is None else asarray(v0, context=callbacks.context)
    sized: Any = start if callable(a) and not hasattr(a, "shape") else a
    if sized is None:
        raise TypeError("a is a function without a shape, so v0 must give the size")
    n = np.shape(sized)[0]
    if not 1 <= k <= n:
        raise ValueError(f"k is {k}, and must be from 1 to {n}")
    untyped = callable(a) and not hasattr(a, "dtype")
    least = start.dtype if start is not None and untyped else np.dtype(np.float32)
    operator, dtype = callbacks.operator(a, inexact(least))
    options = LobpcgOptions(
        largest, tolerance=tol, max_iterations=c_long(_positive("maxiter", maxiter))
    )
    if M is not None:
        mass, dtype = callbacks.operator(M, dtype)
        options.mass = POINTER(LinearOperator)(mass)
    if start is not None:  # the solver replaces columns that repeat
        guess = start if start.ndim != 1 else start[:, None]._broadcast((len(start), k))
        options.guess = address(operand(guess))
    callbacks.precondition(options, preconditioner)

    values = allocate(callbacks.context, (k,), np.finfo(dtype).dtype)
    vectors = allocate(callbacks.context, (n, k), dtype)
    arguments = byref(operator), values._view, vectors._view, None, byref(options)
    callbacks.run(lib.weft_lobpcg, *arguments)
    return (values, vectors) if return_eigenvectors else values
