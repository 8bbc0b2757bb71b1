"""Dense linear algebra as in NumPy and SciPy. Axes in front of a matrix's last two are a batch.

A call that can meet a singular matrix, or fail to converge, waits for the device and raises that
itself. With wait=False it is only queued, and the error comes from the next call that waits:
Array.numpy, Context.sync, or any call with a NumPy array as `out`.
"""

import math
import operator
import string
from collections.abc import Sequence
from ctypes import byref
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.linalg import LinAlgError
from numpy.typing import ArrayLike, DTypeLike

from . import _contractions, _norms
from ._array import Array
from ._context import Context, Function
from ._contractions import tensordot, vecdot
from ._creation import asarray, asarrays, eye
from ._dtypes import I32, DType, inexact, promote, real_of
from ._elementwise import apply, where
from ._header import BlasOptions, SolveOptions
from ._library import choose, lib
from ._operand import ONE, Axis, Operand, Sizes, address, axes_of, broadcast, context_of, operand
from ._products import einsum, matmul
from ._shapes import matrix_transpose
from ._storage import Out, allocate, output

__all__ = [
    "LinAlgError", "cho_solve", "cholesky", "cond", "cross", "det", "diagonal", "eigh", "eigvalsh",
    "inv", "lstsq", "lu_factor", "lu_solve", "matmul", "matrix_norm", "matrix_power",
    "matrix_rank", "matrix_transpose", "multi_dot", "norm", "outer", "pinv", "qr", "qr_solve",
    "slogdet", "solve", "solve_triangular", "solve_tridiagonal", "svd", "svdvals", "tensordot",
    "trace", "vecdot", "vector_norm",
]  # fmt: skip


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


class QRResult(NamedTuple):
    Q: Array
    R: Array


class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


class _Matrices:
    """A batch of m by n matrices, and the context and dtype of their results."""

    def __init__(self, a: ArrayLike, *others: object) -> None:
        x = operand(a)
        if len(x._shape) < 2:
            raise ValueError(f"an array of shape {x._shape} is not a matrix")
        self.source, self.view = x, x._view
        self.context: Context = context_of(x, *others)
        self.batch: Sizes = x._shape[:-2]
        self.m, self.n = x._shape[-2:]
        self.k = min(self.m, self.n)
        self.dtype = inexact(x._dtype)

    def adjoin(self) -> None:
        """Turns to their conjugate transposes, whose lower triangles are the upper ones."""
        self.view = self.source._derive(lib.weft_conj(lib.weft_transpose(self.view)))._view

    def new(self, *shape: int, dtype: DType | None = None) -> Array:
        return allocate(self.context, self.batch + shape, self.dtype if dtype is None else dtype)

    def new_real(self, *shape: int) -> Array:
        return self.new(*shape, dtype=real_of(self.dtype))

    def call(self, function: Function, *arguments: object, wait: bool) -> None:
        """function(these matrices, arguments...)"""
        self.context._call(function, self.view, *arguments)
        if wait and not self.context._is_recording:
            self.context.sync()

    def solution(self, b: Operand, out: object) -> Operand:
        columns = b._shape[-1:] if len(b._shape) > 1 else ()
        shape = (*broadcast(self.batch, b._shape[:-2]), self.n, *columns)
        return output(self.context, out, shape, inexact(self.dtype, b._dtype))

    def solve(
        self,
        function: Function,
        b: ArrayLike,
        out: Out | None,
        wait: bool,
        *factors: object,
        options: object = None,
    ) -> Out:
        rhs = operand(b)
        x = self.solution(rhs, out)
        self.call(function, *factors, rhs._view, x._view, options, wait=wait)
        result: Out = x._result()
        return result


# ---- Solvers. b is a vector if it has one axis, and otherwise has a column for each system.


