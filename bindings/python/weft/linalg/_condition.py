"""Estimates of 1 / cond(a, 1) from a's factors, as LAPACK's gecon and its kin make them.

`anorm` is norm(a, 1), of each matrix. An estimate costs five solves. It is never too small but for
rounding, and seldom three times too large. A singular factor gives 0.
"""

from numpy.typing import ArrayLike

from .._array import Array
from .._context import Function
from .._creation import asarray
from .._grids import tril, triu
from .._header import Factorization
from .._library import c_long, lib
from .._operand import address, operand
from ._banded import diagonals_below
from ._indefinite import packed
from ._matrices import Matrices
from ._measures import matrix_norm


def _estimate(x: Matrices, function: Function, anorm: ArrayLike, *arguments: object) -> Array:
    rcond = x.new_real()
    norm = asarray(anorm, rcond.dtype, context=x.context)
    x.call(function, *arguments, norm._view, rcond._view, None, wait=False)
    return rcond


def lu_rcond(lu_and_piv: tuple[ArrayLike, ArrayLike], anorm: ArrayLike) -> Array:
    """An estimate of 1 / cond(a, 1), from lu_factor(a) and norm(a, 1)."""
    return _estimate(Matrices(lu_and_piv[0], anorm), lib.weft_rcond, anorm, Factorization.LU)


def cho_rcond(c_and_lower: tuple[ArrayLike, bool], anorm: ArrayLike) -> Array:
    """The same from (cholesky(a), True)."""
    factor = Matrices(c_and_lower[0], anorm)
    if not c_and_lower[1]:
        factor.adjoin()
    return _estimate(factor, lib.weft_rcond, anorm, Factorization.CHOLESKY)


def ldl_rcond(
    lu_d_perm: tuple[ArrayLike, ArrayLike, ArrayLike],
    anorm: ArrayLike,
    lower: bool = True,
    hermitian: bool = True,
) -> Array:
    """The same from ldl(a, lower, hermitian)."""
    kind = Factorization.HERMITIAN_LDL if hermitian else Factorization.SYMMETRIC_LDL
    return _estimate(Matrices(packed(lu_d_perm, lower)[0]), lib.weft_rcond, anorm, kind)


def triangular_rcond(a: ArrayLike, lower: bool = False) -> Array:
    """The same for one triangle of a square matrix, such as qr's R."""
    x = Matrices(a)
    kind = Factorization.LOWER_TRIANGLE if lower else Factorization.UPPER_TRIANGLE
    return _estimate(x, lib.weft_rcond, matrix_norm(tril(a) if lower else triu(a), ord=1), kind)


def lu_rcond_banded(
    l_and_u: tuple[int, int], lu_and_piv: tuple[ArrayLike, ArrayLike], anorm: ArrayLike
) -> Array:
    """The same from lu_factor_banded."""
    x, pivots = Matrices(lu_and_piv[0], anorm), operand(lu_and_piv[1])
    below = diagonals_below(x, l_and_u, "lu", fill=True)
    return _estimate(x, lib.weft_banded_rcond, anorm, c_long(below), address(pivots))


def cho_rcond_banded(cb_and_lower: tuple[ArrayLike, bool], anorm: ArrayLike) -> Array:
    """The same from cholesky_banded."""
    x = Matrices(cb_and_lower[0], anorm)
    return _estimate(x, lib.weft_banded_rcond, anorm, x.triangle(cb_and_lower[1]), None)
