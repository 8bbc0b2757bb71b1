"""Dense linear algebra as in numpy.linalg. Axes in front of a matrix's last two are a batch.

The calls do not wait, so a singular matrix raises SingularError from the next call that does:
Array.numpy, Context.sync, or any call with a NumPy array as `out`.
"""

from ctypes import byref
from typing import Literal

from numpy.typing import ArrayLike

from ._array import Array, Out, allocate, output
from ._context import Context
from ._dtypes import I32, DType, inexact, real_of
from ._library import SolveOptions, c_enum, lib
from ._operand import Operand, Sizes, address, broadcast, context_of, operand

__all__ = [
    "cholesky",
    "eigh",
    "eigvalsh",
    "inv",
    "lstsq",
    "lu_factor",
    "lu_solve",
    "qr",
    "slogdet",
    "solve",
    "svd",
    "svdvals",
]


class _Matrices:
    """A batch of m by n matrices, and the context and dtype of their results."""

    def __init__(self, a: ArrayLike, *others: object) -> None:
        x = operand(a)
        if len(x._shape) < 2:
            raise ValueError(f"an array of shape {x._shape} is not a matrix")
        self.view = x._view
        self.context: Context = context_of(x, *others)
        self.batch: Sizes = x._shape[:-2]
        self.m, self.n = x._shape[-2:]
        self.k = min(self.m, self.n)
        self.dtype = inexact(x._dtype)

    def new(self, *shape: int, dtype: DType | None = None) -> Array:
        return allocate(self.context, self.batch + shape, self.dtype if dtype is None else dtype)

    def new_real(self, *shape: int) -> Array:
        return self.new(*shape, dtype=real_of(self.dtype))

    def solution(self, b: Operand, out: object) -> Operand:
        columns = b._shape[-1:] if len(b._shape) > 1 else ()
        shape = (*broadcast(self.batch, b._shape[:-2]), self.n, *columns)
        return output(self.context, out, shape, inexact(self.dtype, b._dtype))


def solve(
    a: ArrayLike, b: ArrayLike, *, positive_definite: bool = False, out: Out | None = None
) -> Out:
    """The x of a @ x = b, where b is a vector if it has one axis.

    `positive_definite` selects Cholesky's method, which reads only the lower triangle.
    """
    matrices, rhs = _Matrices(a, b, out), operand(b)
    x, options = matrices.solution(rhs, out), SolveOptions(bool(positive_definite))
    matrices.context._call(lib.weft_solve, matrices.view, rhs._view, x._view, byref(options))
    result: Out = x._result()
    return result


def lstsq(a: ArrayLike, b: ArrayLike, rcond: float | None = None, *, out: Out | None = None) -> Out:
    """The x that minimises |a @ x - b|, and unlike NumPy's nothing else.

    `a` must have full rank unless `rcond` is given. Singular values up to rcond times the largest
    then count as zero.
    """
    matrices, rhs = _Matrices(a, b, out), operand(b)
    x, options = matrices.solution(rhs, out), SolveOptions(rcond=rcond or 0)
    matrices.context._call(lib.weft_lstsq, matrices.view, rhs._view, x._view, byref(options))
    result: Out = x._result()
    return result


def inv(a: ArrayLike) -> Array:
    """The inverse."""
    x = _Matrices(a)
    inverse = x.new(x.m, x.n)
    x.context._call(lib.weft_inverse, x.view, inverse._view, None)
    return inverse


def slogdet(a: ArrayLike) -> tuple[Array, Array]:
    """The determinant's sign, and the logarithm of its absolute value."""
    x = _Matrices(a)
    sign, log_abs = x.new(), x.new_real()
    x.context._call(lib.weft_slogdet, x.view, sign._view, log_abs._view, None)
    return sign, log_abs


def cholesky(a: ArrayLike) -> Array:
    """The lower factor, from the lower triangle."""
    x = _Matrices(a)
    lower = x.new(x.m, x.n)
    x.context._call(lib.weft_cholesky, x.view, lower._view, None)
    return lower


def lu_factor(a: ArrayLike) -> tuple[Array, Array]:
    """scipy.linalg.lu_factor: both factors in one matrix, and the pivots."""
    x = _Matrices(a)
    lu, pivots = x.new(x.m, x.n), x.new(x.k, dtype=I32)
    x.context._call(lib.weft_lu, x.view, lu._view, pivots._view, None)
    return lu, pivots


def lu_solve(factors: tuple[ArrayLike, ArrayLike], b: ArrayLike, *, out: Out | None = None) -> Out:
    """scipy.linalg.lu_solve: the x of a @ x = b, from lu_factor(a)."""
    lu, pivots, rhs = _Matrices(factors[0], b, out), operand(factors[1]), operand(b)
    x = lu.solution(rhs, out)
    lu.context._call(lib.weft_lu_solve, lu.view, pivots._view, rhs._view, x._view, None)
    result: Out = x._result()
    return result


def qr(a: ArrayLike, mode: Literal["reduced", "complete"] = "reduced") -> tuple[Array, Array]:
    """Q and R."""
    x = _Matrices(a)
    inner = x.m if c_enum("mode", mode, ("reduced", "complete")) else x.k
    packed, tau, q, r = x.new(x.m, x.n), x.new(x.k), x.new(x.m, inner), x.new(inner, x.n)
    x.context._call(lib.weft_qr, x.view, packed._view, tau._view, None)
    x.context._call(lib.weft_qr_unpack, packed._view, tau._view, address(q), address(r), None)
    return q, r


def eigh(a: ArrayLike) -> tuple[Array, Array]:
    """A Hermitian matrix's eigenvalues, ascending, and eigenvectors, from its lower triangle."""
    x = _Matrices(a)
    values, vectors = x.new_real(x.n), x.new(x.n, x.n)
    x.context._call(lib.weft_eigh, x.view, values._view, address(vectors), None)
    return values, vectors


def eigvalsh(a: ArrayLike) -> Array:
    """The eigenvalues of eigh alone."""
    x = _Matrices(a)
    values = x.new_real(x.n)
    x.context._call(lib.weft_eigh, x.view, values._view, None, None)
    return values


def svd(a: ArrayLike, full_matrices: bool = True) -> tuple[Array, Array, Array]:
    """u, s and vh such that a = u @ diag(s) @ vh, with s descending."""
    x = _Matrices(a)
    columns, rows = (x.m, x.n) if full_matrices else (x.k, x.k)
    u, s, vh = x.new(x.m, columns), x.new_real(x.k), x.new(rows, x.n)
    x.context._call(lib.weft_svd, x.view, address(u), s._view, address(vh), None)
    return u, s, vh


def svdvals(a: ArrayLike) -> Array:
    """The singular values alone."""
    x = _Matrices(a)
    s = x.new_real(x.k)
    x.context._call(lib.weft_svd, x.view, None, s._view, None, None)
    return s