def solve(
    a: ArrayLike,
    b: ArrayLike,
    *,
    positive_definite: bool = False,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """The x of a @ x = b, where b is a vector if it has one axis.

    `positive_definite` selects Cholesky's method, which reads only the lower triangle.
    """
    options = byref(SolveOptions(bool(positive_definite)))
    return _Matrices(a, b, out).solve(lib.weft_solve, b, out, wait, options=options)


def qr_solve(a: ArrayLike, b: ArrayLike, *, out: Out | None = None, wait: bool = True) -> Out:
    """The least-squares solution for an `a` of full rank, by QR: much faster than lstsq.

    Columns that depend on each other, to within rounding, raise LinAlgError.
    """
    return _Matrices(a, b, out).solve(lib.weft_lstsq, b, out, wait)


def lu_solve(
    lu_and_piv: tuple[ArrayLike, ArrayLike],
    b: ArrayLike,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """scipy.linalg.lu_solve: the x of a @ x = b, from lu_factor(a)."""
    lu, pivots = lu_and_piv
    return _Matrices(lu, b, out).solve(lib.weft_lu_solve, b, out, wait, operand(pivots)._view)


def cho_solve(
    c_and_lower: tuple[ArrayLike, bool], b: ArrayLike, *, out: Out | None = None, wait: bool = True
) -> Out:
    """scipy.linalg.cho_solve: the x of a @ x = b, from (cholesky(a), True)."""
    c, lower = c_and_lower
    factor = _Matrices(c, b, out)
    if not lower:
        factor.adjoin()
    return factor.solve(lib.weft_cholesky_solve, b, out, wait)


def solve_triangular(
    a: ArrayLike,
    b: ArrayLike,
    *,
    lower: bool = False,
    unit_diagonal: bool = False,
    out: Out | None = None,
) -> Out:
    """scipy.linalg.solve_triangular, but a zero on the diagonal gives infinities and no error."""
    matrices, rhs = _Matrices(a, b, out), operand(b)
    x = matrices.solution(rhs, out)
    options = BlasOptions(upper=not lower, unit_diagonal=bool(unit_diagonal))
    matrices.context._call(lib.weft_trsm, ONE, matrices.view, rhs._view, x._view, byref(options))
    result: Out = x._result()
    return result


def solve_tridiagonal(
    lower: ArrayLike,
    diagonal: ArrayLike,
    upper: ArrayLike,
    b: ArrayLike,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """Solves lower[i - 1] x[i - 1] + diagonal[i] x[i] + upper[i] x[i + 1] = b[i], with pivoting.

    i runs along the last axis of each array, and the other axes are a batch. A number stands for a
    constant diagonal.
    """
    parts = [operand(part) for part in (lower, diagonal, upper, b)]
    context, lines = context_of(*parts, out), [(*x._shape[:-1], 1) for x in parts]
    shape = broadcast(parts[1]._shape, parts[3]._shape, *lines)
    x = output(context, out, shape, inexact(promote(*[part._kind() for part in parts])))
    context._call(lib.weft_tridiagonal_solve, *[part._view for part in parts], x._view, None)
    if wait and not context._is_recording:
        context.sync()
    result: Out = x._result()
    return result


def inv(a: ArrayLike, *, wait: bool = True) -> Array:
    """The inverse."""
    x = _Matrices(a)
    inverse = x.new(x.m, x.n)
    x.call(lib.weft_inverse, inverse._view, None, wait=wait)
    return inverse


# ---- Factors


def slogdet(a: ArrayLike) -> SlogdetResult:
    """The determinant's sign, and the logarithm of its absolute value."""
    x = _Matrices(a)
    sign, log_abs = x.new(), x.new_real()
    x.call(lib.weft_slogdet, sign._view, log_abs._view, None, wait=False)
    return SlogdetResult(sign, log_abs)


def det(a: ArrayLike) -> Array:
    """The determinant."""
    sign, log_abs = slogdet(a)
    size: Array = apply(np.exp, (log_abs,))
    return sign * size


def cholesky(a: ArrayLike, *, upper: bool = False, wait: bool = True) -> Array:
    """The lower factor, from the lower triangle; or the upper one, from the upper."""
    x = _Matrices(a)
    factor = x.new(x.m, x.n)
    if upper:
        x.adjoin()
    x.call(lib.weft_cholesky, (factor.mH if upper else factor)._view, None, wait=wait)
    return factor


def lu_factor(a: ArrayLike, *, wait: bool = True) -> tuple[Array, Array]:
    """scipy.linalg.lu_factor: both factors in one matrix, and the pivots."""
    x = _Matrices(a)
    lu, pivots = x.new(x.m, x.n), x.new(x.k, dtype=I32)
    x.call(lib.weft_lu, lu._view, pivots._view, None, wait=wait)
    return lu, pivots


@overload
def qr(a: ArrayLike, mode: Literal["reduced", "complete"] = "reduced") -> QRResult: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"]) -> Array: ...
def qr(a: ArrayLike, mode: str = "reduced") -> QRResult | Array:
    """Q and R, or R alone."""
    if mode == "r":
        return qr(a).R
    if mode == "raw":
        raise TypeError("Weft's qr has no mode 'raw'")
    x = _Matrices(a)
    inner = choose("mode", mode, {"reduced": x.k, "complete": x.m})
    packed, tau, q, r = x.new(x.m, x.n), x.new(x.k), x.new(x.m, inner), x.new(inner, x.n)
    x.call(lib.weft_qr, packed._view, tau._view, None, wait=False)
    x.context._call(lib.weft_qr_unpack, packed._view, tau._view, address(q), address(r), None)
    return QRResult(q, r)


# ---- Eigenvalues and singular values


def _hermitian(a: ArrayLike, triangle: str) -> _Matrices:
    x = _Matrices(a)
    if choose("UPLO", triangle, {"L": False, "U": True}):
        x.adjoin()
    return x


def eigh(a: ArrayLike, UPLO: Literal["L", "U"] = "L", *, wait: bool = True) -> EighResult:
    """A Hermitian matrix's eigenvalues, ascending, and eigenvectors, from one of its triangles."""
    x = _hermitian(a, UPLO)
    values, vectors = x.new_real(x.n), x.new(x.n, x.n)
    x.call(lib.weft_eigh, values._view, address(vectors), None, wait=wait)
    return EighResult(values, vectors)


def eigvalsh(a: ArrayLike, UPLO: Literal["L", "U"] = "L", *, wait: bool = True) -> Array:
    """The eigenvalues of eigh alone."""
    x = _hermitian(a, UPLO)
    values = x.new_real(x.n)
    x.call(lib.weft_eigh, values._view, None, None, wait=wait)
    return values


@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, compute_uv: Literal[True] = True
) -> SVDResult: ...
@overload
def svd(a: ArrayLike, full_matrices: bool = True, *, compute_uv: Literal[False]) -> Array: ...
def svd(a: ArrayLike, full_matrices: bool = True, compute_uv: bool = True) -> SVDResult | Array:
    """U, S and Vh such that a = U @ diag(S) @ Vh, with S descending; or S alone."""
    if not compute_uv:
        return svdvals(a)
    x = _Matrices(a)
    columns, rows = (x.m, x.n) if full_matrices else (x.k, x.k)
    u, s, vh = x.new(x.m, columns), x.new_real(x.k), x.new(rows, x.n)
    x.call(lib.weft_svd, address(u), s._view, address(vh), None, wait=True)
    return SVDResult(u, s, vh)


def svdvals(a: ArrayLike) -> Array:
    """The singular values alone."""
    x = _Matrices(a)
    s = x.new_real(x.k)
    x.call(lib.weft_svd, None, s._view, None, None, wait=True)
    return s


# ---- The pseudo-inverse and least squares


def _safe_factor(norms: Array) -> Array:
    """A power of two that brings each norm away from the ends of the range, or else 1."""
    info = np.finfo(norms.dtype)
    eps, one = float(info.eps), norms.dtype.type(1)
    lift: Array = where(norms < float(info.tiny) / eps**2, one / eps**3, one)
    factor: Array = where(norms > float(info.max) * eps, eps, lift)
    return factor.astype(norms.dtype)


class _PseudoInverse:
    """factor * left @ right, with the matrices' singular values and which of them count."""

    def __init__(self, a: Array, rcond: float | Array | None) -> None:
        self.factor = _safe_factor(_norms.euclidean(a, 2))[..., None, None]
        a = a * self.factor
        u, s, vh = svd(a, full_matrices=False)
        self.eps = float(np.finfo(s.dtype).eps)
        # NumPy's default, but it stops growing with the longer side, as the errors of svd do.
        self.cutoff = self.eps * min(max(a.shape[-2:]), max(2 * min(a.shape[-2:]), 32))
        cutoff: float | Array = self.cutoff
        if isinstance(rcond, Array):
            cutoff = rcond[..., None]
        elif rcond is not None:
            cutoff = self.eps if rcond < 0 else float(rcond)
        self.values = s / self.factor[..., 0]
        self.counts: Array = s > cutoff * s[..., :1]
        self.left: Array = vh.mH * where(self.counts, 1 / s, 0)[..., None, :]
        self.right = u.mH
        if rcond is None and not self.counts.all():
            self._discount_units(a)

    def _discount_units(self, a: Array) -> None:
        """Inverts in full each matrix that seems deficient only as its columns differ in size."""
        wide = a.shape[-2] < a.shape[-1]
        tall = a.mH if wide else a
        lengths = _norms.euclidean(tall.mT, 1)
        shortest, longest = lengths.min(-1), lengths.max(-1)
        doubtful = ~self.counts.all(-1) & (shortest > self.cutoff * longest)
        if not (doubtful & (16 * shortest < longest)).any():
            return
        lengths = where(doubtful[..., None], lengths, 1)
        u, s, vh = svd(tall / lengths[..., None, :], full_matrices=False)
        sound = doubtful & (s[..., -1] > max(self.cutoff, self.eps ** (2 / 3)) * s[..., 0])
        left, right = vh.mH / s[..., None, :] / lengths[..., None], u.mH
        self.left = where(sound[..., None, None], right.mH if wide else left, self.left)
        self.right = where(sound[..., None, None], left.mH if wide else right, self.right)
        self.counts = self.counts | sound[..., None]


def pinv(
    a: ArrayLike, rcond: float | Array | None = None, *, rtol: float | Array | None = None
) -> Array:
    """The pseudo-inverse. Singular values up to rcond times the largest count as zero.

    By default only those count as zero that rounding could explain. That is SciPy's max(m, n) times
    the dtype's epsilon, but at most max(2 min(m, n), 32) times it, however tall the matrix is. A
    matrix that would have full rank with its columns in other units is inverted in full.
    `rtol` is the array API's name for rcond.
    """
    if rcond is not None and rtol is not None:
        raise ValueError("rcond and rtol are one thing: give only one")
    matrix = asarray(a)
    p = _PseudoInverse(asarray(matrix, _Matrices(matrix).dtype), rcond if rtol is None else rtol)
    return p.left @ p.right * p.factor


def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None
) -> tuple[Array, Array, Array, Array]:
    """numpy.linalg.lstsq: the solution, the squared residuals, the rank and the singular values.

    `rcond` is as for pinv. The residuals are empty unless every matrix is tall and of full rank.
    """
    context = context_of(a, b)
    matrix, rhs = asarray(a, context=context), asarray(b, context=context)
    dtype = inexact(_Matrices(matrix).dtype, rhs.dtype)
    matrix, columns = asarray(matrix, dtype), asarray(rhs[:, None] if rhs.ndim == 1 else rhs, dtype)
    p = _PseudoInverse(matrix, rcond)
    sides = _safe_factor(_norms.euclidean(columns.mT, 1))[..., None, :]
    x = p.left @ (p.right @ (columns * sides)) * (p.factor / sides)
    if matrix.shape[-2] > matrix.shape[-1] and p.counts.all():
        residuals = _norms.euclidean((columns - matrix @ x).mT, 1) ** 2
    else:
        residuals = allocate(context, (0,), p.values.dtype)
    return x[..., 0] if rhs.ndim == 1 else x, residuals, p.counts.sum(-1), p.values


def norm(
    x: ArrayLike, ord: _norms.Order = None, axis: Axis = None, keepdims: bool = False
) -> Array:
    """numpy.linalg.norm, of vectors along one axis or of matrices along two."""
    a = asarray(x)
    a, axes = asarray(a, inexact(a.dtype)), axes_of(axis, a.ndim)
    lines = a.transpose([*(k for k in range(a.ndim) if k not in axes), *axes])
    if axis is None and ord is None:
        result = _norms.euclidean(a, a.ndim)
    elif len(axes) == 1:
        result = _norms.of_vectors(lines, ord)
    elif len(axes) == 2:
        result = _norms.of_matrices(lines, ord, svdvals)
    else:
        raise ValueError(f"a norm runs along one axis or two, not {len(axes)}")
    kept = [1 if k in axes else size for k, size in enumerate(a.shape)]
    return result.reshape(kept) if keepdims else result


def vector_norm(
    x: ArrayLike, /, *, axis: Axis = None, keepdims: bool = False, ord: float = 2
) -> Array:
    """numpy.linalg.vector_norm: the elements along any axes count as one vector."""
    a = asarray(x)
    axes = axes_of(axis, a.ndim)
    rest = [k for k in range(a.ndim) if k not in axes]
    sizes = *(a.shape[k] for k in rest), math.prod(a.shape[k] for k in axes)
    result = norm(a.transpose([*rest, *axes]).reshape(sizes), ord, -1)
    return (
        result.reshape([1 if k in axes else n for k, n in enumerate(a.shape)])
        if keepdims
        else result
    )


def matrix_norm(x: ArrayLike, /, *, keepdims: bool = False, ord: _norms.Order = "fro") -> Array:
    """numpy.linalg.matrix_norm."""
    return norm(x, ord, (-2, -1), keepdims)


def cond(x: ArrayLike, p: _norms.Order = None) -> Array:
    """numpy.linalg.cond. A singular matrix raises LinAlgError, unless p is None, 2 or -2."""
    if p not in (None, 2, -2):
        return matrix_norm(x, ord=p) * matrix_norm(inv(x), ord=p)
    s = svdvals(x)
    return (
        s[..., -1] / s[..., 0]
        if p == -2
        else where(s[..., -1] == 0, math.inf, s[..., 0] / s[..., -1])
    )


def matrix_rank(
    A: ArrayLike, tol: ArrayLike | None = None, *, rtol: ArrayLike | None = None
) -> Array:
    """numpy.linalg.matrix_rank."""
    if tol is not None and rtol is not None:
        raise ValueError("give either tol or rtol")
    a = asarray(A)
    if a.ndim < 2:
        return a.any().astype(int)
    s = svdvals(a)
    if tol is None:
        rtol = max(a.shape[-2:]) * float(np.finfo(s.dtype).eps) if rtol is None else rtol
        return (s > s[..., :1] * asarray(rtol, s.dtype, context=a.context)[..., None]).sum(-1)
    return (s > asarray(tol, context=a.context)[..., None]).sum(-1)


# ---- Products, of which the array API has these for the last axes


def matrix_power(a: ArrayLike, n: int) -> Array:
    """numpy.linalg.matrix_power, by repeated squaring."""
    x, n = asarray(a), operator.index(n)
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise LinAlgError(f"an array of shape {x.shape} is not a square matrix")
    if n == 0:
        return eye(x.shape[-1], dtype=x.dtype, context=x.context)._broadcast(x.shape).copy()
    result = x = inv(x) if n < 0 else x
    for bit in f"{abs(n):b}"[1:]:
        result = result @ result @ x if bit == "1" else result @ result
    return result


def multi_dot(arrays: Sequence[ArrayLike]) -> Array:
    """numpy.linalg.multi_dot, in the cheapest order."""
    parts = asarrays(*arrays)
    if not 2 <= len(parts) < len(string.ascii_letters):
        raise ValueError(f"multi_dot takes from 2 to 51 arrays, not {len(parts)}")
    words = [string.ascii_letters[k : k + 2] for k in range(len(parts))]
    head, tail = words[0][0] * (parts[0].ndim > 1), words[-1][1] * (parts[-1].ndim > 1)
    words[0], words[-1] = head + words[0][1], words[-1][0] + tail
    return einsum(f"{','.join(words)}->{head}{tail}", *parts)


def cross(x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Array:
    """numpy.linalg.cross, of vectors with three components."""
    x, y = asarrays(x1, x2)
    if (x.shape[axis], y.shape[axis]) != (3, 3):
        raise ValueError("a cross product needs vectors of 3 components")
    return _contractions.cross(x, y, axis=axis)


def outer(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """numpy.linalg.outer, of two vectors."""
    x, y = asarrays(x1, x2)
    if (x.ndim, y.ndim) != (1, 1):
        raise ValueError(f"arrays of shapes {x.shape} and {y.shape} are not two vectors")
    return _contractions.outer(x, y)


def diagonal(x: ArrayLike, /, *, offset: int = 0) -> Array:
    """numpy.linalg.diagonal: a view."""
    return asarray(x).diagonal(offset, -2, -1)


def trace(x: ArrayLike, /, *, offset: int = 0, dtype: DTypeLike | None = None) -> Array:
    """numpy.linalg.trace."""
    return _contractions.trace(x, offset, -2, -1, dtype)
