"""Solvers. b is a vector if it has one axis, and otherwise has a column for each system."""

from ctypes import byref
from typing import NamedTuple

from numpy.typing import ArrayLike

from .._array import Array
from .._dtypes import I32, inexact, promote
from .._header import BlasOptions, SolveOptions
from .._library import Precision, lib, precision_number
from .._operand import ONE, address, broadcast, context_of, operand
from .._storage import Out, allocate, output
from ._matrices import Matrices, with_precision


class RefinedSolution(NamedTuple):
    x: Array
    steps: Array


def solve(
    a: ArrayLike,
    b: ArrayLike,
    *,
    positive_definite: bool = False,
    refine: bool = False,
    precision: Precision | None = None,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """The x of a @ x = b, where b is a vector if it has one axis.

    `positive_definite` selects Cholesky's method, which reads only the lower triangle. `refine`
    factors in single precision, and then corrects x to the accuracy of its own dtype.
    """
    options = SolveOptions(
        bool(positive_definite), precision=precision_number(precision), refine=bool(refine)
    )
    return Matrices(a, b, out).solve(lib.weft_solve, b, out, wait, options=byref(options))


def solve_refined(
    a: ArrayLike,
    b: ArrayLike,
    *,
    positive_definite: bool = False,
    precision: Precision | None = None,
) -> RefinedSolution:
    """solve with `refine`, and each system's steps: -1 where it was factored in its own dtype."""
    x, rhs = Matrices(a, b), operand(b)
    steps = allocate(x.context, broadcast(x.batch, rhs._shape[:-2]), I32)
    options = SolveOptions(
        bool(positive_definite),
        precision=precision_number(precision),
        refine=True,
        steps=address(steps),
    )
    return RefinedSolution(x.solve(lib.weft_solve, b, None, True, options=byref(options)), steps)


def qr_solve(
    a: ArrayLike,
    b: ArrayLike,
    *,
    precision: Precision | None = None,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """The least-squares solution for an `a` of full rank, by QR: much faster than lstsq.

    Columns that depend on each other, to within rounding, raise LinAlgError.
    """
    return Matrices(a, b, out).solve(
        lib.weft_lstsq, b, out, wait, options=with_precision(precision)
    )


def lu_solve(
    lu_and_piv: tuple[ArrayLike, ArrayLike],
    b: ArrayLike,
    *,
    out: Out | None = None,
    wait: bool = True,
) -> Out:
    """scipy.linalg.lu_solve: the x of a @ x = b, from lu_factor(a)."""
    lu, pivots = lu_and_piv
    return Matrices(lu, b, out).solve(lib.weft_lu_solve, b, out, wait, operand(pivots)._view)


def cho_solve(
    c_and_lower: tuple[ArrayLike, bool], b: ArrayLike, *, out: Out | None = None, wait: bool = True
) -> Out:
    """scipy.linalg.cho_solve: the x of a @ x = b, from (cholesky(a), True)."""
    c, lower = c_and_lower
    factor = Matrices(c, b, out)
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
    matrices, rhs = Matrices(a, b, out), operand(b)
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


def inv(a: ArrayLike, *, precision: Precision | None = None, wait: bool = True) -> Array:
    """The inverse."""
    x = Matrices(a)
    inverse = x.new(x.m, x.n)
    x.call(lib.weft_inverse, inverse._view, with_precision(precision), wait=wait)
    return inverse
